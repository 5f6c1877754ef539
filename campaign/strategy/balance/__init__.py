"""Evidence of whether a campaign's rules make a good game, from many campaigns between bots.

Every run has dice of its own, named by the trial's seed and the run's number. So runs can be shared out among
processes or jobs, and stopped between any two turns, without changing the answer.
"""

from campaign.strategy.balance.runs import Record, Run, Trial, begin_run, play_run, play_runs, play_turn
from campaign.strategy.balance.tally import Balance, tally

__all__ = ["Balance", "Record", "Run", "Trial", "begin_run", "play_run", "play_runs", "play_turn", "tally"]
