"""The page on which any player checks the dice (C17)."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaign.services.access import Access
from campaign.services.play.commitments import commitments
from campaign.services.resolution.dice_checks import check_turn
from campaign.web.referee.guards import member_view


@member_view
@require_safe
def dice(request: HttpRequest, access: Access) -> HttpResponse:
    """Works the check for the turn asked for, or else for the latest whose seed is out."""
    published = commitments(access.campaign)
    revealed = {str(one.turn): one.turn for one in published if one.seed and not one.replaced}
    turn = revealed.get(request.GET.get("turn", ""), max(revealed.values(), default=None))
    context = {"access": access, "commitments": published[::-1], "check": check_turn(access, turn) if turn else None}
    return render(request, "referee/dice.html", context)
