"""The optional rules as referees and players meet them on the site."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from msgspec.structs import replace

from campaign.services.history import exports, imports
from campaign.services.setup import drafts
from campaign.services.setup.map_sheets import read_map, write_map
from campaign.services.snapshots import head_world
from campaign.strategy.optional_rules import OptionalRules
from campaign.strategy.orders import Move
from campaign.strategy.presets import found_world, new_plan
from campaign.strategy.presets.neutrals import post_neutral_fleets
from campaign.strategy.setup import building
from campaign.strategy.state.starmap import StarMap
from tabletop.errors import InputError
from tests.campaign.web.submissions import fields_of
from tests.cast import small_world

JSON = "application/json"


def words_of(answer):
    assert answer.status_code == 200
    return re.sub(r"<[^>]*>", " ", answer.text[answer.text.index("<main") : answer.text.index("</main>")])


def test_c22_no_page_of_a_space_only_campaign_speaks_of_the_ground_game(make_cast, client_for):
    cast = make_cast(found_world(new_plan("War", "space-only", seed=1, factions=2), "salt"))
    view, home = cast.view(cast.player), f"/campaigns/{cast.slug}/"
    fleet = next(one for one in view.fleets.values() if one.name == "First Fleet")
    cast.order(cast.player, Move(fleet=fleet.id, to=view.factions["alliance"].capital))
    pages = ["", f"?fleet={fleet.id}", f"?system={view.factions['alliance'].capital}", f"?build={min(view.garrisons)}"]
    pages += ["build/", "forces/", "battles/"]
    for user, addresses in ((cast.player, pages), (cast.referee, ["referee/", "referee/edit/"])):
        client = client_for(user)
        for address in addresses:
            words = words_of(client.get(home + address))
            assert (
                re.findall(
                    r"(?i).{0,30}\b(?:troops?(?! space for)|SGP|landings?|briefings?|militia|missions)\b.{0,30}", words
                )
                == []
            ), address


def test_c23_no_page_or_operation_tells_an_unscouted_worlds_worth(make_cast, client_for):
    world = small_world(optional=OptionalRules(hidden_worth=True))
    rich = world.starmap.system("target")
    rich = replace(rich, planet=replace(rich.planet, income=731, defenders=947))
    world.starmap = replace(
        world.starmap, systems=tuple(rich if one.id == rich.id else one for one in world.starmap.systems)
    )
    cast = make_cast(world, blind=True)
    home, spear = f"/campaigns/{cast.slug}/", cast.fleet("Spear").id
    cast.invade()
    addresses = [home + tail for tail in ("?system=target", f"?fleet={spear}", "standings/", "gazette/")]
    addresses += [f"/api/v1{home}{tail}/" for tail in ("view", "standings", "orders")]
    for user in (cast.player, cast.referee):
        client = client_for(user)
        assert [one for one in addresses if re.search(r"(?<![\w.-])(731|947)(?![\w.-])", client.get(one).text)] == []
    assert "Scout it to learn what it pays" in client_for(cast.player).get(addresses[0]).text
    assert "Pays 731 FTP" in client_for(cast.enemy).get(addresses[0]).text


def test_c24_a_campaign_with_neutrals_seats_none_fights_them_and_survives_an_export(make_cast, client_for, run_jobs):
    world = small_world(optional=OptionalRules(neutral_fleets=3))
    post_neutral_fleets(world)
    cast = make_cast(building.finish(world), space_mode="engine")
    assert sorted(cast.campaign.faction_names) == ["blue", "green", "red"]
    cast.order(cast.player, Move(fleet=cast.fleet("Spear").id, to="border"))
    cast.resolve()
    run_jobs()
    battle = cast.refresh().battles.get()
    assert (cast.campaign.turn, sorted(battle.sides)) == (2, ["Neutrals", "Red"])
    for user in (cast.player, cast.referee):
        client = client_for(user)
        for route in ("play:standings", "play:diplomacy"):
            assert "Neutrals" not in words_of(client.get(reverse(route, args=[cast.slug])))
        assert "Neutrals" in words_of(client.get(reverse("play:report", args=[cast.slug])))
        assert client.get(reverse("battles:detail", args=[cast.slug, battle.id]), follow=True).status_code == 200
    copy = imports.import_campaign(cast.referee, exports.export_campaign(cast.access(cast.referee)))
    assert copy.battles.get().sides == battle.sides


def test_c25_a_map_sheet_carries_yard_sizes_and_defenders():
    sheet = b"System,Income,Shipyard,Yard size,Defenders\nKuat,150,yes,300,\nHoth,20,,,0\nYavin,30,,,800\n"
    starmap = read_map([("map.csv", sheet)], StarMap()).starmap
    assert [(one.planet.yard_size, one.planet.defenders) for one in starmap.systems] == [(300, None), (0, 0), (0, 800)]
    assert read_map([("map.xlsx", write_map(starmap, {}, "xlsx"))], StarMap()).starmap.systems == starmap.systems
    with pytest.raises(InputError, match="Hoth has no shipyard"):
        read_map([("map.csv", sheet.replace(b"20,,,", b"20,,50,"))], StarMap())


def test_c28_the_referee_edits_the_tree_and_a_player_pays_for_it(make_cast, client_for):
    cast = make_cast(small_world(optional=OptionalRules(research=True)))
    referee, page = client_for(cast.referee), reverse("setup:campaign-research", args=[cast.slug])
    advance = {"name": "Big hulls", "cost": 70, "hulls": ["cruiser"], "reason": "Slower start"}
    assert referee.post(page, advance).status_code == 302
    assert "two advances are named" in referee.post(page, advance | {"cost": 5}).text.lower()
    assert referee.post(f"{page}?advance=capital-ships", {"remove": "", "reason": "None here"}).status_code == 302
    player, api = client_for(cast.player), reverse("api:research-tree", args=[cast.slug])
    tree = player.get(api).json()["advances"]
    assert (tree[0]["id"], tree[0].get("needs"), tree[-1]["name"]) == ("superships", None, "Big hulls")
    assert referee.put(api, {"advances": tree[-1:], "reason": "Just one"}, JSON).status_code == 200
    build = reverse("play:build", args=[cast.slug])
    assert "Needs research: Big hulls" in player.get(build).text
    order = {"kind": "research", "advance": "big-hulls", "ftp": 70, "turn": 1, "timeline": 1, "next": build}
    assert "yours next turn" in player.post(reverse("play:orders", args=[cast.slug]), order, follow=True).text


def test_c28_c29_a_draft_takes_its_own_tree_and_armies_into_the_campaign(make_user, client_for):
    user = make_user("host")
    client, draft = (
        client_for(user),
        drafts.create_draft(user, drafts.NewDraft(name="War", preset="skirmish", seed="1")),
    )
    overview, tree = (reverse(route, args=[draft.id]) for route in ("setup:overview", "setup:research"))
    assert tree not in client.get(overview).text
    drafts.change_rules(
        draft, replace(drafts.plan_of(draft).rules, optional=OptionalRules(research=True, neutral_fleets=5))
    )
    troops = SimpleUploadedFile("army.csv", b"Name,SGP,Men,Army\nClones,300,8,Republic\nMilitia,90,6,republic\n")
    page = client.post(reverse("setup:armies", args=[draft.id]), {"troops": troops}, follow=True)
    assert tree in page.text
    assert client.post(tree, {"name": "Cloning", "cost": 90, "troops": ["Clones"]}).status_code == 302
    client.post(overview, fields_of(client.get(overview)) | {"faction0-army": "Republic", "action": "start"})
    draft.refresh_from_db()
    world = head_world(draft.campaign)
    assert (world.factions["empire"].army, world.research_tree[-1].troops) == ("Republic", ("Clones",))
    assert {unit.type.name for fleet in world.fleets_of("empire") for unit in fleet.troops} == {"Militia"}
