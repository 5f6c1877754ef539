import uuid

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.models.campaigns import Campaign
from campaign.services.snapshots import head_world

JSON = "application/json"


@pytest.fixture
def host(make_user, client_for):
    return client_for(make_user("host"))


@pytest.fixture
def draft(host):
    return host.post("/api/v1/drafts/", {"name": "Rim War", "preset": "skirmish", "seed": "1"}, JSON).json()


def url(draft, tail=""):
    return f"/api/v1/drafts/{draft['id']}/{tail}"


def test_a_draft_is_changed_and_started_once(host, draft):
    assert (draft["fair"], draft["problems"], len(draft["shares"])) == (True, [], 2)
    draft["plan"]["rules"]["upkeep_percent"] = 0
    change = {"revision": draft["revision"], "plan": draft["plan"]}
    assert [host.put(url(draft), change, JSON).status_code for _ in range(2)] == [200, 409]
    assert [host.post(url(draft, "start/")).json() for _ in range(2)] == [{"slug": "rim-war"}] * 2
    assert head_world(Campaign.objects.get()).rules.upkeep_percent == 0
    assert host.post(url(draft, "map/"), {}, JSON).status_code == 409
    assert host.get("/api/v1/drafts/").json()["count"] == 0


def test_every_listed_preset_can_be_asked_for_by_a_chosen_id(host, make_user, client_for):
    wanted = {"name": "War", "preset": host.get("/api/v1/presets/").json()[0]["name"], "id": str(uuid.uuid4())}
    first, again = (host.post("/api/v1/drafts/", wanted, JSON).json() for _ in range(2))
    assert first == again
    stranger = client_for(make_user("stranger"))
    assert stranger.post("/api/v1/drafts/", wanted, JSON).status_code == 400
    assert stranger.get(url(first)).status_code == 404


def test_a_map_goes_out_as_a_spreadsheet_and_comes_back_through_a_proposal(host, draft):
    sheet = host.get(url(draft, "map/?type=xlsx")).content
    rerolled = host.post(url(draft, "map/"), {"factions": 3, "systems": 20}, JSON).json()
    proposal = host.post(url(draft, "proposal/"), {"file": SimpleUploadedFile("map.xlsx", sheet)}).json()
    assert proposal["plan"]["starmap"] == draft["plan"]["starmap"]
    assert host.get(url(draft)).json()["plan"] == rerolled["plan"]
    assert host.post(url(draft, "proposal/accept/")).json()["plan"] == proposal["plan"]
    assert host.get(url(draft, "proposal/")).status_code == 400


def test_a_plan_without_capitals_cannot_start_until_they_are_chosen(host, draft):
    draft["plan"]["factions"][0]["capital"] = ""
    changed = host.put(url(draft), {"revision": 1, "plan": draft["plan"]}, JSON).json()
    assert (changed["problems"], changed["fair"]) == (["no capital is chosen for Empire"], None)
    assert host.post(url(draft, "start/")).status_code == 400
    assert host.post(url(draft, "capitals/")).json()["problems"] == []


@pytest.mark.parametrize("wanted", [{"name": " "}, {"name": "x", "factions": 99}, {"name": "x", "systems": 10**9}])
def test_impossible_drafts_are_refused(host, wanted):
    assert host.post("/api/v1/drafts/", wanted, JSON).status_code == 400


def test_every_seat_reads_the_house_rules_and_only_the_referee_changes_them(cast, client_for):
    rules_url, referee, player = f"/api/v1/campaigns/{cast.slug}/rules/", *map(client_for, (cast.referee, cast.player))
    change = {"rules": player.get(rules_url).json() | {"overrun_odds": 3}, "reason": "Pickets are too strong"}
    assert [client.put(rules_url, change, JSON).status_code for client in (player, referee)] == [403, 200]
    assert player.get(rules_url).json()["overrun_odds"] == 3
    change["rules"]["space"]["edition"] = "ft2"
    assert "cannot change once" in referee.put(rules_url, change, JSON).json()["message"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_body_saved_by_a_windows_editor_is_read(make_user, client_for, encoding):
    body = '{"name": "Été", "preset": "skirmish"}'.encode(encoding)
    reply = client_for(make_user("host")).generic("POST", "/api/v1/drafts/", body, content_type="application/json")
    assert reply.json()["plan"]["name"] == "Été"
