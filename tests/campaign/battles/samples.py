"""Battles stopped at each kind of decision, for trying the forms on."""

from dataclasses import dataclass

from groundbridge.quick import resolve_boarding
from spacebattle import Battle
from spacebattle.battle_files import load_battle
from spacebattle.captains import StandardCaptain
from spacebattle.decisions import Answer, Decision
from spacebattle.scenarios import scenario_setup
from tests.campaign.battles.duels import hunt

VECTOR_FILE = """
rules = "fleetbook"
settings = { vector_movement = true }
allow_illegal = true
separation = 30
turn_limit = 5
squadrons = [{ name = "Flight" }]

[[ships]]
name = "Cruiser"
mass = 90
thrust = 4
systems = [
  { type = "beam-2", arcs = "FP F FS", count = 2 },
  { type = "salvo-rack", arcs = "FP F FS", count = 2 },
  { type = "pds", count = 2 },
  { type = "fire-control", count = 2 },
  { type = "fighter-bay" },
]

[[sides]]
name = "Blue"
ships = [{ design = "Cruiser", count = 2 }]
squadrons = [{ design = "Flight" }]

[[sides]]
name = "Red"
ships = [{ design = "Cruiser", count = 2 }]
squadrons = [{ design = "Flight" }]
"""


@dataclass
class Sample:
    saved: dict
    decision: Decision
    suggestion: Answer

    @property
    def is_a_pass(self):
        return self.suggestion == type(self.suggestion)()

    def after(self, answer):
        """What both sides see once this answer is in, and the captains have played on for a while."""
        battle = Battle.resume(self.saved, boarding=resolve_boarding)
        battle.answer(self.decision.side, answer)
        for _ in range(6):
            if battle.pending:
                decision = battle.pending[0]
                battle.answer(decision.side, StandardCaptain().decide(battle.view(decision.side), decision))
        return [battle.replay(side).frames[-10:] for side in battle.sides]


def samples(seeds=(2, 3)):
    """For each kind of decision: the first in which the captain does something, or else the first."""
    found = {}
    for setup in (hunt(), load_battle(VECTOR_FILE.encode()), scenario_setup("hoth")):
        for seed in seeds:
            battle = Battle(setup, seed, record=True, boarding=resolve_boarding)
            while battle.pending:
                decision = battle.pending[0]
                view = battle.view(decision.side)
                answer = StandardCaptain().decide(view, decision)
                kind = decision.__struct_config__.tag
                key = kind, kind == "orders" and setup.rules.vector_movement
                if key not in found or (found[key].is_a_pass and answer != type(answer)()):
                    found[key] = Sample(battle.save(), decision, answer)
                battle.answer(decision.side, answer)
    return found
