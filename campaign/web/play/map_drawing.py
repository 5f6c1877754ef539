"""The star map as SVG, drawn from one faction's view.

It has two layers. The drawing is what the faction knows, and holds for a whole snapshot. The plot is its fleets and
orders, and is drawn again after each order.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from math import cos, dist, pi, sin

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from campaign.strategy.fog.knowledge import FleetSighting
from campaign.strategy.reports import fleet_counts
from campaign.strategy.state.forces import Fleet
from campaign.strategy.state.starmap import System
from campaign.strategy.view import FactionView
from campaign.web.frame.emblems import emblem_path
from campaign.web.play.tag_places import Point, TagPlaces
from groundbridge.wording import counted

_LANE_LENGTH = 140
_MARGIN = 90
_RING = 19
_GLOW = 110
_ZONE_GAP = 0.11
_UNHELD = "#56657c"


@dataclass(frozen=True)
class MapDrawing:
    svg: SafeString
    places: dict[str, Point]
    tags: list[Point]
    """Where the tags of other factions' fleets lie."""
    box: str
    """The viewBox that shows the whole map."""


def draw_map(view: FactionView) -> MapDrawing:
    places = _places(view)
    lanes = "".join(f"M{_xy(places[one])}L{_xy(places[other])}" for one, other in view.starmap.lanes)
    in_sight, capitals = set(view.in_sight), {faction.capital: faction.id for faction in view.factions.values()}
    tag_places = TagPlaces(places.values())
    systems = "".join(
        _system(view, system, places[system.id], tag_places, system.id in in_sight, capitals.get(system.id))
        for system in view.starmap.systems
    )
    xs, ys = zip(*places.values(), strict=True)
    box = f"{min(xs) - _MARGIN} {min(ys) - _MARGIN} {max(xs) - min(xs) + 2 * _MARGIN} {max(ys) - min(ys) + 2 * _MARGIN}"
    return MapDrawing(
        mark_safe(f'{_realms(view, places)}<path class="lanes" d="{lanes}"/>{systems}'), places, tag_places.taken, box
    )


def _places(view: FactionView) -> dict[str, Point]:
    """Scale the hexes so that a short lane has one length, however spread out the map's author made it."""
    centres = {system.id: system.centre for system in view.starmap.systems}
    lengths = sorted(dist(centres[one], centres[other]) for one, other in view.starmap.lanes) or [1]
    scale = _LANE_LENGTH / lengths[len(lengths) // 5]
    return {key: (int(x * scale), int(y * scale)) for key, (x, y) in centres.items()}


def _xy(point: Point) -> str:
    return f"{point[0]} {point[1]}"


def _realms(view: FactionView, places: dict[str, Point]) -> str:
    """A glow in its holder's colour behind each world, so that the front can be seen at a glance."""
    shades = "".join(
        f'<radialGradient id="realm-{escape(faction.id)}"><stop stop-color="{escape(faction.colour)}"/>'
        f'<stop offset="1" stop-color="{escape(faction.colour)}" stop-opacity="0"/></radialGradient>'
        for faction in view.factions.values()
    )
    glows = "".join(
        f'<circle r="{_GLOW}" transform="translate({_xy(places[system.id])})" fill="url(#realm-{escape(holder)})"/>'
        for system in view.starmap.systems
        if (holder := _chief(view.known_holder(zone.id) for zone in system.zones))
    )
    return f'<g class="realms">{shades}{glows}</g>'


def _chief(holders: Iterable[str | None]) -> str | None:
    """Whoever holds more of a world's zones than anyone else."""
    match Counter(filter(None, holders)).most_common(2):
        case [(chief, _)]:
            return chief
        case [(chief, most), (_, fewer)] if most > fewer:
            return chief
    return None


def _system(
    view: FactionView, system: System, place: Point, tag_places: TagPlaces, in_sight: bool, capital_of: str | None
) -> str:
    sighting = view.sightings.get(system.id)
    holders = [view.known_holder(zone.id) for zone in system.zones]
    notes = _notes(system, bool(capital_of)) + ["? FTP"] * (system.id in view.unscouted)
    if view.viewer:
        notes += [f"☆{goal.points}" for goal in view.me.secret_objectives if goal.system == system.id]
    if not in_sight and sighting:
        notes.append(f"seen turn {sighting.turn}")
    parts = ['<circle class="target" r="30"/>']
    engagement = view.engagements.get(system.id)
    if (engagement and engagement.stage != "done") or (in_sight and sighting and sighting.battle):
        parts.append('<circle class="battle" r="27"/>')
        notes.append("battle")
    parts.extend(_world(view, holders) if system.planet else ['<circle class="void" r="5"/>'])
    if capital_of and not in_sight and not sighting:
        parts.append(_emblem(view, capital_of, "scale(.7)"))
    parts.append(f'<text class="name" y="43">{escape(system.name)}</text>')
    parts.append(f' <text class="notes" y="58">{" · ".join(notes)}</text>')
    seen = sighting.fleets if sighting else ()
    tags = "".join(_sighting(view, fleet, tag_places.claim(place, on_left=True)) for fleet in seen)
    fog = "" if in_sight else " fogged"
    held = [f"held by {view.factions[holder].name}" for holder in dict.fromkeys(holders) if holder]
    label = ", ".join([system.name, *notes, *held, *(_fleet_words(view, fleet) for fleet in seen)])
    return (
        f'<a class="system{fog}" href="?system={escape(system.id)}" tabindex="-1" '
        f'data-system="{escape(system.id)}" data-x="{place[0]}" data-y="{place[1]}" aria-label="{escape(label)}" '
        f'transform="translate({_xy(place)})">{"".join(parts)}</a>'
        f'<g class="contacts{fog}" data-at="{escape(system.id)}" aria-hidden="true">{tags}</g>'
    )


def _notes(system: System, capital: bool) -> list[str]:
    planet = system.planet
    notes = {
        "capital": capital,
        "yard": planet and planet.shipyard and not capital,
        f"{planet.income if planet else 0} FTP": planet and planet.income,
        f"★{system.objective}": system.objective,
    }
    return [note for note, applies in notes.items() if applies]


def _world(view: FactionView, holders: list[str | None]) -> Iterator[str]:
    """A disc, ringed by one arc for each zone in its holder's colour, bearing the emblem of whoever holds most."""
    yield '<circle class="world" r="17"/>'
    step = 2 * pi / len(holders)
    for index, holder in enumerate(holders):
        start, end = index * step + _ZONE_GAP, (index + 1) * step - _ZONE_GAP
        arc = f"M{_on_ring(start)}A{_RING} {_RING} 0 {int(end - start > pi)} 1 {_on_ring(end)}"
        yield f'<path class="zone" d="{arc}" stroke="{escape(view.factions[holder].colour) if holder else _UNHELD}"/>'
    if chief := _chief(holders):
        yield _emblem(view, chief, "scale(.9)")


def _on_ring(angle: float) -> str:
    return f"{_RING * sin(angle):.1f} {-_RING * cos(angle):.1f}"


def _emblem(view: FactionView, faction_id: str, transform: str) -> str:
    faction = view.factions[faction_id]
    return f'<path d="{emblem_path(faction.emblem)}" fill="{escape(faction.colour)}" transform="{transform}"/>'


def _sighting(view: FactionView, fleet: FleetSighting, spot: Point) -> str:
    return (
        f'<g class="sighting" transform="translate({spot[0] - 31} {spot[1] - 11})">'
        f"<title>{escape(_fleet_words(view, fleet))}</title>"
        f'<rect width="62" height="22" rx="11" stroke="{escape(view.factions[fleet.faction].colour)}"/>'
        f"{_emblem(view, fleet.faction, 'translate(12 11) scale(.6)')}"
        f'<text x="39" y="15">{fleet.capitals}·{fleet.cruisers}·{fleet.escorts}</text></g>'
    )


def _fleet_words(view: FactionView, fleet: FleetSighting) -> str:
    return f"{view.factions[fleet.faction].name} fleet: {fleet_counts(fleet)}"


def draw_plot(plan: FactionView, drawing: MapDrawing, chosen: str | None, reach: Iterable[str]) -> SafeString:
    """The viewer's fleets and where their orders take them. `chosen` is the selected fleet or system."""
    places, tag_places = drawing.places, TagPlaces(drawing.places.values(), drawing.tags)
    parts = [f'<circle class="reach" cx="{places[key][0]}" cy="{places[key][1]}" r="27"/>' for key in reach]
    if chosen in places:
        parts.append(f'<circle class="chosen" cx="{places[chosen][0]}" cy="{places[chosen][1]}" r="27"/>')
    parts.extend(_course(plan, fleet, places) for fleet in plan.fleets.values() if fleet.route)
    bases = {hull.id: plan.system_of(place) for place, hull in plan.hulls()} if plan.strikes else {}
    for strike in plan.strikes.values():
        if strike.flying and (home := bases.get(strike.home or "")) and home != strike.target:
            parts.append(_arrow("strike", [places[home], places[strike.target]]))
    for system, fleets in plan.fleets_by_system().items():
        parts.extend(_fleet(plan, fleet, tag_places.claim(places[system]), fleet.id == chosen) for fleet in fleets)
    return mark_safe("".join(parts))


def _course(plan: FactionView, fleet: Fleet, places: dict[str, Point]) -> str:
    """This turn's jumps as a solid arrow, and those of later turns dotted."""
    stops = [places[system] for system in (fleet.system, *fleet.route)]
    jumps = plan.factions[fleet.faction].navigation
    return _arrow("course", stops[: jumps + 1]) + _arrow("course later", stops[jumps:])


def _arrow(kind: str, stops: list[Point]) -> str:
    legs = [f"M{_short_of(start, end)}L{_short_of(end, start)}" for start, end in pairwise(stops)]
    return f'<path class="{kind}" d="{"".join(legs)}" marker-end="url(#arrowhead)"/>' if legs else ""


def _short_of(point: Point, other: Point) -> str:
    """A point on the way to `other`, just clear of the system's ring."""
    share = (_RING + 9) / max(dist(point, other), 1)
    return f"{point[0] + (other[0] - point[0]) * share:.0f} {point[1] + (other[1] - point[1]) * share:.0f}"


def _fleet(plan: FactionView, fleet: Fleet, spot: Point, chosen: bool) -> str:
    figures = plan.fleet_figures[fleet.id]
    label = f"{fleet.name}, {counted(len(fleet.ships), 'ship')}, at {plan.starmap.system(fleet.system).name}"
    load = ""
    if figures.troop_spaces:
        label += f", {figures.spaces_used:g} of {figures.troop_spaces} troop spaces used"
        filled = 24 * min(1, figures.spaces_used / figures.troop_spaces)
        load = f'<path class="hold" d="M22 19h24"/><path class="load" d="M22 19h{filled:.1f}"/>'
    return (
        f'<a class="fleet{" selected" if chosen else ""}" href="?fleet={escape(fleet.id)}" tabindex="-1" '
        f'data-fleet="{escape(fleet.id)}" aria-label="{escape(label)}" '
        f'transform="translate({spot[0] - 26} {spot[1] - 12})"><title>{escape(label)}</title>'
        f'<rect width="52" height="24" rx="4" stroke="{escape(plan.factions[fleet.faction].colour)}"/>'
        f"{_emblem(plan, fleet.faction, 'translate(12 12) scale(.65)')}"
        f'<text x="34" y="{14 if load else 17}">{len(fleet.ships)}</text>{load}</a>'
    )
