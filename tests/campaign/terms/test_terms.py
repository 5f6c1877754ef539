"""Battles that nobody plays, on the site: walkovers, zones that hang on a game, concessions and quick results."""

from datetime import timedelta

import pytest
from django.core import mail
from django.core.exceptions import PermissionDenied
from django.urls import reverse
from django.utils import timezone
from msgspec.structs import replace

from campaign.models.online import Game as OnlineGame
from campaign.services.battles import battles, result_reports
from campaign.services.battles.prospects import prospect_of
from campaign.services.errors import StaleError
from campaign.services.notices import subscriptions
from campaign.services.referee import rewind, undo
from campaign.services.resolution import clock
from campaign.services.terms.terms import make_move, terms_state
from campaign.strategy.orders import Move
from campaign.strategy.setup import building
from campaign.web.sending import repeats
from groundbridge.result import GroundResult
from spacebattle.ships.designs import Fitting
from tests.campaign.strategy.game import SQUAD, Game
from tests.campaign.strategy.test_walkovers import RULES, landing
from tests.cast import CRUISER, CUTTER, small_world
from tests.pages import Browser


@pytest.fixture
def in_space(make_cast, run_jobs):
    def begin(world=None, *, with_ally=False, space_mode="table"):
        cast = make_cast(world or small_world(terms=True), space_mode=space_mode)
        cast.order(cast.player, Move(fleet=cast.fleet("Spear").id, to="target"))
        if with_ally:
            cast.order(cast.ally, Move(fleet=cast.fleet("Escort").id, to="target"))
        cast.resolve()
        run_jobs()
        return cast, cast.campaign.battles.get()

    return begin


@pytest.fixture
def two_zones(make_cast, run_jobs):
    game = Game(**RULES, terms=True)
    game.garrison("blue", "cedar-north", *[SQUAD] * 3)
    game.garrison("blue", "cedar-south", *[SQUAD] * 5)
    landings = landing(game, "cedar-north", 5) + landing(game, "cedar-south", 5)
    cast = make_cast(building.finish(game.world), overdue_days=7)
    for order in landings:
        cast.order(cast.player, order)
    cast.resolve()
    run_jobs()
    return cast


def page_of(client, cast, route, *args):
    return Browser(client).open(reverse(route, args=[cast.slug, *args]))


def undo_result(cast, battle):
    battle.refresh_from_db()
    undo.undo(cast.access(cast.referee), battle.settled_in.number, "To be played.")


@pytest.mark.parametrize("table_only", [False, True])
def test_c31_no_turn_waits_for_a_walkover_and_undo_sends_it_to_a_table(in_space, client_for, table_only):
    world = small_world(walkovers=True)
    design = replace(CRUISER, systems=(Fitting("graser", table_only=True),)) if table_only else CRUISER
    spear = next(fleet for fleet in world.fleets.values() if fleet.name == "Spear")
    reserve = building.add_fleet(world, "red", "home", "Reserve", [design, CRUISER, CRUISER, CRUISER])
    spear.ships += world.fleets.pop(reserve.id).ships
    cast, battle = in_space(building.finish(world))
    assert (battle.status, battle.table_only, cast.refresh().turn) == ("settled", table_only, 2)
    assert battles.space_result(battle).winner == "Red"
    assert page_of(client_for(cast.enemy), cast, "battles:detail", battle.id).status_code == 200
    undo_result(cast, battle)
    assert (cast.open_battle(), cast.open_battle().mode) == (battle, "table")


def test_c31_one_game_settles_a_world_and_is_undone_with_it(two_zones, client_for, run_jobs):
    cast, critical = two_zones, two_zones.open_battle()
    assert prospect_of(critical).at_stake.endswith("It also sways North.")
    assert "Also at stake: North." in page_of(client_for(cast.enemy), cast, "ground:briefing", critical.id).text
    result_reports.settle_result(cast.at(critical, cast.referee), GroundResult(winner="attacker", margin="decisive"))
    run_jobs()
    swayed = cast.campaign.battles.get(zone="cedar-north")
    assert (swayed.settled_by, cast.refresh().turn) == ("engine", 2)
    assert battles.zone_battle(swayed).sway > 50

    undo_result(cast, critical)
    assert list(cast.campaign.battles.live()) == [critical]
    assert cast.world().holder("cedar-north") == "blue"

    rewind.rewind(cast.access(cast.referee), 1, "Again.")
    cast.resolve()
    run_jobs()
    cast.campaign.battles.unsettled().update(due_at=timezone.now() - timedelta(seconds=1))
    clock.tick()
    run_jobs()
    assert [battles.zone_battle(one).sway for one in cast.campaign.battles.live()] == [0, 0]
    assert cast.refresh().turn == 2


def test_c32_a_zone_is_conceded_from_its_page_and_undo_forgets_it(two_zones, client_for, run_jobs):
    cast, battle, client = two_zones, two_zones.open_battle(), client_for(two_zones.enemy)
    page_of(client, cast, "terms:terms", battle.id).press("Concede")
    assert "is rolling" in page_of(client, cast, "battles:detail", battle.id).text
    run_jobs()
    assert cast.world().holder("cedar-south") == "red"
    assert "Conceded" in page_of(client, cast, "battles:detail", battle.id).text
    undo_result(cast, battle)
    assert terms_state(cast.at(battle, cast.enemy)).moves == ["offer", "concede"]

    result_reports.report_result(cast.at(battle, cast.player), GroundResult(winner="attacker"))
    with pytest.raises(StaleError, match="A result has been entered"):
        make_move(cast.at(battle, cast.enemy), "concede")


def test_c32_an_offer_is_mailed_declined_taken_back_and_accepted(in_space, client_for, run_jobs, settings, monkeypatch):
    monkeypatch.setattr(repeats, "SECOND_TAP_SECONDS", 0)
    settings.MAIL_ENABLED = True
    cast, battle = in_space()
    cast.enemy.email = "enemy@example.org"
    cast.enemy.save()
    subscriptions.set_mail(cast.access(cast.enemy), wanted=True)
    red, blue = client_for(cast.player), client_for(cast.enemy)
    offering = page_of(red, cast, "terms:terms", battle.id)
    offering.press("Offer")
    make_move(cast.at(battle, cast.player), "offer")
    run_jobs()
    assert [one.subject.partition(": ")[2] for one in mail.outbox] == ["a quick result is offered"]
    assert "Answer the terms offered" in page_of(blue, cast, "battles:list").text
    page_of(blue, cast, "terms:terms", battle.id).press("Decline")
    offered = page_of(red, cast, "terms:terms", battle.id).press("Offer")
    stale = page_of(blue, cast, "terms:terms", battle.id)
    offered.press("Take it back")
    assert "No quick result is on offer now" in stale.press("Accept").text

    url = reverse("api:battle-terms", args=[cast.slug, battle.id])
    assert red.post(url, {"move": "surrender"}, content_type="application/json").status_code == 400
    assert red.post(url, {"move": "offer"}, content_type="application/json").json()["yet_to_accept"] == ["Blue"]
    page_of(blue, cast, "terms:terms", battle.id).press("Accept")
    run_jobs()
    assert (cast.campaign.battles.get().settled_by, battle.replays.count()) == ("engine", 2)


def test_c32_allies_concede_together_unknown_to_the_enemy(in_space, client_for, run_jobs):
    world = small_world(terms=True)
    building.add_fleet(world, "green", "home", "Escort", [CUTTER])
    cast, battle = in_space(building.finish(world), with_ally=True)
    before = terms_state(cast.at(battle, cast.enemy))
    make_move(cast.at(battle, cast.player), "concede")
    assert terms_state(cast.at(battle, cast.enemy)) == before
    assert terms_state(cast.at(battle, cast.ally)).yet_to_concede == ["Green"]
    with pytest.raises(PermissionDenied):
        make_move(cast.at(battle, cast.referee), "concede")
    make_move(cast.at(battle, cast.ally), "concede")
    run_jobs()
    assert (cast.fleet("Picket").system, cast.fleet("Spear").system) == ("target", "border")
    assert "This battle was conceded" in page_of(client_for(cast.enemy), cast, "battles:detail", battle.id).text


def test_c32_a_bot_accepts_unless_a_stand_in_commands_for_it(in_space, client_for):
    cast, battle = in_space()
    cast.campaign.seats.filter(faction="blue").update(user=None, is_bot=True)
    battles.set_stand_in(cast.at(battle, cast.referee), cast.outsider, "blue")
    make_move(cast.at(battle, cast.player), "offer")
    page_of(client_for(cast.outsider), cast, "terms:terms", battle.id).press("Decline")
    assert cast.open_battle().mode == "table"
    battles.set_stand_in(cast.at(battle, cast.referee), None, "blue")
    make_move(cast.at(battle, cast.player), "offer")
    assert cast.open_battle().mode == "engine"


def test_c32_a_game_under_way_cannot_be_escaped_by_terms(in_space):
    cast, battle = in_space(space_mode="online")
    make_move(cast.at(battle, cast.player), "offer")
    OnlineGame.objects.update(turn=2)
    for move in ("concede", "accept"):
        with pytest.raises(StaleError, match="too late for terms"):
            make_move(cast.at(battle, cast.enemy), move)


def test_c32_is_a_setting(in_space):
    cast, battle = in_space(small_world())
    with pytest.raises(StaleError, match="only the referee"):
        make_move(cast.at(battle, cast.enemy), "offer")
