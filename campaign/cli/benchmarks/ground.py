"""Whether numbers still count on an even table (C30): graded games beside the plain quick result, by odds."""

from collections.abc import Iterator
from itertools import count, islice, pairwise
from statistics import fmean

from campaign.cli.benchmarks import Figure, scaled
from groundbridge.battle import ROLES, Arrival, Base, Force, GroundBattle, Orbit
from groundbridge.battlefield.even_table import can_be_a_game
from groundbridge.battlefield.missions import standard_missions
from groundbridge.battlefield.terrain import COVER
from groundbridge.briefings.pack import make_pack
from groundbridge.quick import odds_of, quick_result
from groundbridge.result import GroundResult, sgp_lost
from groundbridge.support import Ortillery
from groundbridge.table_game import play_table_game
from groundbridge.troops.starters import ALLIANCE, EMPIRE
from groundbridge.troops.units import Unit, UnitType, total_sgp
from tabletop.dice import Dice

BANDS = tuple(pairwise((1 / 6, 1 / 3, 1 / 2, 2 / 3, 0.85, 1.15, 1.5, 2, 3, 6)))


def measure(effort: float) -> Iterator[Figure]:
    battles, games = scaled(40, effort), scaled(40, effort)
    for low, high in BANDS:
        plain, table = compare(low, high, battles, games)
        taken, attacker, defender = (f"{one:.0f}% and {other:.0f}%" for one, other in zip(plain, table, strict=True))
        yield Figure(
            name=f"Largest gap at odds of {low:.2f} to {high:.2f}",
            value=max(abs(one - other) for one, other in zip(plain, table, strict=True)),
            unit="points",
            at_most=10,
            method=f"Quick and table: zone taken {taken}, attacker lost {attacker}, defender lost {defender}.",
        )


def compare(low: float, high: float, battles: int, games: int) -> tuple[list[float], list[float]]:
    """The percentages of zones taken and of each side's SGP lost, by the quick result and then at the table."""
    dice, plain, table = Dice(f"{low} {high}"), [], []
    drawn = (random_battle(dice, (low * high) ** 0.5) for _ in count())
    for battle in islice((one for one in drawn if low <= odds_of(one) < high and can_be_a_game(one)), battles):
        pack = make_pack(battle, standard_missions())
        plain += [_percentages(battle, quick_result(battle, dice)) for _ in range(games)]
        table += [_percentages(battle, play_table_game(battle, dice, pack)) for _ in range(games)]
    return list(map(fmean, zip(*plain, strict=True))), list(map(fmean, zip(*table, strict=True)))


def _percentages(battle: GroundBattle, result: GroundResult) -> tuple[float, ...]:
    lost = (100 * sgp_lost(battle, result, role) / battle.force(role).sgp for role in ROLES)
    return (100 * (result.zone_winner == "attacker"), *lost)


def random_battle(dice: Dice, odds: float) -> GroundBattle:
    """Starter troops at roughly these odds, on any terrain, at times with ortillery, a late wave or a base."""
    smaller = 300 + dice.roll(1500)
    attackers = _troops(dice, EMPIRE, smaller * max(1, odds))
    late = attackers[len(attackers) // 2 :] if dice.roll() == 6 else ()
    guns = range(dice.pick((0, 0, 0, 1, 2, 4)))
    return GroundBattle(
        world="Benchmark",
        zone="Zone",
        terrain=dice.pick(list(COVER)),
        turn=1,
        orbit=Orbit(holder="attacker" if guns else None),
        attacker=Force(
            name="Empire",
            units=attackers,
            arrivals=tuple(Arrival(unit=unit.id, turn=3) for unit in late),
            ortillery=tuple(Ortillery(ship="ship", ship_name="Ship", mount=str(gun)) for gun in guns),
        ),
        defender=Force(
            name="Alliance",
            units=_troops(dice, ALLIANCE, smaller / min(1, odds)),
            bases=(Base(id="base", name="Base", mass=20),) if dice.roll() == 6 else (),
        ),
    )


def _troops(dice: Dice, army: tuple[UnitType, ...], sgp: float) -> tuple[Unit, ...]:
    units: list[Unit] = []
    while total_sgp(units) < sgp:
        design = dice.pick([one for one in army if one.kind != "shuttle"])
        units.append(Unit(id=f"{design.army} {len(units)}", name=design.name, type=design))
    return tuple(units)
