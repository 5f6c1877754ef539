from playwright.sync_api import expect

from campaign.services import jobs
from campaign.strategy.settings import CampaignRules
from tests.campaign.nights.club import found_club


def test_twelve_factions_go_from_resolve_to_printed_packs_in_four_clicks(live_server, open_page, make_user):
    club = found_club(make_user, 12, 10, CampaignRules(), night_tables=5, night_hours=6)
    page = open_page(live_server, club.referee)
    page.add_init_script("window.print = () => { document.body.dataset.printed = 'yes'; }")
    page.goto(f"/campaigns/{club.campaign.slug}/referee/")

    page.get_by_role("button", name="Resolve turn 1").click()
    expect(page.get_by_text("Resolving turn 1")).to_be_visible()
    while jobs.run_next():
        pass
    page.get_by_role("link", name="Plan the night").click()
    page.get_by_role("button", name="Publish the night").click()
    page.get_by_role("link", name="Print every pack").click()

    expect(page.locator("body")).to_have_attribute("data-printed", "yes")
    tables = page.locator(".briefing-head .eyebrow strong").all_inner_texts()
    assert [text.lower() for text in tables] == [f"table {number}" for number in range(1, 6) for _ in "ab"]
    assert len(set(page.locator(".stamp strong").all_inner_texts())) == 10
    assert club.campaign.battles.unsettled().filter(mode="table").count() == 5
