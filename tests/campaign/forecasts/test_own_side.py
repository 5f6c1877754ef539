"""A forecast holds what its faction knows and has ordered."""

import pytest
from django.urls import reverse

from campaign.models.forecasts import StoredForecast
from campaign.services.battles import battles
from campaign.services.forecasts import forecast_runs, forecasts
from campaign.strategy.fog.sight import observe
from campaign.strategy.forecasts.guesses import Intelligence
from campaign.strategy.orders import Bombard, Land, Move, SetDoctrine, Split
from campaign.strategy.setup import building
from campaign.strategy.view import faction_view
from groundbridge.troops.survival import troop_survival
from spacebattle.catalogue import starter_designs
from spacebattle.results.result import BattleResult, LandingOutcome, ShipOutcome
from spacebattle.ships.designs import Fitting, ShipDesign, SquadronDesign
from tabletop.dice import Dice
from tests.campaign.web.submissions import fields_of
from tests.cast import CUTTER, small_world

JSON = "application/json"
MONITOR = ShipDesign(name="Monitor", mass=40, thrust=2, systems=(Fitting("ortillery"),))


@pytest.fixture
def siege(make_cast):
    """Red can bombard and land by shuttle at Target, which it has seen. Green has a fleet one jump from there."""
    world = small_world()
    fleets = {fleet.name: fleet for fleet in world.fleets.values()}
    building.add_ship(world, fleets["Spear"], MONITOR)
    building.add_troops(world, fleets["Spear"].ships[2], next(k for k in world.troop_types if k.kind == "shuttle"))
    building.add_base(world, "target-port", ShipDesign(name="Fort", hull="base", mass=24))
    building.add_fleet(world, "green", "border", "Friend", [CUTTER, CUTTER])
    world = building.finish(world)
    observe(world, "red", "target", [fleets["Picket"]], 2)
    return make_cast(world, space_mode="table")


def ask(cast, client, **more):
    address = reverse("api:campaign-forecasts", args=[cast.slug])
    reply = client.post(address, {"system": "target", "fleets": [cast.fleet("Spear").id], **more}, JSON)
    assert reply.status_code == 202, reply.text
    forecast = StoredForecast.objects.get(id=reply.json()["id"])
    forecasts.stop_forecast(forecast)
    return forecast_runs.matchup_of(forecast)


def test_the_side_that_is_forecast_is_the_side_that_fights(siege, client_for, run_jobs):
    spear, player = siege.fleet("Spear"), client_for(siege.player)
    unordered = ask(siege, player).setup.sides[0]
    supposed = ask(siege, player, bombard=True, land_at="target-port").setup.sides[0]
    for order in (
        Split(fleet=spear.id, ships=(spear.ships[0].id,), name="Rearguard"),
        SetDoctrine(fleet=spear.id, aggression="aggressive"),
        Move(fleet=spear.id, to="target"),
        Bombard(fleet=spear.id, zones=("target-port",)),
        Land(fleet=spear.id, zone="target-port", forced=True),
    ):
        siege.order(siege.player, order)
    guessed = ask(siege, player)
    true = ask(siege, client_for(siege.referee), faction="red", true_forces=True)
    siege.resolve()
    run_jobs()
    fought = next(side for side in battles.space_battle(siege.open_battle()).setup.sides if side.name == "Red")
    assert guessed.setup.sides[0] == true.setup.sides[0] == fought
    assert (fought.doctrine.bombard, len(fought.landings), len(fought.ships)) == (("Target Port",), 1, 3)
    assert (unordered.doctrine.bombard, unordered.landings) == ((), ())
    assert (supposed.doctrine.bombard, supposed.landings) == (fought.doctrine.bombard, fought.landings)

    (landing,) = fought.landings
    for trip, counted_as in (({"landed_turn": 2}, None), ({"shot_down": True}, "landing")):
        sunk = ShipOutcome(id=landing.ship, fate="destroyed")
        result = BattleResult(
            winner=None, ships=(sunk,), landings=(LandingOutcome(id=landing.id, left_turn=1, **trip),)
        )
        (load,) = troop_survival(guessed.setup, guessed.loads, result, Dice(1))[0].loads
        party = sum(unit.sgp for unit in guessed.loads[landing.ship] if unit.id in (*landing.units, landing.shuttle))
        assert (load.with_ship, load.landing) == (load.aboard - party, party if counted_as else 0)


def test_allies_in_reach_and_other_friends_can_be_added(siege, client_for):
    player, friend = client_for(siege.player), siege.fleet("Friend").id
    offered = player.get(reverse("api:enemy-guess", args=[siege.slug]), {"system": "target"}).json()
    assert [fleet["id"] for fleet in offered["allies_in_reach"]] == [friend]
    for client, more in ((player, {}), (client_for(siege.referee), {"faction": "red", "true_forces": True})):
        side = ask(siege, client, arriving=[friend], **more).setup.sides[0]
        assert (side.name, len(side.ships)) == ("Red and Green", 6)
    for out_of_reach in ("Shield", "Picket"):
        body = {"system": "target", "fleets": [siege.fleet("Spear").id], "arriving": [siege.fleet(out_of_reach).id]}
        assert (
            player.post(reverse("api:campaign-forecasts", args=[siege.slug]), body, JSON).json()["place"] == "arriving"
        )

    page = reverse("forecasts:campaign", args=[siege.slug])
    added = {"arriving": friend, "friends-0-candidate": "squadron/X-Wing", "bombard": "on", "land_at": "target-port"}
    player.post(f"{page}?system=target", fields_of(player.get(page, {"system": "target"})) | added)
    forecast = StoredForecast.objects.filter(owner=siege.player).first()
    side = forecast_runs.matchup_of(forecast).setup.sides[0]
    assert (len(side.ships), [one.design.name for one in side.squadrons], len(side.landings)) == (6, ["X-Wing"], 1)
    again = fields_of(player.get(page, {"like": forecast.id}))
    assert {name: again[name][0] for name in added} == added


def test_the_odds_are_never_for_another_system_than_the_list_shows(siege, client_for):
    player, page = client_for(siege.player), reverse("forecasts:campaign", args=[siege.slug])
    reply = player.post(f"{page}?system=target", fields_of(player.get(page, {"system": "target"})) | {"system": "keep"})
    assert (reply["Location"], StoredForecast.objects.count()) == (f"{page}?system=keep&faction=red", 0)


@pytest.mark.parametrize(("name", "grade"), [("Rebel Alliance", 0), ("Blue", 1), ("Galactic Empire", 1)])
def test_c14_guessed_fighters_suit_what_is_known_of_the_navy_whatever_is_really_aboard(name, grade):
    rebels, guesses = starter_designs("alliance"), []
    for aboard in (rebels.squadron("A-Wing"), SquadronDesign(name="Secret")):
        world = small_world()
        world.factions["blue"].name = name
        fleet = building.add_fleet(world, "blue", "target", "Home", [rebels.ship("Mon Calamari Cruiser")])
        building.add_squadron(world, fleet.ships[0], aboard)
        observe(world, "red", "target", [fleet], grade)
        guesses.append(Intelligence(faction_view(world, "red"), "target").guess)
    assert guesses[0] == guesses[1]
    guessed = {line.candidate.partition("/")[2] for line in guesses[0]}
    assert guessed <= {one.name for one in (*rebels.ships, *rebels.squadrons)}
    assert any(line.basis == "bays" for line in guesses[0])


def test_with_no_enemy_seen_the_odds_open_where_the_fleet_is_bound(make_cast, client_for):
    world = small_world()
    world.fleets = {key: fleet for key, fleet in world.fleets.items() if fleet.faction == "red"}
    world.knowledge["red"].sightings.clear()
    cast = make_cast(world)
    cast.order(cast.player, Move(fleet=cast.fleet("Spear").id, to="target"))
    assert "The odds at Target" in client_for(cast.player).get(reverse("forecasts:campaign", args=[cast.slug])).text
