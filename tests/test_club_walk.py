"""A club's campaign from its spreadsheet to its last turn, in Chromium, against the real server and worker."""

from playwright.sync_api import expect

from tests.browsers import PHONE
from tests.club import Player, Referee

SYSTEMS = """Our club's map;;;;;;
;;;;;;
system;INCOME;Shipyard;Zones;Objective;Capital;Lanes
Kuat;150;yes;2;;Empire;"Anoat; Bespin"
Sullust;150;yes;Undercity (urban);;Alliance;"Hoth; Endor"
Nal Hutta;150;yes;2;;Hutt Cartel;"Kessel; Bespin"
Mandalore;150;yes;2;;Mandalorians;"Kessel; Endor"
Anoat;20;;Sentinel Fen (swamp);;;Hoth
Hoth;60;;Echo Base (ice);2;;
Bespin;40;;Cloud City (urban);;;
Endor;30;;Twin Prairie;;;
Kessel;50;;Spice Mines (desert);;;
"""
SEATS = [("Alliance", "alex", 1280), ("Empire", "erin", 1280), ("Hutt", "hal", PHONE), ("Mandalorians", "mina", 1280)]


def test_a_club_plays_a_campaign_to_its_end(live_site, open_page):
    referee = Referee(open_page(live_site))
    found_the_campaign(referee)
    alliance, empire, hutts, mandalorians = (
        Player(open_page(live_site, width=width)).join(referee.invitation(faction), name)
        for faction, name, width in SEATS
    )

    design_and_build_a_transport(referee, alliance)
    empire.move("Second Fleet", "Anoat")
    empire.press("Land at Sentinel Fen")
    hutts.move("Scout Group", "Bespin")
    move_by_keyboard(mandalorians, "Second Fleet", "Nal Hutta")
    referee.resolve(1)
    hutts.tab("Report")
    hutts.reads("space battle at Nal Hutta")

    load_the_transport(alliance)
    assault_anoat(referee, alliance)
    referee.resolve(2, then="Space battle at Anoat")
    record_the_space_battle(alliance, empire)

    referee.tool("Desk")
    referee.reads("Battle for Sentinel Fen")
    referee.press("Move on without waiting")
    referee.resolve(3, then="since turn 2")
    lose_the_ace_and_dispute_it(referee, alliance, empire)
    rescue_the_ace(referee, alliance, empire)

    replace(referee, mandalorians, Player(open_page(live_site)))
    rewind_and_finish(referee, alliance)


def found_the_campaign(referee):
    referee.page.goto("/")
    referee.follow("Create an account")
    referee.sign_up("morgan")
    referee.follow("Start a campaign")
    referee.fill({"Campaign name": "Autumn War", "Four corners": True})
    referee.press("Draw the map")
    referee.tab("Spreadsheet")
    saved = SYSTEMS.replace("\n", "\r\n").encode("utf-16")
    referee.main.locator("[type=file]").set_input_files({"name": "map.csv", "mimeType": "text/csv", "buffer": saved})
    referee.press("Preview")
    referee.reads("9 systems, 9 lanes and 4 factions")
    referee.press("Use this map")
    referee.tab("House rules")
    referee.fill({"Turn limit": 5, "War news": True, "Starting forces": 3000})
    referee.press("Save the rules")
    referee.press("Start the campaign")
    referee.press("Make all 4 links")


def design_and_build_a_transport(referee, player):
    referee.edit("Give or take FTP", "Alliance", {"FTP to add": 200})
    player.tab("Build")
    player.follow("Add a design")
    player.follow("Design a ship")
    player.fill({"Name": "Liberator", "Hull": "Amphibious", "MASS": 24})
    player.press("Save and adopt")
    player.fill({"Name for": "Dawn"}, player.unfold("Liberator"))
    player.press("Build Liberator")
    player.saved("Build Dawn (Liberator) at Sullust")


def move_by_keyboard(player, fleet, system):
    player.tab_to(fleet).press("Enter")
    expect(player.main.get_by_role("heading", name=fleet)).to_be_focused()
    player.tab_to("Destination").type(system)
    player.tab_to("Move").press("Enter")
    player.saved(f"Move {fleet} to {system}")


def load_the_transport(player):
    player.tab("Forces")
    player.main.get_by_role("listitem").filter(has_text="1 ship").filter(has_text="0 of 120").locator("a").first.click()
    player.reads("Dawn")
    player.main.get_by_role("checkbox").first.check()
    player.reads("Ticked:")
    player.press("Load")
    player.saved("aboard")


def assault_anoat(referee, alliance):
    referee.edit("Add a base", "Anoat", {"Name": "Watchpost"})
    alliance.tab("Map")
    alliance.pick("Sullust")
    wing = alliance.main.get_by_role("listitem").filter(has_text="× X-Wing").first
    squadron = wing.locator("strong").inner_text()
    wing.get_by_role("link", name="Strike").click()
    alliance.reads("Choose a target")
    alliance.pick("Anoat")
    alliance.saved(f"{squadron} strikes at Anoat")
    referee.edit("Change a squadron", squadron, {"It has an ace": True})

    alliance.move("First Fleet", "Anoat")
    alliance.fill({"Force it": True}, alliance.unfold("Land chosen units"))
    alliance.press("Order the landing")
    alliance.saved("under fire")
    alliance.unfold("Bombard bases")
    alliance.press("Bombard")
    alliance.saved("attacks the bases in Sentinel Fen")
    referee.tool("Options")
    referee.fill({"Space battles": "table"})
    referee.press("Save the options")


def record_the_space_battle(alliance, empire):
    alliance.tab("Map")
    alliance.follow("Go to the battle")
    transports = alliance.main.locator("summary", has_text="Transport")
    boarder, prize = (one.inner_text().rsplit(" ", 2)[0] for one in (transports.first, transports.last))
    alliance.fill({"Alliance": True, "Turns played": 7, "Turn it left": 3, "Turn it landed": 5})
    alliance.fill({"Fate": "Destroyed"}, alliance.unfold("Watchpost"))
    boarding = {"Boarding ship": boarder, "Ship boarded": prize, "Turn": 6, "The ship was taken": True}
    alliance.fill(boarding, alliance.unfold("Boardings"))
    alliance.press("Send to the other side")
    empire.tab("Map")
    empire.follow("See the result")
    empire.reads(f"{boarder} boarded {prize} on turn 6 and took it.")
    empire.press("Confirm")


def lose_the_ace_and_dispute_it(referee, alliance, empire):
    alliance.tab("Map")
    alliance.follow("Open the briefing")
    assert alliance.page.pdf().startswith(b"%PDF")
    alliance.tab("At the table")
    alliance.main.get_by_role("checkbox", name="(ace)").check()
    alliance.fill({"Fighter shot down": "(ace)", "If it was the ace": "aptured"})
    alliance.press("Game over")
    alliance.fill({"Empire": True, "Empire losses": 70})
    alliance.press("Send to the other side")

    empire.tab("Map")
    empire.follow("See the result")
    empire.fill({"What is wrong": "We lost a third at most"}, empire.unfold("Dispute it"))
    empire.press("Send to the referee")
    referee.tool("Desk")
    referee.follow("Rule on it")
    referee.reads("We lost a third at most")
    referee.fill({"Empire losses": 35}, referee.unfold("Settle the battle"))
    referee.press("Settle as referee")
    referee.tool("Desk")
    referee.reads("Turn 4 is taking orders")


def rescue_the_ace(referee, alliance, empire):
    alliance.choose("First Fleet")
    alliance.unfold("Rescue")
    alliance.press("Attempt the rescue")
    alliance.saved("Rescue")
    referee.resolve(4, then="Rescue at Sentinel Fen")
    referee.follow("Enter the result")
    referee.fill({"Alliance": True, "Alliance losses": 10, "Empire losses": 80})
    referee.press("Settle as referee")
    referee.tool("Desk")
    referee.reads("Turn 5 is taking orders")
    alliance.tab("Report")
    alliance.reads("is flying again")
    empire.tab("Forces")
    expect(empire.main).not_to_contain_text("Prisoners")


def replace(referee, leaver, newcomer):
    referee.tool("Seats")
    referee.unfold("mina")
    referee.press("Invite a replacement")
    newcomer.join(referee.invitation("Mandalorians"), "noor")
    newcomer.reads("Orders for turn 5")
    assert leaver.page.reload().status == 404


def rewind_and_finish(referee, player):
    referee.resolve(5, then="The campaign has ended")
    referee.tool("History")
    referee.fill({"Reason": "Erin's orders were lost"})
    referee.press("Rewind")
    player.tab("Map")
    player.reads("The referee rewound the campaign")
    referee.resolve(5, then="The campaign has ended")
    player.tab("Standings")
    player.reads("Victory to")
    player.reads("Secret objectives of Empire")
