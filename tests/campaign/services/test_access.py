from datetime import timedelta

import pytest
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.utils import timezone

from campaign.models.campaigns import Campaign
from campaign.services import views
from campaign.services.access import referee_access
from campaign.services.play import turns
from campaign.strategy.orders import BuildShip
from campaign.strategy.setup import building
from tests.cast import small_world


def test_an_outsider_finds_no_campaign(cast):
    for visitor in (cast.outsider, AnonymousUser()):
        with pytest.raises(Http404):
            cast.access(visitor)


def test_a_player_is_no_referee_and_sees_one_faction(cast):
    with pytest.raises(PermissionDenied):
        referee_access(cast.player, cast.slug)
    access = cast.access(cast.player)
    assert [fleet.name for fleet in views.view_of(access).fleets.values()] == ["Spear"]
    for read in (views.view_of, views.events_of):
        with pytest.raises(Http404):
            read(access, "blue")
        with pytest.raises(PermissionDenied):
            read(access, whole=True)


def test_c14_a_players_request_never_loads_the_true_world(cast, django_assert_num_queries):
    with django_assert_num_queries(2) as captured:
        cast.view(cast.player)
    assert not any("campaign_snapshot" in query["sql"] for query in captured)


def test_fault_fog_lifts_with_a_role_on_leaving(cast):
    cast.campaign.seats.filter(user=cast.player).update(left_at=timezone.now())
    with pytest.raises(Http404):
        cast.access(cast.player)

    Campaign.objects.update(phase="ended")
    assert len(views.view_of(cast.access(cast.player), whole=True).fleets) == 3
    with pytest.raises(PermissionDenied):
        cast.access(cast.player).commanded()
    with pytest.raises(Http404):
        cast.access(cast.outsider)


def test_c17_a_blind_referee_sees_only_their_faction_unless_looking(make_cast):
    cast = make_cast(blind=True)
    seat = cast.campaign.seats.filter(user=cast.referee)
    with pytest.raises(PermissionDenied, match="blind"):
        cast.view(cast.referee)

    seat.update(faction="green")
    assert cast.view(cast.referee).viewer == "green"
    with pytest.raises(Http404):
        cast.access(cast.referee).commanded("red")

    seat.update(looking_until=timezone.now() + timedelta(minutes=1))
    assert cast.access(cast.referee).sees_all
    seat.update(looking_until=timezone.now())
    assert not cast.access(cast.referee).sees_all


def test_the_public_view_is_the_same_for_every_seat(make_cast):
    cast = make_cast(blind=True)
    first, *others = (views.public_view(cast.access(user)) for user in (cast.referee, cast.player, cast.enemy))
    assert others == [first, first]
    assert (len(first.factions), first.fleets, first.sightings) == (3, {}, {})


def test_fault_fog_leaks_on_creation(make_cast, run_jobs):
    quiet, busy = make_cast(), make_cast()
    busy.order(busy.player, BuildShip(system="home", design="Cutter"))
    given = []
    for cast in (quiet, busy):
        for _ in range(2):
            cast.resolve()
            run_jobs()
        access = cast.access(cast.enemy)
        given.append((views.keyed_view(access)[1], views.events_of(access), turns.turn_status(access.campaign)))
    assert len(list(busy.world().hulls())) == len(list(quiet.world().hulls())) + 1
    assert given[0] == given[1]


def test_fault_fog_lifts_with_a_role_on_elimination(make_cast, run_jobs):
    world = small_world()
    world.fleets = {key: fleet for key, fleet in world.fleets.items() if fleet.faction != "green"}
    del world.garrisons["haven-port"]
    world.factions["green"].allies = world.factions["red"].allies = ()
    cast = make_cast(building.finish(world))
    cast.resolve()
    run_jobs()

    view = cast.view(cast.ally)
    assert (view.me.eliminated, view.in_sight) == (True, ())
    assert not cast.access(cast.ally).sees_all
    for user in (cast.player, cast.enemy):
        turns.set_ready(cast.access(user), turn=2)
    assert cast.refresh().phase == "resolving"
