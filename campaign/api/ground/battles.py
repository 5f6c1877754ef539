"""One ground battle: briefings, tallies and results."""

from uuid import UUID

from msgspec import Struct

from campaign.api.base import ApiRequest, status
from campaign.services.access import BattleAccess, battle_access
from campaign.services.battles import battles, result_reports
from campaign.services.ground import briefings, ground_results, tallies
from campaign.services.ground.briefings import ground_access
from campaign.services.ground.ground_results import ResultState, Verdict
from campaign.services.ground.tallies import KeptTally
from campaign.services.table_battles import boardings
from groundbridge.battle import ROLES, Role
from groundbridge.briefings.briefing import Briefing
from groundbridge.briefings.pack import Rewrite
from groundbridge.briefings.tally import Standing, Tally, standing
from groundbridge.briefings.tally_entries import EntryChange, RefusedChange
from tabletop.errors import InputError


class _Body(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class RoleQuery(Struct, frozen=True):
    """`role` defaults to your own side. A referee who is on neither must give it."""

    role: Role | None = None


class RevisionQuery(Struct, frozen=True):
    """With `revision`, a change is refused if another was made since that revision was read."""

    revision: int | None = None


class BoardingQuery(Struct, frozen=True):
    """With `jump`, the boarders are only those in space armour."""

    ship: str
    role: Role = "attacker"
    jump: bool = False


class UnitChoice(_Body, frozen=True, kw_only=True):
    """With no `units`, the site chooses."""

    units: tuple[str, ...] | None = None


class MissionChoice(_Body, frozen=True, kw_only=True):
    """With no `mission`, terrain and odds choose."""

    mission: str | None = None


class PackRelease(_Body, frozen=True, kw_only=True):
    released: bool = True


class TallyChange(_Body, frozen=True, kw_only=True):
    tally: Tally
    revision: int | None = None


class EntryChanges(_Body, frozen=True, kw_only=True):
    """Changes that were made under a `token` are not made again when it is sent again."""

    changes: tuple[EntryChange, ...]
    token: UUID | None = None


class GroundAnswer(_Body, frozen=True, kw_only=True):
    """With `earlier`, the other side's report that is compared with this one is accepted in its place."""

    report: UUID
    earlier: bool = False


class GroundObjection(_Body, frozen=True, kw_only=True):
    report: UUID
    objection: str


class WholePack(Struct, frozen=True):
    revision: int
    released: bool
    briefings: list[Briefing]


class TallyState(Struct, frozen=True):
    revision: int
    tally: Tally
    standing: Standing


class ChangedTally(TallyState, frozen=True):
    refused: list[RefusedChange]


def _side(request: ApiRequest, slug: str, battle_id: UUID, query: RoleQuery) -> tuple[BattleAccess, Role]:
    at = ground_access(request.user, slug, battle_id)
    role = query.role or briefings.own_role(at)
    if role is None:
        raise InputError("you are on neither side, so name one: attacker or defender", place="role")
    return at, role


def _tally_state(kept: KeptTally) -> TallyState:
    return TallyState(kept.revision, kept.tally, standing(kept.briefing, kept.tally))


def get_briefing(request: ApiRequest, slug: str, battle_id: UUID, query: RoleQuery) -> Briefing:
    """One side's briefing. Answers 403 while the referee holds it back."""
    return briefings.read_briefing(*_side(request, slug, battle_id, query))


def swap_units(request: ApiRequest, slug: str, battle_id: UUID, query: RoleQuery, body: UnitChoice) -> Briefing:
    """Choose the units on the table, within the budget and the miniatures listed (X21)."""
    at, role = _side(request, slug, battle_id, query)
    briefings.swap_units(at, role, body.units)
    return briefings.read_briefing(at, role)


def get_pack(request: ApiRequest, slug: str, battle_id: UUID) -> WholePack:
    """Both briefings, for a referee."""
    dossier = briefings.read_dossier(ground_access(request.user, slug, battle_id))
    return WholePack(dossier.row.revision, dossier.row.released, [dossier.briefing(role) for role in ROLES])


def rewrite_pack(request: ApiRequest, slug: str, battle_id: UUID, query: RevisionQuery, body: Rewrite) -> WholePack:
    """Rewrite any part of the briefings, as a referee."""
    briefings.rewrite_pack(ground_access(request.user, slug, battle_id), body, query.revision)
    return get_pack(request, slug, battle_id)


def redraw_pack(request: ApiRequest, slug: str, battle_id: UUID, body: MissionChoice) -> WholePack:
    """Deal a new table and new objectives, as a referee."""
    briefings.redraw_pack(ground_access(request.user, slug, battle_id), body.mission)
    return get_pack(request, slug, battle_id)


def release_pack(request: ApiRequest, slug: str, battle_id: UUID, body: PackRelease) -> None:
    """Let the players read their briefings, or hold them back, as a referee."""
    briefings.set_released(ground_access(request.user, slug, battle_id), body.released)


def get_tally(request: ApiRequest, slug: str, battle_id: UUID, query: RoleQuery) -> TallyState:
    """What a side has noted at the table, and what follows from it."""
    return _tally_state(tallies.read_tally(*_side(request, slug, battle_id, query)))


def save_tally(request: ApiRequest, slug: str, battle_id: UUID, query: RoleQuery, body: TallyChange) -> TallyState:
    """Replace a side's tally. With `revision`, it is refused if another device has saved since."""
    return _tally_state(tallies.save_tally(*_side(request, slug, battle_id, query), body.tally, body.revision))


def change_tally(request: ApiRequest, slug: str, battle_id: UUID, query: RoleQuery, body: EntryChanges) -> ChangedTally:
    """Change single entries. Those that do not fit, or that another device has changed, are listed in `refused`."""
    kept, refused = tallies.change_tally(*_side(request, slug, battle_id, query), body.changes, body.token)
    return ChangedTally(kept.revision, kept.tally, standing(kept.briefing, kept.tally), refused)


def roll_reserves(request: ApiRequest, slug: str, battle_id: UUID, query: RoleQuery) -> TallyState:
    """Roll this turn's reserve dice in a portal ambush (H3). A turn is rolled only once."""
    return _tally_state(tallies.roll_for_reserves(*_side(request, slug, battle_id, query)))


def get_result(request: ApiRequest, slug: str, battle_id: UUID) -> ResultState:
    """The final or the reported result: your own losses by unit, and the enemy's in outline."""
    return ground_results.result_state(ground_access(request.user, slug, battle_id))


def report_result(request: ApiRequest, slug: str, battle_id: UUID, body: Verdict) -> ResultState:
    """Enter a result. It is final if the other side has reported the same, or from a referee on neither side."""
    ground_results.report_verdict(ground_access(request.user, slug, battle_id), body)
    return get_result(request, slug, battle_id)


def confirm_result(request: ApiRequest, slug: str, battle_id: UUID, body: GroundAnswer) -> ResultState:
    """Accept the other side's report, which puts the result on the map."""
    result_reports.confirm_result(ground_access(request.user, slug, battle_id), body.report, earlier=body.earlier)
    return get_result(request, slug, battle_id)


def dispute_result(request: ApiRequest, slug: str, battle_id: UUID, body: GroundObjection) -> ResultState:
    """Object to the other side's report, for the referee to settle."""
    result_reports.dispute_result(ground_access(request.user, slug, battle_id), body.report, body.objection)
    return get_result(request, slug, battle_id)


def settle_result(request: ApiRequest, slug: str, battle_id: UUID, body: Verdict) -> ResultState:
    """Give a referee's final word."""
    ground_results.settle_verdict(ground_access(request.user, slug, battle_id), body)
    return get_result(request, slug, battle_id)


@status(202)
def settle_quickly(request: ApiRequest, slug: str, battle_id: UUID) -> ResultState:
    """Have the site roll the quick result (C16), as a referee. Poll the result until it is settled."""
    battles.settle_by_engine(ground_access(request.user, slug, battle_id))
    return get_result(request, slug, battle_id)


def get_boarding_briefing(request: ApiRequest, slug: str, battle_id: UUID, query: BoardingQuery) -> Briefing:
    """In a space battle, the briefing for one of your ships' troops as boarders or as defenders (X16)."""
    at = battle_access(request.user, slug, battle_id)
    return boardings.read_boarding_briefing(at, query.ship, query.role, jump=query.jump)
