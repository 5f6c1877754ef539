"""Links for another device, and the list of where a person is signed in."""

from importlib import import_module

import pytest
from django.apps import apps
from django.contrib.sessions.models import Session
from django.test import Client

from campaign.models.credentials import SignInLink
from campaign.models.users import Browser, User
from campaign.services.accounts import sign_in_links, tokens
from campaign.services.errors import StaleError
from tests.campaign.accounts.test_accounts import NEW_PASSWORD, secret_on, whoami

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X) AppleWebKit/605.1.15 Version/17.0 Safari/604.1"
SESSIONS = "/api/v1/me/sessions/"


@pytest.fixture
def wedge(make_user):
    return make_user("wedge")


def browser_of(user, agent=""):
    browser = Client(headers={"User-Agent": agent})
    browser.post(sign_in_links.issue_sign_in_link(user))
    return browser


def listed(client):
    return client.get(SESSIONS).json()["results"]


def test_a_device_link_signs_in_one_browser_and_a_preview_does_not_use_it_up(wedge):
    link = secret_on(browser_of(wedge).post("/accounts/links/"))
    preview, phone, stranger = Client(), Client(), Client()
    assert "Sign in as wedge" in preview.get(link).text
    phone.post(link)
    assert stranger.post(link).status_code == 404
    assert [whoami(browser) for browser in (preview, phone, stranger)] == [None, "wedge", None]
    assert phone.get(link).url == "/"


def test_of_two_browsers_that_open_a_link_at_once_one_gets_in(wedge):
    secret = sign_in_links.issue_sign_in_link(wedge).split("/")[2]
    first, second = sign_in_links.open_sign_in_link(secret), sign_in_links.open_sign_in_link(secret)
    sign_in_links.use_up(first)
    with pytest.raises(StaleError):
        sign_in_links.use_up(second)


def test_a_demo_link_works_again_and_again_and_revoking_it_signs_its_browsers_out(cast):
    link, browsers = sign_in_links.issue_sign_in_link(cast.player, cast.campaign), [Client(), Client()]
    link_id, own = SignInLink.objects.get().pk, browser_of(cast.player)
    assert [(browser.get(link).status_code, whoami(browser)) for browser in browsers] == [(302, "player")] * 2
    own.post(f"/accounts/links/{link_id}/revoke/")
    assert [whoami(browser) for browser in (*browsers, own)] == [None, None, "player"]


def test_a_person_sees_their_sessions_and_ends_one(wedge, make_user):
    laptop, phone, other = browser_of(wedge), browser_of(wedge, IPHONE), browser_of(make_user("biggs"))
    rows = listed(laptop)
    assert [(row["device"], row["current"]) for row in rows] == [("Safari on an iPhone", False), ("A browser", True)]
    page, end = laptop.get("/accounts/").text, f"/accounts/sessions/{rows[0]['id']}/end/"
    assert end in page
    assert phone.session.session_key not in page + str(rows)
    assert (other.post(end).status_code, whoami(phone)) == (404, "wedge")
    laptop.post(end)
    assert (whoami(phone), len(listed(laptop))) == (None, 1)


def test_ending_the_other_sessions_also_ends_links_and_a_script_can_end_all(wedge):
    laptop, phone, link = browser_of(wedge), browser_of(wedge), sign_in_links.issue_sign_in_link(wedge)
    laptop.post("/accounts/sessions/end/")
    assert (whoami(laptop), whoami(phone), Client().post(link).status_code) == ("wedge", None, 404)
    script = Client(headers={"Authorization": f"Bearer {tokens.issue_token(wedge, 'bot')[1]}"})
    assert script.delete(f"{SESSIONS}{listed(script)[0]['id']}/").status_code == 204
    phone = browser_of(wedge)
    assert script.delete(SESSIONS).status_code == 204
    assert (whoami(laptop), whoami(phone), listed(script)) == (None, None, [])


def test_only_sessions_that_still_work_are_listed(wedge, make_user):
    laptop, _, signed_out, taken_over = (browser_of(wedge) for _ in range(4))
    signed_out.post("/accounts/sign-out/")
    biggs = make_user("biggs")
    taken_over.post(sign_in_links.issue_sign_in_link(biggs))
    assert (len(listed(laptop)), biggs.browsers.count()) == (2, 1)
    laptop.post("/accounts/password/", NEW_PASSWORD)
    assert [row["current"] for row in listed(laptop)] == [True]


def test_the_upgrade_lists_older_sessions_and_folds_older_names(make_user, client_for):
    user = make_user("Émile")
    idle = client_for(user)
    User.objects.update(folded_name="")
    assert not Browser.objects.exists()
    upgrade = import_module("campaign.migrations.0006_known_names_and_browsers")
    upgrade.fold_names(apps, None)
    upgrade.list_browsers(apps, None)
    assert User.named("émile") == user
    browser_of(user).post("/accounts/sessions/end/")
    assert (whoami(idle), Session.objects.count()) == (None, 1)
