import re
from uuid import uuid4

import pytest
from django.core import mail
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone
from msgspec.structs import replace

from campaign.models.jobs import Job
from campaign.models.online import Command, Game
from campaign.models.packing import pack
from campaign.models.users import User
from campaign.services.online.games import resume, setup_of
from campaign.services.shipyard import designs
from spacebattle.scenarios import scenario_setup
from spacebattle.scenarios.hoth.options import options_of
from tests.campaign.online.duels import HUNT_FILE, Commander, duel, fight_out, hunt
from tests.cast import CRUISER


@pytest.fixture
def host(make_user):
    return make_user("host")


@pytest.fixture
def guest(make_user):
    return make_user("guest")


def form(first="empire-lancer-frigate", second="alliance-corellian-corvette", **more):
    fields = {"token": uuid4(), "opponent": "computer", "side": 0, "decision_minutes": 5, "source": "designs"}
    fields |= {"first_name": "Empire", "second_name": "Alliance", "separation": 24, "turn_limit": 4}
    for prefix, design in (("first", first), ("second", second)):
        fields |= {f"{prefix}-TOTAL_FORMS": 2, f"{prefix}-INITIAL_FORMS": 1}
        fields |= {f"{prefix}-0-design": design, f"{prefix}-0-count": 1, f"{prefix}-1-count": 1}
    return fields | more


def send(client, fields, edition="crossover"):
    return client.post(f"{reverse('online:one-offs')}?rules={edition}", fields)


@pytest.mark.parametrize("edition", ["crossover", "ft2", "fleetbook"])
def test_a_form_sent_twice_starts_one_battle_against_the_computer(host, client_for, run_jobs, edition):
    client, fields = client_for(host), form(side=1)
    assert send(client, fields, edition)["Location"] == send(client, fields, edition)["Location"]
    game = Game.objects.get()
    run_jobs()
    assert setup_of(game).rules.edition == edition
    player = Commander(client, game.id)
    assert player.state["side"] == "Alliance" and player.get(side=0).status_code == 404
    fight_out(player, finish_turn=True)
    assert "Summary" in client.get(reverse("online:one-off", args=[game.id]), {"side": 0}).text


def test_a_library_design_may_share_a_starters_name_and_be_a_subship(host, client_for):
    own = designs.save_design(host, replace(CRUISER, name="Lancer Frigate"), "crossover")
    fields = form(second=own.id, modules="subships", **{"second-0-subship": "on", "second-0-crew_quality": 10})
    assert send(client_for(host), fields).status_code == 302
    first, second = (side.ships[0] for side in setup_of(Game.objects.get()).sides)
    assert (second.design.mass, second.subship, second.crew_quality) == (32, True, 10) and first.design.mass != 32


def test_a_base_brings_a_planet(host, client_for):
    send(client_for(host), form(second="alliance-rebel-base"))
    assert setup_of(Game.objects.get()).planet.holder == "Alliance"


def test_the_blockade_run_takes_its_options(host, client_for):
    client = client_for(host)
    assert '<option value="hoth" selected>' in client.get(reverse("online:one-offs"), {"scenario": "hoth"}).text
    send(client, form(source="scenario", scenario="hoth", no_reinforcements="on"))
    assert not options_of(setup_of(Game.objects.get())).reinforcements


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"first-0-subship": "on"}, "only if the subships module is on"),
        ({"first-0-count": 0}, "no ships and no squadrons"),
        ({"first-0-count": 201}, "limit of 200"),
        ({"first-0-design": "death-star"}, "Select a valid choice"),
        ({"second_name": "empire"}, "a name of its own"),
        ({"source": "file"}, "Choose a battle file"),
        ({"source": "scenario", "scenario": ""}, "scenario"),
    ],
)
def test_bad_forces_are_refused_with_the_cause(host, client_for, change, cause):
    reply = send(client_for(host), form(**change))
    assert reply.status_code == 400 and cause in reply.text and not Game.objects.exists()


def test_an_uploaded_battle_can_be_left_to_the_computer_and_watched(host, client_for, run_jobs):
    client = client_for(host)
    file = SimpleUploadedFile("hunt.toml", HUNT_FILE.replace("Hunters", "<b>Hunters").encode("utf-16"))
    page = send(client, form(source="file", file=file, opponent="watch"))["Location"]
    assert client.get(page).status_code == 202
    run_jobs()
    text = client.get(page).text
    assert "See it as Wolves" in text and "&lt;b&gt;Hunters" in text and "<b>" not in text


def test_an_invitation_seats_one_person_and_starts_the_clock(host, guest, make_user, client_for, run_jobs):
    body = {"forces": {"source": "scenario", "name": "line"}, "opponent": "person", "decision_minutes": 5}
    started = client_for(host).post(reverse("api:online-one-offs"), body, content_type="application/json").json()
    run_jobs()
    link, third = started["invitation"], client_for(make_user("third"))
    assert not Command.objects.exclude(due_at=None).exists()
    assert client_for(host).post(link).status_code == 302 and Command.objects.filter(user=None).exists()
    assert "Take command" in client_for(guest).get(link).text
    assert client_for(guest).post(link)["Location"] == client_for(guest).post(link)["Location"]
    assert Command.objects.exclude(due_at=None).count() == 2
    assert third.post(link).status_code == 409 and "has been used" in third.get(link).text
    listed = client_for(guest).get(reverse("api:online-one-offs")).json()["results"]
    assert [(game["awaits_you"], game["invitation"]) for game in listed] == [(True, None)]


def test_a_battle_cannot_be_deleted_from_under_an_opponent(host, guest, client_for):
    game_id = duel(host, guest, hunt())
    url = reverse("api:online", args=[game_id])
    assert [client_for(user).delete(url).status_code for user in (guest, host)] == [403, 400]
    Commander(client_for(guest), game_id).post("captain", by_captain=True)
    assert client_for(host).delete(url).status_code == 204 and not Game.objects.exists()


def test_u1_nothing_sent_to_the_hunter_tells_a_real_token_from_a_dummy(host, guest, client_for):
    """The ships are moved under other tokens, and for as long as none is turned over the hunter gets the same bytes."""
    game_id = duel(host, guest, replace(hunt(), separation=60))
    hunter, wolf = Commander(client_for(host), game_id), Commander(client_for(guest), game_id)

    def all_that_is_sent():
        page = hunter.client.get(reverse("online:one-off", args=[game_id])).text
        calls = [hunter.get(call) for call in ("", "progress", "replay", "summary")]
        calls += [hunter.get("sheet", ship=ship, frame=999) for ship in ("b2", "b3", *tokens)]
        calls += [hunter.get("plot", ship=ship, order="-") for ship in ("b2", *tokens)]
        calls += [hunter.client.get(reverse("api:online-one-offs"))]
        return [re.sub(r"[A-Za-z0-9]{64}", "CSRF", page), *((reply.status_code, reply.content) for reply in calls)]

    compared = 0
    while (hunter.accept() or wolf.accept()) and compared < 4:
        game = Game.objects.get()
        saved = resume(game).save()
        dealt = saved["module_state"]["subships"]["tokens"]
        tokens = [note.token for note in resume(game).view("Wolves").notes["subships"].tokens]
        if not any(piece["kind"] == "token" for f in hunter.get().json()["frames"] for piece in f.get("pieces", ())):
            continue
        sent, wolf_saw = all_that_is_sent(), resume(game).view("Wolves").notes
        for token, real in zip(dealt, [token["real"] for token in dealt[1:] + dealt[:1]], strict=True):
            token["real"] = real
        Game.objects.update(saved=pack(saved))
        assert resume(Game.objects.get()).view("Wolves").notes != wolf_saw
        assert all_that_is_sent() == sent
        Game.objects.update(saved=game.saved)
        compared += 1
    assert compared == 4


def test_u1_a_real_tokens_number_and_place_in_the_list_are_not_fixed(host, guest, client_for):
    places = set()
    for seed in range(4):
        game_id = duel(host, guest, hunt(), seed=str(seed))
        wolf = Commander(client_for(guest), game_id)
        wolf.post("answer", number=1, answer={"kind": "wolfpacks", "packs": [["b2", "b3"]]})
        wolf.accept()
        view = resume(Game.objects.get(id=game_id)).view("Wolves")
        real = next(note.token for note in view.notes["subships"].tokens if note.real)
        frames = Commander(client_for(host), game_id).get().json()["frames"]
        sent = [piece["id"] for frame in frames for piece in frame.get("pieces", ()) if piece["kind"] == "token"]
        assert sent == sorted(sent, key=lambda token: int(token.rpartition("#")[2]))
        places.add(sent.index(real))
    assert len(places) > 1


@pytest.mark.parametrize("wants_mail", [True, False])
def test_a_player_who_leaves_a_duel_waiting_is_mailed_once(host, guest, client_for, run_jobs, settings, wants_mail):
    settings.MAIL_ENABLED = True
    User.objects.update(mail_as_stand_in=wants_mail)
    game_id = duel(host, guest, scenario_setup("line"))
    run_jobs()
    Commander(client_for(host), game_id).accept()
    run_jobs()
    assert mail.outbox == []
    Job.objects.update(not_before=timezone.now())
    run_jobs()
    assert [letter.to for letter in mail.outbox] == [[guest.email]] * wants_mail
    assert all(reverse("online:one-off", args=[game_id]) in letter.body for letter in mail.outbox)
