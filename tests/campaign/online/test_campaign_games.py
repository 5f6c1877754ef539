from datetime import timedelta

import pytest
from django.core import mail
from django.utils import timezone

from campaign.models.battles import Battle
from campaign.models.campaigns import Mode
from campaign.models.notices import MailSubscription
from campaign.models.online import Command, Game
from campaign.services.battles import battles, replays
from campaign.services.history import exports, imports
from campaign.services.online import games
from campaign.services.online.campaign_games import game_of
from campaign.services.play import deadlines
from campaign.services.referee import rewind
from campaign.services.resolution import clock
from tests.campaign.online.duels import Commander, fight_out


class Online:
    def __init__(self, cast, client_for):
        self.cast, self.battle = cast, cast.open_battle()
        self.game = game_of(self.battle)
        self.red, self.blue, self.referee = (
            Commander(client_for(user), self.game.id) for user in (cast.player, cast.enemy, cast.referee)
        )

    def set_mode(self, mode):
        battles.set_mode(self.cast.at(self.battle, self.cast.referee), mode)

    def run_out_blues_clock(self, ago=timedelta(seconds=1)):
        Command.objects.filter(name="Blue").update(due_at=timezone.now() - ago)
        clock.tick()

    def settled(self):
        self.battle.refresh_from_db()
        return self.battle.status, self.battle.settled_by


@pytest.fixture
def online(make_cast, run_jobs, client_for):
    cast = make_cast(space_mode="online")
    cast.invade()
    cast.resolve()
    run_jobs()
    return Online(cast, client_for)


def test_c8_taking_every_suggestion_gives_the_engines_own_result_and_replays(online):
    frozen = battles.space_battle(online.battle)
    result, _ = replays.fight_and_record(frozen.setup, frozen.seed)
    fight_out(online.red, online.blue)
    assert online.settled() == ("settled", "online")
    assert battles.space_result(online.battle) == result
    assert online.cast.open_battle().kind == "ground"
    assert replays.replay_of(online.cast.at(online.battle, online.cast.enemy)).side == "Blue"
    assert online.blue.state["progress"]["status"] == "over"


def test_orders_are_secret_until_all_are_in(online):
    before = online.blue.get().content
    online.red.accept()
    assert online.blue.get().content == before
    assert online.red.decision is None
    assert online.blue.get(side=online.battle.sides.index("Red")).status_code == 404


def test_a_repeated_or_illegal_answer_is_refused_and_changes_nothing(online):
    decision = online.red.decision
    ship = decision["options"]["ships"][0]["ship"]
    illegal = online.red.post("answer", number=1, answer={"kind": "orders", "ships": [{"ship": ship, "turn": 5}]})
    assert illegal.status_code == 400 and "FT2.1" in illegal.json()["message"]
    assert online.red.decision == decision
    online.red.accept()
    online.blue.accept()
    before = online.red.get().content
    repeated = online.red.post("answer", number=decision["number"], answer=decision["suggestion"])
    assert repeated.status_code == 409 and "already been made" in repeated.json()["message"]
    assert online.red.get().content == before


def test_two_answers_at_the_same_instant_both_count(online, monkeypatch):
    save = games.LoadedGame.save

    def let_blue_in_first(loaded, within):
        monkeypatch.setattr(games.LoadedGame, "save", save)
        online.blue.accept()
        save(loaded, within)

    monkeypatch.setattr(games.LoadedGame, "save", let_blue_in_first)
    online.red.accept()
    assert all((side.decision or {"number": 2})["number"] == 2 for side in (online.red, online.blue))
    assert online.red.decision or online.blue.decision


def test_a_turn_can_be_one_answer(online):
    turns = []
    while decision := online.red.accept(finish_turn=True):
        turns.append(decision["view"]["turn"])
        online.blue.accept(finish_turn=True)
    assert turns == list(range(1, len(turns) + 1))
    assert online.settled() == ("settled", "online")


def test_a_written_order_is_plotted_or_refused_with_its_rule(online):
    ship = online.red.decision["options"]["ships"][0]["ship"]
    plotted = online.red.get("plot", ship=ship, order="p1, -1").json()
    assert plotted in online.red.decision["manoeuvres"][ship] and plotted["notation"] == "P1-1"
    assert "X11" in online.red.get("plot", ship=ship, order="P1+1").json()["message"]
    assert "cannot read" in online.red.get("plot", ship=ship, order="left").json()["message"]


def test_the_captain_takes_over_gives_back_and_finishes(online, run_jobs):
    online.blue.post("captain", by_captain=True)
    assert online.blue.post("answer", number=1, answer={"kind": "orders"}).status_code == 409
    online.red.accept()
    assert online.red.decision["number"] == 2
    online.blue.post("captain", by_captain=False)
    online.red.post("captain", by_captain=True)
    assert online.blue.decision
    online.blue.post("captain", by_captain=True)
    run_jobs()
    assert online.settled() == ("settled", "online")


def test_a_deadline_hands_only_the_absent_side_to_the_captain(online):
    online.red.accept()
    online.run_out_blues_clock()
    assert [side.state["progress"]["by_captain"] for side in (online.red, online.blue)] == [False, True]
    assert online.red.decision["number"] == 2


def test_no_deadline_is_met_in_a_pause_or_after_the_site_was_down(online):
    online.run_out_blues_clock(ago=timedelta(hours=5))
    assert Command.objects.get(name="Blue").due_at > timezone.now() + timedelta(days=2)
    deadlines.pause(online.cast.access(online.cast.referee))
    online.run_out_blues_clock()
    deadlines.resume(online.cast.access(online.cast.referee))
    clock.tick()
    assert not online.blue.state["progress"]["by_captain"]


def test_only_a_referee_sets_the_clock(online):
    assert online.red.post("clock", decision_minutes=0).status_code == 403
    assert online.referee.post("clock", decision_minutes=-1).status_code == 400
    assert online.red.state["progress"]["due_at"]
    online.referee.post("clock", decision_minutes=0)
    assert online.red.state["progress"]["due_at"] is None


def test_c15_an_overdue_battle_is_finished_from_where_it_stands(online, run_jobs):
    online.red.post("answer", number=1, answer={"kind": "orders", "break_off": True})
    Battle.objects.update(due_at=timezone.now())
    clock.tick()
    run_jobs()
    assert online.settled() == ("settled", "online")
    assert battles.space_result(online.battle).winner == "Blue"


@pytest.mark.parametrize("mode", [Mode.TABLE, Mode.ENGINE])
def test_a_change_of_mode_calls_the_game_off_and_going_back_starts_a_new_one(online, run_jobs, mode):
    online.blue.accept()
    online.set_mode(mode)
    refused = online.red.post("answer", number=1, answer={"kind": "orders"})
    assert refused.status_code == 409 and "called off" in refused.json()["message"]
    online.set_mode(Mode.ONLINE)
    run_jobs()
    assert online.red.state["progress"]["status"] == "called-off"
    assert Commander(online.blue.client, game_of(online.battle).id).decision["number"] == 1


def test_a_rewind_ends_the_game(online):
    rewind.rewind(online.cast.access(online.cast.referee), 1, "A mistake")
    assert online.red.post("answer", number=1, answer={"kind": "orders"}).status_code == 404
    assert not Game.objects.playing().exists()


def test_a_bots_side_is_the_captains_from_the_start(online, run_jobs):
    online.cast.campaign.seats.filter(faction="blue").update(user=None, is_bot=True)
    online.set_mode(Mode.TABLE)
    online.set_mode(Mode.ONLINE)
    run_jobs()
    fight_out(Commander(online.red.client, game_of(online.battle).id), finish_turn=True)
    assert online.settled() == ("settled", "online")


def test_a_game_in_progress_goes_on_after_export_and_import(online, run_jobs, client_for):
    online.red.accept()
    exported = exports.export_campaign(online.cast.access(online.cast.referee))
    copy = imports.import_campaign(online.cast.outsider, exported)
    run_jobs()
    referee = Commander(client_for(online.cast.outsider), game_of(copy.battles.get()).id)
    blue = online.battle.sides.index("Blue")
    assert referee.get(side=blue).json()["decision"] == online.blue.decision
    assert referee.get(side=1 - blue).json()["decision"] is None


def test_a_player_who_has_been_away_is_told_of_their_move(online, run_jobs, settings):
    settings.MAIL_ENABLED = True
    for seat in online.cast.campaign.seats.all():
        MailSubscription.objects.create(seat=seat)
    online.red.accept()
    Command.objects.filter(name="Red").update(answered_at=timezone.now() - timedelta(hours=3))
    while not online.red.decision:
        online.blue.accept()
    run_jobs()
    assert [letter.to for letter in mail.outbox] == [[online.cast.player.email]]
