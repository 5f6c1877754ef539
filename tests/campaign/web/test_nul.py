"""A NUL character, which PostgreSQL cannot take, is refused at every door."""

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse


def test_a_nul_in_an_address_or_a_form_is_refused_and_nothing_is_saved(cast, client_for):
    client, gazette = client_for(cast.player), reverse("play:gazette", args=[cast.slug])
    for reply in (
        client.get(reverse("shipyard:index"), {"campaign": "a\0"}),
        client.get(gazette, {"a\0": "1"}),
        client.post(reverse("accounts:add-token"), {"name": ["a\0", "b"]}),
        client.post(reverse("accounts:login"), {"username": "a\0", "password": "b"}),
        client.post(gazette, {"text": "a\0"}, headers={"HX-Request": "true"}),
        client.get(reverse("api:view", args=[cast.slug]), {"faction": "a\0"}),
        client.post(reverse("api:tokens"), {"name": "a\0"}, "application/json"),
    ):
        assert (reply.status_code, "NUL character" in reply.text) == (400, True), reply.request
    assert not cast.player.tokens.exists()
    assert client.get(reverse("play:fleet", args=[cast.slug, "a\0"])).status_code == 404
    assert client.get("/api/v1/campaigns/a%00/").json()["code"] == "not_found"


def test_a_cookie_with_a_nul_is_passed_over(client, db):
    reply = client.get("/", headers={"Cookie": r'sessionid="abcdefgh\000"'})
    assert (reply.status_code, reply.wsgi_request.COOKIES) == (200, {})


def test_a_file_cannot_spell_one_with_an_escape(make_user, client_for):
    user = make_user("wedge")
    for text in (r'{"ships": [{"name": "a\u0000", "mass": 10}]}', r'{"name": "a\u0000", "mass": 10, "weapons": []}'):
        file = SimpleUploadedFile("ships.json", text.encode())
        reply = client_for(user).post(reverse("api:shipyard-import"), {"file": file})
        assert (reply.status_code, "character" in reply.text) == (400, True), reply.text
