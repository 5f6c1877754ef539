import pytest
from msgspec.structs import replace

from campaign.strategy import edits
from campaign.strategy.events import Edited, Gained, Lost
from campaign.strategy.orders import BuildShip, BuildTroops, Land, Move
from campaign.strategy.state.factions import SecretObjective
from groundbridge.troops.units import UnitType
from spacebattle.ruleset import Ruleset
from spacebattle.ships.damage import Damage
from spacebattle.ships.designs import ShipDesign, SquadronDesign
from tabletop.errors import InputError
from tests.campaign.strategy.game import HERO, MAP, SHIPS, SQUAD, Game


@pytest.fixture
def game():
    return Game()


def test_a_late_joiner_gets_a_capital_and_can_give_orders(game):
    game.play()
    joining = edits.AddFaction(
        name="Green", colour="#22aa55", emblem="star", capital="cedar", treasury=300, ship_designs=SHIPS
    )
    game.edit(joining)
    game.edit(edits.AddFleet(faction="green", system="cedar", name="Newcomers", designs=("Cruiser",)))
    (fleet,) = game.view("green").fleets.values()
    game.play(green=[Move(fleet=fleet.id, to="void"), BuildTroops(zone="cedar-north", type=SQUAD)])
    assert (game.now(fleet).system, len(game.troops_in("cedar-north"))) == ("void", 1)


def test_only_the_faction_that_an_edit_touches_hears_of_it(game):
    before = game.view("blue")
    game.edit(edits.AdjustTreasury(faction="red", ftp=-250))
    game.edit(edits.AddTroops(place="alder-north", type=SQUAD, count=2))
    game.edit(edits.SetSecretObjectives(faction="red", objectives=(SecretObjective(system="elm"),)))
    assert game.told("red", Edited)[0].change == "The referee changed the treasury of Red by -250 FTP."
    assert (game.told("blue", Edited), game.view("blue")) == ([], before)


def test_forces_added_changed_and_removed_are_all_reported(game):
    fleet = game.fleet("red", "alder", "Victory", troops=[SQUAD], squadrons=["TIE"])
    game.edit(edits.AddShip(fleet=fleet.id, design="Carrier", name="Ark"))
    game.edit(edits.AddSquadron(host=game.now(fleet).ships[1].id, design="X-Wing"))
    game.edit(edits.AddBase(zone="alder-north", design="Fort"))
    game.edit(edits.SetWounds(unit=fleet.troops[0].id, men_lost=2))
    game.edit(edits.ChangeSquadron(squadron=fleet.squadrons[0].id, fighters=2, ace=True))
    game.edit(edits.Remove(target=fleet.ships[0].id))
    assert [[item.amount for item in gain.items] for gain in game.told("red", Gained)] == [[1], [6], [1]]
    assert [[item.amount for item in loss.items] for loss in game.told("red", Lost)] == [[50], [4], [1, 2, 150]]


def test_a_fleet_can_be_moved_damaged_and_handed_over(game):
    fleet = game.fleet("red", "alder", "Cruiser")
    game.edit(edits.MoveFleet(fleet=fleet.id, system="void"))
    game.edit(edits.ChangeShip(ship=fleet.ships[0].id, damage=Damage(boxes=3), crew_quality=12))
    game.edit(edits.GiveFleet(fleet=fleet.id, faction="blue"))
    (ship,) = game.view("blue").fleets[fleet.id].ships
    assert (ship.damage.boxes, ship.crew_quality, "void" in game.view("blue").in_sight) == (3, 12, True)


def test_zones_alliances_and_scores_can_be_set(game):
    game.garrison("red", "birch-north", SQUAD)
    game.edit(edits.SetHolder(zone="birch-north", faction="blue"))
    game.edit(edits.SetAlliance(faction="red", other="blue"))
    game.edit(edits.ChangeFaction(faction="red", name="Crimson", score=7))
    red = game.view("blue").factions["red"]
    assert (game.world.holder("birch-north"), game.troops_in("birch-north")) == ("blue", [])
    assert (red.name, red.score, red.allies) == ("Crimson", 7, ("blue",))


def test_an_adopted_design_can_be_built_until_it_is_retired(game):
    build = BuildShip(system="alder", design="Sloop")
    game.edit(edits.AdoptShipDesign(faction="red", design=ShipDesign(name="Sloop", mass=8, thrust=6)))
    assert game.refusal("red", build) is None
    game.edit(edits.RetireDesign(faction="red", name="Sloop"))
    assert game.refusal("red", build).startswith('unknown ship design "Sloop"')


def test_u1_a_navys_subship_comes_and_goes_with_the_module(game):
    game.world.factions["red"].army = "Empire"
    plain, designs = game.world.rules, dict(game.world.factions["red"].ship_designs)
    game.edit(edits.SetRules(rules=replace(plain, space=Ruleset(modules=("subships",)))))
    assert game.world.factions["red"].ship_designs.keys() - designs.keys() == {"Shadow Corvette"}
    game.edit(edits.SetRules(rules=plain))
    assert game.world.factions["red"].ship_designs == designs


def test_new_settings_and_troop_types_are_announced(game):
    game.edit(edits.SetRules(rules=replace(game.world.rules, upkeep_percent=5, space=Ruleset(turning_limit=False))))
    game.edit(edits.SetTroopTypes(troop_types=(UnitType(name="Militia", sgp=100, men=10),)))
    assert game.told("blue", Edited)[0].change == (
        "The referee changed the settings: Turning limit is now off; Upkeep is now 5."
    )
    assert game.refusal("red", BuildTroops(zone="alder-north", type="Militia")) is None


def test_a_new_map_drops_the_routes_that_it_breaks(game):
    fleet = game.fleet("red", "alder", "Cruiser")
    game.play(red=[Move(fleet=fleet.id, to="dune", via=("void",))])
    game.edit(edits.SetMap(starmap=replace(MAP, lanes=MAP.lanes[:-1])))
    assert (game.now(fleet).system, game.now(fleet).route) == ("void", ())


def test_forces_in_a_battle_cannot_be_edited_until_it_is_called_off(game):
    game.garrison("blue", "cedar-north", SQUAD)
    fleet = game.fleet("red", "cedar", "Transport", troops=[SQUAD])
    game.resolve(red=[Land(fleet=fleet.id, zone="cedar-north")])
    with pytest.raises(InputError, match="Cedar is locked by a battle"):
        game.edit(edits.Remove(target=fleet.id))
    game.edit(edits.CallOffBattle(system="cedar"))
    assert (game.battles, len(game.now(fleet).troops), game.now(fleet).engaged) == ([], 1, False)


def test_a_freed_hero_goes_home_as_the_turn_closes(game):
    game.garrison("blue", "cedar-north", SQUAD)
    fleet = game.fleet("red", "cedar", "Transport", troops=[HERO])
    game.resolve(red=[Land(fleet=fleet.id, zone="cedar-north")])
    game.ground("defender", attacker={"captured": (fleet.troops[0].id,)})
    game.close()
    game.edit(edits.FreePrisoner(prisoner=fleet.troops[0].id))
    game.play()
    assert game.troops_in("alder-north") == fleet.troops


def test_the_referee_can_end_the_campaign_with_a_battle_open(game):
    game.fleet("red", "cedar", "Cruiser")
    game.fleet("blue", "cedar", "Cruiser")
    game.resolve()
    game.edit(edits.EndCampaign(winners=("blue",)))
    assert (game.world.phase, game.world.outcome.winners, game.battles) == ("finished", ("blue",), [])


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (edits.AddFaction(name="Green", colour="#22aa55", emblem="star", capital="elm"), "already held by Blue"),
        (edits.AddFaction(name="Green", colour="green", emblem="star"), "must be written like #3366cc"),
        (edits.AddFleet(faction="red", system="alder", name="Forts", designs=("Fort",)), "is a base in a fleet"),
        (edits.AddFleet(faction="red", system="alder", name="Ghosts", designs=()), "Ghosts has no ships"),
        (edits.AddBase(zone="birch-north", design="Fort"), "nobody holds North on Birch"),
        (edits.AdjustTreasury(faction="rde", ftp=1), 'did you mean "red"'),
        (edits.AdoptSquadronDesign(faction="red", design=SquadronDesign(name="Z", options=("hyperspace",))), "X7"),
        (edits.Remove(target="nothing"), 'the id "nothing"'),
        (edits.SetMap(starmap=replace(MAP, lanes=MAP.lanes[1:])), "no lane joins Alder"),
        (edits.SetMap(starmap=replace(MAP, systems=MAP.systems[1:], lanes=MAP.lanes[1:])), "Alder cannot be erased"),
        (edits.SetTroopTypes(troop_types=(UnitType(name="Tank", kind="large-vehicle", sgp=9),)), "Tank needs"),
    ],
)
def test_an_edit_that_would_break_the_world_is_refused_with_its_cause(game, edit, cause):
    with pytest.raises(InputError, match=cause):
        game.edit(edit)
