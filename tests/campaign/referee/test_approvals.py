"""Designs that wait for the referee (C27)."""

import msgspec
import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse
from msgspec.structs import replace

from campaign.services.errors import StaleError
from campaign.services.referee import approvals, desk, house_rules
from campaign.services.shipyard.faction_designs import adopt_design
from campaign.web.setup.rules_form import RulesForm
from spacebattle.ships.designs import ShipDesign, SquadronDesign
from tabletop.errors import InputError
from tests.cast import small_world

SLOOP = ShipDesign(name="Sloop", mass=8, thrust=4)


@pytest.fixture
def cast(make_cast):
    return make_cast(small_world(approve_designs=True))


def test_c27_a_players_design_is_built_only_once_the_referee_approves_it(cast, client_for):
    player, referee = client_for(cast.player), client_for(cast.referee)
    rival_before = cast.view(cast.enemy)
    body = {"ship": msgspec.to_builtins(SLOOP)}
    assert player.post(reverse("api:faction-designs", args=[cast.slug]), body, "application/json").status_code == 200
    assert "Sloop" not in cast.view(cast.player).me.ship_designs
    assert cast.view(cast.enemy) == rival_before
    assert "Waiting for the referee" in player.get(reverse("shipyard:faction", args=[cast.slug])).text
    assert "1 design waits for your approval" in referee.get(reverse("referee:desk", args=[cast.slug])).text
    (proposal,) = referee.get(reverse("api:approvals", args=[cast.slug])).json()
    page = reverse("referee:approvals", args=[cast.slug])
    assert proposal["id"] in referee.get(page).text
    referee.post(page, {"proposal": proposal["id"], "verdict": "approve"})
    faction = cast.view(cast.player).me
    assert (faction.ship_designs["Sloop"], faction.proposals) == (SLOOP, [])


def test_c27_a_ruling_is_only_for_the_design_that_the_referee_saw(cast, client_for):
    assert not adopt_design(cast.access(cast.player), SLOOP)
    (seen,) = approvals.proposals(cast.access(cast.referee))
    adopt_design(cast.access(cast.player), replace(SLOOP, thrust=8))
    with pytest.raises(StaleError):
        approvals.rule_on(cast.access(cast.referee), seen.id, approve=True)
    (fresh,) = approvals.proposals(cast.access(cast.referee))
    body = {"proposal": fresh.id, "approve": False, "reason": "Too fast."}
    answer = client_for(cast.referee).post(reverse("api:approvals", args=[cast.slug]), body, "application/json")
    assert answer.json()["words"].endswith("Reason: Too fast.")
    faction = cast.view(cast.player).me
    assert ("Sloop" in faction.ship_designs, faction.proposals) == (False, [])


def test_c27_a_blind_referee_learns_only_that_designs_wait(make_cast):
    cast = make_cast(small_world(approve_designs=True), blind=True)
    adopt_design(cast.access(cast.player), SquadronDesign(name="Dart"))
    needs = [need.text for need in desk.desk(cast.access(cast.referee)).needs if need.code == "designs"]
    assert needs == ["Designs wait behind the fog for your approval."]
    with pytest.raises(PermissionDenied):
        approvals.proposals(cast.access(cast.referee))


def test_c27_a_misspelt_ban_is_refused(cast):
    with pytest.raises(InputError, match='did you mean "ortillery"'):
        house_rules.check_rules(replace(cast.world().rules, banned_systems=("ortilery",)))


def test_c27_the_house_rules_form_keeps_a_ban(cast):
    rules = replace(cast.world().rules, banned_systems=("ortillery",))
    assert RulesForm(None, rules)["banned_systems"].value() == ("ortillery",)
    sent = {
        name: list(value) if isinstance(value, tuple) else value
        for name, value in RulesForm(None, rules).initial.items()
    }
    form = RulesForm(sent, cast.world().rules)
    assert form.is_valid()
    assert form.rules() == rules
