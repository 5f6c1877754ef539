"""Who may make an account on a site that others can reach, and what its host can do."""

import json
import re
from argparse import Namespace

import pytest
from django.test import Client
from django.urls import reverse

from campaign.cli import launcher
from campaign.cli.commands import host as host_command
from campaign.cli.commands import serve
from campaign.models.online import Game
from campaign.models.users import User
from campaign.services.accounts import admission, invitations, tokens
from campaign.services.battles import battles
from campaign.services.online import one_offs
from spacebattle.scenarios import scenario_setup
from tabletop.errors import InputError
from tests.campaign.accounts.test_accounts import NEW_PASSWORD, PASSWORD, secret_on, whoami

JSON = "application/json"


@pytest.fixture(autouse=True)
def _hosted(settings, make_user):
    settings.SITE_URL = "http://testserver"


@pytest.fixture
def host(make_user):
    user = make_user("mon")
    user.is_staff = True
    user.save()
    return user


@pytest.fixture
def printed_by_serve(monkeypatch, capsys, settings):
    monkeypatch.setattr(launcher, "launch", lambda host, port, workers, on_ready: on_ready(settings.SITE_URL))

    def start(address="127.0.0.1"):
        serve.run(Namespace(host=address, port=0, workers=0, json=False))
        return next(iter(re.findall(r"\S+/welcome/\S+", capsys.readouterr().out)), None)

    return start


def sign_up(name, link="/accounts/sign-up/", **sent):
    """Who a new browser is, after sending the form."""
    browser = Client(**sent)
    browser.post(link, {"username": name, "password1": PASSWORD, "password2": PASSWORD})
    assert User.objects.filter(username=name).exists() == ("sessionid" in browser.cookies)
    return whoami(browser)


@pytest.mark.parametrize(
    ("url", "names", "served_on", "visitor", "is_open"),
    [
        ("http://127.0.0.1:8000", [], "127.0.0.1", "127.0.0.1", True),
        ("http://[::1]:8000", [], "::1", "::1", True),
        ("http://club-laptop:8000", ["*"], "0.0.0.0", "192.168.1.7", False),
        ("https://club.example", [], "127.0.0.1", "127.0.0.1", False),
        ("http://127.0.0.1:8000", ["tunnel.example"], "127.0.0.1", "127.0.0.1", False),
        ("http://localhost:8000", [], "0.0.0.0", "172.17.0.1", False),
    ],
)
def test_sign_up_is_open_only_on_loopback(url, names, served_on, visitor, is_open, settings, printed_by_serve):
    settings.SITE_URL, settings.FURTHER_HOSTS = url, names
    sent = {"REMOTE_ADDR": visitor, "HTTP_HOST": "localhost"}
    assert ("Create an account" in Client(**sent).get("/").text) == is_open
    assert bool(sign_up("wedge", **sent)) == is_open
    assert (printed_by_serve(served_on) is None) == is_open


def test_the_printed_link_makes_the_first_host_once(printed_by_serve):
    stale, link = printed_by_serve(), printed_by_serve()
    assert [sign_up("early", stale), sign_up("mon", link), sign_up("late", link)] == [None, "mon", None]
    assert User.objects.get().is_staff
    assert printed_by_serve() is None


def test_on_an_older_site_nobody_is_host_until_they_open_the_link(cast, client_for, printed_by_serve):
    link, browser = printed_by_serve(), client_for(cast.player)
    assert "Host as player" in browser.get(link).text
    assert browser.get("/site/").status_code == 404
    assert "Invite a referee" in browser.post(link, follow=True).text
    assert [user.username for user in User.objects.filter(is_staff=True)] == ["player"]


def test_a_host_invites_one_referee_with_a_link(host, client_for):
    browser = client_for(host)
    link = secret_on(browser.post("/site/invitations/", {"note": "Ackbar"}))
    assert "you have an account already" in browser.post(link).text
    assert [sign_up("not valid", link), sign_up("ackbar", link), sign_up("late", link)] == [None, "ackbar", None]
    assert not User.objects.get(username="ackbar").is_staff

    issued = browser.post(reverse("api:site-invitations"), {"note": "Madine"}, JSON).json()
    assert [row["note"] for row in browser.get(reverse("api:site-invitations")).json()["results"]] == ["Madine"]
    browser.delete(reverse("api:site-invitation", args=[issued["id"]]))
    assert sign_up("madine", issued["link"]) is None


def test_a_host_opens_and_closes_sign_up(host, client_for, client):
    assert "by invitation" in client.get("/accounts/sign-up/").text
    client_for(host).post("/site/sign-up/", {"open": "yes"})
    assert sign_up("wedge") == "wedge"
    assert client_for(host).patch(reverse("api:site"), {"open_sign_up": False}, JSON).json() == {"open_sign_up": False}
    assert sign_up("biggs") is None


def test_a_link_to_a_seat_or_a_one_off_battle_makes_one_account(cast):
    game = one_offs.start(cast.player, scenario_setup("line"), one_offs.Terms(opponent="person"))
    duel = reverse("online:join", args=[Game.objects.get().invitation])
    seat = invitations.invite(cast.access(cast.referee), "red")[1]
    assert [sign_up("wedge", duel), sign_up("late", duel)] == ["wedge", None]
    assert [sign_up("biggs", seat), sign_up("late", seat)] == ["biggs", None]
    assert one_offs.one_offs(User.objects.get(username="wedge")).get().id == game


def test_c15_a_link_that_can_no_longer_be_accepted_makes_no_account(make_cast, run_jobs):
    cast = make_cast(space_mode="table")
    cast.invade()
    cast.resolve()
    run_jobs()
    battle = cast.open_battle()
    link = invitations.invite_stand_in(cast.at(battle, cast.player))[1]
    battles.settle_by_engine(cast.at(battle, cast.referee))
    run_jobs()
    assert sign_up("late", link) is None


def test_a_hosts_reset_link_is_logged_in_the_campaigns_that_it_opens(host, cast, client_for, client):
    link = client_for(host).post(reverse("api:site-reset-link", args=[cast.referee.pk])).json()["link"]
    assert cast.campaign.announcements.filter(text__contains="mon, the site's host, issued a password reset").exists()
    client.post(link, NEW_PASSWORD)
    assert (whoami(client), Client().get(link).status_code) == ("referee", 404)
    assert client_for(host).post(reverse("api:site-reset-link", args=[host.pk])).status_code == 400
    assert client_for(host).get(reverse("play:map", args=[cast.slug])).status_code == 404


def test_blocking_ends_every_way_in_and_unblocking_revives_none(host, cast, client_for):
    browser, desk = client_for(cast.referee), client_for(host)
    script = Client(headers={"Authorization": f"Bearer {tokens.issue_token(cast.referee, 'bot')[1]}"})
    seat = invitations.invite(cast.access(cast.referee), "red")[1]
    one_offs.start(cast.referee, scenario_setup("line"), one_offs.Terms(opponent="person"))
    assert whoami(browser) == "referee"

    desk.post(reverse("accounts:set-blocked", args=[cast.referee.pk]), {"blocked": "yes"})
    assert sign_up("friend", reverse("online:join", args=[Game.objects.get().invitation])) is None
    accounts = desk.get(reverse("api:site-accounts")).json()["results"]
    assert [row["username"] for row in accounts if row["blocked"]] == ["referee"]
    desk.patch(reverse("api:site-account", args=[cast.referee.pk]), {"blocked": False}, JSON)
    assert (whoami(browser), whoami(script), sign_up("friend", seat)) == (None, None, None)
    assert desk.patch(reverse("api:site-account", args=[host.pk]), {"blocked": True}, JSON).status_code == 400


def test_a_blocked_account_is_told_so_only_with_its_right_password(client):
    User.objects.create_user("sam", password=PASSWORD, is_active=False)
    for password, told in ((PASSWORD, "is blocked"), ("a guess", "do not match")):
        assert told in client.post(reverse("accounts:login"), {"username": "Sam", "password": password}).text
        assert whoami(client) is None


def test_a_host_who_has_lost_their_password_gets_a_link_from_the_command_line(host, client, capsys):
    def printed(reset):
        host_command.run(Namespace(reset=reset, json=True))
        return json.loads(capsys.readouterr().out)["link"]

    client.post(printed("MON"), NEW_PASSWORD)
    assert whoami(client) == "mon"
    assert sign_up("second", printed(None)) == "second"
    assert not admission.open_invitations(User.objects.get(username="second"))
    with pytest.raises(InputError, match='no account is called "nobody"'):
        printed("nobody")
