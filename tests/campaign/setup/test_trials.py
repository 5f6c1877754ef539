import pytest
from django.urls import reverse
from msgspec.structs import replace

from campaign.models.jobs import Job
from campaign.services import jobs
from campaign.services.setup import drafts, trials
from campaign.strategy.balance import Trial, play_runs, tally
from tests.pages import Browser

JSON = "application/json"


@pytest.fixture
def draft(make_user, monkeypatch):
    """Three turns long, and each job plays one of them."""
    monkeypatch.setattr(jobs, "SECONDS_A_SLICE", 0)
    return short_draft(make_user("host"))


def short_draft(owner):
    draft = drafts.create_draft(owner, drafts.NewDraft(name="War", preset="skirmish", seed="1"))
    change_rules(draft, turn_limit=3)
    return draft


def change_rules(draft, **changes):
    drafts.change_rules(draft, replace(drafts.plan_of(draft).rules, **changes))


def work(count=1000):
    return sum(1 for _ in zip(range(count), iter(jobs.run_next, None), strict=False))


def test_a_trial_is_played_in_slices_stopped_and_resumed_to_the_answer_of_one_sitting(draft, client_for):
    page = Browser(client_for(draft.owner)).open(reverse("setup:trial", args=[draft.id]))
    running = page.press("Try these rules", runs="2", style="swarm")
    assert "0 of 2 campaigns played" in running.text
    assert work(4) == 4
    stopped = running.press("Stop here")
    work()
    assert "Stopped after 1 of 2" in stopped.text
    assert trials.report_on(draft).runs_done == 1
    stopped.press("Try these rules")
    assert work() == 2
    trial, report = Trial(plan=drafts.plan_of(draft), seed=1, style="swarm"), trials.report_on(draft)
    assert (report.status, report.balance) == ("done", tally(trial, list(play_runs(trial, 2))))
    assert jobs._kinds["trial"].queue == "background"


def test_figures_are_marked_once_the_draft_changes_in_a_way_that_bears_on_them(draft, client_for):
    browser, url = Browser(client_for(draft.owner)), reverse("setup:trial", args=[draft.id])
    trials.start_trial(draft, trials.NewTrial(runs=1))
    work()
    drafts.save_plan(draft, replace(drafts.plan_of(draft), name="Another name"))
    text = browser.open(url).text
    assert "Wins by seat" in text
    assert "Out of date" not in text
    change_rules(draft, war_chest=0)
    assert "Out of date" in browser.open(url).text
    trials.start_trial(draft, trials.NewTrial(runs=1))
    report = trials.report_on(draft)
    assert (report.stale, report.balance) == (False, None)


def test_a_job_stores_nothing_once_its_trial_is_replaced_or_its_draft_is_gone(draft, monkeypatch):
    def interrupted(trial, run, play_turn=trials.play_turn):
        trials.start_trial(draft, trials.NewTrial(runs=1, style="idle"))
        return play_turn(trial, run)

    change_rules(draft, turn_limit=1)
    trials.start_trial(draft, trials.NewTrial(runs=1))
    monkeypatch.setattr(trials, "play_turn", interrupted)
    work(1)
    report = trials.report_on(draft)
    assert (report.style, report.runs_done, report.status) == ("idle", 0, "running")
    drafts.discard_draft(draft)
    assert work() == 1
    assert not Job.objects.exclude(status=Job.Status.DONE).exists()


def test_the_api_tries_rules_within_its_limits(draft, client_for):
    host, url = client_for(draft.owner), f"/api/v1/drafts/{draft.id}/trial/"
    assert host.get(url).status_code == 404
    assert host.post(url, {}, JSON).json()["runs"] == 40
    assert host.post(f"{url}stop/").status_code == 204
    assert host.get(url).json()["status"] == "stopped"
    assert host.post(url, {"runs": 1}, JSON).status_code == 202
    work()
    done = host.get(url).json()
    assert (done["status"], list(done["balance"]["wins"])) == ("done", ["Empire", "Alliance"])
    assert "swarm" in host.post(url, {"style": "swam"}, JSON).content.decode()
    change_rules(draft, turn_limit=101)
    assert "at most 100 turns" in host.post(url, {}, JSON).content.decode()
    change_rules(draft, turn_limit=3)
    for _ in range(trials.MOST_RUNNING):
        trials.start_trial(short_draft(draft.owner), trials.NewTrial())
    assert host.post(url, {}, JSON).status_code == 409
    assert host.get(url).json()["balance"] == done["balance"]
