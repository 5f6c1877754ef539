"""Star maps that are connected, seeded and fair (C3).

>>> generated = generate_map(factions=3, systems=24, seed="club night")
>>> len(generated.starmap.systems), len(generated.homes), judge_fairness(generated.starmap, generated.homes).is_fair
(24, 3, True)
"""

from campaign.strategy.setup.mapgen.fairness import Fairness, HomeShare, judge_fairness
from campaign.strategy.setup.mapgen.generate import (
    FEWEST_FACTIONS,
    MOST_FACTIONS,
    MOST_SYSTEMS,
    GeneratedMap,
    fewest_systems,
    generate_map,
)

__all__ = [
    "FEWEST_FACTIONS",
    "MOST_FACTIONS",
    "MOST_SYSTEMS",
    "Fairness",
    "GeneratedMap",
    "HomeShare",
    "fewest_systems",
    "generate_map",
    "judge_fairness",
]
