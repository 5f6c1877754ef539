from uuid import uuid4

import pytest
from django.core.exceptions import PermissionDenied
from django.http import Http404

from campaign.services import views
from campaign.services.errors import StaleError
from campaign.services.play import orders, turns
from campaign.strategy.orders import BuildShip, Move, Refusal


def written(cast, user, **where):
    return [saved.order for saved in orders.orders_of(cast.access(user), **where)]


def test_an_order_is_saved_and_echoed_in_words(cast):
    order = Move(fleet=cast.fleet("Spear").id, to="border")
    _, words = orders.save_order(cast.access(cast.player), order, turn=1, timeline=1)
    assert words.startswith("Move Spear to Border")
    assert written(cast, cast.player) == [order]


def test_a_new_course_replaces_the_old_and_can_be_withdrawn(cast):
    spear = cast.fleet("Spear").id
    cast.order(cast.player, Move(fleet=spear, to="border"))
    second = cast.order(cast.player, Move(fleet=spear, to="haven"))
    orders.withdraw_order(cast.access(cast.enemy), second.id, turn=1)
    assert written(cast, cast.player) == [second.order]
    orders.withdraw_order(cast.access(cast.player), second.id, turn=1)
    assert written(cast, cast.player) == []


def test_fault_retried_set_up_of_a_purchase(cast):
    order, order_id = BuildShip(system="home", design="Cutter"), uuid4()
    replies = [orders.save_order(cast.access(cast.player), order, turn=1, order_id=order_id) for _ in range(2)]
    assert replies[0] == replies[1]
    assert written(cast, cast.player) == [order]


def test_a_rivals_fleet_is_refused_like_one_that_does_not_exist(cast):
    def refusal(fleet):
        with pytest.raises(Refusal) as refused:
            cast.order(cast.player, Move(fleet=fleet, to="border"))
        return str(refused.value)

    assert refusal(cast.fleet("Picket").id) == refusal("fleet-000000000000")


@pytest.mark.parametrize(("turn", "timeline", "cause"), [(2, 1, "for turn 2"), (1, 2, "rewound")])
def test_an_order_for_another_turn_or_timeline_is_refused(cast, turn, timeline, cause):
    order = Move(fleet=cast.fleet("Spear").id, to="border")
    with pytest.raises(StaleError, match=cause):
        orders.save_order(cast.access(cast.player), order, turn=turn, timeline=timeline)


def test_a_page_drawn_before_orders_closed_cannot_save(cast):
    earlier = cast.access(cast.player)
    cast.resolve()
    with pytest.raises(StaleError, match="have closed"):
        orders.save_order(earlier, Move(fleet=cast.fleet("Spear").id, to="border"), turn=1)


def test_fault_orders_leak_early(cast):
    def seen_by_enemy():
        access = cast.access(cast.enemy)
        return views.keyed_view(access)[1], views.events_of(access), turns.turn_status(access.campaign)

    before = seen_by_enemy()
    cast.invade()
    assert seen_by_enemy() == before
    for rival in (cast.ally, cast.enemy):
        with pytest.raises(Http404):
            written(cast, rival, faction="red")


def test_a_referee_writes_only_for_a_faction_that_they_name(cast):
    order = Move(fleet=cast.fleet("Spear").id, to="border")
    with pytest.raises(PermissionDenied):
        cast.order(cast.referee, order)
    orders.save_order(cast.access(cast.referee), order, turn=1, faction="red")
    assert written(cast, cast.player) == [order]
