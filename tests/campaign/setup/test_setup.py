import json
import uuid

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from campaign.models.campaigns import Campaign
from campaign.models.drafts import CampaignDraft
from campaign.services.referee import house_rules
from campaign.services.setup import drafts
from campaign.services.snapshots import head_world
from tests.pages import Browser

FOUR_FACTIONS = b"""System,Income,Capital,Lanes
North,150,Wolves,Hub
East,150,Hawks,Hub
South,150,Empire,Hub
West,150,<b>Bears</b>,Hub
Hub,60,,
"""


@pytest.fixture
def host(make_user, client_for):
    return client_for(make_user("host"))


@pytest.fixture
def draft(host):
    host.post(reverse("setup:new"), new_form())
    return CampaignDraft.objects.get()


def new_form(**fields):
    return {"id": uuid.uuid4(), "name": "Rim War", "preset": "skirmish", "edition": "crossover"} | fields


def page(draft, name="overview"):
    return reverse(f"setup:{name}", args=[draft.id])


def plan_of(draft):
    return drafts.plan_of(CampaignDraft.objects.get(id=draft.id))


def as_shown(client, url):
    """What a browser would send for the page's form, untouched."""
    form = client.get(url).context["form"]
    fields = [field for part in (form, *getattr(form, "factions", ())) for field in part]
    return {field.html_name: field.value() for field in fields if field.value() is not None}


def press(client, draft, action, **changes):
    return client.post(page(draft), as_shown(client, page(draft)) | changes | {"action": action}, follow=True)


def test_a_name_and_two_buttons_make_a_campaign_that_takes_orders(host, draft):
    response = press(host, draft, "start", **{"faction1-name": "Free Stars", "faction1-budget": 500})
    campaign = Campaign.objects.get()
    assert response.redirect_chain[-1][0] == reverse("referee:seats", args=["rim-war"])
    assert (campaign.takes_orders, campaign.faction_names) == (True, {"empire": "Empire", "free-stars": "Free Stars"})
    world = head_world(campaign)
    assert world.starmap == plan_of(draft).starmap
    assert len(world.fleets_of("empire")) > len(world.fleets_of("free-stars")) > 0


def test_retried_set_up_makes_one_draft_and_one_campaign(host):
    form = new_form()
    assert host.post(reverse("setup:new"), form).url == host.post(reverse("setup:new"), form).url
    draft = CampaignDraft.objects.get()
    start = as_shown(host, page(draft)) | {"action": "start"}
    assert host.post(page(draft), start).url == host.post(page(draft), start).url
    assert Campaign.objects.count() == 1


def test_two_starts_that_both_read_the_draft_first_make_one_campaign(draft):
    twin = CampaignDraft.objects.get()
    assert drafts.start_campaign(draft) == drafts.start_campaign(twin) == Campaign.objects.get()


@pytest.mark.parametrize("name", ["overview", "editor", "spreadsheet", "rules", "map-csv", "map-xlsx"])
def test_a_draft_is_its_owners_alone(host, draft, make_user, client_for, client, name):
    assert host.get(page(draft, name)).status_code == 200
    assert client_for(make_user("stranger")).get(page(draft, name)).status_code == 404
    assert client.get(page(draft, name)).url.startswith(reverse("accounts:login"))


def test_too_few_systems_are_refused_on_the_form(host):
    response = host.post(reverse("setup:new"), new_form(factions=6, systems=10))
    assert "6 factions need at least 18 systems, not 10." in response.text
    assert not CampaignDraft.objects.exists()


def test_rerolling_changes_the_map_and_keeps_what_was_typed(host, draft):
    before = plan_of(draft).starmap
    press(host, draft, "generate", systems=15, seed="club", **{"faction0-name": "Old Order"})
    plan = plan_of(draft)
    assert (len(plan.starmap.systems), plan.map_seed, plan.factions[0].name) == (15, "club", "Old Order")
    assert plan.starmap != before
    assert plan.problems() == []


def test_a_new_number_of_systems_is_used_whichever_button_is_pressed(host, draft):
    count = len(plan_of(draft).starmap.systems)
    press(host, draft, "save", systems=count + 2)
    assert len(plan_of(draft).starmap.systems) == count + 2
    assert "has not begun" in press(host, draft, "start", systems=count + 4).text
    assert (len(plan_of(draft).starmap.systems), Campaign.objects.count()) == (count + 4, 0)


def test_set_up_claims_no_change_to_a_map_that_it_left_alone(host, draft):
    for content, is_used in ((b"System,Income\nNorth,lots\n", False), (FOUR_FACTIONS, True)):
        host.post(page(draft, "spreadsheet"), {"files": SimpleUploadedFile("map.csv", content)})
        accepted = host.post(page(draft, "spreadsheet"), {"action": "accept"}, follow=True)
        assert ("now uses the map" in accepted.text) == is_used
    assert "Nothing was saved" in press(host, draft, "save", systems=30).text
    assert len(plan_of(draft).starmap.systems) == 5


def test_factions_are_added_and_removed(host, draft):
    press(host, draft, "add")
    press(host, draft, "remove-0")
    plan = plan_of(draft)
    assert ([faction.name for faction in plan.factions], plan.problems()) == (["Alliance", "Iron Regency"], [])


def test_a_plan_with_problems_is_kept_but_not_started(host, draft):
    response = press(host, draft, "start", **{"faction1-name": "empire"})
    assert "cannot start while two factions are named" in response.text
    assert (plan_of(draft).factions[1].name, Campaign.objects.count()) == ("empire", 0)


def test_a_page_drawn_before_a_change_cannot_undo_it(host, draft):
    old_page = Browser(host).open(page(draft))
    press(host, draft, "save", name="Newer")
    assert "had changed" in old_page.press("Save", action="start").text
    assert (plan_of(draft).name, Campaign.objects.count()) == ("Newer", 0)


def test_a_spreadsheet_is_previewed_and_changes_nothing_until_accepted(host, draft):
    before = plan_of(draft)
    upload = {"files": SimpleUploadedFile("map.csv", FOUR_FACTIONS)}
    preview = host.post(page(draft, "spreadsheet"), upload, follow=True).text
    assert "5 systems, 4 lanes and 4 factions" in preview
    assert "<b>Bears" not in preview
    assert plan_of(draft) == before
    for _ in range(2):
        host.post(page(draft, "spreadsheet"), {"action": "accept"})
    factions = plan_of(draft).factions
    assert [faction.capital for faction in factions] == ["north", "east", "south", "west"]
    assert (factions[2].name, factions[2].colour) == ("Empire", before.factions[0].colour)
    assert len({faction.colour for faction in factions}) == 4
    press(host, draft, "start")
    assert len(Campaign.objects.get().factions) == 4


def test_a_bad_spreadsheet_names_its_fault_and_changes_nothing(host, draft):
    before = plan_of(draft)
    upload = {"files": SimpleUploadedFile("map.csv", FOUR_FACTIONS.replace(b"Hawks,Hub", b"Hawks,Hubb"))}
    response = host.post(page(draft, "spreadsheet"), upload)
    assert response.context["refusals"] == [
        'map.csv: row 3, column "Lanes": unknown system "Hubb"; did you mean "Hub"?'
    ]
    assert plan_of(draft) == before


def test_the_editor_keeps_an_unfinished_map_and_refuses_a_stale_or_broken_one(host, draft):
    def save(revision, lanes):
        systems = [{"id": "1", "name": "Alpha", "q": 0, "r": 0}, {"id": "2", "name": "Beta", "q": 2, "r": 0}]
        body = {"revision": revision, "starmap": {"systems": systems, "lanes": lanes}, "capitals": ["1", ""]}
        return host.post(page(draft, "editor"), json.dumps(body), content_type="application/json")

    assert "No capital is chosen for Alliance" in save(1, [["2", "1"]]).json()["report"]
    assert (save(1, []).status_code, save(2, [["1", "9"]]).status_code) == (409, 400)
    assert plan_of(draft).starmap.lanes == (("alpha", "beta"),)
    assert "Not playable yet" in host.get(page(draft)).text


def test_an_editions_own_settings_are_hidden_until_it_is_chosen(host, draft):
    def hidden():
        return host.get(page(draft, "rules")).text.count('data-editions="fleetbook" hidden')

    assert hidden() == sum(setting.needs == ("fleetbook",) for setting in house_rules.SETTINGS) > 0
    host.post(page(draft, "rules"), as_shown(host, page(draft, "rules")) | {"space.edition": "fleetbook"})
    assert hidden() == 0


def test_every_setting_is_on_the_rules_page_and_reaches_the_campaign(host, draft):
    shown = host.get(page(draft, "rules")).text
    assert all(f'name="{setting.path}"' in shown for setting in house_rules.SETTINGS)
    changes = {
        "space.edition": "fleetbook",
        "space.modules": ["subships"],
        "ground.table_size": 0,
        "capital_income": 90,
    }
    form = as_shown(host, page(draft, "rules")) | changes
    del form["alliances"]
    host.post(page(draft, "rules"), form)
    press(host, draft, "start")
    world = head_world(Campaign.objects.get())
    rules = world.rules
    assert (rules.space.edition, rules.space.modules, rules.ground.table_size) == ("fleetbook", ("subships",), 0)
    assert (rules.alliances, rules.turn_limit, rules.space.turning_limit) == (False, 10, True)
    assert world.starmap.system(world.factions["empire"].capital).planet.income == 90


def test_the_overview_lists_the_house_rules_and_a_tab_saves_them_on_the_way(host, draft):
    form = as_shown(host, page(draft, "rules")) | {"upkeep_percent": 7, "action": "editor"}
    assert host.post(page(draft, "rules"), form).url == page(draft, "editor")
    listed = host.get(page(draft)).context["house_rules"]
    assert dict(listed) == {"Edition": "Star Wars crossover", "Upkeep": "7", "Turn limit": "10"}


def test_a_referee_with_a_spreadsheet_goes_straight_to_it(host):
    response = host.post(reverse("setup:new"), new_form(action="spreadsheet"))
    assert response.url == page(CampaignDraft.objects.get(), "spreadsheet")


def test_what_a_budget_buys_in_troops_is_their_price(host, draft):
    forces, rate = host.get(page(draft)).context["forces"], plan_of(draft).rules.ground.sgp_per_ftp
    assert [force.troop_points for force in forces] == [-(-force.troop_sgp // rate) for force in forces]


def test_a_setting_out_of_range_is_refused(host, draft):
    response = host.post(page(draft, "rules"), as_shown(host, page(draft, "rules")) | {"overrun_odds": 1})
    assert list(response.context["form"].errors) == ["overrun_odds"]
    assert plan_of(draft).rules.overrun_odds == 5


def test_a_draft_can_be_discarded(host, draft):
    assert page(draft) in host.get(reverse("accounts:home")).text
    host.post(page(draft, "discard"))
    assert not CampaignDraft.objects.exists()


def test_house_rules_change_mid_campaign_with_a_reason_that_every_seat_is_told(cast, client_for):
    url, referee = reverse("setup:settings", args=[cast.slug]), client_for(cast.referee)
    form = as_shown(referee, url) | {"upkeep_percent": 7, "space.edition": "ft2"}
    assert "reason" in referee.post(url, form).context["form"].non_field_errors()[0]
    for _ in range(2):
        referee.post(url, form | {"reason": "Fleets are too big"})
    campaign = Campaign.objects.get()
    rules = head_world(campaign).rules
    assert (rules.upkeep_percent, rules.space.edition) == (7, "crossover")
    assert campaign.announcements.filter(text__contains="Fleets are too big").count() == 1
    assert [client_for(user).get(url).status_code for user in (cast.player, cast.outsider)] == [403, 404]


def test_a_running_map_is_redrawn_under_its_forces_but_not_from_under_them(cast, client_for):
    url, referee = reverse("setup:campaign-map", args=[cast.slug]), client_for(cast.referee)
    shown, before = referee.get(url).context, head_world(Campaign.objects.get())
    drawn = json.loads(json.dumps(shown["editor_data"]["starmap"]))
    occupied = next(system for system in drawn["systems"] if system["id"] == before.factions["red"].capital)

    page = Browser(referee).open(url)

    def save():
        return page.press("Save and tell", starmap=json.dumps(drawn), reason="A new lane")

    planet = occupied.pop("planet")
    assert "has not changed" in save().text
    occupied.update(name="Renamed", planet=planet)
    drawn["systems"].append({"id": "New+", "name": "Far Reach", "q": 40, "r": 40})
    drawn["lanes"].append([occupied["id"], "New+"])
    assert "The map is changed" in save().text
    after = head_world(Campaign.objects.get())
    assert after.starmap.neighbours("far-reach") == [occupied["id"]]
    assert (after.starmap.system(occupied["id"]).name, after.garrisons) == ("Renamed", before.garrisons)
    assert client_for(cast.player).get(url).status_code == 403
