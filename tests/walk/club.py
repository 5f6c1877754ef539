"""A referee and four players: two with a mouse, one on a phone and one with only a keyboard."""

from tests.browsers import PHONE
from tests.walk.people import Finger, Keyboard, Player, Referee


class Club:
    def __init__(self, new_page):
        self.new_page = new_page
        self.referee = Referee(new_page())
        self.alliance = Player(new_page())
        self.empire = Player(new_page())
        self.hutts = Player(new_page(PHONE), Finger)
        self.mandalorians = Player(new_page(), Keyboard)

    @property
    def players(self):
        return [self.alliance, self.empire, self.hutts, self.mandalorians]

    def end_turn(self, then):
        """Everyone presses Ready, which resolves the turn."""
        for player in self.players:
            player.ready()
        self.referee.tool("Desk")
        self.referee.reads(then)
