"""Every change to the shape of a stored document. docs/programmers/storage.md says how to add one."""

from campaign.strategy import events
from campaign.strategy.forecasts.questions import ForecastQuestion
from campaign.strategy.state.factions import Faction
from groundbridge.troops.survival import LoadLosses
from spacebattle import upgrades as engine
from tabletop.versions import Change, added

VERSION = 2
"""The format that this release writes. It rises once in a release that changes any stored shape."""

CHANGES: tuple[Change, ...] = (
    *engine.CHANGES,
    added(2, events.Gained, "into", ""),
    added(2, events.Gained, "zone", None),
    added(2, events.PrisonerNews, "squadron", ""),
    added(2, events.ProbeSent, "ship", ""),
    added(2, events.StayedBehind, "new_fleet", ""),
    added(2, events.TroopsMoved, "ships", ()),
    added(2, Faction, "own_navigation", False),
    added(2, ForecastQuestion, "arriving", ()),
    added(2, ForecastQuestion, "bombard", False),
    added(2, ForecastQuestion, "friends", ()),
    added(2, ForecastQuestion, "land_at", None),
    added(2, LoadLosses, "landing", 0),
)
