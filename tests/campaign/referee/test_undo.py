import re

import pytest
from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.urls import reverse

from campaign.services import views
from campaign.services.accounts import seating
from campaign.services.battles import battles, result_reports
from campaign.services.errors import StaleError
from campaign.services.history import exports, imports
from campaign.services.history.referee_news import referee_news
from campaign.services.play import commitments, orders, turns
from campaign.services.referee import rewind, undo
from campaign.services.referee.edits import change_designs, edit_world
from campaign.strategy.edits import AddFaction, AdjustTreasury, EndCampaign, MoveFleet, RetireDesign
from campaign.strategy.orders import Move
from campaign.strategy.setup import building
from campaign.strategy.world import digest
from spacebattle.results.result import BattleResult
from tabletop.errors import InputError
from tests.cast import CUTTER, small_world


def edit(cast, change):
    """Returns its number in the journal."""
    edit_world(cast.access(cast.referee), change, "A ruling.")
    return cast.campaign.snapshots.last().number


def saved(cast, faction="red"):
    return orders.orders_by_faction(cast.refresh()).get(faction, [])


def play_turn(cast, run_jobs):
    cast.resolve()
    run_jobs()


def settle(cast, battle, winner):
    result_reports.settle_result(cast.at(battle, cast.referee), BattleResult(winner=winner))
    return cast.campaign.snapshots.last().number


def test_undoing_an_edit_restores_the_world_and_the_orders_that_it_cancelled(cast, client_for):
    cast.invade()
    turns.set_ready(cast.access(cast.enemy), turn=1)
    start, given = digest(cast.world()), saved(cast)
    number = edit(cast, MoveFleet(fleet=cast.fleet("Spear").id, system="haven"))
    assert saved(cast) == []

    client, url = client_for(cast.referee), reverse("referee:undo", args=[cast.slug, number])
    for page in ("referee:edits", "referee:history"):
        assert url in client.get(reverse(page, args=[cast.slug])).text
    assert "moved Spear to Haven" in client.get(url).text
    client.post(url, {"reason": "The wrong fleet.", "seen": number})
    assert (digest(cast.world()), saved(cast)) == (start, given)
    assert [faction.id for faction in turns.faction_statuses(cast.campaign) if faction.ready] == ["blue"]
    assert "The wrong fleet." in client_for(cast.player).get(reverse("play:map", args=[cast.slug])).text
    assert referee_news(cast.campaign, "blue") == []
    assert "Spear" not in cast.campaign.announcements.first().text
    assert "already been undone" in client.post(url, {"reason": "Again."}, follow=True).text


def test_an_undo_lists_the_later_edits_that_go_with_it_and_keeps_designs(cast):
    first = edit(cast, AdjustTreasury(faction="red", ftp=100))
    change_designs(cast.access(cast.enemy), RetireDesign(faction="blue", name="Cutter"))
    read = undo.preview_undo(cast.access(cast.referee), first)
    edit(cast, AdjustTreasury(faction="green", ftp=7))
    with pytest.raises(StaleError, match="Read it again"):
        undo.undo(cast.access(cast.referee), first, "No.", seen=read.seen)

    read = undo.preview_undo(cast.access(cast.referee), first)
    assert ["+100" in read.lost[0], "+7" in read.lost[1], "designs" in read.kept[0]] == [True] * 3
    undo.undo(cast.access(cast.referee), first, "No.", seen=read.seen)
    factions = cast.world().factions
    assert [faction.treasury for faction in factions.values()] == [500] * 3
    assert "Cutter" not in factions["blue"].ship_designs


@pytest.fixture
def two_battles(make_cast, run_jobs):
    world = small_world()
    building.add_fleet(world, "blue", "haven", "Raider", [CUTTER])
    cast = make_cast(building.finish(world), space_mode="table", turn_days=7)
    cast.order(cast.player, Move(fleet=cast.fleet("Spear").id, to="target"))
    play_turn(cast, run_jobs)
    return cast, cast.campaign.battles.get(system="target"), cast.campaign.battles.get(system="haven")


def test_undoing_a_result_reopens_its_turn_and_keeps_other_results_and_new_orders(two_battles, run_jobs, client_for):
    cast, wrong, other = two_battles
    battles.set_stand_in(cast.at(wrong, cast.player), cast.outsider)
    number = settle(cast, wrong, "Red")
    settle(cast, other, "Green")
    run_jobs()
    closed, seeds = digest(cast.world()), commitments.commitments(cast.campaign)
    move = cast.order(cast.player, Move(fleet=cast.fleet("Spear").id, to="home")).order

    client, url = client_for(cast.referee), reverse("api:undo", args=[cast.slug, number])
    assert (
        reverse("referee:undo", args=[cast.slug, number]) in client.get(reverse("referee:desk", args=[cast.slug])).text
    )
    assert "1 order for turn 2" in client.get(url).json()["kept"][0]
    status = client.post(url, {"reason": "Misread."}, "application/json").json()
    run_jobs()
    assert (status["turn"], status["phase"], status["deadline"]) == (1, "battles", None)
    assert cast.open_battle() == cast.at(wrong, cast.outsider).battle == wrong
    assert cast.at(other, cast.ally).battle.status == "settled"
    assert len(saved(cast)) == 1
    assert client_for(cast.enemy).get(reverse("table_battles:result", args=[cast.slug, wrong.id])).status_code == 200
    imports.import_campaign(cast.referee, exports.export_campaign(cast.access(cast.referee)))

    settle(cast, wrong, "Red")
    run_jobs()
    assert (digest(cast.world()), commitments.commitments(cast.campaign), saved(cast)) == (closed, seeds, [move])
    assert sum(event.__struct_config__.tag == "standings" for event in views.public_events(cast.campaign)) == 1


def undo_result(cast, battle):
    battle.refresh_from_db()
    undo.undo(cast.access(cast.referee), battle.settled_in.number, "Misread.")
    battle.refresh_from_db()


def test_an_undone_result_is_not_called_a_dispute_that_nobody_raised(two_battles, client_for):
    cast, battle, _ = two_battles
    report = result_reports.report_result(cast.at(battle, cast.player), BattleResult(winner="Red"))
    result_reports.confirm_result(cast.at(battle, cast.enemy), report.id)
    undo_result(cast, battle)
    pages = [reverse("table_battles:result", args=[cast.slug, battle.id]), reverse("battles:list", args=[cast.slug])]
    for user, home in ((cast.player, "play:map"), (cast.enemy, "play:map"), (cast.referee, "referee:desk")):
        for url in (*pages, reverse(home, args=[cast.slug])):
            page = client_for(user).get(url).text
            assert "undone" in page
            assert not re.search(r"(Result|is) disputed|disputes? this|in dispute", page), url

    result_reports.report_result(cast.at(battle, cast.player), BattleResult(winner="Blue"))
    battle.refresh_from_db()
    assert battle.status == "reported"


def test_undoing_the_choice_between_two_reports_brings_both_back_with_the_objection(two_battles, client_for):
    cast, battle, _ = two_battles
    result_reports.report_result(cast.at(battle, cast.player), BattleResult(winner="Red"))
    later = result_reports.report_result(cast.at(battle, cast.enemy), BattleResult(winner="Blue"))
    result_reports.dispute_result(cast.at(battle, cast.player), later.id, "We held the orbit.")
    result_reports.confirm_result(cast.at(battle, cast.referee), later.id, earlier=True)
    undo_result(cast, battle)
    page = client_for(cast.referee).get(reverse("table_battles:result", args=[cast.slug, battle.id])).text
    assert "We held the orbit." in page
    assert "Accept the report from Red instead" in page

    result_reports.confirm_result(cast.at(battle, cast.referee), later.id)
    battle.refresh_from_db()
    assert battles.space_result(battle).winner == "Blue"


def test_undoing_an_engine_result_calls_off_the_landing_and_waits_for_a_table(cast, run_jobs):
    cast.invade()
    play_turn(cast, run_jobs)
    landing, space = cast.open_battle(), cast.campaign.battles.get(kind="space")
    referee, number = cast.access(cast.referee), space.settled_in.number
    assert "The open battle for Target Port" in undo.preview_undo(referee, number).lost[1]
    undo.undo(referee, number, "They want to play it.")
    run_jobs()
    assert (cast.open_battle(), cast.open_battle().mode) == (space, "table")
    with pytest.raises(Http404):
        cast.at(landing, cast.player)

    battles.settle_by_engine(cast.at(space, cast.referee))
    run_jobs()
    assert cast.open_battle().key == landing.key


def test_an_undone_result_is_corrected_from_what_was_entered_and_no_side_restores_it_alone(cast, run_jobs, client_for):
    cast.invade()
    play_turn(cast, run_jobs)
    battle, client = cast.open_battle(), client_for(cast.referee)
    url = reverse("ground:result", args=[cast.slug, battle.id])
    client.post(url, {"winner": "attacker", "attacker_percent_lost": 37, "defender_percent_lost": 80, "note": "Close."})
    run_jobs()
    undo.undo(cast.access(cast.referee), cast.campaign.snapshots.filter(kind="battle").last().number, "Misread.")
    assert 'value="37"' in client.get(url, {"correct": 1}).text
    assert "waits for a correction" in client.get(reverse("referee:desk", args=[cast.slug])).text

    attacker, undone = cast.at(battle, cast.player), result_reports.standing_report(battle)
    with pytest.raises(PermissionDenied):
        result_reports.confirm_result(attacker, undone.id)
    result_reports.report_result(attacker, battles.ground_result(undone))
    assert cast.open_battle() == battle


def test_c17_ending_the_campaign_can_be_undone_with_new_dice(cast):
    first = commitments.commitments(cast.campaign)[0].hash
    undo.undo(cast.access(cast.referee), edit(cast, EndCampaign()), "Too soon.")
    latest = commitments.commitments(cast.campaign)[-1]
    assert (cast.refresh().phase, latest.seed, latest.hash == first) == ("orders", None, False)


def test_what_resolved_orders_rest_on_needs_a_rewind(cast, run_jobs):
    number = edit(cast, AdjustTreasury(faction="red", ftp=100))
    play_turn(cast, run_jobs)
    with pytest.raises(StaleError, match="rewind to turn 1"):
        undo.undo(cast.access(cast.referee), number, "Late.")
    with pytest.raises(InputError, match="Only an edit"):
        undo.undo(cast.access(cast.referee), 1, "All of it.")


def test_the_open_turn_rewinds_to_its_start_and_only_if_that_undoes_something(cast, client_for):
    start, client, url = digest(cast.world()), client_for(cast.referee), reverse("referee:rewind", args=[cast.slug])
    assert "would undo nothing" in client.get(url, {"turn": 1}, follow=True).text
    edit(cast, AdjustTreasury(faction="red", ftp=100))
    with pytest.raises(InputError, match="rewind to its start"):
        rewind.rewind(cast.access(cast.referee), 1, "Oops.")

    assert "+100 FTP" in client.get(url, {"turn": 1}).text
    client.post(url, {"turn": 1, "to_start": "on", "timeline": 1, "reason": "Oops."})
    assert digest(cast.world()) == start
    assert "the start of turn 1" in cast.campaign.announcements.first().text


def test_a_rewind_lists_what_goes_and_later_orders_come_back_as_drafts(cast, run_jobs, client_for):
    spear, moves = cast.fleet("Spear").id, []
    for system in ("border", "haven"):
        play_turn(cast, run_jobs)
        moves.append(cast.order(cast.player, Move(fleet=spear, to=system)).order)
    edit(cast, AddFaction(name="Gold", colour="#ffcc00", emblem="star"))
    cast.campaign.seats.filter(faction="gold").update(user=cast.outsider)
    turns.set_ready(cast.access(cast.player), turn=3)

    read = client_for(cast.referee).get(reverse("api:rewind", args=[cast.slug]), {"turn": 1}).json()
    assert any("Gold" in line and "outsider" in line for line in read["lost"])
    assert [line[:18] for line in read["kept"]] == ["1 order for turn 2", "1 order for turn 3"]
    rewind.rewind(cast.access(cast.referee), 1, "Again.", seen=read["seen"])
    assert "before your faction joined" in client_for(cast.outsider).get(reverse("play:map", args=[cast.slug])).text

    play_turn(cast, run_jobs)
    rewind.rewind(cast.access(cast.referee), 1, "And again.")
    for move in moves:
        play_turn(cast, run_jobs)
        assert saved(cast) == [move]
        assert "starts with 1 order" in referee_news(cast.campaign, "red")[0]
        assert not any(faction.ready for faction in turns.faction_statuses(cast.campaign))


def test_a_bot_plans_afresh_after_a_rewind(cast, run_jobs):
    seating.resign(cast.access(cast.enemy))
    seating.set_bot(cast.access(cast.referee), "blue", is_bot=True)
    play_turn(cast, run_jobs)
    assert orders.orders_of_turn(cast.refresh(), 1).exists()
    rewind.rewind(cast.access(cast.referee), 1, "Again.")
    assert saved(cast, "blue") == []


def test_c17_a_blind_referee_is_listed_no_secrets_before_a_rewind(make_cast, run_jobs):
    quiet, busy = make_cast(blind=True, space_mode="table"), make_cast(blind=True, space_mode="table")
    busy.invade()
    for cast in (quiet, busy):
        cast.resolve()
    run_jobs()
    read = rewind.preview_rewind(busy.access(busy.referee), 1)
    assert read.seen is None
    assert read.kept == rewind.preview_rewind(quiet.access(quiet.referee), 1).kept
    assert "Target" not in str(read.lost)
