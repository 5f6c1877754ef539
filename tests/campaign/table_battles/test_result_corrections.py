"""Two writers, disputes and corrections, in space and on the ground, by page and by API."""

from contextlib import contextmanager

import msgspec
import pytest
from django.db import transaction
from django.urls import reverse

from campaign.services.battles import battles, result_reports
from campaign.services.ground import tallies
from campaign.strategy.orders import Land, Move
from campaign.strategy.setup import building
from groundbridge.briefings.tally import Tally
from spacebattle.catalogue import starter_designs
from spacebattle.results.table_results import in_full
from spacebattle.ships.designs import ShipDesign
from tests.campaign.ground.conftest import invasion_world
from tests.campaign.web.submissions import fields_of
from tests.cast import small_world

JSON = "application/json"


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


class Game:
    """A battle at a table between `red` and `blue`. `told` and `body` are one account of it, which Red wins."""

    def __init__(self, cast, client_for, run_jobs):
        cast.resolve()
        run_jobs()
        self.cast, self.battle = cast, cast.open_battle()
        self.red, self.blue, self.referee = map(client_for, (cast.player, cast.enemy, cast.referee))

    def route(self, name, *more):
        return reverse(name, args=[self.cast.slug, self.battle.id, *more])

    @property
    def report(self):
        return result_reports.standing_report(self.battle)

    @property
    def status(self):
        self.battle.refresh_from_db()
        return self.battle.status

    def form(self, client):
        return fields_of(client.get(self.url + "?correct"))

    def send(self, client, fields):
        return client.post(self.url, fields, follow=True)

    def post(self, client, body):
        return client.post(self.api, body, JSON)

    def differences(self, client):
        compared = client.get(self.api).json()["report"]["compared"]
        return [one["what"] for one in compared["differences"]] if compared else []

    def dispute(self, client, objection):
        client.post(self.answer_url, {"report": self.report.id, "dispute": "", "objection": objection})


class Space(Game):
    def __init__(self, make_cast, *fixtures):
        world, empire = small_world(), starter_designs("empire")
        spear = next(fleet for fleet in world.fleets.values() if fleet.name == "Spear")
        victory = building.add_ship(world, spear, empire.ship("Victory Star Destroyer"), "Dauntless")
        self.squadron = building.add_squadron(world, victory, empire.squadron("TIE Bomber"), "Scimitar").id
        self.fort = building.add_base(world, "target-port", ShipDesign(name="Fort", hull="base", mass=24), "Fort").id
        building.add_troops(world, spear.ships[2], _shuttle(world))
        cast = make_cast(building.finish(world), space_mode="table")
        cast.order(cast.player, Move(fleet=spear.id, to="target"))
        cast.order(cast.player, Land(fleet=spear.id, zone="target-port", forced=True))
        super().__init__(cast, *fixtures)
        self.url, self.api, self.victory = (
            self.route("table_battles:result"),
            self.route("api:table-battle"),
            victory.id,
        )
        self.setup = battles.space_battle(self.battle).setup
        red, blue = sorted(self.setup.sides, key=lambda side: side.name != "Red")
        self.landing, self.cutters = red.landings[0].id, [ship for ship in blue.ships if not ship.zone]
        self.told = {"winner": self.setup.sides.index(red), "turns": 7}
        self.wiped_out = {f"{ship.id}-fate": "destroyed" for ship in red.ships}
        self.unlikely = {"result": {"winner": "Red", "ships": [{"id": s.id, "fate": "destroyed"} for s in red.ships]}}

    def body(self, turns=7, **more):
        return {"result": {"winner": "Red", "turns": turns}, **more}

    @property
    def answer_url(self):
        return self.route("table_battles:answer", self.report.id)

    def accept_earlier(self, client):
        return client.post(self.route("api:table-battle-confirm", self.report.id) + "?earlier=true")

    def entered(self):
        return in_full(self.setup, battles.space_result(self.report))

    def enter_everything(self):
        damage = {"boxes": 19, "lost": ["pdaf-1", "battery-a-2"], "ionised": ["screen-1"], "spent": ["ortillery-1"]}
        prize, wreck, _ = self.cutters
        result = {
            "winner": "Red",
            "reason": "they fled",
            "turns": 7,
            "ships": [
                {"id": wreck.id, "fate": "destroyed", "damage": {"boxes": 2}},
                {"id": self.victory, "damage": damage, "threshold": 3},
                {"id": prize.id, "fate": "captured"},
            ],
            "squadrons": [{"id": self.squadron, "fighters": 4, "endurance": 1, "torpedoes_spent": True}],
            "landings": [{"id": self.landing, "left_turn": 3, "landed_turn": 5, "ship_threshold": 5}],
            "boardings": [{"turn": 6, "boarder": self.victory, "target": prize.id, "captured": True}],
        }
        body = {"result": result, "note": "Close.\nVery.", "loss_dice": {self.victory: [6, 1], wreck.id: [2]}}
        assert self.post(self.red, body).status_code == 200

    def changes(self):
        prize, wreck, third = self.cutters
        return [
            ({"winner": "draw"}, ["Winner"]),
            ({f"{self.victory}-hull": ["on"] * 20}, ["Dauntless"]),
            ({f"{self.victory}-screen-1-cause": "needled"}, ["Dauntless"]),
            ({f"{wreck.id}-hull": ["on"] * 3}, [wreck.name]),
            ({f"{third.id}-fate": "jumped"}, [third.name]),
            ({f"{self.squadron}-fighters": 2}, ["Scimitar"]),
            ({f"{self.landing}-ship_threshold": 4}, ["Landing"]),
            ({"boarding0-target_sgp_lost": 10}, ["Boardings"]),
            ({"boarding0-captured": []}, [prize.name, "Boardings"]),
            ({f"{prize.id}-fate": "survived"}, [prize.name, "Boardings"]),
        ]


def _shuttle(world):
    return next(kind for kind in world.troop_types if kind.kind == "shuttle")


class Ground(Game):
    def __init__(self, make_cast, *fixtures):
        cast = make_cast(invasion_world(table_size=0))
        cast.invade()
        super().__init__(cast, *fixtures)
        self.url, self.api = self.route("ground:result"), self.route("api:ground-result")
        self.answer_url = self.route("ground:answer")
        self.told = {"winner": "attacker", "turns": 7, "attacker_percent_lost": 20, "defender_percent_lost": 70}
        self.wiped_out = {"attacker_percent_lost": 100}
        self.unlikely = self.told | self.wiped_out
        units = battles.zone_battle(self.battle).battle.defender.units
        self.hero = next(unit.id for unit in units if unit.name == "Major Derlin")

    def body(self, turns=7, **more):
        return self.told | {"turns": turns, **more}

    def accept_earlier(self, client):
        return client.post(self.route("api:ground-confirm"), {"report": self.report.id, "earlier": True}, JSON)

    def entered(self):
        return battles.ground_result(self.report)

    def enter_everything(self):
        """Red's losses come from its tally, which then changes. Blue's are a percentage laid over its tally."""
        red, blue = (self.cast.at(self.battle, user) for user in (self.cast.player, self.cast.enemy))
        tallies.save_tally(red, "attacker", Tally(artillery_used=100))
        tallies.save_tally(blue, "defender", Tally(captured=(self.hero,)))
        body = {"winner": "attacker", "turns": 7, "defender_percent_lost": 70, "note": "Close.\nVery."}
        assert self.post(self.red, body).status_code == 200
        tallies.save_tally(red, "attacker", Tally())

    def changes(self):
        return [
            ({"winner": "defender"}, ["Winner"]),
            ({"defender_percent_lost": 90}, ["Blue losses"]),
            ({"attacker_percent_lost": 30}, ["Red losses"]),
            ({"attacker_tally": "on"}, ["Red losses"]),
        ]


@pytest.fixture
def make_game(make_cast, client_for, run_jobs):
    return lambda kind: kind(make_cast, client_for, run_jobs)


@pytest.fixture(params=[Space, Ground])
def game(request, make_game):
    return make_game(request.param)


def test_two_reports_are_agreed_if_they_match_and_both_shown_if_not(game):
    red_form, blue_form = game.form(game.red) | game.told, game.form(game.blue) | game.told
    game.send(game.red, red_form | {"note": "Well fought."})
    with undone():
        assert "Both sides reported the same" in game.send(game.blue, blue_form | {"turns": ""}).text
        assert (game.status, game.entered().turns) == ("settled", 7)
    with undone():
        assert game.post(game.blue, game.body()).json()["report"]["status"] == "accepted"

    assert "both are shown below" in game.send(game.blue, blue_form | {"turns": 9}).text
    assert (game.status, game.differences(game.red)) == ("reported", ["Turns", "Note"])
    for client in (game.red, game.blue, game.referee):
        page = client.get(game.url).text
        assert all(words in page for words in ("Earlier, from Red", "Now, from Blue", "Well fought."))
    assert "has answered it" in game.send(game.red, red_form | {"note": "Well fought."}).text
    assert game.entered().turns == 9
    assert game.accept_earlier(game.red).status_code == 403
    with undone():
        assert (game.accept_earlier(game.referee).status_code, game.entered().turns) == (200, 7)
    game.blue.post(game.answer_url, {"report": game.report.id, "earlier": "yes"})
    assert (game.status, game.entered().turns) == ("settled", 7)


def test_a_dispute_outlasts_whatever_is_sent_and_the_referee_reads_it_before_settling(game):
    first = game.form(game.red) | game.told
    game.send(game.red, first)
    unaware = game.form(game.referee) | {"final": "", "settle": ""}
    for objection in ("We held.", "We held.", "And you know it."):
        game.dispute(game.blue, objection)
    for send_again in (
        lambda: game.send(game.red, first),
        lambda: game.post(game.red, game.body()),
        lambda: game.post(game.red, game.body(note="Really.")),
        lambda: game.send(game.red, game.form(game.red) | {"turns": 8}),
    ):
        assert (send_again().status_code, game.status) == (200, "disputed")
        assert game.referee.get(game.api).json()["report"]["objection"] == "We held.\n\nAnd you know it."
        assert all("We held." in game.referee.get(game.url + query).text for query in ("", "?correct"))
    assert "Blue objects: “We held." in game.referee.get(reverse("referee:desk", args=[game.cast.slug])).text
    assert "A result is in" in game.blue.get(reverse("play:map", args=[game.cast.slug])).text

    refused = game.send(game.referee, unaware | {"turns": 3})
    assert ("while you were filling this in" in refused.text, "We held." in refused.text) == (True, True)
    assert game.post(game.referee, game.body(corrects=unaware["seen"][0])).status_code == 409
    game.send(game.referee, fields_of(refused) | {"final": "", "settle": ""})
    assert (game.status, game.entered().turns) == ("settled", 3)


def test_a_correction_changes_only_what_is_changed_and_marks_it(game):
    game.enter_everything()
    report, entered = game.report, game.entered()
    for client in (game.red, game.blue):
        assert "nothing was changed" in game.send(client, game.form(client)).text
        assert game.report == report
    with undone():
        game.send(game.referee, game.form(game.referee) | {"final": "", "settle": ""})
        assert (game.status, game.entered(), game.differences(game.red)) == ("settled", entered, [])

    form = game.form(game.blue)
    for change, marked in [({"turns": 9}, ["Turns"]), ({"note": "No."}, ["Note"]), *game.changes()]:
        with undone():
            assert game.blue.post(game.url, form | change).status_code == 302, change
            assert game.differences(game.red) == marked, change
            if "turns" in change:
                assert game.entered() == msgspec.structs.replace(entered, turns=9)


def test_an_unlikely_result_is_asked_about_once_and_shown_to_the_other_side(game):
    with undone():
        assert game.post(game.red, game.unlikely).json()["place"] == "sure"
        assert "named the winner" in game.post(game.red, game.unlikely | {"sure": True}).json()["report"]["doubts"][0]
    assert game.post(game.referee, game.unlikely).status_code == 400
    asked = game.send(game.red, game.form(game.red) | game.told | game.wiped_out)
    assert ("Red is named the winner, but lost every" in asked.text, 'name="sure"' in asked.text) == (True, True)
    assert game.report is None
    game.send(game.red, fields_of(asked) | {"sure": "yes"})
    assert "Red is named the winner" in game.blue.get(game.url).text
    game.send(game.blue, game.form(game.blue) | {"turns": 9})
    assert game.entered().turns == 9


def test_a_percentage_keeps_a_tallied_prisoner_and_an_api_correction_keeps_the_rest(make_game):
    game = make_game(Ground)
    game.enter_everything()
    entered = game.entered()
    lost = game.red.get(game.api).json()["result"]["sides"][1]
    assert (lost["prisoners"], abs(lost["percent_lost"] - 70) <= 3) == (["Major Derlin"], True)
    game.post(game.blue, {"turns": 9, "corrects": game.report.id})
    assert (game.entered(), game.report.note) == (msgspec.structs.replace(entered, turns=9), "Close.\nVery.")
    game.post(game.red, {"winner": "attacker", "turns": 8})
    assert (game.entered().defender, game.report.note) == (entered.defender, "Close.\nVery.")


def test_c10_a_base_is_not_captured_from_space(make_game):
    game = make_game(Space)
    assert (
        "captured"
        not in game.red.get(game.url).context["form"].sides[1 - game.told["winner"]].ships[-1]["fate"].as_widget()
    )
    boarding = {"turn": 1, "boarder": game.victory, "target": game.fort, "captured": False}
    for claim in ({"ships": [{"id": game.fort, "fate": "captured"}]}, {"boardings": [boarding]}):
        refusal = game.post(game.referee, {"result": {"winner": "Red", **claim}})
        assert "only by the troops who take its zone" in refusal.json()["message"]


def test_x20_a_second_report_keeps_the_landings_that_its_sender_could_not_see(make_game):
    game = make_game(Space)
    blue_form = game.form(game.blue) | game.told
    game.send(game.red, game.form(game.red) | game.told | {f"{game.landing}-left_turn": 3})
    game.send(game.blue, blue_form)
    assert (game.status, [landing.left_turn for landing in game.entered().landings]) == ("reported", [3])
