"""The one registry of stored documents: what each is, where it is kept, its version and its upgrades."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from campaign.models.upgrades import CHANGES
from campaign.strategy.balance import Record, Run, Trial
from campaign.strategy.events import Event
from campaign.strategy.forecasts.matchups import Matchup
from campaign.strategy.forecasts.questions import ForecastQuestion, ForecastTally
from campaign.strategy.orders import Order
from campaign.strategy.presets.own_maps import MapSheet
from campaign.strategy.presets.plans import CampaignPlan
from campaign.strategy.state.engagements import SpaceBattle, ZoneBattle
from campaign.strategy.view import FactionView
from campaign.strategy.world import World
from groundbridge.battlefield.missions import Mission
from groundbridge.briefings.pack import Pack
from groundbridge.briefings.tally import Tally
from groundbridge.result import GroundResult
from spacebattle.files.design_files import DesignFile
from spacebattle.replay import Replay
from spacebattle.results.result import BattleResult
from spacebattle.setup import BattleSetup
from spacebattle.umpire.hunt import Hunt
from tabletop.versions import Change, chain


@dataclass(frozen=True)
class Column:
    model: str
    name: str
    where: Mapping[str, str] = field(default_factory=dict)
    """Picks this document's rows, in a column that holds two kinds."""


@dataclass(frozen=True)
class Document:
    name: str
    kind: Any
    columns: tuple[Column, ...]

    @property
    def version(self) -> int:
        """The format in which its shape last changed."""
        return max((change.version for change in self.upgrades()), default=1)

    def upgrades(self, since: int = 0) -> tuple[Change, ...]:
        return chain(self.kind, CHANGES, since)


def _of_battles(kind: str, column: str) -> Column:
    return Column("Battle", column, {"kind": kind})


def _reported(kind: str) -> Column:
    return Column("ResultReport", "result", {"battle__kind": kind})


DOCUMENTS = (
    Document("world", World, (Column("Snapshot", "world"), Column("Rehearsal", "world"))),
    Document("events", list[Event], (Column("Dispatch", "events"), Column("Rehearsal", "events"))),
    Document("order", Order, (Column("SavedOrder", "document"), Column("WithdrawnOrder", "document"))),
    Document("space battle", SpaceBattle, (_of_battles("space", "setup"),)),
    Document("space result", BattleResult, (_of_battles("space", "result"), _reported("space"))),
    Document("replay", Replay, (Column("StoredReplay", "replay"), Column("Command", "replay"))),
    Document("battle set-up", BattleSetup, (Column("Game", "setup"),)),
    # The engine versions and upgrades this one itself, since its shape depends on the edition and the modules.
    Document("saved battle", dict[str, Any], (Column("Game", "saved"),)),
    Document("ground battle", ZoneBattle, (_of_battles("ground", "setup"),)),
    Document("ground result", GroundResult, (_of_battles("ground", "result"), _reported("ground"))),
    Document("ground pack", Pack, (Column("GroundPack", "pack"),)),
    Document("tally", Tally, (Column("TableTally", "tally"),)),
    Document("mission", Mission, (Column("HouseMission", "mission"),)),
    Document("hunt", Hunt, (Column("UmpiredHunt", "state"),)),
    Document("plan", CampaignPlan, (Column("CampaignDraft", "plan"),)),
    Document("map sheet", MapSheet, (Column("CampaignDraft", "proposal"),)),
    Document("trial", Trial, (Column("StoredTrial", "trial"),)),
    Document("trial records", list[Record], (Column("StoredTrial", "records"),)),
    Document("trial run", Run, (Column("StoredTrial", "under_way"),)),
    Document("design file", DesignFile, (Column("LibraryDesign", "document"),)),
    Document("forecast question", ForecastQuestion, (Column("StoredForecast", "question"),)),
    Document("forecast forces", Matchup, (Column("StoredForecast", "matchup"),)),
    Document("forecast tally", ForecastTally, (Column("StoredForecast", "tally"),)),
    # A view of an older format is never upgraded, but built again from its world.
    Document("view", FactionView, (Column("StoredView", "view"),)),
)

BY_KIND = {document.kind: document for document in DOCUMENTS}
