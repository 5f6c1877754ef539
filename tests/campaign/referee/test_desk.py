import re

import pytest

from campaign.models.jobs import Job
from campaign.services import jobs
from campaign.services.battles import result_reports
from campaign.services.ground import briefings
from campaign.services.referee import rehearsals
from campaign.services.resolution import clock
from groundbridge.settings import GroundRules
from spacebattle.results.result import BattleResult
from tests.cast import small_world


@pytest.fixture
def cast(make_cast):
    return make_cast(space_mode="table", turn_days=7, time_zone="Europe/London")


@pytest.fixture
def referee(cast, client_for):
    return client_for(cast.referee)


def desk_url(cast, tool=""):
    return f"/campaigns/{cast.slug}/referee/{tool}"


def press(client, cast, tool, **fields):
    """Press a button on the desk, and read the page that follows."""
    back = {"Referer": f"http://testserver{desk_url(cast)}"}
    return client.post(desk_url(cast, tool), fields, follow=True, headers=back).text


def invade(cast, run_jobs):
    cast.invade()
    cast.resolve()
    run_jobs()
    return cast.open_battle()


def test_the_desk_shows_who_is_ready_and_how_many_orders_are_saved(cast, referee):
    cast.invade()
    page = referee.get(desk_url(cast)).text
    assert "Not ready: Blue, Green, Red" in page
    assert "player · 2 orders saved" in page


def test_resolving_shows_progress_then_the_battle_and_twice_resolves_once(cast, referee, run_jobs):
    cast.invade()
    press(referee, cast, "resolve/", turn=1, timeline=1)
    assert "Moving the fleets" in press(referee, cast, "resolve/", turn=1, timeline=1)
    run_jobs()
    page = referee.get(desk_url(cast)).text
    assert "Turn 1 is waiting for 1 battle" in page
    assert "Space battle at Target" in page
    assert cast.campaign.snapshots.filter(kind="orders").count() == 1


def test_the_poll_redraws_the_desk_only_when_it_has_changed(cast, referee, run_jobs):
    poll = re.search(r'hx-get="([^"]+)"', referee.get(desk_url(cast)).text)[1].replace("&amp;", "&")
    assert referee.get(poll).status_code == 204
    cast.resolve()
    assert "Resolving turn 1" in referee.get(poll).text
    run_jobs()
    assert referee.get(poll)["HX-Refresh"] == "true"


def test_c16_one_button_settles_a_ground_battle_and_the_next_turn_opens(cast, referee, run_jobs):
    result_reports.settle_result(cast.at(invade(cast, run_jobs), cast.referee), BattleResult(winner="Red"))
    assert "Settle by quick result" in referee.get(desk_url(cast)).text
    press(referee, cast, f"battles/{cast.open_battle().id}/mode/", mode="engine")
    run_jobs()
    assert "Turn 2 is taking orders" in referee.get(desk_url(cast)).text


def test_c15_the_referee_moves_on_around_an_unplayed_battle(cast, referee, run_jobs):
    invade(cast, run_jobs)
    press(referee, cast, "move-on/", turn=1, timeline=1)
    run_jobs()
    page = referee.get(desk_url(cast)).text
    assert "Turn 2 is taking orders" in page
    assert "since turn 1" in page


def test_c15_the_referee_moves_on_once_and_only_the_last_turn_waits_again(make_cast, client_for, run_jobs):
    cast = make_cast(small_world(turn_limit=4), space_mode="table")
    referee, in_orbit = client_for(cast.referee), invade(cast, run_jobs)
    press(referee, cast, "move-on/", turn=1, timeline=1)
    run_jobs()
    cast.resolve()
    run_jobs()
    assert (cast.refresh().turn, cast.open_battle()) == (3, in_orbit)

    result_reports.settle_result(cast.at(in_orbit, cast.referee), BattleResult(winner="Red"))
    cast.resolve()
    run_jobs()
    assert (cast.refresh().turn, cast.open_battle().kind) == (4, "ground")
    assert "The last turn" in referee.get(desk_url(cast)).text

    cast.resolve()
    run_jobs()
    clock.tick()
    page = referee.get(desk_url(cast)).text
    assert "Turn 4 is waiting for 1 battle" in page
    assert "Move on without waiting" not in page
    press(referee, cast, f"battles/{cast.open_battle().id}/mode/", mode="engine")
    run_jobs()
    page = referee.get(desk_url(cast)).text
    assert "Won by <strong>" in page
    assert "from turn 1" in page


def test_c15_a_rehearsal_and_the_clock_also_pass_over_a_battle_left_open(cast, referee, run_jobs):
    invade(cast, run_jobs)
    press(referee, cast, "move-on/", turn=1, timeline=1)
    run_jobs()
    press(referee, cast, "rehearsal/run/", turn=2, timeline=1)
    run_jobs()
    assert rehearsals.latest_rehearsal(cast.access(cast.referee)).world.turn == 3

    cast.resolve()
    jobs.run_next()
    assert Job.objects.filter(kind="close-turn", status__in=Job.UNFINISHED).delete()[0] == 1
    clock.tick()
    run_jobs()
    assert cast.refresh().turn == 3


def test_briefings_that_are_held_back_need_the_referee_until_released(make_cast, client_for, run_jobs):
    cast = make_cast(small_world(ground=GroundRules(hold_briefings=True)), space_mode="table")
    result_reports.settle_result(cast.at(invade(cast, run_jobs), cast.referee), BattleResult(winner="Red"))
    assert "Read and release" in client_for(cast.referee).get(desk_url(cast)).text
    briefings.set_released(cast.at(cast.open_battle(), cast.referee), True)
    assert "Needs you" not in client_for(cast.referee).get(desk_url(cast)).text


def test_a_double_click_on_extend_extends_once(cast, referee):
    before = cast.refresh().deadline
    seen = re.search(r'name="deadline" value="([^"]+)"', referee.get(desk_url(cast)).text)[1]
    press(referee, cast, "extend/", days=1, deadline=seen)
    assert "already moved" in press(referee, cast, "extend/", days=1, deadline=seen)
    assert (cast.refresh().deadline.date() - before.date()).days == 1


def test_pause_and_resume(cast, referee):
    assert "Nothing moves on until you resume" in press(referee, cast, "pause/")
    assert "Orders close on" in press(referee, cast, "resume/")
    assert cast.refresh().paused_at is None


def test_a_failed_job_shows_its_cause_and_can_be_retried(cast, referee, run_jobs):
    cast.resolve()
    Job.objects.update(status="failed", failures=4, error="OSError: the disk is <full>")
    page = referee.get(desk_url(cast)).text
    assert "Turn 1 has stopped" in page
    assert "OSError: the disk is &lt;full&gt;" in page
    press(referee, cast, f"jobs/{jobs.failed_jobs(cast.campaign).get().id}/retry/")
    assert jobs.run_next().status == "done"
    run_jobs()
    assert cast.refresh().turn == 2


def test_options_are_saved_and_a_misspelt_zone_is_named(cast, referee):
    form = referee.get(desk_url(cast, "options/")).context["form"].initial
    fields = {name: value for name, value in form.items() if value is not False}
    refused = referee.post(desk_url(cast, "options/"), fields | {"time_zone": "Europe/Londn"})
    assert "did you mean &quot;Europe/London&quot;" in refused.text
    press(referee, cast, "options/", **fields | {"deadline_time": "19:30", "time_zone": "new york"})
    logged = cast.campaign.announcements.first().text
    assert re.search(r"Time zone to America/New_York\. Orders close on .* at 19:30 E[SD]T\.$", logged)


class TestBlindMode:
    @pytest.fixture
    def cast(self, make_cast):
        return make_cast(space_mode="table", blind=True)

    def test_c17_the_desk_hides_orders_and_battles_until_a_look_is_announced(self, cast, referee, client_for, run_jobs):
        cast.invade()
        assert "orders saved" not in referee.get(desk_url(cast)).text
        cast.resolve()
        run_jobs()
        for tool in ("", "history/"):
            assert "Target" not in referee.get(desk_url(cast, tool)).text
        assert "Space battle at Target" in press(referee, cast, "look/", reason="to settle <a> dispute")
        log = client_for(cast.enemy).get(f"/campaigns/{cast.slug}/seat/log/").text
        assert "referee looked behind the fog: to settle &lt;a&gt; dispute" in log
        assert "Target" not in press(referee, cast, "look/end/")

    def test_a_failed_job_keeps_its_cause_behind_the_fog(self, cast, referee):
        cast.resolve()
        Job.objects.update(status="failed", failures=4, error="KeyError: Spear")
        page = referee.get(desk_url(cast)).text
        assert "Resolving the orders failed" in page
        assert "Spear" not in page

    def test_a_dispute_out_of_sight_asks_for_a_look(self, cast, referee, run_jobs):
        battle = invade(cast, run_jobs)
        report = result_reports.report_result(cast.at(battle, cast.player), BattleResult(winner="Red"))
        result_reports.dispute_result(cast.at(battle, cast.enemy), report.id, "We won")
        needs = referee.get(f"/api/v1/campaigns/{cast.slug}/desk/").json()["needs"]
        assert [(need["code"], need["battle"]) for need in needs] == [("hidden-dispute", None)]
