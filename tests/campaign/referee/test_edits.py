from uuid import uuid4

import pytest
from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.urls import reverse
from msgspec.structs import replace

from campaign.services import views
from campaign.services.play import turns
from campaign.services.referee.edits import change_designs, edit_world
from campaign.services.referee.rewind import rewind
from campaign.services.referee.undo import undo
from campaign.strategy.edits import AddFaction, AdjustTreasury, AdoptShipDesign, CallOffBattle, EndCampaign, SetRules
from tabletop.errors import InputError
from tests.cast import CUTTER
from tests.plain_rules import plain_rules

GRANT = AdjustTreasury(faction="red", ftp=100)


def test_an_edit_sent_twice_is_made_once_and_only_those_concerned_learn_why(cast):
    token = uuid4()
    for _ in range(2):
        edit_world(cast.access(cast.referee), GRANT, "A hidden cache.", token=token)
    assert cast.view(cast.player).me.treasury == 600
    assert "A hidden cache." in repr(views.events_of(cast.access(cast.player)))
    assert views.events_of(cast.access(cast.enemy)) == []
    assert "cache" not in cast.campaign.announcements.get().text


def test_an_edit_sent_again_after_it_was_undone_is_not_said_to_be_made(cast):
    referee, token = cast.access(cast.referee), uuid4()
    edit_world(referee, GRANT, "A hidden cache.", token=token)
    undo(referee, cast.campaign.snapshots.last().number, "There was none.")
    with pytest.raises(InputError, match="then undone"):
        edit_world(referee, GRANT, "A hidden cache.", token=token)
    assert cast.view(cast.player).me.treasury == 500


def test_an_edit_needs_a_referee_and_a_reason(cast):
    with pytest.raises(PermissionDenied):
        edit_world(cast.access(cast.player), GRANT, "I need it.")
    with pytest.raises(InputError, match="reason"):
        edit_world(cast.access(cast.referee), GRANT, "")


def test_c17_a_blind_referee_can_change_the_rules_but_no_faction(make_cast):
    cast = make_cast(blind=True)
    edit_world(cast.access(cast.referee), SetRules(rules=plain_rules(upkeep_percent=0)), "By vote.")
    assert "Upkeep is now 0. Reason: By vote." in cast.campaign.announcements.get().text
    with pytest.raises(PermissionDenied, match="blind"):
        edit_world(cast.access(cast.referee), GRANT, "A gift.")


def test_a_late_joiner_gets_a_seat_and_loses_it_to_a_rewind(cast, run_jobs):
    cast.resolve()
    run_jobs()
    joiner = AddFaction(name="Gold", colour="#ddbb33", emblem="star", capital="border")
    edit_world(cast.access(cast.referee), joiner, "A new member.")
    cast.campaign.seats.filter(faction="gold").update(user=cast.outsider)
    assert list(cast.view(cast.outsider).garrisons) == ["border-port"]
    with pytest.raises(Http404):
        views.view_of(cast.access(cast.outsider), turn=1)

    rewind(cast.access(cast.referee), 1, "From the top.")
    assert list(turns.commanders(cast.refresh())) == ["blue", "green", "red"]
    with pytest.raises(Http404):
        cast.access(cast.outsider)


def test_calling_off_a_battle_lets_the_turn_close(make_cast, run_jobs):
    cast = make_cast(space_mode="table")
    cast.invade()
    cast.resolve()
    run_jobs()
    edit_world(cast.access(cast.referee), CallOffBattle(system="target"), "Nobody can come.")
    run_jobs()
    assert (cast.refresh().turn, cast.campaign.battles.live().count()) == (2, 0)


def test_a_campaign_ended_during_resolution_stays_ended(cast, run_jobs):
    cast.resolve()
    edit_world(cast.access(cast.referee), EndCampaign(winners=("red",)), "The season is over.")
    run_jobs()
    assert (cast.refresh().phase, cast.world().outcome.winners) == ("ended", ("red",))


def test_a_player_adopts_a_design_and_no_rival_can_tell(cast):
    def seen_by_enemy():
        access = cast.access(cast.enemy)
        return views.keyed_view(access)[1], views.events_of(access), access.campaign.announcements.count()

    before, design = seen_by_enemy(), replace(CUTTER, name="Ghost")
    change_designs(cast.access(cast.player), AdoptShipDesign(faction="red", design=design))
    assert "Ghost" in cast.view(cast.player).me.ship_designs
    assert seen_by_enemy() == before
    with pytest.raises(Http404):
        change_designs(cast.access(cast.player), AdoptShipDesign(faction="blue", design=design))


def test_c17_settings_that_hidden_forces_do_not_fit_are_refused_without_naming_them(make_cast, monkeypatch):
    def overloaded(world, edit):
        raise InputError("Picket carries more troops than its spaces hold")

    monkeypatch.setattr("campaign.services.referee.edits.apply_edit", overloaded)
    for blind, cause in ((True, "^Some forces"), (False, "^Picket")):
        cast = make_cast(blind=blind)
        with pytest.raises(InputError, match=cause):
            edit_world(cast.access(cast.referee), SetRules(rules=cast.world().rules), "Smaller holds.")


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        ({"kind": "set-rules", "rules": {"starting_budget": 77}}, "cannot change once"),
        ({"kind": "set-rules", "rules": {"turn_limit": 10**9}}, "turn_limit"),
    ],
)
def test_a_raw_edit_meets_the_checks_of_the_settings_page(cast, client_for, edit, cause):
    url = reverse("api:edits", args=[cast.slug])
    reply = client_for(cast.referee).post(url, {"edit": edit, "reason": "Why not."}, "application/json")
    assert reply.status_code == 400
    assert cause in reply.json()["message"]
