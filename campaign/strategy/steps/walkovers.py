"""Which battles are too one-sided to be worth playing (C31)."""

from collections.abc import Sequence

from campaign.strategy.state import figures
from campaign.strategy.state.engagements import Sides
from campaign.strategy.steps.theatre import Theatre


def is_space_walkover(theatre: Theatre, sides: Sides) -> bool:
    """One side's armed strength could overrun the other's (C5), as any could an unarmed side's."""
    weaker, stronger = sorted(_armed_strength(theatre, side) for side in sides)
    return theatre.rules.walkovers and stronger >= theatre.rules.overrun_odds * weaker


def _armed_strength(theatre: Theatre, side: Sequence[str]) -> int:
    rules = theatre.rules
    hulls = [hull for hull in (*theatre.ships(side), *theatre.bases(side)) if figures.is_armed(hull, rules)]
    flown_in = [strike.squadron for strike in theatre.strikes(side)]
    fighters = sum(figures.fighters_price(one.design, one.fighters, rules) for one in flown_in)
    return fighters + sum(figures.ship_points(hull, rules) for hull in hulls)
