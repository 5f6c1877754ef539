"""A squadron as the template `sheets/squadrons.html` prints it."""

from dataclasses import dataclass

from campaign.strategy.state.forces import Squadron
from spacebattle.construction import SquadronSheet, squadron_sheet
from spacebattle.ruleset import Ruleset
from spacebattle.setup import SquadronEntry


@dataclass(frozen=True)
class SquadronRow:
    squadron: Squadron | SquadronEntry
    rules: Ruleset
    place: str = ""

    @property
    def sheet(self) -> SquadronSheet:
        return squadron_sheet(self.squadron.design, self.rules)
