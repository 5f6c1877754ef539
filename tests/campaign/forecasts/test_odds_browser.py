from django.urls import reverse
from playwright.sync_api import expect

from tests.browsers import PHONE


def test_a_player_guesses_at_the_enemy_and_a_worker_fights_it_out(live_site, cast, open_page):
    page = open_page(live_site, cast.player, width=PHONE)
    page.goto(reverse("forecasts:campaign", args=[cast.slug]) + "?system=target")
    page.get_by_label("Ship, base or squadron").first.select_option("own/Cutter")
    page.get_by_label("Battles to fight").fill("20")
    page.get_by_role("button", name="Work out the odds").click()
    page.locator("summary", has_text="Won by Red").click()
    expect(page.get_by_text("of 20 battles =").first).to_be_visible()
    expect(page.locator("summary", has_text="Troops surviving")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE
