"""Every difference between a faction's view before and after a turn is told of in the words of its report."""

import re
from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from campaign.strategy import events, orders, turn
from campaign.strategy.edits import AdoptShipDesign
from campaign.strategy.reports import turn_report
from campaign.strategy.settings import CampaignRules
from campaign.strategy.state.forces import Fleet
from campaign.strategy.view import faction_view
from campaign.strategy.wording import Names
from spacebattle.construction import record_sheet, system_label
from spacebattle.ruleset import Ruleset
from tests.campaign.strategy.chance import any_result, chance_result, crowded_world, restless_orders
from tests.campaign.strategy.game import SHIPS, SQUAD, Game, marked


def rearrangements(view, chance):
    """The orders that bots seldom or never give."""
    written = []
    for fleet in view.fleets.values():
        zones = [zone.id for zone in view.starmap.system(fleet.system).zones if zone.id in view.garrisons]
        other, ship = chance.choice(list(view.fleets.values())), chance.choice(fleet.ships)
        piece = chance.choice([fleet, ship, *fleet.squadrons[:1], *fleet.troops[:1]])
        some_units = tuple(unit.id for unit in fleet.troops[:2])
        written += chance.sample(
            [
                orders.Rename(target=piece.id, name=f"Name {chance.getrandbits(32):x}"),
                orders.Merge(fleet=fleet.id, into=other.id, ships=(ship.id,)),
                orders.Load(fleet=fleet.id, units=some_units, ship=ship.id),
                orders.Unload(fleet=fleet.id, zone=chance.choice(zones or ["nowhere"]), units=some_units),
                orders.TransferSquadron(squadron=(fleet.squadrons or [ship])[0].id, host=ship.id),
            ],
            2,
        )
    return written


def whereabouts(view):
    """By id, each ship, base, squadron and unit, with the id and the name of what holds it."""
    names, found = Names(view), {}
    for place, hull in view.hulls():
        holder = (place.id, place.name) if isinstance(place, Fleet) else (place.zone, names.zone(place.zone))
        found[hull.id] = hull, *holder
        found |= {piece.id: (piece, hull.id, hull.name) for piece in (*hull.squadrons, *hull.troops)}
    parties = [(held.zone, held.troops) for held in view.garrisons.values()]
    parties += [(one.zone, one.units) for engagement in view.engagements.values() for one in engagement.assaults]
    found |= {unit.id: (unit, zone, names.zone(zone)) for zone, units in parties for unit in units}
    return found | {key: (strike.squadron, "away", names.system(strike.target)) for key, strike in view.strikes.items()}


def differences(before, after):
    """Each as its kind, then words that must all stand in one line of the report. A tuple offers a choice."""
    old, new, names = whereabouts(before), whereabouts(after), Names(after)
    for key in old.keys() - new.keys():
        yield "gone", old[key][0].name, ("Lost", "Scrapped", "Surrendered", "joined its garrison", "is now named")
    for key, (piece, holder, place) in new.items():
        kind = type(piece).__name__.lower()
        if key not in old:
            came_aboard_its_ship = holder in new and holder not in old
            yield f"new {kind}", piece.name, new[holder][0].name if came_aboard_its_ship else place
            continue
        was, was_holder, _ = old[key]
        name = was.name, piece.name
        if was.name != piece.name:
            yield "renamed", was.name, piece.name
        if was_holder != holder:
            earlier = before.fleets.get(holder) or old.get(holder, [None])[0]
            yield f"moved {kind}", name, (place, earlier.name) if earlier else place
        if kind == "ship":
            yield from _sheet_differences(name, was.damage, piece.damage, record_sheet(piece.design, after.rules.space))
        elif kind == "squadron":
            if was.fighters != piece.fighters:
                yield "fighters", name, "fighter", "Lost" if piece.fighters < was.fighters else "Replaced"
            if was.design.ace != piece.design.ace:
                yield "ace", name, ("killed", "prisoner", "flying again")
            if (was.covers, was.keeps_reserve) != (piece.covers, piece.keeps_reserve):
                yield "standing order", name, ("covers", "endurance")
        elif was.sgp != piece.sgp:
            yield "casualties", name, "SGP of"
    for key, fleet in after.fleets.items():
        earlier = before.fleets.get(key)
        name = (fleet.name, earlier.name) if earlier else fleet.name
        if not earlier or earlier.system != fleet.system:
            yield "fleet", name, names.system(fleet.system)
        if earlier and earlier.stance != fleet.stance:
            yield "standing order", name, "On meeting an enemy"
    for zone in before.garrisons.keys() ^ after.garrisons.keys():
        yield "zone", names.zone(zone), ("took", "occupied")
    for key in before.builds.keys() - after.builds.keys():
        build = before.builds[key]
        design = (build.ship or build.squadron).design if build.ship or build.squadron else build.troops[0].type
        yield "build", (design.name, *(new[unit.id][0].name for unit in build.troops if unit.id in new))
    if before.me.treasury != after.me.treasury:
        yield "FTP", f"began with {before.me.treasury:,} FTP", f"leaving {after.me.treasury:,}."
    for other in {*before.me.allies} ^ {*after.me.allies} | {*before.offers_received} ^ {*after.offers_received}:
        yield "relations", names.faction(other), ("alliance", "allies", "dropped out")


def _sheet_differences(name, was, now, sheet):
    if was.hits != now.hits:
        yield "hull", name, ("hull box", "armour")
    for mount in sheet.mounts:
        if was.is_out(mount.id) != now.is_out(mount.id):
            yield "system", name, (system_label(mount.type), *["ionised system"] * (mount.id in was.ionised))
        if was.spent.count(mount.id) != now.spent.count(mount.id):
            yield "shots", name, (system_label(mount.type), "A probe from")


def is_told(lines, wanted):
    def says(line, words):
        choices = [words] if isinstance(words, str) else words
        return any(one in line and re.search(re.escape(one) + r"(?!\d)", line) for one in choices)

    return any(all(says(line, words) for words in wanted) for line in lines)


def play_restless_turn(world, seed, *, leave_open):
    written = {
        faction: [*rearrangements(faction_view(world, faction), Random(f"{seed} {faction}")), *given]
        for faction, given in restless_orders(world, seed).items()
    }
    world, news = turn.resolve_orders(world, written, seed, fight=chance_result)
    while not leave_open and (battles := turn.open_battles(world)):
        world, more = turn.apply_results(world, {battle.key: any_result(battle) for battle in battles})
        news += more
    world, more = turn.close_turn(world, seed)
    return world, news + more


@pytest.mark.parametrize(("seed", "edition", "reload"), [(1, "crossover", 5), (2, "fleetbook", 0)])
def test_a_report_tells_of_every_change_to_a_factions_forces_and_to_nobody_else(seed, edition, reload):
    world = crowded_world(seed, rules=CampaignRules(space=Ruleset(edition=edition), ortillery_reload_cost=reload))
    views, kinds = {faction: faction_view(world, faction) for faction in world.factions}, Counter()
    for number in range(10):
        world, news = play_restless_turn(world, f"{seed} {number}", leave_open=number % 4 == 2)
        for faction, before in views.items():
            after = views[faction] = faction_view(world, faction)
            seen = events.events_for(faction, news)
            report = turn_report(after, seen)
            told = [*report.headlines, *(line for section in report.sections for line in section.lines)]
            lines = [" ".join((line.text, *line.working)) for line in told if not line.text.startswith("An order fail")]
            changes = list(differences(before, after))
            kinds.update(kind for kind, *_ in changes)
            assert [change for change in changes if not is_told(lines, change[1:])] == [], (number, faction)
            assert {event.faction for event in seen if isinstance(event, events.OwnEvent)} <= {faction}
        if world.outcome:
            break
    stirred = {"gone", "renamed", "hull", "system", "shots", "fighters", "casualties", "fleet", "zone", "FTP"}
    assert kinds.keys() >= stirred | {f"{how} {kind}" for how in ("new", "moved") for kind in ("ship", "unit")}


def section(game, faction, title):
    report = turn_report(game.view(faction), game.events)
    return [line for part in report.sections if part.title == title for line in part.lines]


def test_c4_splits_merges_and_loads_are_told_in_a_line_each():
    game = Game()
    van = game.fleet("red", "alder", "Transport", "Cruiser", name="Van")
    rear = game.fleet("red", "alder", "Corvette", name="Rear")
    van.ships[0].name, van.ships[1].name, rear.ships[0].name = "Ark", "Ajax", "Wasp"
    loads = [
        orders.Load(fleet=van.id, units=(one.id,)) for one in game.garrison("red", "alder-north", *[SQUAD] * 4).troops
    ]
    split = orders.Split(fleet=van.id, ships=(van.ships[1].id,), name="Scouts")
    game.play(red=[split, orders.Merge(fleet=rear.id, into=van.id), *loads])
    assert [line.text for line in section(game, "red", "Fleets")] == [
        "Ajax left Van at Alder to form Scouts.",
        "Rear merged into Van at Alder, bringing Wasp.",
        "4 units (800 SGP) boarded Van at Alder.",
    ]


def test_a_battered_base_is_a_headline_for_its_owner_alone():
    game = Game()
    fort = game.base("blue", "cedar-north")
    fort.name = "Echo"
    fleet = game.fleet("red", "cedar", "Carrier", squadrons=["TIE"])
    game.resolve(red=[orders.Bombard(fleet=fleet.id, zones=("cedar-north",), ortillery=False, fighters=True)])
    game.space("Red", marked(fort, boxes=10, lost=("fighter-bay-1", "fighter-bay-2")))
    owner, raider = (turn_report(game.view(faction), game.events) for faction in ("blue", "red"))
    assert owner.headlines[1].text == "Echo at Cedar lost 10 of its 12 hull boxes and 2 × Fighter bay."
    assert "Echo" not in repr(raider)


def test_c2_an_acceptance_fails_if_the_offer_is_withdrawn_in_that_turn():
    game = Game()
    game.play(blue=[orders.Ally(faction="red")])
    game.resolve(blue=[orders.BreakAlliance(faction="red")], red=[orders.Ally(faction="blue")], may_fail=True)
    report = turn_report(game.view("red"), [event for event in game.events if event.turn == 2])
    assert [line.text for line in (*report.headlines, *report.decisions)] == [
        "Blue withdrew the offer of alliance to you.",
        "An order failed, because Blue withdrew the offer: “Accept the alliance offered by Blue.”",
    ]
    assert (game.view("red").me.offers, game.view("blue").offers_received) == ((), ())


def test_c14_the_galaxy_holds_only_what_everyone_reads():
    game = Game()
    game.edit(AdoptShipDesign(faction="red", design=replace(SHIPS[0], name="Phantom")))
    game.play(red=[orders.Ally(faction="blue")])
    assert section(game, "red", "The galaxy") == section(game, "blue", "The galaxy") != []
    assert section(game, "red", "In confidence")[0].text == "Red can now build the Phantom."
