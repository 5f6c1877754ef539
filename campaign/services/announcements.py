"""The public log of what referees and the clock did."""

from campaign.models.campaigns import Campaign
from campaign.models.history import Announcement
from campaign.models.users import User
from campaign.services import signals


def announce(campaign: Campaign, kind: str, text: str, author: User | None = None) -> Announcement:
    """Tell every seat. `text` must hold nothing that the fog hides from any of them."""
    announcement = campaign.announcements.create(turn=campaign.turn, kind=kind, text=text, author=author)
    signals.announced.send(Announcement, announcement=announcement)
    return announcement
