"""A phone in a hall with poor wifi."""

import pytest
from django.contrib.sessions.models import Session
from django.core.servers.basehttp import WSGIRequestHandler
from playwright.sync_api import expect

from campaign.services.battles import battles, result_history
from campaign.services.ground import tallies
from groundbridge.briefings.tally_entries import EntryChange
from tests.browsers import PHONE
from tests.sites import session_cookie, wait_until

COPIES = "async () => (await (await caches.open('copies')).keys()).map((request) => request.url)"
LOSE_A_REPLY = """() => {
  const real = window.fetch;
  window.fetch = async (...words) => { window.fetch = real; await real(...words); throw new TypeError("lost"); };
}"""


class Phone:
    has_signal = True

    def __init__(self, page, landing, client_for):
        self.page, self.landing, self.client_for = page, landing, client_for
        self.at = landing.cast.at(landing.battle, landing.cast.player)

    def open(self, address):
        self.page.goto(address)
        wait_until(lambda: any("no_signal.html" in copy for copy in self.page.evaluate(COPIES)), "the copies")

    def press(self, name):
        self.page.get_by_role("button", name=name).click()

    def shows(self, text):
        expect(self.page.locator("main")).to_contain_text(text, use_inner_text=True)

    def signal(self, there_is):
        self.has_signal = there_is
        if there_is:
            self.page.evaluate("dispatchEvent(new Event('online'))")

    def sign_in(self, user):
        self.page.context.add_cookies([{**session_cookie(self.client_for(user)), "url": self.page.evaluate("origin")}])
        self.page.goto("/")

    def saved(self):
        return tallies.read_tally(self.at, "attacker").tally

    def holds(self):
        keys = self.page.evaluate("Object.keys(localStorage)")
        return [key for key in keys if key.startswith("kept:")] + self.page.evaluate(COPIES)


@pytest.fixture
def phone(transactional_db, landing, live_server, open_page, client_for, monkeypatch):
    """With no signal the server hangs up, which the page and the service worker both meet."""
    phone = Phone(open_page(live_server, landing.cast.player, width=PHONE), landing, client_for)
    parse = WSGIRequestHandler.parse_request

    def parse_or_hang_up(handler):
        handler.close_connection = True
        return phone.has_signal and parse(handler)

    monkeypatch.setattr(WSGIRequestHandler, "parse_request", parse_or_hang_up)
    return phone


def test_a_tally_is_kept_through_a_lost_connection_and_a_reload(phone, landing):
    page, turn = phone.page, phone.page.get_by_role("spinbutton", name="Game turn")
    phone.open(landing.url("briefing"))
    page.get_by_role("link", name="At the table").click()
    page.evaluate(LOSE_A_REPLY)
    phone.press("Game turn: 1 more")
    phone.shows("No signal: 1 change")
    assert phone.saved().turn == 2
    phone.press("Game turn: 1 more")
    phone.shows("All saved.")
    assert phone.saved().turn == 3

    phone.signal(False)
    phone.press("Game turn: 1 more")
    phone.press("Artillery SGP used: 50 more")
    page.reload()
    phone.shows("This is the page as it was")
    phone.shows("No signal: 2 changes")
    expect(turn).to_have_value("4")
    page.goto("/")
    page.get_by_role("link", name="Red briefing").click()
    phone.shows("Not sent: Red tally")
    page.goto(landing.url("table"))

    strike = tallies.read_tally(phone.at, "attacker").briefing.strikes[0].strike.id
    elsewhere = [EntryChange("turn", 3, 6), EntryChange(f"strikes_flown:{strike}", False, True)]
    tallies.change_tally(phone.at, "attacker", elsewhere)
    phone.signal(True)
    phone.shows("Game turn: you noted 4, but another device saved 6")
    expect(page.get_by_role("checkbox", name="1. ")).to_be_checked()
    phone.press("Use 4")
    phone.shows("All saved.")
    expect(page.get_by_text("This is the page as it was")).to_be_hidden()
    assert (phone.saved().turn, phone.saved().artillery_used, phone.saved().strikes_flown) == (4, 50, (strike,))

    squad = tallies.read_tally(phone.at, "attacker").briefing.fielded[0].unit
    phone.signal(False)
    phone.press(f"{squad.name}: 1 more")
    phone.press("Game turn: 1 more")
    phone.press("Game over")
    page.get_by_role("radio", name="Red").check()
    page.get_by_label("Blue losses").fill("40")
    phone.press("Send to the other side")
    page.reload()
    phone.shows("Not sent yet. It is kept on this device, and will be sent when there is a signal.")
    phone.signal(True)
    phone.shows("waiting for the other side")
    result = battles.ground_result(result_history.standing_report(landing.battle))
    assert (result.turns, result.attacker.casualties[0]) == (5, squad.losing(1))
    expect(page.get_by_text("Not sent")).to_have_count(0)


def test_what_a_device_keeps_belongs_to_one_sign_in(phone, landing):
    page, cast = phone.page, landing.cast

    def tap_when_the_session_has_ended():
        phone.open(landing.url("table"))
        Session.objects.all().delete()
        phone.press("Game turn: 1 more")
        phone.shows("1 change not sent: you are signed out")
        page.locator("#sending").get_by_role("link", name="Sign in").click()
        phone.shows("lost if anyone else does")
        assert "Target Port" not in page.content()
        assert page.evaluate(COPIES) == []

    tap_when_the_session_has_ended()
    phone.sign_in(cast.player)
    wait_until(lambda: page.title() and phone.saved().turn == 2, "the kept change")

    tap_when_the_session_has_ended()
    phone.sign_in(cast.referee)
    assert (phone.holds(), phone.saved().turn) == ([], 2)

    phone.sign_in(cast.player)
    phone.open(landing.url("table"))
    page.get_by_role("spinbutton", name="Game turn").fill("500")
    phone.shows("Not saved: Game turn: 500; give a whole number from 1 to 99")
    warnings = []
    page.once("dialog", lambda dialog: (warnings.append(dialog.message), dialog.dismiss()))
    phone.press("Menu")
    phone.press("Sign out")
    assert "Red tally" in warnings[0]
    assert phone.holds()
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Sign out").press("Enter")
    expect(page).to_have_title("Welcome · High Ground")
    assert phone.holds() == []
    phone.signal(False)
    with pytest.raises(Exception, match="net::ERR"):
        page.goto(landing.url("side-table", "attacker"))
