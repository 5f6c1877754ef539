"""Salvo missiles (FB9)."""

from collections import Counter
from math import hypot

from spacebattle.decisions import IllegalAnswer
from spacebattle.editions.fleetbook import sequence
from spacebattle.editions.fleetbook.decisions import LauncherOptions, Salvo, SalvoDecision, Salvoes
from spacebattle.editions.fleetbook.events import FleetBookReport
from spacebattle.editions.fleetbook.tables import SALVO
from spacebattle.effects import SUM_OF_DICE, half_armour
from spacebattle.engine import harm
from spacebattle.engine.edition import Phase, Question
from spacebattle.engine.gunnery import arcs_toward, free_fire_controls
from spacebattle.engine.orders import not_on_offer
from spacebattle.engine.state import Ordnance, Ship
from spacebattle.engine.table import Table
from spacebattle.events import OrdnanceReport
from spacebattle.geometry import TOLERANCE, Located, course_toward, distance, is_within
from spacebattle.ruleset import Ruleset
from spacebattle.ships.damage import Damage
from spacebattle.ships.sheets import Mount, RecordSheet
from spacebattle.weapons import Hit

LAUNCHERS = ("salvo-launcher", "salvo-rack", "salvo-rack-er")
FULL_SALVO = 6
MEAN_SALVO = 8
"""The damage that a captain expects of one, allowing for point defence."""
_WARHEADS = half_armour(SUM_OF_DICE)
_FASTEST_BURN = 12
"""More than any ship can add to its move, so that a ship is asked whenever a salvo could find a target."""


def seeking_range(rules: Ruleset) -> float:
    return 3 if rules.vector_movement else 6


def nearest_prey(table: Table, side: str, place: Located) -> Ship | None:
    ships = [ship for ship in table.seen[table.enemy[side]] if ship.targetable and not ship.is_base]
    return min(ships, key=lambda ship: distance(place, ship), default=None)


def salvoes_left(sheet: RecordSheet, damage: Damage, launcher: Mount) -> int:
    """What a rack still holds, or a launcher's magazine."""
    store = launcher.magazine or launcher.id
    shots = sum(mount.shots for mount in sheet.mounts if mount.id == store)
    return 0 if damage.is_out(store) else shots - damage.spent.count(store)


def _launchers(table: Table, ship: Ship) -> list[LauncherOptions]:
    if ship.guns != "all" or free_fire_controls(ship) < 1:
        return []
    options = []
    for mount in (mount for system in LAUNCHERS for mount in ship.fit.by_type.get(system, ())):
        magazine, left = ship.fit.hull.mounts[mount.magazine or mount.id], salvoes_left(ship.sheet, ship.damage, mount)
        reach = 36 if magazine.type.endswith("-er") else 24
        furthest = reach + seeking_range(table.setup.rules) + _FASTEST_BURN
        if left and any(is_within(ship, e, furthest + e.velocity) for e in table.seen[table.enemy[ship.side]]):
            options.append(LauncherOptions(ship.id, mount.id, reach, mount.arcs, magazine.id, left))
    return options


def _begin(table: Table) -> None:
    ships = [ship for side in table.sides for ship in table.seen[side]]
    table.progress.waiting = [ship.id for ship in ships if _launchers(table, ship)]
    table.progress.to_play = sequence.loser(table)


def _ask(table: Table) -> None:
    progress = table.progress
    for side in (progress.to_play, table.enemy[progress.to_play]):
        ships = [ship for ship in map(table.ships.__getitem__, progress.waiting) if ship.side == side]
        if launchers := tuple(options for ship in ships for options in _launchers(table, ship)):
            progress.to_play = table.enemy[side]
            table.ask(SalvoDecision, side, launchers=launchers, seeks_within=seeking_range(table.setup.rules))
            return


def _check(table: Table, decision: SalvoDecision, answer: Salvoes) -> None:
    unfired = {(options.ship, options.launcher): options for options in decision.launchers}
    drawn: Counter[tuple[str, str]] = Counter()
    for salvo in answer.salvoes:
        options = unfired.pop((salvo.ship, salvo.launcher), None)
        if options is None:
            offered = [f"{options.ship} {options.launcher}" for options in decision.launchers]
            raise not_on_offer("launcher", f"{salvo.ship} {salvo.launcher}", offered)
        drawn[salvo.ship, options.magazine] += 1
        if refusal := _refusal(table, options, salvo, drawn[salvo.ship, options.magazine]):
            raise IllegalAnswer(refusal, place=table.ships[salvo.ship].name)


def _refusal(table: Table, options: LauncherOptions, salvo: Salvo, drawn: int) -> str | None:
    ship = table.ships[salvo.ship]
    gap = hypot(salvo.x - ship.x, salvo.y - ship.y)
    if not gap <= options.reach + TOLERANCE:
        return f"{salvo.launcher} reaches {options.reach:g}, not {gap:.2f} (FB9)"
    if not set(arcs_toward(table, ship, salvo.x, salvo.y)) & set(options.arcs):
        return f"{salvo.launcher} covers only the arcs {', '.join(options.arcs)} (FB9)"
    return f"{options.magazine} has only {options.salvoes} left (FB9)" if drawn > options.salvoes else None


def _place(table: Table, decision: SalvoDecision, answer: Salvoes) -> None:
    magazines = {(options.ship, options.launcher): options.magazine for options in decision.launchers}
    for salvo in answer.salvoes:
        ship, x, y = table.ships[salvo.ship], float(salvo.x), float(salvo.y)
        course = course_toward(x - ship.x, y - ship.y)
        marker = table.place_marker(SALVO, side=ship.side, x=x, y=y, course=course, strength=FULL_SALVO)
        ship.used += (salvo.launcher,)
        harm.spend(table, ship, magazines[salvo.ship, salvo.launcher])
        table.log(OrdnanceReport(table.turn, "FB9", (), marker.id, "launched", ship.id))
        table.add_features(["missiles"])
    done = {salvo.ship for salvo in answer.salvoes} or {options.ship for options in decision.launchers}
    table.progress.waiting = [name for name in table.progress.waiting if name not in done]


def lock_on(table: Table, marker: Ordnance) -> bool:
    """Take the nearest enemy ship in seeking range as a marker's target."""
    prey = nearest_prey(table, marker.side or "", marker)
    marker.target = prey.id if prey and is_within(marker, prey, seeking_range(table.setup.rules)) else None
    table.touch(marker)
    return marker.target is not None


def _seek(table: Table) -> None:
    for salvo in table.markers(SALVO):
        if not lock_on(table, salvo):
            table.log(FleetBookReport(table.turn, "FB9", (), salvo.id, "no-target"))
            table.remove_marker(salvo)


def _strike(table: Table) -> None:
    """A die gives the missiles on target, from which those shot down come off."""
    for salvo in table.markers(SALVO):
        table.remove_marker(salvo)
        ship = table.ships[salvo.target or ""]
        if ship.presence != "seen":
            continue
        on_target = table.dice.roll()
        hit = table.roll(salvo.id, ship.id, _WARHEADS, max(0, on_target - (FULL_SALVO - salvo.strength)))
        harm.blast(table, "FB9", salvo.id, SALVO, ship, Hit((on_target, *hit.dice), hit.damage, hit.piercing))


SALVOES = Question(SalvoDecision, Salvoes, _check, _place)
PLACE_SALVOES = Phase("place-salvoes", _begin, _ask, LAUNCHERS)
SEEK = Phase("salvoes-seek", _seek, needs=LAUNCHERS)
STRIKE = Phase("salvoes-strike", _strike, needs=LAUNCHERS)
