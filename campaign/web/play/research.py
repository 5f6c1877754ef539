"""The research tree as one faction stands in it, for the Build page (C28)."""

from dataclasses import dataclass

from campaign.strategy.research.locks import design_needs, prerequisites
from campaign.strategy.research.tree import Advance
from campaign.strategy.view import FactionView


@dataclass(frozen=True)
class Project:
    advance: Advance
    is_made: bool
    paid: int
    """With this turn's orders."""
    awaits: list[Advance]
    designs: list[str]
    """Those of the faction's that wait for it."""
    affordable: int
    """The most that can be put into it now."""

    @property
    def left(self) -> int:
        return max(0, self.advance.cost - self.paid)


def projects(plan: FactionView) -> list[Project]:
    """Those that can be paid for come first, and those that are made last."""
    me, tree = plan.me, plan.research_tree
    needs = {name: design_needs(design, tree, me.advances, plan.rules) for name, design in me.ship_designs.items()}
    listed = [
        Project(
            advance=advance,
            is_made=advance.id in me.advances,
            paid=(paid := me.research.get(advance.id, 0)),
            awaits=prerequisites(advance, tree, me.advances),
            designs=[name for name, lacking in needs.items() if advance in lacking],
            affordable=max(0, min(me.treasury, advance.cost - paid)),
        )
        for advance in tree
    ]
    return sorted(listed, key=lambda project: (project.is_made, bool(project.awaits), not project.designs))
