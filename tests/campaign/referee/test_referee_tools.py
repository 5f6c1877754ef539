import html
import re
from hashlib import sha256

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.models.campaigns import Campaign
from campaign.services import snapshots
from campaign.services.play.orders import orders_of
from campaign.strategy.demo import demo_world
from campaign.strategy.orders import Hold
from campaign.strategy.state.forces import Prisoner
from campaign.strategy.world import digest
from campaign.web.referee.edit_forms import BY_KIND


@pytest.fixture
def referee(cast, client_for):
    return client_for(cast.referee)


def tool(cast, path):
    return f"/campaigns/{cast.slug}/referee/{path}"


def as_drawn(page):
    """What a browser would send if nothing on an edit's page were touched."""
    sent = {}
    for field in (*page.context["form"], *page.context["why"]):
        options = getattr(field.field, "choices", None)
        value = options[0][0] if options and field.value() is None else field.value()
        if value is not None and value is not False:
            sent[field.name] = value
    return sent


def first_subject(client, url):
    return html.unescape(re.search(r'<option value="([^"]+)"', client.get(url).text)[1])


def test_every_edit_form_makes_its_edit(make_cast, client_for):
    world = demo_world()
    one, other = sorted(world.factions)[:2]
    home = world.factions[other].capital
    world.prisoners["ace"] = Prisoner(id="ace", name="Wedge", kind="ace", faction=one, captor=other, system=home)
    carrier = next(hull for _, hull in world.hulls() if hull.squadrons)
    carrier.squadrons.pop()
    cast = make_cast(world)
    referee = client_for(cast.referee)
    typed = {
        "add-fleet": {"name": "Reserve", "count_0": 2},
        "add-faction": {"name": "Hutts"},
        "adjust-treasury": {"ftp": 5},
        "set-holder": {"faction": ""},
        "change-squadron": {"fighters": 3},
        "move-fleet": {"system": home},
        "give-fleet": {"faction": other},
        "change-ship": {"name": "Renamed"},
        "set-wounds": {"men_lost": 1},
        "change-faction": {"score": 9},
        "set-secret-objectives": {"system_1": home, "points_1": 9},
    }
    for kind, form in BY_KIND.items():
        if kind == "call-off-battle":
            continue
        url = tool(cast, f"edit/{kind}/")
        url += f"?about={first_subject(referee, url)}" if form.subject else ""
        reply = referee.post(url, as_drawn(referee.get(url)) | typed.get(kind, {}) | {"reason": kind})
        assert reply.status_code == 302, (kind, reply.context["form"].errors)
        assert cast.refresh().head.reason.endswith(f"Reason: {kind}")
    assert empty_seats(cast) == {"hutts"}


def empty_seats(cast):
    return set(cast.campaign.seats.filter(user=None).values_list("faction", flat=True))


def test_an_edit_needs_a_reason_is_made_once_and_stays_secret_from_rivals(cast, referee, client_for):
    url = tool(cast, "edit/adjust-treasury/?about=red")
    form = as_drawn(referee.get(url)) | {"ftp": 70}
    assert "This field is required" in referee.post(url, form).text
    for _ in range(2):
        referee.post(url, form | {"reason": "a lost bet"})
    assert cast.world().factions["red"].treasury == 570
    log = client_for(cast.enemy).get(f"/campaigns/{cast.slug}/seat/log/").text
    assert ("made an edit" in log, "lost bet" in log) == (True, False)
    assert "a lost bet" in referee.get(tool(cast, "history/")).text


def test_a_ships_damage_is_ticked_on_its_sheet(cast, referee):
    url = tool(cast, f"edit/change-ship/?about={cast.fleet('Spear').ships[0].id}")
    ticks = {"sheet-hull": ["on"] * 3, "sheet-battery-b-1": "on", "reason": "a collision"}
    referee.post(url, as_drawn(referee.get(url)) | ticks)
    damage = cast.fleet("Spear").ships[0].damage
    assert (damage.boxes, damage.lost) == (3, ("battery-b-1",))


def test_c15_forces_in_a_battle_are_edited_only_once_it_is_called_off(make_cast, client_for, run_jobs):
    cast = make_cast(space_mode="table")
    cast.invade()
    cast.resolve()
    run_jobs()
    referee = client_for(cast.referee)
    move = tool(cast, f"edit/move-fleet/?about={cast.fleet('Spear').id}")
    call_off = tool(cast, "edit/call-off-battle/?about=target")
    home = {"system": "home", "reason": "a misread order"}
    assert "locked by a battle" in referee.post(move, as_drawn(referee.get(move)) | home).text
    referee.post(call_off, as_drawn(referee.get(call_off)) | {"reason": "a misread order"})
    referee.post(move, as_drawn(referee.get(move)) | home)
    assert (cast.fleet("Spear").system, cast.campaign.battles.unsettled().count()) == ("home", 0)


def test_a_blind_referee_is_asked_to_announce_a_look_before_editing_or_rehearsing(make_cast, client_for):
    cast = make_cast(blind=True)
    for path in ("edit/", "edit/move-fleet/", "rehearsal/"):
        page = client_for(cast.referee).get(tool(cast, path), follow=True).text
        assert ("Announce a look" in page, "Spear" in page) == (True, False)


def test_c17_a_rehearsal_shows_each_sides_report_changes_nothing_and_goes_out_of_date(make_cast, client_for, run_jobs):
    cast = make_cast(space_mode="table")
    cast.invade()
    referee, before = client_for(cast.referee), digest(cast.world())
    assert "<progress" in referee.post(tool(cast, "rehearsal/run/"), {"turn": 1, "timeline": 1}, follow=True).text
    run_jobs()
    everything = referee.get(tool(cast, "rehearsal/")).text
    assert "Publish turn 1" in everything
    assert re.search("Space, Target: (Red against Blue|Blue against Red)", everything)
    api = f"/api/v1/campaigns/{cast.slug}/rehearsal/?faction="
    reports = {faction: str(referee.get(api + faction).json()["latest"]["report"]) for faction in ("red", "blue")}
    assert ("Spear" in reports["red"], "Spear" in reports["blue"]) == (True, False)
    assert digest(cast.world()) == before
    cast.order(cast.enemy, Hold(fleet=cast.fleet("Picket").id))
    assert "out of date" in referee.get(tool(cast, "rehearsal/")).text


def test_a_rewind_is_logged_made_once_and_brings_the_orders_back(cast, referee, run_jobs):
    cast.order(cast.player, Hold(fleet=cast.fleet("Spear").id))
    cast.resolve()
    run_jobs()
    form = {"turn": 1, "timeline": 1, "reason": "Blue was away"}
    assert [referee.post(tool(cast, "history/rewind/"), form).status_code for _ in range(2)] == [302, 409]
    assert (cast.refresh().turn, len(orders_of(cast.access(cast.player)))) == (1, 1)
    assert ">Undone<" in referee.get(tool(cast, "history/")).text
    assert "Blue was away" in referee.get(f"/api/v1/campaigns/{cast.slug}/log/").json()["results"][0]["text"]


def test_a_campaign_is_exported_and_imported_once_by_page_or_api(cast, referee, client_for):
    exported = referee.post(tool(cast, "history/export/")).content
    other = client_for(cast.outsider)
    token = other.get("/import/").context["form"]["token"].value()

    def upload(address, content):
        return other.post(address, {"file": SimpleUploadedFile("war.json.gz", content), "token": token})

    assert "war.json.gz: the file is damaged" in upload("/import/", exported[:200]).text
    assert upload("/import/", exported).url == upload("/import/", exported).url
    copy = Campaign.objects.get(seats__user=cast.outsider)
    assert digest(snapshots.head_world(copy)) == digest(cast.world())
    assert upload("/api/v1/imports/", exported).json()["turn"] == 1


def test_ending_opens_the_whole_history_to_every_seat(cast, referee, client_for):
    enemy, api = client_for(cast.enemy), f"/api/v1/campaigns/{cast.slug}"
    assert (enemy.get(f"{api}/journal/").status_code, enemy.post(f"{api}/export/").status_code) == (403, 403)
    url = tool(cast, "history/end/")
    referee.post(url, as_drawn(referee.get(url)) | {"winners": ["red"], "reason": "the season is over"})
    assert cast.world().outcome.winners == ("red",)
    assert (enemy.get(f"{api}/journal/").status_code, enemy.post(f"{api}/export/").status_code) == (200, 200)


def test_the_api_edits_with_a_typed_body(cast, referee):
    body = {"edit": {"kind": "adjust-treasury", "faction": "red", "ftp": -20}, "reason": "a fine"}
    reply = referee.post(f"/api/v1/campaigns/{cast.slug}/edits/", body, content_type="application/json")
    assert reply.json() == {"words": "The referee changed the treasury of Red by -20 FTP. Reason: a fine"}


def test_c17_a_player_checks_the_dice_and_the_printed_recipe_gives_the_same(cast, client_for, run_jobs, capsys):
    cast.invade()
    Campaign.objects.update(ground_mode="engine")
    player, api = client_for(cast.player), f"/api/v1/campaigns/{cast.slug}/dice/"
    (sealed,) = player.get(api).json()["results"]
    assert (sealed["seed"], player.get(f"{api}1/").status_code) == (None, 404)
    cast.resolve()
    run_jobs()

    check = player.get(f"{api}1/").json()
    assert sha256(check["seed"].encode()).hexdigest() == sealed["hash"]
    assert check["battles"] and all(battle["matches"] for battle in check["battles"])
    page = player.get(f"/campaigns/{cast.slug}/seat/dice/").text
    exec(html.unescape(re.search(r"<pre>(.*?)</pre>", page, re.S)[1]), {})
    assert capsys.readouterr().out == f"{sealed['hash']}\n{check['battles'][0]['stream']['rolls']}\n"
    assert client_for(cast.ally).get(f"{api}1/").json()["battles"] == []
