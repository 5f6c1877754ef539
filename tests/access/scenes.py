"""The campaigns that routes are tried on."""

from dataclasses import dataclass

from campaign.models.battles import Battle, ResultReport
from campaign.services.battles import battles, result_reports
from spacebattle.results.result import BattleResult
from tests.cast import Cast


@dataclass
class Scene:
    cast: Cast
    battle: Battle | None = None
    report: ResultReport | None = None

    @property
    def referee(self):
        return self.cast.access(self.cast.referee)

    @property
    def player(self):
        return self.cast.access(self.cast.player)


def set_stage(stage, make_cast, run_jobs):
    cast = make_cast(space_mode="table", turn_days=7)
    if stage == "orders":
        return Scene(cast)
    cast.invade()
    cast.resolve()
    run_jobs()
    space, won = cast.open_battle(), BattleResult(winner="Red")
    if stage == "space":
        return Scene(cast, space)
    if stage == "reported":
        return Scene(cast, space, result_reports.report_result(cast.at(space, cast.player), won))
    result_reports.settle_result(cast.at(space, cast.referee), won)
    ground = cast.open_battle()
    if stage == "next-turn":
        battles.settle_by_engine(cast.at(ground, cast.referee))
        run_jobs()
    else:
        assert stage == "ground", f"there is no stage called {stage}"
    return Scene(cast, ground)
