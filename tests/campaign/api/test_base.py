from fractions import Fraction

import msgspec
import pytest
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import Http404
from django.test import Client
from django.urls import include, path

from campaign.api import base
from campaign.api.base import ApiRequest, Download, Page, PageQuery, Upload, endpoint, paginate, status
from campaign.models.credentials import PersonalToken
from campaign.services.accounts.tokens import issue_token, revoke_token
from campaign.services.errors import StaleError
from campaign.services.throttles import UPLOADS
from campaign.services.uploads import LARGEST_UPLOAD
from tabletop.errors import InputError

pytestmark = pytest.mark.urls(__name__)


class Move(msgspec.Struct, tag="move"):
    route: list[str]


class Hold(msgspec.Struct, tag="hold"):
    turns: int = 1


REFUSALS = {
    "input": InputError("no such fleet", place="fleet"),
    "stale": StaleError("the turn has closed"),
    "hidden": Http404("a secret name"),
    "role": PermissionDenied("Only a referee can do this."),
}


def list_shares(request: ApiRequest, query: PageQuery) -> Page[Fraction]:
    return paginate(request, query, range(5), lambda number: Fraction(number, 2))


@status(201)
def add_order(request: ApiRequest, body: Move | Hold) -> Move | Hold:
    """Echo an order."""
    return body


def refuse(request: ApiRequest, kind: str) -> None:
    raise REFUSALS[kind]


def shout(request: ApiRequest, upload: Upload) -> Download:
    return Download(upload.name, upload.content.upper(), "text/plain")


handler404 = "campaign.api.base.errors.not_found"
urlpatterns = [
    path("api/v1/", include(base.urlpatterns)),
    path("api/v1/orders/", endpoint(get=list_shares, post=add_order)),
    path("api/v1/refuse/<slug:kind>/", endpoint(delete=refuse)),
    path("api/v1/shout/", endpoint(post=shout)),
]


@pytest.fixture
def user(make_user):
    return make_user("wedge")


@pytest.fixture
def script(user):
    return Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {issue_token(user, 'script')[1]}"})


def post(client, body, **extra):
    return client.post("/api/v1/orders/", body, content_type="application/json", **extra)


def test_a_tagged_union_goes_in_and_comes_out(script):
    reply = post(script, {"type": "move", "route": ["hoth"]})
    assert (reply.status_code, reply.json()) == (201, {"type": "move", "route": ["hoth"]})


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("{", "not JSON"),
        (b'{"type": "\xff"}', "not JSON"),
        ('{"type": "move", "route": ["a\\u0000"]}', "NUL"),
        ("[" * 60 + "]" * 60, "nested"),
        ("[" * 100_000, "not JSON"),
        ('{"type": "move"}', "route"),
    ],
    ids=["cut short", "bad bytes", "nul", "deep", "very deep", "missing field"],
)
def test_a_bad_body_is_refused_with_its_cause(script, body, cause):
    reply = post(script, body)
    assert (reply.status_code, reply.json()["code"]) == (400, "invalid")
    assert cause in reply.json()["message"]


def test_a_form_is_not_taken_for_json(script):
    assert script.post("/api/v1/orders/", {"type": "hold"}).status_code == 415


@pytest.mark.parametrize(
    ("kind", "code", "refusal"),
    [
        ("input", 400, {"code": "invalid", "message": "fleet: no such fleet", "place": "fleet"}),
        ("stale", 409, {"code": "stale", "message": "the turn has closed", "place": ""}),
        ("hidden", 404, {"code": "not_found", "message": "Not found.", "place": ""}),
        ("role", 403, {"code": "permission_denied", "message": "Only a referee can do this.", "place": ""}),
    ],
)
def test_every_refusal_has_one_shape(script, kind, code, refusal):
    reply = script.delete(f"/api/v1/refuse/{kind}/")
    assert (reply.status_code, reply.json()) == (code, refusal)


def test_an_address_that_matches_no_route_looks_like_one_that_is_hidden(script):
    assert script.delete("/api/v1/nowhere/").json() == script.delete("/api/v1/refuse/hidden/").json()


def test_lists_come_a_page_at_a_time(script):
    assert script.get("/api/v1/orders/?limit=2&offset=2").json() == {
        "count": 5,
        "next": "http://testserver/api/v1/orders/?limit=2&offset=4",
        "previous": "http://testserver/api/v1/orders/?limit=2&offset=0",
        "results": ["1", "3/2"],
    }
    assert script.get("/api/v1/orders/?limit=0").status_code == 400


def test_a_token_is_stored_hashed_and_stops_working_when_revoked(user):
    token, secret = issue_token(user, "script")
    client = Client(headers={"Authorization": f"Token {secret}"})
    assert secret not in str(list(PersonalToken.objects.values()))
    assert client.get("/api/v1/orders/").status_code == 200
    revoke_token(user, token.pk)
    assert client.get("/api/v1/orders/").status_code == 401


def test_nobody_gets_in_signed_out(client):
    reply = client.get("/api/v1/orders/")
    assert (reply.status_code, reply["WWW-Authenticate"]) == (401, "Bearer")


def test_a_browser_session_needs_its_csrf_token(user):
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
    browser.cookies["csrftoken"] = "a" * 32
    assert post(browser, {"type": "hold"}).status_code == 403
    assert post(browser, {"type": "hold"}, headers={"X-CSRFToken": "a" * 32}).status_code == 201


def upload(client, content):
    return client.post("/api/v1/shout/", {"file": SimpleUploadedFile("a.txt", content)})


def test_files_go_up_and_come_down(script):
    reply = upload(script, b"hoth")
    assert (reply.content, reply["Content-Disposition"]) == (b"HOTH", 'attachment; filename="a.txt"')


def test_an_oversized_upload_is_refused(script):
    assert "larger than the limit of 10 MB" in upload(script, bytes(LARGEST_UPLOAD + 1)).json()["message"]


def test_uploads_are_throttled(script, user, monkeypatch):
    monkeypatch.setattr("campaign.services.throttles.time", lambda: 6_000_030)
    for _ in range(UPLOADS.allowed):
        UPLOADS.spend(user.pk)
    reply = upload(script, b"hoth")
    assert (reply.status_code, reply["Retry-After"]) == (429, "570")


def test_the_schema_is_public_and_follows_the_signatures(client):
    schema = client.get("/api/v1/schema/?format=json").json()
    operation = schema["paths"]["/api/v1/orders/"]["post"]
    body = operation["requestBody"]["content"]["application/json"]["schema"]
    assert operation["description"] == "Echo an order."
    assert set(operation["responses"]) == {"201", "4XX"}
    assert set(body["discriminator"]["mapping"]) == {"move", "hold"}
    assert schema["components"]["schemas"]["Move"]["required"] == ["type", "route"]
