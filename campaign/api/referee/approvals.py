"""The designs that wait for the referee's approval."""

from django.urls import path
from msgspec import Struct

from campaign.api.base import ApiRequest, endpoint
from campaign.api.referee.edits import EditMade
from campaign.services.access import referee_access
from campaign.services.referee import approvals
from campaign.services.referee.approvals import Proposal


class DesignRuling(Struct, frozen=True):
    """`proposal` is its id. The faction reads the `reason` for one that is declined."""

    proposal: str
    approve: bool
    reason: str = ""


def list_proposals(request: ApiRequest, slug: str) -> list[Proposal]:
    """The designs that players have adopted while the campaign requires approval."""
    return approvals.proposals(referee_access(request.user, slug))


def rule_on_proposal(request: ApiRequest, slug: str, body: DesignRuling) -> EditMade:
    """Approve or decline a design. One that has changed since it was listed is refused as stale."""
    access = referee_access(request.user, slug)
    return EditMade(approvals.rule_on(access, body.proposal, approve=body.approve, reason=body.reason))


urlpatterns = [path("approvals/", endpoint(get=list_proposals, post=rule_on_proposal), name="approvals")]
