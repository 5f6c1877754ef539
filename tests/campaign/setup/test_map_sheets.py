import io
from math import dist

import openpyxl
import pytest

from campaign.services.setup.map_sheets import read_map, write_map
from campaign.strategy.presets import new_plan
from campaign.strategy.presets.planning import with_imported_map
from campaign.strategy.state.starmap import StarMap
from tabletop.errors import InputError
from tabletop.spreadsheets import SheetError

SHEET = """System,Q,R,Income,Shipyard,Zones,Objective,Capital,Lanes
Küat,0,0,150,yes,Drive Yards (urban); Estates,,Empire,The Gap
The Gap,2,0,,,,2,,Hoth
Hoth,4,0,1200,,"Echo Base (ice), Ridge (Mountain)",,Snow Republic,The Gap
"""


def read(*texts, current=None):
    files = [(f"file{number}.csv", text.encode()) for number, text in enumerate(texts, 1)]
    return read_map(files, current or StarMap(), ["Empire", "Alliance"])


def test_a_sheet_gives_systems_worlds_lanes_and_capitals():
    sheet = read(SHEET)
    kuat, gap, hoth = sheet.starmap.systems
    assert (kuat.id, kuat.planet.income, kuat.planet.shipyard) == ("kuat", 150, True)
    assert (gap.planet, gap.objective, gap.q) == (None, 2, 2)
    assert [(zone.name, zone.terrain) for zone in (*kuat.zones, *hoth.zones)] == [
        ("Drive Yards", "urban"),
        ("Estates", "plains"),
        ("Echo Base", "ice"),
        ("Ridge", "mountains"),
    ]
    assert sheet.starmap.lanes == (("hoth", "the-gap"), ("kuat", "the-gap"))
    assert (sheet.capitals, sheet.notes) == ((("kuat", "Empire"), ("hoth", "Snow Republic")), ())


def test_a_sheet_as_a_european_spreadsheet_saves_it_reads_the_same():
    saved = (
        "Our sector;;\r\n\r\nSYSTEM;q;r;income;Shipyard;zones;Objective;Capital;Lanes\r\n"
        'Küat;0;0;150,0;x;"Drive Yards (URBAN); Estates";;Empire;the gap\r\n;;;\r\n'
        "The Gap;2;0;;;;2;;HOTH\r\n"
        "Hoth;4;0;1.200;;Echo Base (ice), Ridge (mountains);;Snow Republic;\r\n"
    )
    assert read_map([("map.csv", saved.encode("utf-16"))], StarMap()) == read(SHEET)


def test_a_sheet_in_a_club_members_own_words_is_read_and_what_was_not_is_named():
    sheet = read(
        "Star system,Income (FTP),Shipyard?,Zones,Terrain,Player,Homeworld,Connects to\n"
        'Nal Hutta,90,-,,Marsh,Hal,Hutts,"Yavin, Kuat"\n'
        'Yavin,150,Y,"Temple (jungle), Ridge",hills,Sue,Rebels,none\n'
        "Kuat,150,Y,-,City,Dave,EMPIRE,-\n"
    )
    terrains = [[zone.terrain for zone in system.zones] for system in sheet.starmap.systems]
    assert terrains == [["swamp"], ["forest", "hills"], ["urban"]]
    assert sheet.starmap.lanes == (("kuat", "nal-hutta"), ("nal-hutta", "yavin"))
    assert sheet.notes[0] == 'Not read from file1.csv: the column "Player".'
    hutts, rebels, empire = with_imported_map(new_plan("Test", seed=1), sheet.starmap, sheet.capitals).factions
    assert (rebels.name, rebels.navy, empire.name) == ("Rebels", "alliance", "Empire")
    assert [faction.navigation for faction in (hutts, rebels, empire)] == [None] * 3


def test_c2_an_imported_faction_has_the_longer_range_only_by_the_name_alliance():
    def ranges(*names):
        sheet = read("System,Income,Capital,Lanes\nKuat,150,{},Yavin\nYavin,150,{},\n".format(*names))
        plan = with_imported_map(new_plan("Test", seed=1), sheet.starmap, sheet.capitals)
        return [faction.navigation for faction in plan.factions]

    assert (ranges("Hutts", "Corsairs"), ranges("Hutts", "alliance")) == ([None, None], [None, 3])


def test_every_mistake_is_listed_in_row_order_and_none_is_blamed_on_another():
    with pytest.raises(SheetError) as refusal:
        read(SHEET.replace("(urban)", "(urbane)").replace("1200", "lots").replace(",,Hoth\n", ",,Hoht\n"))
    places = [fault.place for fault in refusal.value.faults]
    assert places == ['row 2, column "Zones"', 'row 3, column "Lanes"', 'row 4, column "Income"']


def test_a_long_list_of_mistakes_is_cut_short():
    with pytest.raises(SheetError, match="more mistakes besides these") as refusal:
        read("System,Income\n" + "".join(f"S{number},lots\n" for number in range(100)))
    assert len(refusal.value.faults) == 13


def test_a_last_row_of_totals_is_left_out_and_said_to_be():
    sheet = read(SHEET + "Total,6,0,1350,,,2,,\n")
    assert (sheet.starmap, sheet.notes) == (read(SHEET).starmap, ("Not read from file1.csv: the totals in row 5.",))


@pytest.mark.parametrize("form", ["csv", "xlsx"])
def test_an_exported_map_comes_back_the_same(form):
    plan = new_plan("Test", "four-corners", seed=3)
    raw = write_map(plan.starmap, {faction.capital: faction.name for faction in plan.factions}, form)
    sheet = read_map([(f"map.{form}", raw)], StarMap())
    again = with_imported_map(plan, sheet.starmap, sheet.capitals)
    assert again.starmap == plan.starmap
    assert {one.name: one for one in again.factions} == {one.name: one for one in plan.factions}


def test_a_bare_list_of_worlds_is_placed_joined_and_given_fair_capitals():
    sheet = read("Name,Income\n" + "".join(f"World {number},30\n" for number in range(24)))
    plan = with_imported_map(new_plan("Test", "four-corners", seed=1), sheet.starmap, sheet.capitals)
    assert (plan.problems(), len(sheet.notes), plan.fairness().has_like_distances) == ([], 2, True)


def test_systems_without_places_are_laid_out_along_their_lanes():
    ring = "From,To\n" + "".join(f"S{number},S{(number + 1) % 12}\n" for number in range(12))
    starmap = read("System\n" + "".join(f"S{number}\n" for number in range(12)), ring).starmap
    assert (starmap.problems(), len(starmap.lanes)) == ([], 12)
    assert max(dist(starmap.system(one).centre, starmap.system(other).centre) for one, other in starmap.lanes) <= 5


def test_distant_clusters_without_lanes_are_still_connected():
    rows = [f"S{cluster}-{number},{100 * cluster + number},0\n" for cluster in range(2) for number in range(10)]
    assert read("System,Q,R\n" + "".join(rows)).starmap.problems() == []


def test_a_file_of_lanes_alone_rejoins_the_current_systems():
    current = read(SHEET).starmap
    starmap = read("From,To\nKuat,Hoth\nHoth,Küat\n", current=current).starmap
    assert (starmap.systems, starmap.lanes) == (current.systems, (("hoth", "kuat"),))


@pytest.mark.parametrize(
    "text",
    [
        "System,Income,,From,To\nA,10,,A,B\nB,20,,B,C\nC,30,,C,A\n,,,A,C\n",
        "System,Income\nA,10\nB,20\nC,30\n" + "\n" * 40 + "From,To\nA,B\nB,C\nC,A\n",
    ],
)
def test_a_table_of_lanes_may_share_a_sheet_with_the_systems(text):
    assert read(text) == read("System,Income,Lanes\nA,10,B; C\nB,20,C\nC,30,\n")


def test_systems_named_like_columns_do_not_make_a_table_of_lanes_one_of_systems():
    assert read("System\nP\nQ\nR\n", "From,To\nP,Q\nQ,R\n").starmap.lanes == (("p", "q"), ("q", "r"))


def test_a_workbook_may_keep_its_lanes_on_a_second_sheet():
    book = openpyxl.Workbook()
    for row in (["System", "Income"], ["A", 10], ["B", 20], ["C", 30]):
        book.active.append(row)
    lanes = book.create_sheet()
    for row in (["From", "To"], ["A", "C"], ["C", "B"]):
        lanes.append(row)
    book.copy_worksheet(book.active).title = "Old map"
    book.save(saved := io.BytesIO())
    sheet = read_map([("map.xlsx", saved.getvalue())], StarMap())
    assert sheet.starmap.lanes == (("a", "c"), ("b", "c"))
    assert sheet.notes[0] == 'Not read from map.xlsx: the sheet "Old map".'


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (",,Hoth\n", ",,Hoht\n", 'row 3, column "Lanes": unknown system "Hoht"; did you mean "Hoth"?'),
        ("(ice)", "(icy)", 'row 4, column "Zones": unknown terrain "icy"; did you mean "ice"?'),
        ("Income", "Incom", 'row 1: unknown column "Incom"; did you mean "Income"?'),
        ("Hoth,4", "Hoth,2", 'row 4, column "Q": The Gap already stands on hex 2, 0'),
        ("Hoth,4", "Hoth,", 'row 4, column "Q": the cell is empty; give Q and R for every system, or for none'),
        ("Hoth,4", "KUAT,4", 'row 4, column "System": "KUAT" is already in row 2'),
        ("1200", "-5", 'row 4, column "Income": expected 0 to 100,000, not -5'),
        ("Drive Yards (urban); Estates", "7", 'row 2, column "Zones": a world has 1 to 6 zones, not 7'),
        ("Snow Republic", "Allaince", 'row 4, column "Capital": unknown faction "Allaince"; did you mean "Alliance"?'),
        ("Estates", "Estates (ice) etc", 'row 2, column "Zones": "Estates (ice) etc" should end with its terrain'),
        ("Estates", "E" * 61 + "x", 'row 2, column "Zones": the name "EEE'),
        ("System", "Sytem", 'row 1: unknown column "Sytem"; did you mean "System"?'),
        ("Snow Republic", "empire", 'row 4, column "Capital": empire already has a capital'),
        (",2,,Hoth", ",2,Pirates,Hoth", 'row 3, column "Capital": The Gap is deep space'),
        (",,Hoth\n", ",,The Gap\n", 'row 3, column "Lanes": a lane cannot join "The Gap" to itself'),
    ],
)
def test_a_mistake_is_refused_by_row_and_column(old, new, message):
    with pytest.raises(InputError) as refusal:
        read(SHEET.replace(old, new))
    assert f"file1.csv: {message}" in str(refusal.value)


@pytest.mark.parametrize(("text", "cause"), [("a,b\n1,2\n", "no header row"), ("System,Income\n", "no rows")])
def test_a_file_with_no_systems_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


def test_a_lane_between_systems_named_like_headings_does_not_end_its_table():
    systems, lanes = "System,Income\nStar,5\nHome,5\nHoth,5\n", "From,To\nHome,Hoth\nStar,Home\nHoth,Star\n"
    assert len(read(f"{systems}\n{lanes}").starmap.lanes) == 3
