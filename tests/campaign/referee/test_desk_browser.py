from playwright.sync_api import expect

from campaign.web.sending.repeats import SECOND_TAP_SECONDS


def test_the_demos_referee_holds_a_briefing_in_two_clicks_and_a_player_checks_the_dice(demo_site, open_page):
    player, referee = open_page(demo_site), open_page(demo_site, width=390)
    player.goto(demo_site.links["Empire"])
    dice = f"{player.url}seat/dice/"
    player.goto(dice)
    expect(player.get_by_text("Remembered", exact=True)).to_be_visible()

    referee.goto(demo_site.links["Alliance"])
    referee.goto(demo_site.links["Referee"])
    referee.get_by_role("button", name="Resolve turn 1").click()
    referee.get_by_role("link", name="Briefings").first.click()
    expect(referee.locator("article.sheet").first).to_contain_text("SGP")

    referee.go_back()
    referee.get_by_role("link", name="Plan the night").click()
    expect(referee.locator("#proposal")).to_contain_text("Battle for North Ridge")
    referee.go_back()
    referee.get_by_role("button", name="Settle by quick result").click()
    expect(referee.get_by_text("Turn 2 is taking orders")).to_be_visible()
    player.goto(dice)
    expect(player.get_by_text("Fits the hash you saw")).to_be_visible()
    expect(player.locator("#vanished")).to_be_hidden()

    referee.goto(dice.replace("seat/dice/", "referee/edit/adjust-treasury/?about=empire"))
    for ftp, answer in (("7", "by +7 FTP"), ("7", "had already been made"), ("9", "by +9 FTP")):
        referee.fill("[name=ftp]", ftp)
        referee.fill("[name=reason]", "Salvage.")
        referee.press("[name=reason]", "Enter")
        expect(referee.locator(".messages")).to_contain_text(answer)
        referee.wait_for_timeout(SECOND_TAP_SECONDS * 1000)
        referee.go_back()
