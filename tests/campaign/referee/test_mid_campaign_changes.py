"""A change to a running campaign acts or is refused, and whoever's plans it upsets is told."""

import ast
from pathlib import Path

import pytest
from django.urls import reverse
from msgspec import inspect, to_builtins
from msgspec.structs import replace

import campaign
from campaign.services.accounts import seating
from campaign.services.battles import battles
from campaign.services.campaigns import RunningOptions, configure
from campaign.services.history.referee_news import referee_news
from campaign.services.play import orders, turns
from campaign.services.referee import house_rules, rehearsals
from campaign.services.referee.edits import edit_world
from campaign.strategy import edits
from campaign.strategy.orders import BuildShip, Move, SetStance
from campaign.strategy.settings import CampaignRules
from campaign.strategy.setup import building
from campaign.strategy.world import World
from spacebattle.editions import all_editions
from spacebattle.ruleset import Ruleset
from tabletop.errors import InputError
from tests.cast import CUTTER, small_world

ROOT = Path(campaign.__file__).parents[1]
PLAY = (
    "campaign/strategy",
    "campaign/services/ground",
    "campaign/services/shipyard",
    "campaign/services/terms",
    "groundbridge",
    "spacebattle",
)
FOUNDING = {"presets", "mapgen", "demo.py", "edits", "bots", "wording", "oneoff.py", "battle_files.py"}


def read_in_play():
    """Every attribute that is read by the code which runs turns and battles."""
    files = [file for part in PLAY for file in (ROOT / part).rglob("*.py")]
    trees = [ast.parse(file.read_bytes()) for file in files if not FOUNDING & set(file.relative_to(ROOT).parts)]
    by_name = {edition.building_speed for edition in all_editions().values()}
    return by_name | {node.attr for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Attribute)}


def another_value(setting, rules):
    value, kind = setting.value_in(rules), setting.type
    match kind:
        case inspect.BoolType():
            return not value
        case inspect.IntType():
            return value - 1 if value == kind.le else value + 1
        case inspect.LiteralType():
            return next(other for other in kind.values if other != value)
    return tuple({*value} ^ {"needle-beam" if setting.path == "banned_systems" else kind.item_type.values[0]})


def founded(starmap, rules):
    """A world under these rules. It has no ships, since they are built for one edition."""
    world = building.new_world(starmap, rules, salt="cast")
    for name, capital in (("Red", "home"), ("Blue", "keep")):
        building.add_faction(world, name, capital=capital)
    if rules.alliances:
        building.ally(world, "red", "blue")
    return building.finish(world)


def test_every_setting_changed_in_mid_campaign_acts_or_is_refused(monkeypatch):
    """It acts if play reads it, and the world becomes what it would have been had the campaign begun so."""
    read, acting = read_in_play(), set()
    for space in (Ruleset(), Ruleset(edition="fleetbook", modules=("subships",))):
        old = CampaignRules(space=space)
        world = founded(small_world().starmap, old)
        monkeypatch.setattr(house_rules, "rules_of", lambda _, rules=old: rules)
        for setting in house_rules.SETTINGS:
            new = house_rules.rules_with(old, {setting.path: another_value(setting, old)})
            if setting.path in house_rules.FIXED_AT_START or not setting.acts_under(old):
                with pytest.raises(InputError, match=setting.title):
                    house_rules.changed_settings(None, new)
                continue
            assert house_rules.changed_settings(None, new) == [setting]
            changed, begun = edits.apply_edit(world, edits.SetRules(rules=new))[0], founded(world.starmap, new)
            for part in set(World.__struct_fields__) - {"knowledge"}:
                assert getattr(changed, part) == getattr(begun, part), (setting.path, part)
            assert changed.knowledge["red"].in_sight == begun.knowledge["red"].in_sight, setting.path
            assert setting.path.rpartition(".")[2] in read, f"play never reads {setting.path}"
            acting.add(setting.path)
    assert acting == {setting.path for setting in house_rules.SETTINGS} - set(house_rules.FIXED_AT_START)


def change_rules(cast, values, **consent):
    rules = house_rules.rules_with(cast.world().rules, values)
    return house_rules.change_rules(cast.access(cast.referee), rules, "A ruling.", **consent)


def test_c2_a_new_navigation_range_moves_fleets_and_spares_a_range_of_ones_own(cast, run_jobs):
    edit_world(cast.access(cast.referee), edits.ChangeFaction(faction="blue", navigation=3), "Scouts.")
    for jumps in (3, 1):
        change_rules(cast, {"navigation_range": jumps})
    assert {key: one.navigation for key, one in cast.world().factions.items()} == {"red": 1, "green": 1, "blue": 3}
    assert "Blue (3)" in cast.campaign.announcements.first().text
    cast.order(cast.player, Move(fleet=cast.fleet("Spear").id, to="target"))
    cast.resolve()
    run_jobs()
    assert cast.fleet("Spear").system == "border"


def test_the_next_battles_and_the_next_fleet_take_the_new_rules(cast, run_jobs):
    change_rules(cast, {"space.wreck_debris": True, "ground.table_size": 900, "break_off_percent": 70})
    edit = edits.AddFleet(faction="red", system="home", name="Fresh", designs=(CUTTER.name,))
    edit_world(cast.access(cast.referee), edit, "A gift.")
    cast.invade()
    cast.resolve()
    run_jobs()
    assert cast.fleet("Fresh").doctrine.break_off_percent == 70
    assert battles.space_battle(cast.campaign.battles.get(kind="space")).setup.rules.wreck_debris
    assert battles.zone_battle(cast.open_battle()).battle.rules.table_size == 900


def test_c13_rules_that_make_this_turn_the_last_ask_first_by_every_route(cast, client_for):
    client, rules = client_for(cast.referee), to_builtins(replace(cast.world().rules, turn_limit=1))
    bodies = [
        (client.put, "api:campaign-rules", {"rules": rules}),
        (client.post, "api:edits", {"edit": {"kind": "set-rules", "rules": rules}}),
    ]
    for send, route, body in bodies:
        refusal = send(reverse(route, args=[cast.slug]), body | {"reason": "Time."}, "application/json")
        assert (refusal.status_code, refusal.json()["place"]) == (400, "last_turn")

    url = reverse("setup:settings", args=[cast.slug])
    shown = {field.html_name: field.value() for field in client.get(url).context["form"] if field.value() is not None}
    form = shown | {"turn_limit": 1, "reason": "Time."}
    assert 'name="last_turn"' in client.post(url, form).text
    assert cast.world().rules.turn_limit == 30
    client.post(url, form | {"last_turn": "on"})
    assert cast.world().rules.turn_limit == 1


def without(starmap, system):
    systems = tuple(one for one in starmap.systems if one.id != system)
    lanes = (*(lane for lane in starmap.lanes if system not in lane), ("haven", "keep"))
    return edits.SetMap(starmap=replace(starmap, systems=systems, lanes=lanes))


@pytest.mark.parametrize(
    ("make_edit", "told", "left"),
    [
        (lambda cast, spear: edits.MoveFleet(fleet=spear, system="haven"), "is cancelled: Move Spear to Border", 1),
        (lambda cast, spear: edits.Remove(target=spear), "is cancelled: Move Spear to Border", 1),
        (lambda cast, spear: edits.GiveFleet(fleet=spear, faction="green"), "is cancelled: Move Spear to Border", 1),
        (lambda cast, spear: without(cast.world().starmap, "border"), "is cancelled: Move Spear to Border", 2),
        (lambda cast, spear: edits.SetHolder(zone="home-port"), "is cancelled: Build", 2),
        (lambda cast, spear: edits.AdjustTreasury(faction="red", ftp=-500), "will now fail, as this costs", 3),
        (lambda cast, spear: edits.RetireDesign(faction="red", name="Cutter"), "will now fail", 3),
    ],
)
def test_an_edit_that_upsets_an_order_tells_its_faction_and_waits_for_it(cast, make_edit, told, left):
    spear = cast.fleet("Spear").id
    cast.order(cast.player, Move(fleet=spear, to="border"))
    cast.order(cast.player, SetStance(fleet=spear, stance="withdraw"))
    cast.order(cast.player, BuildShip(design="Cutter", system="home"))
    for user in (cast.player, cast.enemy):
        turns.set_ready(cast.access(user), turn=1)
    assert "saved order" in edit_world(cast.access(cast.referee), make_edit(cast, spear), "A ruling.")

    assert any(told in line for line in referee_news(cast.refresh(), "red"))
    assert not any("order" in line for line in referee_news(cast.campaign, "blue"))
    assert len(orders.orders_by_faction(cast.campaign)["red"]) == left
    assert [faction.id for faction in turns.faction_statuses(cast.campaign) if faction.ready] == ["blue"]


def test_a_new_map_names_what_it_cannot_erase_and_the_voyages_that_it_ends():
    world = small_world()
    with pytest.raises(InputError, match="Target cannot be erased while it has the fleet Picket and troops of Blue"):
        edits.apply_edit(world, without(world.starmap, "target"))
    next(fleet for fleet in world.fleets.values() if fleet.name == "Spear").route = ("border", "target")
    told = edits.apply_edit(world, without(world.starmap, "border"))[1][-1]
    assert (told.change, told.seen_by) == ("The new map ends the voyage of Spear to Target.", ("red",))


def test_an_edit_that_changes_nothing_is_refused(cast):
    world, spear = cast.world(), cast.fleet("Spear")
    for edit in (
        edits.SetRules(rules=world.rules),
        edits.SetMap(starmap=world.starmap),
        edits.SetTroopTypes(troop_types=world.troop_types),
        edits.ChangeFaction(faction="red", name="Red"),
        edits.AdjustTreasury(faction="red", ftp=0),
        edits.SetSecretObjectives(faction="red", objectives=()),
        edits.AdoptShipDesign(faction="red", design=CUTTER),
        edits.MoveFleet(fleet=spear.id, system="home"),
        edits.GiveFleet(fleet=spear.id, faction="red"),
        edits.ChangeShip(ship=spear.ships[0].id),
        edits.SetWounds(unit=spear.ships[-1].troops[0].id),
    ):
        with pytest.raises(InputError, match="would change nothing"):
            edit_world(cast.access(cast.referee), edit, "A ruling.")
    assert not cast.campaign.announcements.exists()


def test_a_rehearsal_goes_out_of_date_with_all_that_decides_the_turn(cast, run_jobs):
    referee = cast.access(cast.referee)
    seating.resign(cast.access(cast.enemy))
    for change in (
        lambda: seating.set_bot(referee, "blue", is_bot=True),
        lambda: seating.set_bot(referee, "blue", is_bot=False),
        lambda: configure(referee, RunningOptions(space_mode="table")),
    ):
        rehearsals.rehearse(referee, turn=1)
        run_jobs()
        assert rehearsals.latest_rehearsal(referee).is_current
        change()
        assert not rehearsals.latest_rehearsal(referee).is_current
