import doctest
from pathlib import Path
from random import Random
from typing import get_args

import msgspec
import pytest

from campaign.strategy import turn
from campaign.strategy.audit import reconcile
from campaign.strategy.events import Event
from campaign.strategy.orders import ORDER_KINDS
from campaign.strategy.reports import turn_report
from campaign.strategy.settings import CampaignRules
from campaign.strategy.state.invariants import world_problems
from campaign.strategy.view import FactionView, faction_view, referee_view
from campaign.strategy.world import decode_world, digest, encode_world
from spacebattle.ruleset import Ruleset
from tabletop.errors import InputError
from tests.campaign.strategy.chance import any_result, chance_result, crowded_world, restless_orders
from tests.campaign.strategy.game import Game


def play_turn(world, seed, *, shuffle=None, leave_open=False):
    """One turn of bots and whims, with results arriving in a shuffled order if asked."""
    world, events = turn.resolve_orders(world, restless_orders(world, seed), seed, fight=chance_result)
    while not leave_open and (battles := turn.open_battles(world)):
        battle = shuffle.choice(battles) if shuffle else battles[0]
        world, more = turn.apply_result(world, battle.key, any_result(battle))
        events += more
    world, more = turn.close_turn(world, seed)
    return world, events + more


@pytest.mark.parametrize("edition", ["crossover", "fleetbook"])
def test_every_turn_leaves_a_sound_world_and_reports_that_account_for_it(edition):
    world, battles = crowded_world(1, rules=CampaignRules(space=Ruleset(edition=edition))), 0
    for number in range(10):
        before, frozen = world, digest(world)
        world, events = play_turn(before, f"turn {number}", leave_open=number % 4 == 2)
        assert (reconcile(before, events, world), world_problems(world), digest(before)) == ([], [], frozen)
        assert msgspec.json.decode(msgspec.json.encode(events), type=list[Event]) == events
        report = turn_report(referee_view(world), events)
        battles += sum(" beat " in line.text for line in report.headlines)
    assert battles >= 5


def test_c17_neither_the_order_of_results_nor_a_trip_through_storage_changes_the_world():
    steady = jumbled = crowded_world(2)
    for number in range(7):
        steady, _ = play_turn(steady, f"turn {number}")
        stored = decode_world(encode_world(jumbled))
        stored.fleets, stored.garrisons = (
            dict(reversed(stored.fleets.items())),
            dict(reversed(stored.garrisons.items())),
        )
        stored.factions = dict(reversed(stored.factions.items()))
        jumbled, _ = play_turn(stored, f"turn {number}", shuffle=Random(number))
        assert digest(jumbled) == digest(steady)


def test_a_view_reads_back_from_json():
    view = faction_view(play_turn(crowded_world(3), "seed")[0], "empire")
    assert msgspec.json.decode(msgspec.json.encode(view), type=FactionView) == view


def test_a_world_does_not_grow_with_its_history():
    game = Game(turn_limit=0)
    game.fleet("red", "alder", "Cruiser")
    sizes = []
    for _ in range(40):
        game.play()
        sizes.append(len(encode_world(game.world)))
    assert sizes[-1] - sizes[0] < 12


def test_a_world_of_another_version_is_refused_by_name():
    with pytest.raises(InputError, match="the world is of version 9"):
        decode_world(encode_world(Game().world).replace(b'"version":1', b'"version":9'))


def test_the_manuals_turn_plays_as_printed():
    page = Path(__file__).parents[3] / "docs" / "programmers/turn-engine.md"
    failed, tried = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (failed, tried > 0) == (0, True)


def test_the_manual_lists_every_order_and_every_setting():
    docs = Path(__file__).parents[3] / "docs"
    orders = (docs / "reference/orders.md").read_text(encoding="utf-8")
    rules = "".join(page.read_text(encoding="utf-8") for page in (docs / "reference/rules").glob("*.md"))
    titles = [get_args(field.type)[1].title for field in msgspec.structs.fields(CampaignRules) if get_args(field.type)]
    assert [kind for kind in ORDER_KINDS if f"| `{kind}` |" not in orders] == []
    assert [title for title in titles if title not in rules] == []
