"""Making a campaign, and choosing how it is run."""

import re
from datetime import time
from functools import cache
from itertools import count
from typing import Annotated, Literal, get_args
from uuid import UUID, uuid4
from zoneinfo import available_timezones

import msgspec
from django.db import IntegrityError, transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.text import slugify
from msgspec import Struct

from campaign.models.campaigns import Campaign, Seat, new_secret
from campaign.models.history import Snapshot
from campaign.models.users import User
from campaign.services import snapshots
from campaign.services.access import Access
from campaign.services.announcements import announce
from campaign.services.battles import battles
from campaign.services.locks import locked
from campaign.services.play import deadlines, turns
from campaign.strategy.state.invariants import check_world
from campaign.strategy.state.limits import check_limits
from campaign.strategy.world import World
from tabletop.errors import InputError, unknown_name
from tabletop.settings import setting

LONGEST_NAME = 100
_LONGEST_SLUG = 50
_PAGES = ("new", "import")
"""Paths under `campaigns/` that are not campaigns."""
_HOURS = ("deadline_time", "night_time")
_SCHEDULE = {"turn_days", "deadline_day", "deadline_time", "time_zone"}


class RunningOptions(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """How a campaign is run. These are no part of the world, so a rewind leaves them as they are."""

    space_mode: Annotated[
        Literal["engine", "online", "table"],
        setting("C8", "Space battles", "How space battles are fought, unless the referee chooses for one battle."),
    ] = "engine"
    ground_mode: Annotated[
        Literal["table", "engine"],
        setting("C11", "Ground battles", "Play ground battles at a table, or let the engine roll a quick result."),
    ] = "table"
    waits_for_battles: Annotated[
        bool, setting("C15", "Wait for battles", "Hold the next turn until this turn's battles have results.")
    ] = True
    overdue_days: Annotated[
        int,
        setting("C15", "Days to play a battle", "After this the engine settles it; 0 for never.", least=0, most=365),
    ] = 0
    resolves_when_ready: Annotated[
        bool, setting("C4", "Resolve early", "Resolve the turn as soon as every faction is ready.")
    ] = True
    blind: Annotated[
        bool, setting("C17", "Blind referee", "Referees see only their own faction, and each look is announced.")
    ] = False
    turn_days: Annotated[
        int, setting("C4", "Days for orders", "How long a turn takes orders; 0 for no deadline.", least=0, most=90)
    ] = 0
    deadline_day: Annotated[
        Literal["any", deadlines.Weekday],
        setting("C4", "Deadline day", "The weekday that deadlines keep to, even after a pause or an extension."),
    ] = "any"
    deadline_time: Annotated[str, setting("C4", "Deadline hour", "The local time of deadlines, such as 20:00.")] = (
        "20:00"
    )
    time_zone: Annotated[str, setting("C4", "Time zone", "The club's time zone, such as Europe/London.")] = "UTC"
    reminder_hours: Annotated[
        int, setting("C4", "Reminder", "Hours before a deadline to remind players; 0 for never.", least=0, most=720)
    ] = 24
    grace_hours: Annotated[
        int,
        setting("C4", "Grace", "Extra hours to give if the site was down at a deadline.", least=0, most=720),
    ] = 12
    night_day: Annotated[
        Literal["none", deadlines.Weekday],
        setting("C34", "Club night", "The weekday that the club meets. The site then plans its tables."),
    ] = "none"
    night_time: Annotated[str, setting("C34", "Games start at", "The local time, such as 19:00.")] = "19:00"
    night_tables: Annotated[int, setting("C34", "Tables", "How many games fit in the room.", least=1, most=30)] = 2
    night_hours: Annotated[int, setting("C34", "Hours to play", "A longer game is not proposed.", least=1, most=12)] = 4


def running_options(campaign: Campaign) -> RunningOptions:
    values = {name: getattr(campaign, name) for name in RunningOptions.__struct_fields__}
    for name in _HOURS:
        values[name] = f"{values[name]:%H:%M}"
    return RunningOptions(**values)


def create_campaign(
    referee: User,
    name: str,
    world: World,
    options: RunningOptions | None = None,
    *,
    token: UUID | None = None,
    secret: str | None = None,
) -> Campaign:
    """A campaign that takes orders, with a referee and an empty seat for each faction.

    One `token` makes one campaign. A fixed `secret` fixes all the dice.
    """
    columns = {"name": checked_name(name), "token": token, **_columns(options or RunningOptions())}
    check_limits(world)
    check_world(world)
    entry = snapshots.prepare(world, with_views=True)
    while True:
        if made := made_with(token, referee):
            return made
        campaign = Campaign(slug=free_slug(name), **columns)
        try:
            _begin(campaign, referee, entry, secret or new_secret())
        except IntegrityError:
            if not Campaign.objects.filter(Q(slug=campaign.slug) | Q(token=token or uuid4())).exists():
                raise  # otherwise another request got there first
        else:
            return campaign


def made_with(token: UUID | None, referee: User) -> Campaign | None:
    """The campaign that this person's form has already made, if it has."""
    made = Campaign.objects.filter(token=token).first() if token else None
    if made and not made.seats.filter(user=referee).exists():
        raise InputError("That token has been used; make a new one.", place="token")
    return made


@transaction.atomic
def _begin(campaign: Campaign, referee: User, entry: snapshots.Entry, secret: str) -> None:
    campaign.save()
    campaign.seats.create(user=referee, role=Seat.Role.REFEREE)
    campaign.timeline = campaign.timelines.create(secret=secret)
    campaign.save(update_fields=["timeline"])
    snapshots.append(campaign, entry, Snapshot.Kind.START, author=referee)
    match_seats(campaign)
    turns.open_orders(campaign, entry.world)


def configure(access: Access, options: RunningOptions, *, name: str | None = None) -> bool:
    """Change how the campaign is run, and tell every seat. Returns whether anything differed.

    Open battles keep their modes.
    """
    access.require_referee()
    campaign, columns = access.campaign, _columns(options)
    if name is not None:
        columns["name"] = checked_name(name)
    with locked(campaign):
        changed = [column for column, value in columns.items() if getattr(campaign, column) != value]
        old_deadline = campaign.deadline
        for column in changed:
            setattr(campaign, column, columns[column])
        if campaign.takes_orders and _SCHEDULE.intersection(changed):
            campaign.deadline = deadlines.first_deadline(campaign)
        campaign.save()
        if "overdue_days" in changed:
            for battle in campaign.battles.unsettled().only("mode", "table_only", "campaign"):
                battle.due_at = battles.due_date(campaign, battle.mode, table_only=battle.table_only)
                battle.save(update_fields=["due_at"])
        if changed:
            closing = deadlines.when_orders_close(campaign) if campaign.deadline != old_deadline else ""
            announce(campaign, "options", f"The referee set {_describe(changed, campaign)}.{closing}", access.user)
        turns.close_orders_if_all_ready(campaign)
        turns.close_turn_if_due(campaign)
    return bool(changed)


def match_seats(campaign: Campaign) -> None:
    """Give each faction a seat, and end the seats of factions that are gone. The caller holds the lock."""
    factions, seats = campaign.faction_names, campaign.seats.current()
    strays = seats.exclude(faction="").exclude(faction__in=list(factions))
    strays.filter(role=Seat.Role.REFEREE).update(faction="")
    strays.update(left_at=timezone.now(), parting=Seat.Parting.REWOUND)
    seated = set(seats.values_list("faction", flat=True))
    Seat.objects.bulk_create(Seat(campaign=campaign, faction=faction) for faction in factions if faction not in seated)


def checked_name(name: str) -> str:
    tidy = " ".join(name.replace("\0", "").split())
    if not 0 < len(tidy) <= LONGEST_NAME:
        raise InputError(f"A campaign needs a name of up to {LONGEST_NAME} characters.", place="name")
    return tidy


def free_slug(name: str) -> str:
    stem = slugify(name)[:_LONGEST_SLUG].strip("-") or "campaign"
    taken = {*_PAGES, *Campaign.objects.filter(slug__startswith=stem).values_list("slug", flat=True)}
    return stem if stem not in taken else next(f"{stem}-{n}" for n in count(2) if f"{stem}-{n}" not in taken)


def known_time_zone(name: str) -> str:
    """A zone by its full name or, where only one has it, by its city."""
    zones, typed = _time_zones(), "_".join(name.casefold().split())
    matches = [zones[typed]] if typed in zones else [zones[key] for key in zones if key.endswith(f"/{typed}")]
    if len(matches) != 1:
        raise InputError(unknown_name("time zone", name, matches or zones.values()), place="time_zone")
    return matches[0]


@cache
def _time_zones() -> dict[str, str]:
    return {zone.casefold(): zone for zone in available_timezones()}


def _hour(text: str, place: str) -> time:
    clock = re.fullmatch(r"([01]?[0-9]|2[0-3])[:.]([0-5][0-9])(:00)?", text.strip())
    if clock is None:
        raise InputError(f'"{text}" is not a time such as 20:00', place=place)
    return time(int(clock[1]), int(clock[2]))


def _columns(options: RunningOptions) -> dict[str, object]:
    hours = {name: _hour(getattr(options, name), name) for name in _HOURS}
    if options.deadline_day != "any" and not options.turn_days:
        raise InputError("a deadline day needs some days for orders, such as 7 for a turn a week", place="turn_days")
    return msgspec.structs.asdict(options) | hours | {"time_zone": known_time_zone(options.time_zone)}


def _describe(changed: list[str], campaign: Campaign) -> str:
    titles = {field.name: get_args(field.type)[1].title for field in msgspec.structs.fields(RunningOptions)}
    values = msgspec.structs.asdict(running_options(campaign)) | {"name": campaign.name}
    return "; ".join(f"{titles.get(name, 'Name')} to {_in_words(values[name])}" for name in changed)


def _in_words(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value).capitalize() if value in get_args(deadlines.Weekday) else str(value)
