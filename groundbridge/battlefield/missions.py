"""Missions: data files that give a battle its table, its rules and each side's possible secret objectives (X21)."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Annotated, Literal

from msgspec import Meta, Struct

from groundbridge.battle import ROLES, BattleKind, GroundBattle, Role
from groundbridge.battlefield.cut import timely_units
from groundbridge.battlefield.terrain import Terrain
from groundbridge.troops.units import total_sgp
from tabletop.dice import Dice
from tabletop.documents import load_document
from tabletop.errors import InputError, unknown_name

Name = Annotated[str, Meta(min_length=1, max_length=80)]
Text = Annotated[str, Meta(max_length=4000)]
Inches = Annotated[int, Meta(ge=0, le=144)]
Length = Annotated[int, Meta(ge=1, le=144)]
Turns = Annotated[int, Meta(ge=0, le=99)]

DECIDER = "the side that has lost the smaller share of its SGP wins, and the defender wins a tie."


class _Part(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Objective(_Part, frozen=True, kw_only=True):
    name: Name
    text: Text


class SpecialRule(_Part, frozen=True, kw_only=True):
    name: Name
    text: Text
    rule: Annotated[str, Meta(max_length=8)] = ""
    """The id of the rule in the manual, if it has one."""


class DeploymentZone(_Part, frozen=True, kw_only=True):
    """A rectangle, measured in inches from the table's north-west corner."""

    side: Role
    name: Annotated[str, Meta(max_length=40)] = ""
    x: Inches
    y: Inches
    width: Length
    depth: Length


class Marker(_Part, frozen=True, kw_only=True):
    """A spot that the objectives speak of. Terrain is kept off it."""

    name: Annotated[str, Meta(min_length=1, max_length=40)]
    x: Inches
    y: Inches
    rings: Annotated[tuple[Length, ...], Meta(max_length=4)] = ()
    """Distances to draw round it."""


class Layout(_Part, frozen=True, kw_only=True):
    width: Annotated[int, Meta(ge=24, le=144)] = 72
    depth: Annotated[int, Meta(ge=24, le=144)] = 48
    zones: Annotated[tuple[DeploymentZone, ...], Meta(max_length=12)]
    markers: Annotated[tuple[Marker, ...], Meta(max_length=12)] = ()


class MissionSide(_Part, frozen=True, kw_only=True):
    orders: Text
    objectives: Annotated[tuple[Objective, ...], Meta(min_length=1, max_length=20)]
    """The side is dealt one of these."""


class Mission(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    version: Annotated[int, Meta(ge=1, le=1)] = 1
    key: Annotated[str, Meta(min_length=1, max_length=50)]
    name: Name
    kind: BattleKind = "zone"
    summary: Text
    """Both sides read it."""
    terrains: tuple[Terrain, ...] = ()
    """Where it can be played; empty for anywhere."""
    least_odds: Annotated[int, Meta(ge=0)] = 0
    """The attacker's SGP as a percentage of the defender's, counting only units that land before the game ends."""
    most_odds: Annotated[int, Meta(ge=0)] | None = None
    uneven: bool = False
    """It is for an even table in an uneven battle, and its odds are those of the whole battle (C30)."""
    needs: Literal["nothing", "landing", "base"] = "nothing"
    """`landing`: the attacker comes from orbit. `base`: the defender has a base in the zone."""
    turns: Turns = 8
    """0 for no limit."""
    decider: Text = DECIDER
    """Ends the sentence "If only one side has met its condition, that side wins. Otherwise ...". It may be empty."""
    rules: Annotated[tuple[SpecialRule, ...], Meta(max_length=30)] = ()
    table: Layout
    attacker: MissionSide
    defender: MissionSide

    def side(self, role: Role) -> MissionSide:
        return self.attacker if role == "attacker" else self.defender

    def suits(self, battle: GroundBattle, whole_odds: int | None = None) -> bool:
        """Give `whole_odds`, as a percentage, if `battle` is the even table of an uneven battle."""
        attack, defence = (total_sgp(timely_units(battle, role, self.turns)) for role in ROLES)
        odds = 100 * attack // max(1, defence) if whole_odds is None else whole_odds
        met = {
            "nothing": True,
            "landing": any(arrival.by != "march" for arrival in battle.attacker.arrivals),
            "base": bool(battle.defender.bases),
        }
        return (
            self.kind == battle.kind
            and self.uneven == (whole_odds is not None)
            and (not self.terrains or battle.terrain in self.terrains)
            and self.least_odds <= odds
            and (self.most_odds is None or odds <= self.most_odds)
            and met[self.needs]
        )


def read_mission(raw: bytes, file: str = "") -> Mission:
    mission = load_document(raw, Mission, file)
    try:
        check_mission(mission)
    except InputError as error:
        raise error.within(file=file) from None
    return mission


def check_mission(mission: Mission) -> None:
    if not (mission.key.isascii() and mission.key.replace("-", "").isalnum()):
        raise InputError("use only the letters a to z, digits and hyphens", place="key")
    if mission.most_odds is not None and mission.most_odds < mission.least_odds:
        raise InputError(f"it is below least_odds, which is {mission.least_odds}", place="most_odds")
    table = mission.table
    off_table = f"it does not lie within the {table.width} by {table.depth} table"
    for role in ROLES:
        if not any(zone.side == role for zone in table.zones):
            raise InputError(f"the {role} has no deployment zone", place="table, zones")
    for number, zone in enumerate(table.zones, 1):
        if zone.x + zone.width > table.width or zone.y + zone.depth > table.depth:
            raise InputError(off_table, place=f"table, zones {number}")
    for number, marker in enumerate(table.markers, 1):
        if marker.x > table.width or marker.y > table.depth:
            raise InputError(off_table, place=f"table, markers {number} ({marker.name})")


@cache
def standard_missions() -> tuple[Mission, ...]:
    """The missions that ship with the project, in the order of their file names."""
    paths = sorted(files("groundbridge").joinpath("mission_files").iterdir(), key=lambda path: path.name)
    return tuple(read_mission(path.read_bytes(), path.name) for path in paths if path.name.endswith(".toml"))


def find_mission(key: str, missions: Sequence[Mission]) -> Mission:
    for mission in missions:
        if mission.key.casefold() == key.casefold():
            return mission
    raise InputError(unknown_name("mission", key, (mission.key for mission in missions)))


def choose_mission(
    battle: GroundBattle, missions: Sequence[Mission], dice: Dice, whole_odds: int | None = None
) -> Mission:
    """The mission that the battle names, or else one that suits its terrain and odds, or else any of its kind."""
    of_kind = [mission for mission in missions if mission.kind == battle.kind]
    if battle.mission:
        return find_mission(battle.mission, of_kind)
    if not of_kind:
        raise InputError(f"there is no mission for a {battle.kind} battle")
    suited = [mission for mission in of_kind if mission.suits(battle, whole_odds)]
    return dice.pick(suited or [mission for mission in of_kind if not mission.uneven] or of_kind)
