import pytest
from django.urls import reverse
from msgspec.structs import replace

from campaign.services.errors import StaleError
from campaign.services.ground import briefings, tallies
from campaign.services.ground.miniatures import list_miniatures
from campaign.strategy.setup import building
from campaign.web.ground.rewrite_forms import PackForm, SideForm
from groundbridge.battle import ROLES
from groundbridge.battlefield.missions import Objective
from groundbridge.briefings.pack import Rewrite, SideRewrite
from groundbridge.briefings.tally import Tally
from tests.campaign.ground.conftest import invasion_world
from tests.cast import CRUISER, TRANSPORT

JSON = "application/json"


def read(landing, user, role):
    return briefings.read_briefing(landing.cast.at(landing.battle, user), role)


def rewrite_form(landing):
    """What the rewrite page sends if nothing is touched."""
    dossier = briefings.load_dossier(landing.battle)
    forms = [PackForm(None, dossier), *(SideForm(None, dossier.pack.side(role), role) for role in ROLES)]
    return {field.html_name: str(field.value()).replace("\n", "\r\n") for form in forms for field in form}


def test_a_player_gets_their_own_briefing_at_once(landing, client_for):
    page = client_for(landing.cast.player).get(landing.url("briefing"), follow=True).text
    for expected in (
        "General Veers",
        "250 SGP",
        "Heavy bombardment",
        "2 Force points",
        "6 fighters able to strike ÷ 3, rounded down = 2 strikes.",
        landing.url("table"),
        'class="qr"',
    ):
        assert expected in page


def test_the_referee_gets_three_sheets(landing, client_for):
    page = client_for(landing.cast.referee).get(landing.url("briefing")).text
    assert page.count('<article class="sheet') == 3


@pytest.mark.parametrize("reader", ROLES)
def test_no_page_or_reply_holds_the_other_sides_secrets(landing, client_for, reader):
    cast, other = landing.cast, ROLES[1 - ROLES.index(reader)]
    users = {"attacker": cast.player, "defender": cast.enemy}
    planted = SideRewrite(orders="Zebra", objective=Objective(name="Zebra", text="Zebra"), note="Zebra")
    briefings.rewrite_pack(cast.at(landing.battle, cast.referee), Rewrite(**{other: planted}))
    theirs = read(landing, users[other], other)
    hurt = theirs.fielded[0].unit
    tallies.save_tally(cast.at(landing.battle, users[other]), other, Tally(lost={hurt.id: 1}))
    verdict = {"winner": other, f"{reader}_percent_lost": 50}
    report = client_for(users[other]).post(landing.api("result"), verdict, JSON).json()["report"]
    assert "Zebra" in client_for(users[other]).get(landing.url("side-briefing", other)).text

    units = [one.unit for one in theirs.fielded + theirs.elsewhere]
    secrets = ["Zebra", briefings.load_dossier(landing.battle).battle.seed, *(unit.id for unit in units)]
    secrets += {"attacker": ["General Veers", "Blizzard", "Scimitar", "Thunderer"], "defender": ["Major Derlin"]}[other]
    pages = [landing.url(route) for route in ("briefing", "table", "result", "rewrite")]
    pages += [landing.url(route, role) for route in ("side-briefing", "swap", "side-table") for role in ROLES]
    pages += [
        f"{landing.api(route)}?role={role}" for route in ("briefing", "tally", "result", "pack") for role in ROLES
    ]
    client = client_for(users[reader])
    for _ in ("reported", "settled"):
        for address in pages:
            text = client.get(address, follow=True).text
            assert [secret for secret in secrets if secret in text] == [], address
        client.post(landing.api("confirm"), {"report": report["id"]}, JSON)
    assert landing.status() == "settled"


def test_those_not_in_the_battle_get_404_and_players_cannot_referee(landing, client_for):
    for user in (landing.cast.ally, landing.cast.outsider):
        assert client_for(user).get(landing.url("briefing")).status_code == 404
    player = client_for(landing.cast.player)
    assert player.get(landing.url("side-briefing", "defender")).status_code == 404
    assert player.put(f"{landing.api('tally')}?role=defender", {"tally": {}}, JSON).status_code == 404
    for route in ("rewrite", "redraw", "release", "quick"):
        assert player.post(landing.url(route)).status_code == 403


def test_a_blind_referee_reads_no_pack(make_landing, client_for):
    landing = make_landing({"blind": True})
    assert client_for(landing.cast.referee).get(landing.url("briefing")).status_code == 404


def test_a_held_briefing_waits_for_its_release(make_landing, client_for):
    landing = make_landing(hold_briefings=True)
    player = client_for(landing.cast.player)
    for route in ("briefing", "table", "result"):
        assert "has not released it yet" in player.get(landing.url(route), follow=True).text
    assert player.get(landing.api("briefing")).status_code == 403
    client_for(landing.cast.referee).post(landing.url("release"), {"released": "yes"})
    assert player.get(landing.api("briefing")).json()["side"] == "Red"


def test_the_referee_rewrites_and_text_stays_text(landing, client_for):
    referee, form = client_for(landing.cast.referee), rewrite_form(landing)
    assert referee.get(landing.url("rewrite")).status_code == 200
    referee.post(landing.url("rewrite"), form)
    assert briefings.load_dossier(landing.battle).row.revision == 1
    changes = {"situation": "<b>Fog</b>", "rules": "Night: see 6 inches", "defender-objective_text": "Hold on."}
    referee.post(landing.url("rewrite"), form | changes)
    page = client_for(landing.cast.enemy).get(landing.url("side-briefing", "defender")).text
    for expected in ("&lt;b&gt;Fog", "<strong>Night.</strong> see 6 inches", "Hold on.", "revision 2"):
        assert expected in page


def test_the_referee_picks_another_mission_and_the_forces_stay(landing, client_for):
    before = read(landing, landing.cast.player, "attacker")
    reply = client_for(landing.cast.referee).post(landing.api("redraw"), {"mission": "infiltration"}, JSON).json()
    after = read(landing, landing.cast.player, "attacker")
    assert (reply["revision"], after.mission, after.fielded) == (2, "Infiltration", before.fielded)


def test_x21_a_player_swaps_within_the_budget_until_the_game_begins(landing, client_for):
    cast, swap = landing.cast, landing.url("swap", "attacker")
    player, briefing = client_for(cast.player), read(landing, cast.player, "attacker")
    everything = [one.unit.id for one in briefing.fielded + briefing.elsewhere]
    assert "your budget is 1,500" in player.post(swap, {"units": everything}).text
    walker = landing.unit("Blizzard One").id
    player.post(swap, {"units": [walker]})
    assert [one.unit.id for one in read(landing, cast.player, "attacker").fielded] == [walker]
    tallies.save_tally(cast.at(landing.battle, cast.player), "attacker", Tally(lost={walker: 20}))
    assert player.put(landing.api("units"), {}, JSON).status_code == 409
    assert swap not in player.get(landing.url("side-briefing", "attacker")).text


def test_x21_listing_miniatures_cuts_an_open_battle_afresh(landing, client_for):
    cast = landing.cast
    read(landing, cast.player, "attacker")
    field = f"own-{b'Stormtrooper squad'.hex()}"
    client_for(cast.player).post(reverse("ground:miniatures", args=[cast.slug]), {field: 17})
    assert [one.unit.type.name for one in read(landing, cast.player, "attacker").fielded] == ["Stormtrooper squad"] * 2
    address = reverse("api:miniatures", args=[cast.slug])
    assert client_for(cast.player).get(address).json() == {"owned": {"Stormtrooper squad": 17}}
    assert client_for(cast.enemy).get(f"{address}?faction=red").status_code == 404
    assert list_miniatures(cast.access(cast.player), {"at-at": 1, "AT-ST": 0}) == {"AT-AT": 1}


def test_a_stale_tally_is_refused_and_a_repeated_one_is_not(landing):
    at = landing.cast.at(landing.battle, landing.cast.player)
    first = tallies.save_tally(at, "attacker", Tally(turn=2), revision=0)
    assert tallies.save_tally(at, "attacker", first.tally, revision=0) == first
    with pytest.raises(StaleError, match="another device"):
        tallies.save_tally(at, "attacker", replace(first.tally, turn=3), revision=0)


def test_x16_each_side_of_a_space_battle_draws_its_own_boarding_briefing(make_cast, run_jobs, client_for):
    world = invasion_world()
    picket = building.add_fleet(world, "blue", "target", "Picket", [CRUISER, TRANSPORT])
    building.add_troops(world, picket.ships[-1], "Rebel boarding squad", name="Hull Rats")
    building.add_troops(world, picket.ships[-1], "Rebel trooper squad")
    cast = make_cast(building.finish(world), space_mode="table")
    cast.invade()
    cast.resolve()
    run_jobs()
    battle, transport = cast.open_battle(), cast.fleet("Spear").ships[2]
    page, api = (reverse(route, args=[cast.slug, battle.id]) for route in ("ground:boarding", "api:ground-boarding"))
    player, enemy = client_for(cast.player), client_for(cast.enemy)
    assert transport.id in player.get(page).text
    assert transport.id not in enemy.get(page).text
    sheet = player.get(page, {"ship": transport.id}).text
    assert ("General Veers" in sheet, "Blizzard One" in sheet, "Hull Rats" in sheet) == (True, False, False)
    boarders = player.get(api, {"ship": transport.id}).json()
    assert enemy.get(api, {"ship": picket.ships[-1].id, "role": "defender"}).json()["table"] == boarders["table"]
    assert enemy.get(api, {"ship": transport.id}).status_code == 400
    assert ["Jumps in space armour" in side.get(page).text for side in (player, enemy)] == [False, True]
    assert "Rebel trooper" not in enemy.get(page, {"ship": picket.ships[-1].id, "jump": "yes"}).text
    jumpers = enemy.get(api, {"ship": picket.ships[-1].id, "jump": "true"}).json()["fielded"]
    assert [one["unit"]["name"] for one in jumpers] == ["Hull Rats"]
    assert "has space armour" in player.get(api, {"ship": transport.id, "jump": "true"}).json()["message"]
    assert player.get(reverse("ground:briefing", args=[cast.slug, battle.id])).status_code == 404
