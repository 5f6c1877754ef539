"""Which advances a bot pays for (C28)."""

from campaign.strategy.bots.staff import Staff
from campaign.strategy.orders import Research
from campaign.strategy.research.locks import design_needs, prerequisites, troops_need
from campaign.strategy.research.tree import Advance
from campaign.strategy.view import FactionView

_PURSE_SHARE = 4
"""It spends one part in so many of its treasury."""


def fund(staff: Staff, view: FactionView) -> None:
    """The advance nearest to being paid for, of those that lead to one of the designs or troop types in `view`."""
    tree, known = view.research_tree, view.me.advances
    wanted = [one for design in view.me.ship_designs.values() for one in design_needs(design, tree, known, view.rules)]
    wanted += [one for kind in view.troop_types for one in troops_need(kind, tree, known)]
    for advance in wanted:  # it grows, until it holds all that comes before these
        wanted += [one for one in prerequisites(advance, tree, known) if one not in wanted]

    def left_to_pay(advance: Advance) -> int:
        return advance.cost - staff.me.research.get(advance.id, 0)

    purse = staff.me.treasury // _PURSE_SHARE
    for advance in sorted(dict.fromkeys(wanted), key=left_to_pay):
        if (ftp := min(purse, left_to_pay(advance))) > 0 and staff.give(Research(advance=advance.id, ftp=ftp)):
            purse -= ftp
