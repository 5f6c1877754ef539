"""When the club meets, and who is coming."""

from datetime import UTC, date, datetime, timedelta
from itertools import count
from typing import get_args
from zoneinfo import ZoneInfo

from django.utils import timezone

from campaign.models.campaigns import Campaign, Seat
from campaign.models.nights import Attendance
from campaign.services.access import Access
from campaign.services.errors import StaleError
from campaign.services.locks import locked
from campaign.services.play.deadlines import Weekday, local_time

Answer = Attendance.Answer


def require_nights(campaign: Campaign) -> None:
    if campaign.has_ended:
        raise StaleError("The campaign has ended.")
    if not campaign.has_nights:
        raise StaleError("This campaign has no club night. A referee can set one under Options.")


def length(campaign: Campaign) -> timedelta:
    return timedelta(hours=campaign.night_hours)


def day_of(campaign: Campaign, moment: datetime) -> date:
    return moment.astimezone(ZoneInfo(campaign.time_zone)).date()


def night_after(campaign: Campaign, moment: datetime) -> datetime:
    """The start of the first night that begins later. It keeps to the club's own clocks, summer or winter."""
    require_nights(campaign)
    today, weekday = day_of(campaign, moment), get_args(Weekday).index(campaign.night_day)
    days = (today + timedelta(days=ahead) for ahead in count((weekday - today.weekday()) % 7, 7))
    starts = (datetime.combine(day, campaign.night_time, ZoneInfo(campaign.time_zone)).astimezone(UTC) for day in days)
    return next(start for start in starts if start > moment)


def coming_night(campaign: Campaign, now: datetime | None = None) -> datetime:
    """The start of the night that is under way, or else of the next."""
    return night_after(campaign, (now or timezone.now()) - length(campaign))


def answers(campaign: Campaign, starts_at: datetime) -> dict[Seat, Answer]:
    """For each person with a seat. Until they answer, only those who play a faction still in the war are expected."""
    said = Attendance.objects.filter(seat__campaign=campaign, day=day_of(campaign, starts_at))
    given = dict(said.values_list("seat", "answer"))
    in_play = {faction["id"] for faction in campaign.factions if not faction.get("eliminated")}
    seats = campaign.seats.current().filter(is_bot=False).exclude(user=None).select_related("user")
    return {
        seat: Answer(given.get(seat.pk, Answer.COMING if seat.faction in in_play else Answer.AWAY)) for seat in seats
    }


def set_answer(access: Access, day: date, answer: Answer) -> None:
    """`day` is the night that was asked about, so that last week's page cannot answer for this week."""
    campaign = access.campaign
    with locked(campaign):
        starts_at = coming_night(campaign)
        if day != day_of(campaign, starts_at):
            raise StaleError(f"The next night is on {local_time(campaign, starts_at)}. Answer for that one.")
        Attendance.objects.update_or_create(seat=access.seat, day=day, defaults={"answer": answer})
