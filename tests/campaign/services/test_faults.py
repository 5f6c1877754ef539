"""Faults that other campaign sites have shipped, tried through the real services and jobs.

`pytest -k test_fault_` runs these, and those that sit beside the tests of the service that they concern.
"""

from collections import Counter
from uuid import uuid4

import pytest
from django.http import Http404
from django.urls import reverse

from campaign.models.history import Dispatch
from campaign.services import views
from campaign.services.accounts import seating
from campaign.services.battles import battles, result_reports
from campaign.services.play import orders
from campaign.strategy.audit import census, reconcile, tally
from campaign.strategy.orders import BreakAlliance, BuildShip, Gift, Move, Scrap, Split, Strike, Unload
from campaign.strategy.setup import building
from campaign.strategy.state.invariants import world_problems
from groundbridge.quick import quick_result
from spacebattle import fight
from spacebattle.results.result import BattleResult, ShipOutcome
from spacebattle.ships.damage import Damage
from spacebattle.ships.designs import ShipDesign, SquadronDesign
from tabletop.conversion import convert
from tabletop.dice import Dice
from tabletop.errors import InputError
from tests.cast import CRUISER, CUTTER, TRANSPORT, small_world

_BAYS = [{"type": "fighter-bay", "count": 2}]
CARRIER = convert({"name": "Carrier", "mass": 72, "thrust": 2, "troop_mass": 7, "systems": _BAYS}, ShipDesign)
FORT = convert({"name": "Fort", "hull": "base", "mass": 24, "thrust": 0, "systems": _BAYS}, ShipDesign)
RAIDER = SquadronDesign(name="Raider", options=("hyperspace", "long-range", "attack"))


def world_of(*fleets, **rules):
    """The cast's map with only these fleets, each a faction, a system, a name and its designs."""
    world = small_world(**rules)
    world.fleets.clear()
    for faction, system, name, designs in fleets:
        building.add_fleet(world, faction, system, name, designs)
    return world


def squad_type(world):
    return next(kind for kind in world.troop_types if kind.kind == "squad")


@pytest.fixture
def play(run_jobs):
    def resolve(cast):
        cast.resolve()
        run_jobs()

    return resolve


@pytest.mark.parametrize("way_out", ["resigns", "is removed", "signs out"])
def test_fault_fog_lifts_with_a_role(cast, client_for, way_out):
    client = client_for(cast.player)
    if way_out == "resigns":
        seating.resign(cast.access(cast.player))
    elif way_out == "is removed":
        seating.remove(cast.access(cast.referee), cast.access(cast.player).seat.pk)
    else:
        client.post(reverse("accounts:logout"))
    for route in ("play:map", "play:report", "api:view", "api:journal"):
        assert client.get(reverse(route, args=[cast.slug])).status_code in (302, 401, 404)
    if way_out != "signs out":
        with pytest.raises(Http404):
            cast.access(cast.player)


@pytest.mark.parametrize(
    ("red_course", "blue_course"),
    [
        (("home", "border"), ("target", "border")),
        (("border", "target"), ("target", "border")),
        (("home", "target"), ("border", "target")),
        (("home", "target"), ("border", None)),
    ],
    ids=["arrive together", "swap places", "overtake", "pass through"],
)
def test_fault_missed_encounter(make_cast, play, red_course, blue_course):
    world = world_of(("red", red_course[0], "Red", [CRUISER]), ("blue", blue_course[0], "Blue", [CRUISER]))
    cast = make_cast(building.finish(world), space_mode="table")
    for user, name, (_, to) in ((cast.player, "Red", red_course), (cast.enemy, "Blue", blue_course)):
        if to:
            cast.order(user, Move(fleet=cast.fleet(name).id, to=to))
    play(cast)
    assert cast.campaign.battles.get().system == cast.fleet("Red").system == cast.fleet("Blue").system


def test_fault_battle_counted_twice(make_cast, play, run_jobs):
    starts = [("red", "home"), ("green", "home"), ("blue", "target")]
    world = world_of(*((faction, system, faction.title(), [CRUISER]) for faction, system in starts))
    cast = make_cast(building.finish(world), space_mode="table")
    cast.order(cast.player, BreakAlliance(faction="green"))
    play(cast)
    for user, name in ((cast.player, "Red"), (cast.ally, "Green"), (cast.enemy, "Blue")):
        cast.order(user, Move(fleet=cast.fleet(name).id, to="border"))
    play(cast)

    fought = set()
    while waiting := list(cast.campaign.battles.unsettled()):
        setups = [battles.space_battle(battle).setup for battle in waiting]
        engaged = Counter(ship.id for setup in setups for side in setup.sides for ship in side.ships)
        assert set(engaged.values()) == {1}
        fought |= set(engaged)
        won = BattleResult(winner=waiting[0].sides[0])
        result_reports.settle_result(cast.at(waiting[0], cast.referee), won)
        run_jobs()
    assert (len(fought), cast.campaign.battles.count(), cast.refresh().turn) == (3, 2, 3)


def test_fault_report_differs_from_state(make_cast, play):
    world = small_world()
    escort = building.add_fleet(world, "blue", "target", "Flattop", [CARRIER])
    building.add_squadron(world, escort.ships[0], SquadronDesign(name="Dart"))
    cast = make_cast(building.finish(world), ground_mode="engine")
    cast.invade()
    cast.order(cast.player, BuildShip(system="home", design="Cutter"))
    cast.order(cast.ally, Gift(faction="red", ftp=25))
    before = cast.world()
    for _ in range(2):
        play(cast)

    changed = {
        kind for (faction, kind), amount in tally(cast.world()).items() if amount != tally(before)[faction, kind]
    }
    assert {"ftp", "ship"} <= changed
    assert reconcile(before, views.faction_events(cast.campaign, Dispatch.EVERYTHING), cast.world()) == []
    assert reconcile(before, [], cast.world()) != []


@pytest.fixture
def laden(make_cast):
    """Red's Spear has a carrier with a squadron and a squad aboard."""
    world = small_world()
    spear = next(fleet for fleet in world.fleets.values() if fleet.name == "Spear")
    carrier = building.add_ship(world, spear, CARRIER)
    building.add_squadron(world, carrier, SquadronDesign(name="Dart"))
    building.add_troops(world, carrier, squad_type(world))
    return make_cast(building.finish(world), space_mode="table"), carrier


def assert_cargo_adds_up(cast, before):
    """Returns the ids of all that is still in service."""
    after = cast.world()
    held = Counter(key for _, key, _ in census(after))
    assert set(held.values()) == {1}
    assert (world_problems(after), dict(after.reserved_bays())) == ([], {})
    assert reconcile(before, views.faction_events(cast.campaign, Dispatch.EVERYTHING), after) == []
    return set(held)


@pytest.mark.parametrize("fate", ["lost", "captured"])
def test_fault_cargo_accounting_in_battle(laden, play, run_jobs, fate):
    cast, carrier = laden
    before = cast.world()
    cast.order(cast.player, Move(fleet=cast.fleet("Spear").id, to="target"))
    play(cast)
    if fate == "lost":
        outcome = ShipOutcome(id=carrier.id, fate="destroyed")
    else:
        outcome = ShipOutcome(id=carrier.id, fate="survived", damage=Damage(lost=("ftl-1",)))
    result_reports.settle_result(
        cast.at(cast.open_battle(), cast.referee), BattleResult(winner="Blue", ships=(outcome,))
    )
    run_jobs()

    in_service = assert_cargo_adds_up(cast, before)
    assert (carrier.id in in_service) == (fate == "captured")
    assert in_service.isdisjoint([carrier.squadrons[0].id, carrier.troops[0].id])


def test_fault_cargo_accounting_on_scrapping(laden, play):
    cast, carrier = laden
    before, squad = cast.world(), carrier.troops[0].id
    with pytest.raises(InputError, match="troops and squadrons"):
        cast.order(cast.player, Scrap(target=carrier.id))
    cast.order(cast.player, Unload(fleet=cast.fleet("Spear").id, zone="home-port", units=(squad,)))
    for target in (carrier.squadrons[0].id, carrier.id):
        cast.order(cast.player, Scrap(target=target))
    play(cast)
    assert assert_cargo_adds_up(cast, before) & {carrier.id, carrier.squadrons[0].id, squad} == {squad}


@pytest.mark.parametrize("large_side_attacks", [True, False])
def test_fault_absurd_auto_resolve_in_orbit(make_cast, play, large_side_attacks):
    large, small = [CRUISER] * 5, [CRUISER]
    red, blue = (large, small) if large_side_attacks else (small, large)
    world = world_of(("red", "target", "Red", red), ("blue", "target", "Blue", blue))
    cast = make_cast(building.finish(world), space_mode="table")
    play(cast)
    results = [fight(battles.space_battle(cast.open_battle()).setup, seed) for seed in range(10)]
    assert all(result.reason != "turn limit" for result in results)
    assert sum(result.winner == ("Red" if large_side_attacks else "Blue") for result in results) >= 9


def test_fault_absurd_auto_resolve_in_an_overrun(make_cast, play):
    world = world_of(("red", "home", "Red", [CRUISER] * 5), ("blue", "border", "Blue", [CRUISER]))
    cast = make_cast(building.finish(world))
    cast.order(cast.player, Move(fleet=cast.fleet("Red").id, to="target"))
    play(cast)
    overrun = battles.space_battle(cast.campaign.battles.get(system="border"))
    assert overrun.purpose == "overrun"
    assert sum(fight(overrun.setup, seed).winner == "Red" for seed in range(10)) >= 9


def test_fault_absurd_auto_resolve_in_a_fighter_strike(make_cast, play):
    world = world_of(("blue", "target", "Blue", [CUTTER]))
    forts = [building.add_base(world, "home-port", FORT) for _ in range(2)]
    raiders = [building.add_squadron(world, fort, RAIDER) for fort in forts for _ in range(2)]
    cast = make_cast(building.finish(world), space_mode="table")
    for squadron in raiders:
        cast.order(cast.player, Strike(squadron=squadron.id, target="target"))
    play(cast)
    setup = battles.space_battle(cast.campaign.battles.get()).setup
    assert sum(fight(setup, seed).winner == "Red" for seed in range(10)) >= 9


@pytest.mark.parametrize(("attackers", "defenders", "winner"), [(5, 1, "attacker"), (1, 5, "defender")])
def test_fault_absurd_auto_resolve_on_the_ground(make_cast, play, attackers, defenders, winner):
    world = world_of(("red", "home", "Spear", [TRANSPORT]))
    building.add_troops(world, next(iter(world.fleets.values())).ships[0], squad_type(world), attackers)
    world.garrisons["target-port"].troops.clear()
    building.add_troops(world, "target-port", squad_type(world), defenders)
    cast = make_cast(building.finish(world))
    cast.invade()
    play(cast)
    battle = battles.zone_battle(cast.open_battle()).battle
    assert sum(quick_result(battle, Dice(seed)).winner == winner for seed in range(100)) >= 95


def test_fault_retried_set_up_of_a_fleet(cast, play):
    spear, order_id = cast.fleet("Spear"), uuid4()
    for _ in range(2):
        split = Split(fleet=spear.id, ships=(spear.ships[0].id,), name="Van")
        orders.save_order(cast.access(cast.player), split, turn=1, order_id=order_id)
    play(cast)
    assert sorted(fleet.name for fleet in cast.world().fleets_of("red")) == ["Spear", "Van"]
