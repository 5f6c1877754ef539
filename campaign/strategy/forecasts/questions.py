"""What a forecast is asked, and what its runs add up to."""

from operator import add
from typing import Annotated

from msgspec import Meta, Struct

from campaign.strategy.forecasts.guesses import GuessLine
from groundbridge.troops.survival import TroopSurvival
from spacebattle.forecast import Forecast, merge

USUAL_RUNS = 200
"""The most that are fought when no number is asked for."""
MOST_RUNS = 2000
MOST_GUESS_LINES = 100

Runs = Annotated[
    int, Meta(ge=1, le=MOST_RUNS, description="How many battles to fight. Without it, only as many as it takes.")
]


class ForecastQuestion(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """How would these fleets fare at this system?

    With no `guess`, the one made from the faction's sightings is used. Only someone who sees all may name another
    `faction`, or ask for the `true_forces`.

    The fleets are as this turn's orders leave them, and bombard and force landings as ordered. To that can be added
    allied fleets `arriving`, other `friends`, an order to `bombard` every base, and a zone for the troops to `land_at`
    under fire.
    """

    version: int = 1
    system: str
    fleets: tuple[str, ...] = ()
    own_bases: bool = True
    allies: bool = True
    guess: Annotated[tuple[GuessLine, ...], Meta(max_length=MOST_GUESS_LINES)] | None = None
    arriving: tuple[str, ...] = ()
    friends: Annotated[tuple[GuessLine, ...], Meta(max_length=MOST_GUESS_LINES)] = ()
    bombard: bool = False
    land_at: str | None = None
    true_forces: bool = False
    faction: str | None = None
    runs: Runs | None = None


class ForecastTally(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The runs fought so far."""

    version: int = 1
    battles: Forecast
    troops: tuple[TroopSurvival, ...]

    def __add__(self, other: "ForecastTally") -> "ForecastTally":
        return ForecastTally(
            battles=merge([self.battles, other.battles]), troops=tuple(map(add, self.troops, other.troops))
        )
