"""Subship hunts at a table, left in their second turn."""

from campaign.services import umpire
from spacebattle.umpire.actions import Deal, EndTurn, GlobalSearch, Reveal
from spacebattle.umpire.hunt import Fleet, Hull, Roster


def play(first, second):
    """Each argument gives one side's place at the umpire."""

    def act(place, action):
        return umpire.act(place(), action, place().view().seen)

    act(first, Deal())
    act(second, Deal())
    act(first, EndTurn())
    after = act(second, GlobalSearch())
    if after.log[-1].news == "search-succeeded":
        act(second, Reveal(token=after.sides[0].tokens[0]))


def make_one_off(owner):
    """Returns the sides' keys."""
    hulls = (Hull(name="Shade", mass=30, subship=True, crew_quality=10), Hull(name="Lantern", mass=20))
    hunt = umpire.create_hunt(owner, Roster(sides=(Fleet(name="Red", hulls=hulls), Fleet(name="Blue", hulls=hulls))))
    keys = [umpire.take_seat(seat.invitation) for seat in hunt.seats.all()]
    play(*(lambda key=key: umpire.place_by_key(key) for key in keys))
    return keys
