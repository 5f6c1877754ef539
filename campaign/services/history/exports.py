"""A whole campaign as one versioned file: gzipped JSON with its history, dice, battles and open orders."""

import gzip
import re
import zlib
from io import BytesIO
from typing import Annotated, Any
from uuid import UUID

import msgspec
from django.db import DataError, IntegrityError, transaction
from django.db.models import QuerySet
from msgspec import Meta, Struct

from campaign.models.battles import Battle, ResultReport, StoredReplay
from campaign.models.campaigns import Campaign, Seat
from campaign.models.ground import GroundPack, TableTally
from campaign.models.history import Dispatch
from campaign.models.online import Game
from campaign.models.orders import SavedOrder
from campaign.models.packing import NewerVersionError, unpack, unwrap
from campaign.models.users import User
from campaign.services import battles, snapshots
from campaign.services.access import Access
from campaign.services.announcements import announce
from campaign.services.history.export_rows import Tables, dump_rows, load_rows
from campaign.services.locks import locked
from campaign.services.setup.campaigns import (
    LONGEST_NAME,
    checked_name,
    free_slug,
    known_time_zone,
    made_with,
    match_seats,
)
from campaign.services.turn import deadlines, turns
from campaign.services.turn.resolution import restart_work
from campaign.services.uploads import LARGEST_EXPORT
from campaign.strategy.engagements import SpaceBattle, ZoneBattle
from campaign.strategy.events import Event
from campaign.strategy.invariants import check_world
from campaign.strategy.orders import Order
from campaign.strategy.world import World
from groundbridge.missions import Mission
from groundbridge.pack import Pack
from groundbridge.result import GroundResult
from groundbridge.tally import Tally
from spacebattle.documents import decode_text
from spacebattle.errors import InputError, unknown_name
from spacebattle.replay import Replay
from spacebattle.result import BattleResult
from spacebattle.setup import BattleSetup

FORMAT = "high-ground-campaign"
VERSION = 1
LARGEST_UNPACKED = 1_000_000_000
_MOST_COMPRESSION = 100
"""A real export unpacks to about ten times its size."""
_GZIP = b"\x1f\x8b"
_COPY = " (imported)"
_ZIP = b"PK\x03\x04"
_NO_EXPORT = "this is not a High Ground campaign export"


class _Export(Struct, frozen=True):
    format: str
    version: Annotated[int, Meta(ge=1)]
    tables: Tables


def export_name(campaign: Campaign) -> str:
    return f"{campaign.slug}-turn-{campaign.turn}.json.gz"


def export_campaign(access: Access) -> bytes:
    """For a referee, and at the end for every seat. In a blind campaign it is announced as a look behind the fog."""
    campaign = access.campaign
    if not campaign.has_ended:
        access.require_referee()
    with locked(campaign):
        if campaign.blind and not campaign.has_ended:
            announce(campaign, "look", f"{access.user} exported the campaign, which shows everything.", access.user)
        tables = dump_rows(campaign)
    text = msgspec.json.encode(_Export(FORMAT, VERSION, tables))
    packed = gzip.compress(text, compresslevel=6)
    if len(text) > _largest_unpacked(packed) or len(packed) > LARGEST_EXPORT:
        raise InputError("This campaign is too large for any site to import. `highground backup` can still copy it.")
    return packed


def import_campaign(referee: User, raw: bytes, file: str = "", *, token: UUID | None = None) -> Campaign:
    """A new campaign that goes on where the file's left off. Its seats are empty, but for bots and this referee.

    One `token` makes one campaign.
    """
    if made := made_with(token, referee):
        return made
    try:
        tables = _read(raw)
        with transaction.atomic():
            campaign = load_rows(tables, slug=free_slug("importing"), token=token)
            _check(campaign)
            _take_over(campaign, referee)
    except InputError as error:
        raise error.within(file=file) from None
    except (msgspec.MsgspecError, DataError, IntegrityError, ValueError, OverflowError, RecursionError) as error:
        if made := made_with(token, referee):
            return made  # the same form, sent twice at once
        raise InputError(f"the file is damaged: {error}", file=file) from error
    return campaign


def _read(raw: bytes) -> Tables:
    limit, is_packed = _largest_unpacked(raw), raw.startswith(_GZIP)
    if is_packed:
        try:
            raw = gzip.GzipFile(fileobj=BytesIO(raw)).read(limit + 1)
        except (OSError, EOFError, zlib.error):
            raise InputError("the file is damaged or was not downloaded in full") from None
    if len(raw) > limit:
        raise InputError(f"the file unpacks to more than {limit // 1_000_000} MB, the limit for a file of its size")
    if raw.startswith(_ZIP):
        raise InputError(f"{_NO_EXPORT}, but a workbook or a zip archive")
    text = raw if is_packed else decode_text(raw).encode()  # An editor may have saved it.
    if FORMAT.encode() not in text:
        raise InputError(f"{_NO_EXPORT}; a referee makes one under History")
    parts = _parts(text)
    version = msgspec.json.decode(parts.get("version", b"1"))
    if isinstance(version, int) and version > VERSION:
        raise NewerVersionError(version, VERSION)
    if unknown := parts.keys() - _Export.__struct_fields__:
        raise InputError(unknown_name("key", min(unknown), _Export.__struct_fields__))
    export = msgspec.json.decode(text, type=_Export)
    if export.format != FORMAT:
        raise InputError(_NO_EXPORT)
    return export.tables


def _parts(text: bytes) -> dict[str, msgspec.Raw]:
    try:
        return msgspec.json.decode(text, type=dict[str, msgspec.Raw])
    except msgspec.DecodeError as error:
        byte = re.search(r"\(byte (\d+)\)", str(error))
        line = text.count(b"\n", 0, int(byte[1])) + 1 if byte else 0
        raise InputError(f"the file is damaged: {error}", place=f"line {line}" if line else "") from None


def _largest_unpacked(packed: bytes) -> int:
    """So that a small file cannot fill the server's memory before it is refused."""
    return min(LARGEST_UNPACKED, max(LARGEST_EXPORT, len(packed) * _MOST_COMPRESSION))


def _check(campaign: Campaign) -> None:
    """Read every document once, so that a damaged file fails now and not months later."""
    campaign.name, campaign.time_zone = checked_name(campaign.name), known_time_zone(campaign.time_zone)
    if campaign.head is None or campaign.timeline is None or campaign.head.turn != campaign.turn:
        raise InputError("the file is damaged: it has no world for the current turn")
    if not campaign.has_ended and not campaign.seeds.filter(turn=campaign.turn, replaced=False).exists():
        raise InputError("the file is damaged: it has no dice for the current turn")
    for rows, column, kind in _packed_columns(campaign):
        for packed in rows.exclude(**{column: None}).values_list(column, flat=True).iterator(chunk_size=10):
            unpack(packed, kind)
    for document in SavedOrder.objects.filter(timeline__campaign=campaign).values_list("document", flat=True):
        unwrap(document, Order)
    world = snapshots.head_world(campaign)
    check_world(world)
    campaign.factions = snapshots.public_factions(world)


def _packed_columns(campaign: Campaign) -> list[tuple[QuerySet[Any], str, Any]]:
    space, ground = (campaign.battles.filter(kind=kind) for kind in (Battle.Kind.SPACE, Battle.Kind.GROUND))
    return [
        (campaign.snapshots.all(), "world", World),
        (Dispatch.objects.filter(snapshot__campaign=campaign), "events", list[Event]),
        (space, "setup", SpaceBattle),
        (space, "result", BattleResult),
        (ResultReport.objects.filter(battle__in=space), "result", BattleResult),
        (StoredReplay.objects.filter(battle__in=space), "replay", Replay),
        (Game.objects.filter(battle__in=space), "setup", BattleSetup),
        (Game.objects.filter(battle__in=space), "saved", dict[str, Any]),
        (ground, "setup", ZoneBattle),
        (ground, "result", GroundResult),
        (ResultReport.objects.filter(battle__in=ground), "result", GroundResult),
        (GroundPack.objects.filter(battle__in=ground), "pack", Pack),
        (TableTally.objects.filter(battle__in=ground), "tally", Tally),
        (campaign.house_missions.all(), "mission", Mission),
    ]


def _take_over(campaign: Campaign, referee: User) -> None:
    """Seat the new referee, and start again whatever work was under way, since jobs are not exported."""
    if referee.seats.filter(left_at=None, campaign__name=campaign.name).exists():
        campaign.name = campaign.name[: LONGEST_NAME - len(_COPY)] + _COPY
    campaign.slug = free_slug(campaign.name)
    if campaign.takes_orders:
        campaign.deadline = deadlines.first_deadline(campaign)
    campaign.save()
    campaign.seats.filter(role=Seat.Role.REFEREE).delete()
    campaign.seats.create(user=referee, role=Seat.Role.REFEREE)
    match_seats(campaign)
    turns.seats_emptied(campaign)
    announce(campaign, "import", f"{referee} imported the campaign from a file.", referee)
    for battle in campaign.battles.unsettled():
        battle.due_at = battles.due_date(campaign, battle.mode, table_only=battle.table_only)
        battle.save(update_fields=["due_at"])
    restart_work(campaign)
