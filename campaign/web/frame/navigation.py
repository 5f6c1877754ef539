"""The links in the frame of every page."""

from dataclasses import dataclass
from urllib.parse import urlencode

from django.urls import reverse

from campaign.services.access import Access
from campaign.strategy.settings import CampaignRules


@dataclass(frozen=True)
class Link:
    label: str
    url: str
    current: bool = False


_SITE_LINKS = (
    ("Shipyard", "shipyard:index"),
    ("One-off battle", "online:one-offs"),
    ("One-off briefing", "ground:one-off"),
    ("Odds", "forecasts:new"),
)
_CAMPAIGN_TABS = (
    ("Map", "play:map"),
    ("Report", "play:report"),
    ("Battles", "battles:list"),
    ("Game night", "nights:night"),
    ("Build", "play:build"),
    ("Forces", "play:forces"),
    ("Diplomacy", "play:diplomacy"),
    ("Standings", "play:standings"),
    ("Gazette", "play:gazette"),
    ("Ledger", "play:ledger"),
    ("Odds", "forecasts:campaign"),
    ("My seat", "referee:seat"),
)
_REFEREE_TAB = ("Referee", "referee:desk")


def is_in_use(route: str, rules: CampaignRules) -> bool:
    """Whether a page has any purpose under a campaign's optional rules."""
    if route.startswith("ground:"):
        return not rules.optional.fleets_take_worlds
    return route != "setup:campaign-research" or rules.optional.research


def site_links(signed_in: bool) -> list[Link]:
    links = [Link(label, reverse(route)) for label, route in _SITE_LINKS if signed_in]
    return [*links, Link("Manual", reverse("manual:index"))]


def campaign_tabs(access: Access, path: str, seen_as: str = "") -> list[Link]:
    """A campaign's tabs. The current one is that with the longest URL that `path` starts with.

    The player's pages keep `seen_as`, the viewpoint that someone who sees all has chosen.
    """
    shared = [tab for tab in _CAMPAIGN_TABS if tab[1] != "nights:night" or access.campaign.has_nights]
    tabs = [_REFEREE_TAB, *shared] if access.is_referee else shared
    urls = {label: reverse(route, args=[access.campaign.slug]) for label, route in tabs}
    above = [url for label, url in urls.items() if path == url or (path.startswith(url) and label != "Map")]
    current = max(above, key=len, default=None)
    viewpoint = f"?{urlencode({'as': seen_as})}" if seen_as and access.sees_all else ""
    return [
        Link(label, urls[label] + (viewpoint if route.startswith("play:") else ""), urls[label] == current)
        for label, route in tabs
    ]
