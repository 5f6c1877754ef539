import re
from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.core import mail
from django.test import Client
from django.utils import timezone

from campaign.models.credentials import SignInLink
from campaign.models.users import User
from campaign.services.accounts.sign_in_links import issue_sign_in_link

PASSWORD = "tauntaun saddle"
NEW_PASSWORD = {"new_password1": "wampa cave mouth", "new_password2": "wampa cave mouth"}


@pytest.fixture
def wedge(make_user):
    user = make_user("wedge")
    user.set_password(PASSWORD)
    user.save()
    return user


def whoami(client):
    return client.get("/api/v1/me/").json().get("username")


def sign_in(client, name, password):
    return client.post("/accounts/sign-in/", {"username": name, "password": password})


def secret_on(reply):
    return re.search(r'id="secret" type="text" value="([^"]+)"', reply.text)[1]


def test_a_stranger_is_welcomed_and_told_that_this_is_a_fan_tool(client, db):
    assert "unofficial fan tool" in client.get("/").text


def test_signing_up_signs_in_and_goes_only_to_this_site(client, make_user):
    form = {"username": "wedge", "password1": PASSWORD, "password2": PASSWORD}
    reply = client.post("/accounts/sign-up/?next=//example.org/", form)
    assert (reply.url, whoami(client)) == ("/", "wedge")
    assert "You have no campaigns yet" in client.get("/").text
    assert "already exists" in Client().post("/accounts/sign-up/", form | {"username": "Wedge"}).text
    assert User.objects.count() == 1


def test_a_name_is_matched_in_any_case_and_signing_out_works(client, wedge):
    sign_in(client, "Wedge", PASSWORD)
    assert whoami(client) == "wedge"
    client.post("/accounts/sign-out/")
    assert whoami(client) is None


def test_sign_in_is_throttled_in_any_case_without_locking_out_the_club(client, wedge, make_user, settings):
    for attempt in range(settings.AXES_FAILURE_LIMIT):
        sign_in(client, "wedge" if attempt % 2 else "WEDGE", "wrong")
    refused = sign_in(client, "wedge", PASSWORD)
    assert (refused.status_code, whoami(client)) == (429, None)
    assert "Too many tries" in refused.text
    User.objects.create_user("biggs", password=PASSWORD)
    sign_in(client, "biggs", PASSWORD)
    assert whoami(client) == "biggs"


def test_the_right_password_does_not_restart_a_lock_out(client, wedge, settings):
    for _ in range(settings.AXES_FAILURE_LIMIT):
        sign_in(client, "wedge", "wrong")
    began = timezone.now() - settings.AXES_COOLOFF_TIME + timedelta(minutes=1)
    AccessAttempt.objects.update(attempt_time=began)
    assert sign_in(client, "wedge", PASSWORD).status_code == 429
    assert AccessAttempt.objects.get().attempt_time == began
    AccessAttempt.objects.update(attempt_time=began - timedelta(minutes=2))
    sign_in(client, "wedge", PASSWORD)
    assert whoami(client) == "wedge"


def test_a_name_is_matched_in_any_case_in_any_alphabet(make_user):
    for name, typed in [("Émile", "émile"), ("Ärger", "äRGER"), ("Zoë", "ZOE\u0308")]:
        User.objects.create_user(name, password=PASSWORD)
        sign_in(browser := Client(), typed, PASSWORD)
        assert whoami(browser) == name
        form = {"username": typed, "password1": PASSWORD, "password2": PASSWORD}
        assert "already exists" in Client().post("/accounts/sign-up/", form).text


def test_older_accounts_that_differ_only_in_case_each_keep_their_name(db):
    for name in ("Émile", "émile"):
        User.objects.create_user(name, password=PASSWORD)
    for typed, found in [("Émile", "Émile"), ("émile", "émile"), ("ÉMILE", None)]:
        sign_in(browser := Client(), typed, PASSWORD)
        assert whoami(browser) == found


def test_a_sign_in_link_replaces_another_session_and_is_stored_hashed(wedge, make_user, client_for):
    browser, link = client_for(make_user("biggs")), issue_sign_in_link(wedge)
    assert browser.post(link).url == "/"
    assert whoami(browser) == "wedge"
    assert link.split("/")[2] not in str(list(SignInLink.objects.values()))


def test_a_sign_in_link_expires(client, wedge):
    link = issue_sign_in_link(wedge)
    SignInLink.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert (client.get(link).status_code, whoami(client)) == (404, None)


def test_only_its_owner_can_revoke_a_sign_in_link(client, wedge, make_user, client_for):
    link = secret_on(client_for(wedge).post("/accounts/links/"))
    revoke = f"/accounts/links/{SignInLink.objects.get().pk}/revoke/"
    assert client_for(make_user("biggs")).post(revoke).status_code == 404
    assert Client().get(link).status_code == 200
    client_for(wedge).post(revoke)
    assert (client.get(link).status_code, whoami(client)) == (404, None)


def test_a_token_is_shown_once_and_made_once(wedge, client_for):
    browser = client_for(wedge)
    token = secret_on(browser.post("/accounts/tokens/", {"name": "bot"}))
    script = Client(headers={"Authorization": f"Bearer {token}"})
    assert "already have a token" in browser.post("/accounts/tokens/", {"name": "bot"}).text
    assert token not in browser.get("/accounts/").text
    (listed,) = script.get("/api/v1/me/tokens/").json()["results"]
    assert script.delete(f"/api/v1/me/tokens/{listed['id']}/").status_code == 204
    assert whoami(script) is None


def test_changing_a_password_needs_the_old_one_and_ends_other_ways_in(wedge, client_for):
    browser, elsewhere, link = client_for(wedge), client_for(wedge), issue_sign_in_link(wedge)
    assert browser.post("/accounts/password/", NEW_PASSWORD).status_code == 200
    assert browser.post("/accounts/password/", NEW_PASSWORD | {"old_password": PASSWORD}).status_code == 302
    assert (whoami(browser), whoami(elsewhere), Client().get(link).status_code) == ("wedge", None, 404)


def test_an_account_with_no_password_can_choose_one(make_user, client_for, client):
    client_for(make_user("biggs")).post("/accounts/password/", NEW_PASSWORD)
    sign_in(client, "biggs", NEW_PASSWORD["new_password1"])
    assert whoami(client) == "biggs"


def test_a_forgotten_password_is_reset_by_mail_where_there_is_mail(client, wedge, settings):
    assert "Ask your referee" in client.get("/accounts/password/forgotten/").text
    settings.MAIL_ENABLED = True
    client.post("/accounts/password/forgotten/", {"email": wedge.email})
    link = re.search(rf"{settings.SITE_URL}(\S+)", mail.outbox[0].body)[1]
    issue_sign_in_link(wedge)
    client.post(client.get(link).url, NEW_PASSWORD)
    assert whoami(client) == "wedge"
    assert not SignInLink.live().exists()


def test_a_mailed_link_that_names_nobody_says_that_it_no_longer_works(client, db):
    assert "This link no longer works" in client.get("/accounts/password/mailed/OTk5/expired/").text


def test_the_api_changes_a_mail_address(wedge, client_for):
    def change(email):
        return client_for(wedge).patch("/api/v1/me/", {"email": email}, content_type="application/json").json()

    assert change("red2@example.org") == {"username": "wedge", "email": "red2@example.org", "mail_as_stand_in": False}
    assert change("red2")["message"] == 'email: "red2" is not a mail address'


def test_c15_a_stand_in_asks_for_mail_on_the_account_page(wedge, client_for, settings):
    settings.MAIL_ENABLED = True
    client_for(wedge).post("/accounts/", {"email": "red2@example.org", "mail_as_stand_in": "on"})
    wedge.refresh_from_db()
    assert wedge.mail_as_stand_in
