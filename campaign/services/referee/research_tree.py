"""A running campaign's research tree (C28). It is public, as the rules are."""

from campaign.services import snapshots
from campaign.services.access import Access
from campaign.services.referee.edits import edit_world
from campaign.strategy.edits import SetResearchTree
from campaign.strategy.research.tree import Tree


def tree_of(access: Access) -> Tree:
    """Empty unless research is on."""
    return snapshots.head_world(access.campaign).advances_on_offer


def change_tree(access: Access, tree: Tree, reason: str) -> bool:
    """Returns whether it differed."""
    access.require_referee()
    if tree and tree == tree_of(access):
        return False
    edit_world(access, SetResearchTree(advances=tree), reason)
    return True
