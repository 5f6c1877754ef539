"""The research tree of a running campaign. A draft's is part of its plan, and a faction's progress part of its view."""

from django.urls import path
from msgspec import Struct

from campaign.api.base import ApiRequest, endpoint
from campaign.services.access import access_to, referee_access
from campaign.services.referee import research_tree
from campaign.strategy.research.tree import Tree


class ResearchTree(Struct):
    advances: Tree


class TreeChange(Struct, forbid_unknown_fields=True):
    advances: Tree
    reason: str


def get_research_tree(request: ApiRequest, slug: str) -> ResearchTree:
    """The advances that factions can pay for with the order `research`; none unless that rule is on."""
    return ResearchTree(research_tree.tree_of(access_to(request.user, slug)))


def change_research_tree(request: ApiRequest, slug: str, body: TreeChange) -> ResearchTree:
    """Replace the tree, telling every seat why. Progress stays with each advance's id."""
    research_tree.change_tree(referee_access(request.user, slug), body.advances, body.reason)
    return ResearchTree(body.advances)


urlpatterns = [
    path(
        "campaigns/<slug:slug>/research/",
        endpoint(get=get_research_tree, put=change_research_tree),
        name="research-tree",
    ),
]
