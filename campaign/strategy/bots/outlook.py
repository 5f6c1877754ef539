"""What a bot plans with under the optional rules: only what it may buy, and a guess at what it has not seen."""

from msgspec.structs import replace

from campaign.strategy.research.locks import design_needs, troops_need
from campaign.strategy.state.design_limits import why_barred
from campaign.strategy.state.factions import NEUTRAL
from campaign.strategy.state.starmap import StarMap
from campaign.strategy.view import FactionView


def outlook(given: FactionView) -> FactionView:
    """It shares with the given view whatever it leaves alone."""
    view = replace(given, secrets={given.me.id: replace(given.me)}, sightings=dict(given.sightings))
    me, tree = view.me, view.research_tree
    largest = max((zone.yard_size for zone in view.zone_figures.values() if zone.yard_size), default=None)
    me.ship_designs = {
        name: design
        for name, design in me.ship_designs.items()
        if not design_needs(design, tree, me.advances, view.rules)
        and not why_barred(design, view.rules)
        and (largest is None or design.hull == "base" or design.mass <= largest)
    }
    view.troop_types = tuple(kind for kind in view.troop_types if not troops_need(kind, tree, me.advances))
    for system, sighting in view.sightings.items():
        guards = tuple(fleet for fleet in sighting.fleets if fleet.faction == NEUTRAL)
        if guards and system not in view.in_sight:  # neutrals never move, so a sighting of them never grows stale
            view.sightings[system] = replace(sighting, turn=view.turn, fleets=guards)
    if view.unscouted:
        view.starmap = _with_middling_worlds(view)
    return view


def _with_middling_worlds(view: FactionView) -> StarMap:
    income, unscouted = (view.rules.least_world_income + view.rules.most_world_income) // 2, set(view.unscouted)
    systems = (
        replace(system, planet=replace(system.planet, income=income))
        if system.planet and system.id in unscouted
        else system
        for system in view.starmap.systems
    )
    return replace(view.starmap, systems=tuple(systems))
