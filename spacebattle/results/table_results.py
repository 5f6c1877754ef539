"""Results that people enter: when two say the same, and when one is unlikely enough to ask about."""

from msgspec.structs import replace

from spacebattle.construction import squadron_sheet
from spacebattle.results.checks import check_result
from spacebattle.results.result import BattleResult, ShipOutcome, SquadronOutcome
from spacebattle.ruleset import Ruleset
from spacebattle.setup import BattleSetup, Side, SquadronEntry
from spacebattle.ships.damage import Damage
from tabletop.errors import InputError


def check_table_result(setup: BattleSetup, result: BattleResult) -> None:
    """As `check_result`, and no base is boarded or captured: it changes hands only with its zone (C10)."""
    check_result(setup, result)
    taken = {ship.id for ship in result.ships if ship.fate == "captured"} | {one.target for one in result.boardings}
    for ship in (ship for side in setup.sides for ship in side.ships):
        if ship.zone and ship.id in taken:
            raise InputError(f"a base is captured only by the troops who take its zone, {ship.zone}", place=ship.name)


def in_full(setup: BattleSetup, result: BattleResult) -> BattleResult:
    """With an outcome for every ship and squadron, and all in one order, so that equal results compare equal."""
    ships = {one.id: ShipOutcome(id=one.id, damage=one.damage) for side in setup.sides for one in side.ships}
    ships |= {outcome.id: outcome for outcome in result.ships}
    squadrons = {one.id: untouched(one, setup.rules) for side in setup.sides for one in side.squadrons}
    squadrons |= {outcome.id: outcome for outcome in result.squadrons}
    return replace(
        result,
        ships=tuple(replace(outcome, damage=_sorted(outcome.damage)) for outcome in ships.values()),
        squadrons=tuple(squadrons.values()),
        landings=tuple(sorted(result.landings, key=lambda landing: landing.id)),
        boardings=tuple(sorted(result.boardings, key=lambda boarding: boarding.turn)),
    )


def untouched(squadron: SquadronEntry, rules: Ruleset) -> SquadronOutcome:
    endurance = squadron_sheet(squadron.design, rules).endurance if squadron.endurance is None else squadron.endurance
    return SquadronOutcome(
        id=squadron.id, fighters=squadron.fighters, endurance=endurance, torpedoes_spent=squadron.torpedoes_spent
    )


def result_doubts(setup: BattleSetup, result: BattleResult) -> list[str]:
    """What could have happened, but is more likely a slip. It depends on nothing that either side keeps secret."""
    wiped_out = [side.name for side in setup.sides if _lost_every_ship(side, result)]
    if result.winner in wiped_out:
        return [f"{result.winner} is named the winner, but lost every ship."]
    if result.winner is None and len(wiped_out) == 1:
        return [f"The battle is called a draw, but {wiped_out[0]} lost every ship."]
    return []


def _lost_every_ship(side: Side, result: BattleResult) -> bool:
    lost = {outcome.id for outcome in result.ships if outcome.fate in ("destroyed", "captured")}
    fleet = [ship for ship in side.ships if not ship.zone] or side.ships
    return bool(fleet) and all(ship.id in lost for ship in fleet)


def _sorted(damage: Damage) -> Damage:
    return replace(
        damage,
        lost=tuple(sorted(damage.lost)),
        ionised=tuple(sorted(damage.ionised)),
        needled=tuple(sorted(damage.needled)),
        spent=tuple(sorted(damage.spent)),
    )
