import json

from campaign.services.battles import result_reports
from campaign.services.ground import briefings, tallies
from campaign.strategy.orders import Land, Rescue
from campaign.strategy.setup import building
from groundbridge.briefings.tally import Tally
from tests.campaign.ground.conftest import Landing, invasion_world
from tests.cast import TRANSPORT

JSON = "application/json"


def entered(entries):
    return {"shown": json.dumps(dict.fromkeys(entries, "")), **entries}


def answer(landing, **fields):
    return {"report": result_reports.standing_report(landing.battle).id, **fields}


def test_c11_both_tallies_flow_back_to_the_map(make_landing, client_for):
    landing = make_landing(table_size=0)
    cast = landing.cast
    player, enemy = client_for(cast.player), client_for(cast.enemy)
    briefing = briefings.read_briefing(cast.at(landing.battle, cast.player), "attacker")
    form = {"turn": 5, f"lost:{landing.unit('Blizzard One').id}": 68, "artillery_used": 100}
    form = entered(form | {"shot_down": briefing.strikes[1].strike.id}) | {"then": "report"}
    assert player.post(landing.url("side-table", "attacker"), form).url == landing.url("result")
    enemy.put(landing.api("tally"), {"tally": {"captured": [landing.unit("Major Derlin").id]}}, JSON)

    player.post(landing.url("result"), {"winner": "attacker", "turns": 5})
    assert landing.status() == "reported"
    assert player.post(landing.url("answer"), answer(landing)).status_code == 403
    assert "Major Derlin is taken prisoner" in enemy.get(landing.url("result")).text
    enemy.post(landing.url("answer"), answer(landing))

    monitor = cast.fleet("Spear").ships[-1]
    assert (landing.status(), landing.garrison().faction) == ("settled", "red")
    assert [unit.body_hits for unit in landing.garrison().troops if unit.name == "Blizzard One"] == [68]
    assert (monitor.squadrons[0].fighters, bool(monitor.damage.spent)) == (5, True)
    assert [prisoner.name for prisoner in cast.world().prisoners.values()] == ["Major Derlin"]
    assert "Your prisoner: Major Derlin." in player.get(landing.url("result")).text


def test_c11_allies_share_a_briefing_and_only_the_enemy_can_confirm_their_report(make_cast, run_jobs, client_for):
    world = invasion_world()
    convoy = building.add_fleet(world, "green", "target", "Convoy", [TRANSPORT])
    building.add_troops(world, convoy.ships[0], "Army squad", name="Green Jackets")
    cast = make_cast(building.finish(world))
    cast.invade()
    cast.order(cast.ally, Land(fleet=convoy.id, zone="target-port"))
    cast.resolve()
    run_jobs()
    landing, ally = Landing(cast, cast.open_battle()), client_for(cast.ally)
    page = ally.get(landing.url("briefing"), follow=True).text
    assert all(words in page for words in ("Red and Green", "Green Jackets", "General Veers"))

    verdict = {"winner": "attacker", "attacker_percent_lost": 0, "defender_percent_lost": 100}
    ally.post(landing.api("result"), verdict, JSON)
    assert client_for(cast.player).post(landing.url("answer"), answer(landing)).status_code == 403
    client_for(cast.enemy).post(landing.url("answer"), answer(landing))
    assert (landing.garrison().faction, [unit.name for unit in cast.fleet("Convoy").troops]) == (
        "red",
        ["Green Jackets"],
    )


def test_an_enemy_with_no_tally_needs_a_percentage(landing, client_for):
    player = client_for(landing.cast.player)
    refusal = player.post(landing.api("result"), {"winner": "attacker", "attacker_percent_lost": 0}, JSON)
    assert (refusal.status_code, refusal.json()["place"]) == (400, "defender_percent_lost")
    verdict = {"winner": "attacker", "attacker_percent_lost": 0, "defender_percent_lost": 100}
    sides = player.post(landing.api("result"), verdict, JSON).json()["result"]["sides"]
    assert [(side["percent_lost"], side["sgp_lost"]) for side in sides] == [(0, 0), (100, None)]


def test_a_correction_uses_the_senders_tally_and_goes_back_for_confirmation(landing, client_for):
    cast = landing.cast
    player, enemy = client_for(cast.player), client_for(cast.enemy)
    player.post(
        landing.url("result"), {"winner": "attacker", "attacker_percent_lost": 20, "defender_percent_lost": 100}
    )
    stale, claimed = answer(landing), player.get(landing.api("result")).json()["result"]["sides"][0]
    tallies.save_tally(cast.at(landing.battle, cast.enemy), "defender", Tally(turn=4))
    assert "Your own tally gives other losses" in enemy.get(landing.url("result")).text
    enemy.post(landing.url("result"), {"winner": "attacker"})
    state = player.get(landing.api("result")).json()
    assert (state["result"]["sides"][0], state["result"]["sides"][1]["percent_lost"]) == (claimed, 0)
    assert state["report"]["can_answer"]
    assert player.post(landing.api("confirm"), stale, JSON).status_code == 409


def test_the_referee_settles_a_dispute(landing, client_for):
    cast = landing.cast
    verdict = {"winner": "attacker", "attacker_percent_lost": 10, "defender_percent_lost": 40}
    client_for(cast.player).post(landing.url("result"), verdict)
    client_for(cast.enemy).post(landing.url("answer"), answer(landing, dispute="yes", objection="We held the beacon."))
    referee = client_for(cast.referee)
    assert "We held the beacon." in referee.get(landing.url("result")).text
    assert client_for(cast.enemy).post(landing.api("settle"), {"winner": "defender"}, JSON).status_code == 403
    referee.post(landing.url("result"), {"winner": "defender", "settle": "yes"})
    assert (landing.status(), landing.garrison().faction) == ("settled", "blue")
    assert client_for(cast.player).put(landing.api("tally"), {"tally": {}}, JSON).status_code == 409


def test_c16_the_referee_has_the_site_roll_for_it(landing, client_for, run_jobs):
    referee = client_for(landing.cast.referee)
    assert "rolling the quick result" in referee.post(landing.url("quick"), follow=True).text
    run_jobs()
    page = client_for(landing.cast.player).get(landing.url("result")).text
    assert "Red took Target Port" in page
    assert "The dice, round by round" in page


def test_h1_a_captured_hero_is_the_hostage_of_a_rescue(make_landing, client_for, run_jobs):
    landing = make_landing(table_size=0)
    cast = landing.cast
    player, veers = client_for(cast.player), landing.unit("General Veers")
    tallies.save_tally(cast.at(landing.battle, cast.player), "attacker", Tally(captured=(veers.id,)))
    client_for(cast.referee).post(landing.api("settle"), {"winner": "defender", "defender_percent_lost": 0}, JSON)
    run_jobs()
    (prisoner,) = cast.world().prisoners
    cast.order(cast.player, Rescue(prisoner=prisoner, fleet=cast.fleet("Spear").id))
    cast.resolve()
    run_jobs()
    landing.battle = cast.open_battle()

    sheet = player.get(landing.url("briefing"), follow=True).text
    assert "General Veers is held by Blue" in sheet
    assert "succeed on <strong>5+" in sheet
    rolled = player.post(landing.api("reserves")).json()
    assert len(rolled["tally"]["reserve_rolls"][0]["dice"]) == 1
    assert client_for(cast.enemy).post(landing.api("reserves")).status_code == 400
    form = entered({"holds_hostage": "on", "hostage_distance": 25})
    assert "You have won" in player.post(landing.url("side-table", "attacker"), form, follow=True).text
    player.post(landing.url("result"), {"winner": "attacker", "defender_percent_lost": 30})
    client_for(cast.enemy).post(landing.url("answer"), answer(landing))
    run_jobs()
    assert "Red freed General Veers" in player.get(landing.url("result")).text
    assert all(held.freed for held in cast.world().prisoners.values())


def test_the_api_takes_a_battle_from_rewrite_through_dispute_to_a_quick_result(make_landing, client_for, run_jobs):
    landing = make_landing(hold_briefings=True)
    referee, player, enemy = map(client_for, (landing.cast.referee, landing.cast.player, landing.cast.enemy))
    assert referee.patch(landing.api("pack"), {"attacker": {"note": "Hurry."}}, JSON).json()["revision"] == 2
    assert referee.patch(f"{landing.api('pack')}?revision=1", {"turns": 3}, JSON).status_code == 409
    referee.put(landing.api("release"), {}, JSON)
    assert player.get(landing.api("briefing")).json()["note"] == "Hurry."
    verdict = {"winner": "defender", "attacker_percent_lost": 90, "defender_percent_lost": 0}
    enemy.post(landing.api("result"), verdict, JSON)
    assert player.post(landing.api("dispute"), answer(landing, objection="No."), JSON).json()["status"] == "disputed"
    assert referee.post(landing.api("quick")).status_code == 202
    run_jobs()
    state = player.get(landing.api("result")).json()
    assert (state["status"], state["report"], state["result"]["winner"]) == ("settled", None, "attacker")


def test_x21_a_result_says_what_was_lost_off_the_table_and_who_estimated_it(landing, client_for):
    verdict = {"winner": "defender", "attacker_percent_lost": 100, "defender_percent_lost": 0}
    client_for(landing.cast.enemy).post(landing.url("result"), verdict)
    player = client_for(landing.cast.player)
    briefing, result = (player.get(landing.api(route)).json() for route in ("briefing", "result"))
    assert result["result"]["sides"][0]["sgp_lost_off_table"] == briefing["force_sgp"] - briefing["table_sgp"] > 0
    page = player.get(landing.url("result")).text
    assert ("Reported by Blue" in page, "You kept no tally" in page) == (True, True)
