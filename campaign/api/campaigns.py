"""The campaigns that you sit at."""

from datetime import datetime

import msgspec
from django.urls import path

from campaign.api.base import ApiRequest, Page, PageQuery, endpoint, paginate
from campaign.models.campaigns import Campaign, Seat
from campaign.services.access import access_to
from campaign.services.accounts.accounts import memberships
from campaign.services.play.turns import faction_statuses


class FactionStatus(msgspec.Struct, frozen=True):
    id: str
    name: str
    colour: str
    emblem: str
    ready: bool


class CampaignSummary(msgspec.Struct, frozen=True):
    """`role` and `faction` are yours. Whatever is written for a turn names its `turn` and `timeline`."""

    slug: str
    name: str
    phase: Campaign.Phase
    turn: int
    timeline: int | None
    deadline: datetime | None
    paused: bool
    blind: bool
    role: Seat.Role
    faction: str | None


class CampaignDetail(CampaignSummary, frozen=True):
    factions: list[FactionStatus]


def list_campaigns(request: ApiRequest, query: PageQuery) -> Page[CampaignSummary]:
    """Your campaigns, newest first, with the ended ones last."""
    return paginate(request, query, memberships(request.user), lambda membership: _summarise(membership.seat))


def read_campaign(request: ApiRequest, slug: str) -> CampaignDetail:
    """Where a campaign has got to, and which factions are ready."""
    access = access_to(request.user, slug)
    campaign = access.campaign
    ready = {faction.id for faction in faction_statuses(campaign) if faction.ready}
    factions = [
        FactionStatus(faction["id"], faction["name"], faction["colour"], faction["emblem"], faction["id"] in ready)
        for faction in campaign.factions
    ]
    return CampaignDetail(**msgspec.structs.asdict(_summarise(access.seat)), factions=factions)


def _summarise(seat: Seat) -> CampaignSummary:
    campaign = seat.campaign
    return CampaignSummary(
        slug=campaign.slug,
        name=campaign.name,
        phase=Campaign.Phase(campaign.phase),
        turn=campaign.turn,
        timeline=campaign.timeline.number if campaign.timeline else None,
        deadline=campaign.deadline,
        paused=campaign.paused_at is not None,
        blind=campaign.blind,
        role=Seat.Role(seat.role),
        faction=seat.faction or None,
    )


urlpatterns = [
    path("campaigns/", endpoint(get=list_campaigns), name="campaigns"),
    path("campaigns/<slug:slug>/", endpoint(get=read_campaign), name="campaign"),
]
