from datetime import UTC, datetime, time, timedelta
from itertools import product
from zoneinfo import ZoneInfo

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse
from django.utils import timezone

from campaign.models.campaigns import Campaign
from campaign.models.jobs import Job
from campaign.services import campaigns, signals
from campaign.services.campaigns import RunningOptions
from campaign.services.errors import StaleError
from campaign.services.play import deadlines, turns
from campaign.services.resolution import clock
from tabletop.errors import InputError


def march(day, hour=20, minute=0):
    """In 2027 Britain's clocks go forward on 28 March."""
    return datetime(2027, 3, day, hour, minute, tzinfo=UTC)


@pytest.fixture
def set_time(monkeypatch):
    return lambda moment: monkeypatch.setattr(timezone, "now", lambda: moment)


@pytest.fixture
def weekly(make_cast, set_time):
    set_time(march(18, 9))
    return make_cast(turn_days=7, time_zone="europe/london")


def resolutions():
    return Job.objects.filter(kind="resolve-orders").count()


def test_the_deadline_closes_orders_once(weekly, set_time):
    assert weekly.refresh().deadline == march(25)
    set_time(march(25, 19, 59))
    clock.tick()
    assert weekly.refresh().takes_orders
    set_time(march(25))
    clock.tick()
    clock.tick()
    assert (weekly.refresh().phase, resolutions()) == ("resolving", 1)


def test_fault_deadline_drift_on_a_double_click_across_a_clock_change(weekly):
    access = weekly.access(weekly.referee)
    deadlines.extend_deadline(access, 4, deadline=march(25))
    with pytest.raises(StaleError, match="Monday 29 March at 20:00 BST"):
        deadlines.extend_deadline(access, 4, deadline=march(25))
    assert weekly.refresh().deadline == march(29, 19)


def test_fault_deadline_drift_on_pause_and_resume(weekly, set_time):
    set_time(march(24, 12))
    deadlines.pause(weekly.access(weekly.referee))
    set_time(march(28, 9))
    clock.tick()
    for user in (weekly.player, weekly.ally, weekly.enemy):
        turns.set_ready(weekly.access(user), turn=1)
    assert weekly.refresh().takes_orders

    turns.set_ready(weekly.access(weekly.player), False, turn=1)
    deadlines.resume(weekly.access(weekly.referee))
    assert weekly.refresh().deadline == march(29, 19)


def test_a_pause_moves_the_deadline_to_the_nearest_usual_one_that_leaves_half_the_time(weekly, set_time):
    for day, paused, resumed, expected in [
        ("any", march(18, 9), march(18, 9, 2), march(25)),
        ("any", march(25, 19), march(25, 19, 2), march(25)),
        ("any", march(25, 19), march(25, 19, 50), march(26)),
        ("any", march(18, 9), march(19, 10), march(26)),
        ("thursday", march(18, 9), march(20, 9), march(25)),
        ("thursday", march(24, 9), march(26, 9), datetime(2027, 4, 1, 19, tzinfo=UTC)),
    ]:
        Campaign.objects.update(deadline=march(25), deadline_day=day)
        set_time(paused)
        deadlines.pause(weekly.access(weekly.referee))
        set_time(resumed)
        deadlines.resume(weekly.access(weekly.referee))
        assert weekly.refresh().deadline == expected, (day, paused, resumed)


def test_every_turn_gets_half_its_length_and_keeps_the_usual_hour_and_weekday(set_time):
    london = ZoneInfo("Europe/London")
    openings = [march(22, 23, 29) + timedelta(hours=5 * step) for step in range(48)]
    for days, day, hour, opened in product((1, 2, 7, 14), ("any", "thursday"), (time(0, 30), time(20)), openings):
        set_time(opened)
        campaign = Campaign(turn_days=days, deadline_day=day, deadline_time=hour, time_zone="Europe/London")
        deadline = deadlines.first_deadline(campaign)
        assert timedelta(days=days / 2) <= deadline - opened <= timedelta(days=days + (1 if day == "any" else 7))
        assert deadline.astimezone(london).time() == hour
        assert day in ("any", f"{deadline.astimezone(london):%A}".lower())


def test_a_weekly_club_is_back_on_its_day_after_an_extension(make_cast, set_time, run_jobs):
    set_time(march(4, 21))
    cast = make_cast(turn_days=7, deadline_day="thursday")
    deadlines.extend_deadline(cast.access(cast.referee), 1, deadline=march(11))
    set_time(march(12))
    clock.tick()
    run_jobs()
    assert (cast.refresh().turn, cast.campaign.deadline) == (2, march(18))


def test_a_deadline_is_set_to_a_date_on_the_desk_and_through_the_api(weekly, client_for, set_time):
    client, now = client_for(weekly.referee), {"turn": 1, "timeline": 1}
    client.post(reverse("referee:set-deadline", args=[weekly.slug]), {"date": "2027-03-20", **now})
    assert weekly.refresh().deadline == march(20)
    assert "Saturday 20 March at 20:00" in weekly.campaign.announcements.first().text

    def put(day):
        return client.put(reverse("api:deadline", args=[weekly.slug]), {"date": day, **now}, "application/json")

    assert [put(day).status_code for day in ("2027-03-17", "9999-12-31", "0001-01-01")] == [400] * 3
    deadlines.pause(weekly.access(weekly.referee))
    set_time(march(23, 9))
    put("2027-03-30")
    deadlines.resume(weekly.access(weekly.referee))
    assert weekly.refresh().deadline == march(30, 19)


def test_fault_server_was_down_at_a_deadline(weekly, set_time):
    set_time(datetime(2027, 5, 1, 12, tzinfo=UTC))
    clock.tick()
    campaign = weekly.refresh()
    assert (campaign.turn, campaign.deadline, resolutions()) == (1, datetime(2027, 5, 2, 19, tzinfo=UTC), 0)
    assert "was down" in campaign.announcements.first().text


def test_only_those_not_ready_are_reminded_and_only_once(weekly, set_time):
    reminded = []

    def listen(factions, **_):
        reminded.append(factions)

    signals.deadline_near.connect(listen)
    turns.set_ready(weekly.access(weekly.ally), turn=1)
    for moment in (march(24, 19), march(24, 21), march(25, 10)):
        set_time(moment)
        clock.tick()
    signals.deadline_near.disconnect(listen)
    assert reminded == [["blue", "red"]]


def test_a_player_cannot_move_the_clock(weekly):
    with pytest.raises(PermissionDenied):
        deadlines.pause(weekly.access(weekly.player))


def test_a_change_of_options_is_announced(weekly):
    options = RunningOptions(turn_days=2, deadline_time="18.30", blind=True)
    campaigns.configure(weekly.access(weekly.referee), options)
    assert weekly.refresh().deadline == march(20, 18, 30)
    assert "Blind referee to on" in weekly.campaign.announcements.first().text


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"time_zone": "Europe/Londres"}, 'did you mean "Europe/London"'),
        ({"deadline_time": "8pm"}, "such as 20:00"),
        ({"deadline_day": "friday"}, "needs some days"),
    ],
)
def test_bad_options_are_named(make_cast, options, cause):
    with pytest.raises(InputError, match=cause):
        make_cast(**options)


def test_resuming_resolves_a_turn_that_became_ready_during_the_pause(weekly):
    deadlines.pause(weekly.access(weekly.referee))
    for user in (weekly.player, weekly.ally, weekly.enemy):
        turns.set_ready(weekly.access(user), turn=1)
    deadlines.resume(weekly.access(weekly.referee))
    assert resolutions() == 1
