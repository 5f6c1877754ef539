"""The referee's changes to the research tree (C28)."""

from campaign.strategy.edits.base import BaseEdit, Change, Editor
from campaign.strategy.orders.draft import listed
from campaign.strategy.research.tree import Tree, check_tree, unknown_unlocks
from tabletop.errors import InputError


class SetResearchTree(BaseEdit, frozen=True, kw_only=True, tag="set-research-tree"):
    """Replace the tree. What was paid toward an advance that is gone, and was not yet made, is refunded."""

    alters_sight = False
    advances: Tree

    def apply(self, editor: Editor) -> Change:
        world = editor.world
        if not world.rules.optional.research:
            raise InputError("this campaign has no research; turn it on in the house rules first")
        old, new = ({one.id: one for one in tree} for tree in (world.research_tree, self.advances))
        changed = tuple(one for one in self.advances if old.get(one.id) != one)
        check_tree(self.advances)
        if problem := next(unknown_unlocks(changed, world.rules, world.troop_types), None):
            raise InputError(problem)
        for _, faction in sorted(world.factions.items()):
            faction.advances = tuple(key for key in faction.advances if key in new)
            for key in sorted(faction.research.keys() - new.keys()):
                editor.log.pay(faction, "refund", faction.research.pop(key), f"research into {old[key].name}")
        world.research_tree = self.advances
        differences = {
            "added": [one.name for one in changed if one.id not in old],
            "changed": [one.name for one in changed if one.id in old],
            "removed": [one.name for key, one in old.items() if key not in new],
        }
        words = "; ".join(f"{verb} {listed(names)}" for verb, names in differences.items() if names)
        return Change(f"The referee changed the research tree: {words or 'its order'}.")
