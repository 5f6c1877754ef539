"""Setting up a campaign: presets, drafts, maps and house rules."""

from datetime import datetime
from typing import Literal
from uuid import UUID

from django.urls import path
from msgspec import Struct

from campaign.api.base import ApiRequest, Download, Page, PageQuery, Upload, endpoint, paginate, status
from campaign.models.drafts import CampaignDraft
from campaign.services.access import access_to, referee_access
from campaign.services.referee import house_rules
from campaign.services.setup import drafts
from campaign.strategy.presets import PRESETS, CampaignPlan, PresetName, planning
from campaign.strategy.presets.planning import Preset
from campaign.strategy.settings import CampaignRules
from campaign.strategy.setup.mapgen import HomeShare
from tabletop.errors import InputError
from tabletop.spreadsheets import MEDIA_TYPES


class NamedPreset(Struct):
    name: PresetName
    preset: Preset


class DraftSummary(Struct):
    id: UUID
    name: str
    changed_at: datetime


class PlanReview(Struct):
    """`fair` and `shares` are judged only once there are no `problems`."""

    plan: CampaignPlan
    problems: list[str]
    fair: bool | None
    shares: tuple[HomeShare, ...]


class DraftDetail(PlanReview):
    id: UUID
    revision: int
    campaign: str | None
    """Its slug, once started."""


class MapProposal(PlanReview):
    notes: tuple[str, ...]


class PlanChange(Struct, forbid_unknown_fields=True):
    revision: int
    plan: CampaignPlan


class SheetQuery(Struct):
    type: Literal["csv", "xlsx"] = "csv"


class StartedCampaign(Struct):
    slug: str


class RulesChange(Struct, forbid_unknown_fields=True):
    rules: CampaignRules
    reason: str
    last_turn: bool = False
    """Must be true if the new rules make this turn the last."""


def list_presets(request: ApiRequest) -> list[NamedPreset]:
    """The presets that a draft can begin from."""
    return [NamedPreset(name, preset) for name, preset in PRESETS.items()]


def list_drafts(request: ApiRequest, query: PageQuery) -> Page[DraftSummary]:
    """Your drafts that have not been started."""
    rows = drafts.unstarted_drafts(request.user)
    return paginate(request, query, rows, lambda draft: DraftSummary(draft.id, draft.name, draft.changed_at))


@status(201)
def create_draft(request: ApiRequest, body: drafts.NewDraft) -> DraftDetail:
    """Begin a campaign from a preset, on a generated map. It can be started as it is."""
    return _detail(drafts.create_draft(request.user, body))


def get_draft(request: ApiRequest, draft_id: UUID) -> DraftDetail:
    """A draft's plan, what stops it from starting, and how fair its map is."""
    return _detail(drafts.find_draft(request.user, draft_id))


def replace_plan(request: ApiRequest, draft_id: UUID, body: PlanChange) -> DraftDetail:
    """Replace the whole plan: name, factions, map, budgets and rules. A changed map gets ids made from its names."""
    draft = drafts.find_draft(request.user, draft_id)
    drafts.replace_plan(draft, body.plan, body.revision)
    return _detail(draft)


def discard_draft(request: ApiRequest, draft_id: UUID) -> None:
    """Discard a draft. One that has been started is left alone."""
    drafts.discard_draft(drafts.find_draft(request.user, draft_id))


def generate_map(request: ApiRequest, draft_id: UUID, body: drafts.NewMap) -> DraftDetail:
    """Replace the map with a newly generated one."""
    draft = drafts.find_draft(request.user, draft_id)
    drafts.generate(draft, drafts.plan_of(draft), body)
    return _detail(draft)


def choose_capitals(request: ApiRequest, draft_id: UUID) -> DraftDetail:
    """Give every faction a capital, as fairly as the map allows."""
    draft = drafts.find_draft(request.user, draft_id)
    drafts.save_plan(draft, planning.with_fair_capitals(drafts.plan_of(draft)))
    return _detail(draft)


def export_map(request: ApiRequest, draft_id: UUID, query: SheetQuery) -> Download:
    """The map as a spreadsheet that can be uploaded again."""
    sheet = drafts.export_map(drafts.find_draft(request.user, draft_id), query.type)
    return Download(f"map.{query.type}", sheet, MEDIA_TYPES[query.type])


def propose_map(request: ApiRequest, draft_id: UUID, upload: Upload) -> MapProposal:
    """Read systems or lanes from CSV or xlsx, and show the plan that they would give. The draft's own is unchanged."""
    draft = drafts.find_draft(request.user, draft_id)
    drafts.propose_map(draft, [(upload.name, upload.content)])
    return get_proposed_map(request, draft_id)


def get_proposed_map(request: ApiRequest, draft_id: UUID) -> MapProposal:
    """The plan that the last uploaded spreadsheet would give."""
    proposal = drafts.proposal_of(drafts.find_draft(request.user, draft_id))
    if proposal is None:
        raise InputError("no spreadsheet is waiting to be accepted")
    review = _review(proposal[0])
    return MapProposal(review.plan, review.problems, review.fair, review.shares, proposal[1])


def discard_proposed_map(request: ApiRequest, draft_id: UUID) -> None:
    """Forget the uploaded spreadsheet."""
    drafts.discard_proposal(drafts.find_draft(request.user, draft_id))


def accept_proposed_map(request: ApiRequest, draft_id: UUID) -> DraftDetail:
    """Use the uploaded spreadsheet's map."""
    draft = drafts.find_draft(request.user, draft_id)
    if draft.proposal is None:
        raise InputError("no spreadsheet is waiting to be accepted")
    drafts.accept_proposal(draft)
    return _detail(draft)


@status(201)
def start_campaign(request: ApiRequest, draft_id: UUID) -> StartedCampaign:
    """Make the campaign, with you as referee and an empty seat for each faction. Asking again gives the same one."""
    return StartedCampaign(drafts.start_campaign(drafts.find_draft(request.user, draft_id)).slug)


def get_rules(request: ApiRequest, slug: str) -> CampaignRules:
    """The house rules in force."""
    return house_rules.rules_of(access_to(request.user, slug).campaign)


def change_rules(request: ApiRequest, slug: str, body: RulesChange) -> CampaignRules:
    """Replace the house rules, telling every seat why. A setting that is left out goes back to its default."""
    access = referee_access(request.user, slug)
    house_rules.change_rules(access, body.rules, body.reason, last_turn=body.last_turn)
    return body.rules


def _review(plan: CampaignPlan) -> PlanReview:
    fairness = plan.fairness()
    return PlanReview(
        plan, plan.problems(), fairness.is_fair if fairness else None, fairness.shares if fairness else ()
    )


def _detail(draft: CampaignDraft) -> DraftDetail:
    review, slug = _review(drafts.plan_of(draft)), draft.campaign.slug if draft.campaign else None
    return DraftDetail(review.plan, review.problems, review.fair, review.shares, draft.id, draft.revision, slug)


_DRAFT = "drafts/<uuid:draft_id>/"

urlpatterns = [
    path("presets/", endpoint(get=list_presets), name="presets"),
    path("drafts/", endpoint(get=list_drafts, post=create_draft), name="drafts"),
    path(_DRAFT, endpoint(get=get_draft, put=replace_plan, delete=discard_draft), name="draft"),
    path(f"{_DRAFT}map/", endpoint(get=export_map, post=generate_map), name="draft-map"),
    path(f"{_DRAFT}capitals/", endpoint(post=choose_capitals), name="draft-capitals"),
    path(
        f"{_DRAFT}proposal/",
        endpoint(get=get_proposed_map, post=propose_map, delete=discard_proposed_map),
        name="draft-proposal",
    ),
    path(f"{_DRAFT}proposal/accept/", endpoint(post=accept_proposed_map), name="draft-accept"),
    path(f"{_DRAFT}start/", endpoint(post=start_campaign), name="draft-start"),
    path("campaigns/<slug:slug>/rules/", endpoint(get=get_rules, put=change_rules), name="campaign-rules"),
]
