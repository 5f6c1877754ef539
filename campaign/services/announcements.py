"""The public log of what referees and the clock did."""

from campaign.models.campaigns import Campaign
from campaign.models.history import Announcement
from campaign.models.users import User
from campaign.services import signals
from tabletop.errors import InputError

LONGEST_REASON = 500


def announce(campaign: Campaign, kind: str, text: str, author: User | None = None) -> Announcement:
    """Tell every seat. `text` must hold nothing that the fog hides from any of them."""
    announcement = campaign.announcements.create(turn=campaign.turn, kind=kind, text=text, author=author)
    signals.announced.send(Announcement, announcement=announcement)
    return announcement


def checked_reason(reason: str) -> str:
    if not reason.strip() or len(reason) > LONGEST_REASON:
        raise InputError(f"Give a reason, of up to {LONGEST_REASON} characters, for the log.", place="reason")
    return reason.strip()
