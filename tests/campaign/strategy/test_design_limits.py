"""A least MASS and banned systems hold by every door, and leave what is built alone (C27)."""

import pytest
from msgspec.structs import replace

from campaign.strategy import edits
from campaign.strategy.bots import orders_for
from campaign.strategy.orders import BuildBase, BuildShip
from campaign.strategy.presets import found_world, new_plan
from campaign.strategy.settings import CampaignRules
from campaign.strategy.state.design_limits import why_barred
from campaign.strategy.view import faction_view
from spacebattle.catalogue import starter_designs
from spacebattle.editions import all_editions
from spacebattle.ships.designs import ShipDesign
from tabletop.errors import InputError
from tests.campaign.strategy.game import SHIPS, Game

CORVETTE = SHIPS[0]


@pytest.mark.parametrize(
    ("limit", "cause"),
    [({"least_mass": 12}, "the least in this campaign is 12"), ({"banned_systems": ("battery-b",)}, "bans: B battery")],
)
def test_c27_a_barred_design_is_refused_by_every_door_but_what_is_built_stays(limit, cause):
    game = Game()
    fleet = game.fleet("red", "alder", "Corvette")
    game.resolve(red=[BuildShip(system="alder", design="Corvette")])
    game.edit(edits.SetRules(rules=replace(game.world.rules, **limit)))
    game.close()
    assert sum(len(one.ships) for one in game.world.fleets_of("red")) == 2
    assert cause in game.refusal("red", BuildShip(system="alder", design="Corvette"))
    assert game.refusal("red", BuildBase(zone="alder-north", design="Listening post")) is None
    for edit in (
        edits.AdoptShipDesign(faction="red", design=CORVETTE),
        edits.ProposeDesign(faction="red", ship=CORVETTE),
        edits.AddFaction(name="Green", colour="#00ff00", emblem="star", ship_designs=(CORVETTE,)),
        edits.AddFleet(faction="red", system="birch", name="Gift", designs=("Corvette",)),
        edits.AddShip(fleet=fleet.id, design="Corvette"),
    ):
        with pytest.raises(InputError, match=cause):
            game.edit(edit)


def test_c27_set_up_and_the_bots_keep_to_the_limits():
    plan = new_plan("Test", "skirmish", seed=1, factions=2, systems=8)
    plan = replace(plan, rules=replace(plan.rules, least_mass=20, banned_systems=("ortillery",)))
    own = replace(plan, factions=(replace(plan.factions[0], ships=(CORVETTE,)), plan.factions[1]))
    assert "Corvette has MASS 10" in own.problems()[0]
    world = found_world(plan, "salt")
    assert {why_barred(hull.design, world.rules) for _, hull in world.hulls()} == {None}
    for faction in world.factions.values():
        faction.treasury = 3000
        built = [order for order in orders_for(faction_view(world, faction.id)) if isinstance(order, BuildShip)]
        assert {why_barred(faction.ship_designs[order.design], world.rules) for order in built} == {None}


def test_c27_a_token_base_cannot_be_built_in_a_new_campaign_but_every_starter_base_can():
    rules = CampaignRules()
    assert "least for a base in this campaign is 20" in why_barred(ShipDesign(name="Hut", hull="base", mass=19), rules)
    navies = (starter_designs(navy, edition) for navy in ("empire", "alliance") for edition in all_editions())
    assert {why_barred(design, rules) for navy in navies for design in navy.ships} == {None}
