"""A form sent twice, and a second tap on a page that the first had drawn again."""

import re
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from threading import Event
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import HttpResponse
from django.test import RequestFactory
from django.urls import reverse

from campaign.models.users import User
from campaign.services.play.orders import orders_of
from campaign.web.sending import repeats
from tests.pages import Browser, page_routes
from tests.sites import ROOT


@pytest.fixture
def wait(monkeypatch, make_user):
    """Stops the clock that times taps. `wait(seconds)` moves it on."""
    now = [0.0]
    monkeypatch.setattr(repeats, "time", lambda: now[0])
    return lambda seconds: now.__setitem__(0, now[0] + seconds)


def post(url, drawing, **fields):
    return RequestFactory().post(url, {"csrfmiddlewaretoken": drawing, **fields})


def test_every_form_names_the_drawing_that_it_is_from():
    for template in (ROOT / "campaign/templates").rglob("*.html"):
        for form in re.findall(r'<form[^>]*method="post".*?</form>', template.read_text(), re.DOTALL):
            included = [ROOT / "campaign/templates" / name for name in re.findall(r'include "(.+?)"', form)]
            assert "{% csrf_token %}" in form + "".join(path.read_text() for path in included), template


def test_on_every_route_a_repeat_or_a_second_tap_acts_once_and_a_changed_form_counts(wait):
    acts = count(1)
    site = repeats.RepeatMiddleware(lambda request: HttpResponse(str(next(acts))))
    for name, url in page_routes():
        first = int(site(post(url, "a", text="one", id=uuid4().hex)).text)
        assert int(site(post(url, "a", text="one", ready="true")).text) == first + 1, name
        wait(0.25)
        assert int(site(post(url, "a", text="one", ready="true")).text) == first + 1, name
        assert site(post(url, "b", text="one", ready="false", last_order=uuid4())).status_code == 204, name
        assert int(site(post(url, "b", text="two")).text) == first + 2, name
        wait(0.6)
        assert int(site(post(url, "c", text="two")).text) == first + 3, name
        wait(0.6)


def test_another_file_of_the_same_name_is_no_repeat_and_reaches_the_page_whole(wait):
    site = repeats.RepeatMiddleware(lambda request: HttpResponse(request.FILES["file"].read()))
    for content in (b"one", b"two"):
        assert site(post("/import/", "a", file=SimpleUploadedFile("map.csv", content))).content == content


def test_a_repeat_waits_for_the_first_to_finish(wait, monkeypatch):
    is_waiting, acts = Event(), count(1)
    monkeypatch.setattr(repeats, "sleep", lambda _: is_waiting.set())
    site = repeats.RepeatMiddleware(lambda request: is_waiting.wait(30) and HttpResponse(str(next(acts))))
    with ThreadPoolExecutor(2) as pool:
        assert [reply.text for reply in pool.map(site, [post("/", "a"), post("/", "a")])] == ["1", "1"]


def test_a_second_tap_on_raise_undo_ready_or_pause_does_nothing(make_cast, client_for, wait):
    cast = make_cast(turn_days=7)
    player, referee = Browser(client_for(cast.player)), Browser(client_for(cast.referee))

    def tap_twice(browser, url, button):
        browser.open(url).press(button)
        wait(0.25)
        assert browser.open(url).press(button).status_code == 204
        wait(1)

    build, star_map = (reverse(f"play:{page}", args=[cast.slug]) for page in ("build", "map"))
    for bought in (1, 2):
        tap_twice(player, build, "Raise")
        assert len(orders_of(cast.access(cast.player))) == bought
    tap_twice(player, star_map, "Undo")
    assert len(orders_of(cast.access(cast.player))) == 1
    tap_twice(player, star_map, "Ready|Not ready")
    assert "You are ready" in player.open(star_map).text
    tap_twice(referee, reverse("referee:desk", args=[cast.slug]), "Pause|Resume")
    assert "Paused" in referee.open(reverse("referee:desk", args=[cast.slug])).text


def test_signing_up_with_a_double_tap_signs_in_though_the_first_reply_was_dropped(client, wait):
    page = Browser(client).open(reverse("accounts:signup"))
    secret = client.cookies["csrftoken"].value
    typed = {name: "a long pass phrase" for name in page.form("Create").fields if "password" in name}
    for _ in range(2):
        client.cookies.clear()
        client.cookies["csrftoken"] = secret
        page.press("Create", username="wedge", **typed)
    assert client.get(reverse("session")).json()["user"] == User.objects.get().username == "wedge"
