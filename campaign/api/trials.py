"""Trying a draft's rules, by having bots play it many times."""

from uuid import UUID

from django.http import Http404
from django.urls import path

from campaign.api.base import ApiRequest, endpoint, status
from campaign.services.setup import drafts, trials
from campaign.services.setup.trials import NewTrial, TrialReport


def read_trial(request: ApiRequest, draft_id: UUID) -> TrialReport:
    """The progress of a draft's latest trial, and its figures so far."""
    report = trials.report_on(drafts.find_draft(request.user, draft_id))
    if report is None:
        raise Http404
    return report


@status(202)
def start_trial(request: ApiRequest, draft_id: UUID, body: NewTrial) -> TrialReport:
    """Have bots play the draft many times. Read the trial until its `status` is no longer `running`.

    It replaces the draft's last trial, unless that had the same plan, `style` and `seed`: then that one goes on.
    """
    trials.start_trial(drafts.find_draft(request.user, draft_id), body)
    return read_trial(request, draft_id)


def stop_trial(request: ApiRequest, draft_id: UUID) -> None:
    """Play no more campaigns, and keep the figures so far."""
    trials.stop_trial(drafts.find_draft(request.user, draft_id))


urlpatterns = [
    path("drafts/<uuid:draft_id>/trial/", endpoint(get=read_trial, post=start_trial), name="draft-trial"),
    path("drafts/<uuid:draft_id>/trial/stop/", endpoint(post=stop_trial), name="draft-trial-stop"),
]
