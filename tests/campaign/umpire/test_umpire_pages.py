import re
from uuid import uuid4

import pytest
from django.test import Client
from django.urls import reverse

from campaign.models.packing import unpack
from campaign.models.umpire import UmpiredHunt
from campaign.services import umpire
from campaign.services.battles import result_reports
from spacebattle.construction import as_subship
from spacebattle.results.result import BattleResult
from spacebattle.ruleset import Ruleset
from spacebattle.umpire.actions import Deal
from spacebattle.umpire.hunt import Fleet, Hull, Hunt, Roster, Token
from tabletop.dice import DiceState
from tests.cast import small_world

WOLVES = (Hull(name="Shade", mass=32, subship=True), Hull(name="Ghost", mass=32, subship=True, crew_quality=6))
ROSTER = Roster(
    sides=(Fleet(name="Wolves", hulls=WOLVES), Fleet(name="Convoy", hulls=(Hull(name="Terrier", mass=12),)))
)


@pytest.fixture
def keys(make_user):
    hunt = umpire.create_hunt(make_user("host"), ROSTER)
    hider, hunter = (umpire.take_seat(seat.invitation) for seat in hunt.seats.all())
    umpire.act(umpire.place_by_key(hider), Deal(), 0)
    return hider, hunter


def post(key, **fields):
    seen = umpire.place_by_key(key).view().seen
    return Client().post(reverse("umpire:side", args=[key]), {"seen": seen, **fields}, follow=True)


def all_that_is_sent(key):
    page, client = reverse("umpire:side", args=[key]), Client()
    replies = [
        client.get(page),
        client.get(page, headers={"HX-Request": "true"}),
        client.get(reverse("api:umpire-side", args=[key])),
    ]
    return [without_nonces(reply) for reply in replies]


def without_nonces(reply):
    return reply.status_code, sorted(reply.headers), re.sub(r"\b[A-Za-z0-9]{64}\b", "CSRF", reply.text)


def test_nothing_sent_to_the_hunter_tells_a_real_token_from_a_dummy(keys):
    hider, hunter = keys
    dealt = UmpiredHunt.objects.get().state
    shade, ghost = Token(pack="Shade", real=True), Token(pack="Ghost", real=True)
    dummies = [Token(pack="Shade"), Token(pack="Shade"), Token(pack="Ghost")]
    layouts = [
        [shade, *dummies, ghost],
        [dummies[0], ghost, *dummies[1:], shade],
        [dummies[2], shade, ghost, *dummies[:2]],
    ]
    hunters_saw, hiders_saw = [], []
    for layout in layouts:
        hunt = unpack(dealt, Hunt)
        hunt.forces[0].tokens, hunt.dice = dict(enumerate(layout, 1)), DiceState(str(layout), 0, (1, 2, 7, 4))
        UmpiredHunt.objects.update(state=umpire.pack_hunt(hunt))
        hiders_saw.append(all_that_is_sent(hider))
        moves = [
            (hunter, {"action": "global-search"}),
            (hunter, {"action": "localise", "searcher": "Terrier", "subship": "Shade"}),
            (hunter, {"action": "attack", "subship": "Shade", "token": 1}),
            (hunter, {"action": "close-search", "searcher": "Terrier", "token": 1}),
            (hider, {"action": "answer-search", "crew_quality": 8}),
            (hider, {"action": "evade", "subship": "Shade"}),
            (hider, {"action": "end-turn"}),
        ]
        saw = all_that_is_sent(hunter)
        for key, fields in moves:
            reply = post(key, **fields)
            saw += [without_nonces(reply)] * (key == hunter) + all_that_is_sent(hunter)
        hunters_saw.append(saw)
    assert "Turn 2" in saw[-3][2]
    assert "Ghost" not in str(saw)
    assert hunters_saw[0] == hunters_saw[1] == hunters_saw[2]
    assert hiders_saw[0] != hiders_saw[1] != hiders_saw[2]


def test_a_second_tap_rolls_nothing(keys):
    address, body = reverse("api:umpire-side", args=[keys[1]]), {"seen": 1, "do": {"action": "end-turn"}}
    first, second = (Client().post(address, body, "application/json") for _ in range(2))
    assert (first.json()["lines"][-1], second.status_code) == ("Convoy ended turn 1.", 409)
    assert umpire.place_by_key(keys[1]).view().turn == 2


def test_a_poll_is_empty_until_this_side_has_news(keys):
    def poll():
        return Client().get(reverse("umpire:side", args=[keys[1]]), {"seen": 1}, headers={"HX-Request": "true"})

    post(keys[0], action="evade", subship="Shade")
    assert poll().status_code == 204
    post(keys[0], action="end-turn")
    assert "Turn 2" in poll().text


def test_an_action_with_a_choice_missing_is_explained(keys):
    assert "Make every choice" in post(keys[1], action="close-search", searcher="Terrier").text


def test_a_link_seats_one_browser_and_the_host_never_sees_its_key(make_user, client_for):
    host = client_for(make_user("host"))
    sent = {"hunt_id": uuid4(), "first": "Wolves", "second": "Convoy", "tokens": "everywhere"}
    for side, ship in (("first", {"subship": "on", "count": 2}), ("second", {})):
        sent |= {f"{side}-TOTAL_FORMS": 1, f"{side}-INITIAL_FORMS": 0}
        sent |= {f"{side}-0-{name}": value for name, value in {"name": "Ship", "mass": 12, **ship}.items()}
    assert "nothing to umpire" in host.post(reverse("umpire:new"), sent | {"first-0-subship": ""}).text
    assert "first-3-name" in host.post(reverse("umpire:new"), sent | {"more-lines": "first"}).text
    links, _ = (host.post(reverse("umpire:new"), sent)["Location"] for _ in range(2))
    join, player = reverse("umpire:join", args=[UmpiredHunt.objects.get().seats.first().invitation]), Client()
    side = player.post(join)["Location"]
    assert player.get(join)["Location"] == side
    assert "already taken" in host.post(join).text
    assert side not in host.get(links).text
    dealt = player.post(
        side, {"seen": 0, "action": "deal", "subship": ["Ship 1", "Ship 2"], "wolfpack": [1, 1]}, follow=True
    )
    assert "Put down tokens 1, 2 and 3 for Wolves." in dealt.text


def test_a_campaigns_table_battle_is_umpired_until_it_is_settled(make_cast, run_jobs, client_for):
    world = small_world(space=Ruleset(modules=("subships",)))
    raider = next(fleet for fleet in world.fleets.values() if fleet.name == "Spear").ships[0]
    raider.design, raider.subship = as_subship(raider.design), True
    cast = make_cast(world, space_mode="table")
    cast.invade()
    cast.resolve()
    run_jobs()
    battle = cast.open_battle()
    page, red = reverse("umpire:battle", args=[cast.slug, battle.id]), cast.at(battle, cast.player).side
    player, enemy, referee = map(client_for, (cast.player, cast.enemy, cast.referee))
    assert " is the ship." in player.post(page, {"seen": 0, "action": "deal"}, follow=True).text
    assert "Global search" in enemy.get(page).text
    assert raider.name not in enemy.get(page).text + referee.get(page).text
    assert enemy.get(page, {"side": red}).status_code == 403
    assert raider.name in referee.get(page, {"side": red}).text
    result_reports.settle_result(cast.at(battle, cast.referee), BattleResult(winner="Red"))
    address = reverse("api:umpire-battle", args=[cast.slug, battle.id])
    assert player.post(address, {"seen": 1, "do": {"action": "end-turn"}}, "application/json").status_code == 409
