"""How a campaign comes to be: a preset gives a plan, the referee changes it, and the plan becomes the first world.

>>> world = found_world(new_plan("Club night", "skirmish", seed=1), salt="a secret")
>>> list(world.factions)
['empire', 'alliance']
"""

from campaign.strategy.presets.founding import found_world
from campaign.strategy.presets.planning import PRESETS, PresetName, new_plan
from campaign.strategy.presets.plans import CampaignPlan, FactionPlan

__all__ = ["PRESETS", "CampaignPlan", "FactionPlan", "PresetName", "found_world", "new_plan"]
