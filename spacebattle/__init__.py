"""Full Thrust: designs, prices and battles. Plain Python, with no Django. See docs/programmers/engine.md.

>>> from spacebattle.scenarios import scenario_setup
>>> battle = Battle(scenario_setup("line"), seed=1)
>>> battle.play().winner in battle.sides
True
>>> print(battle.log()[-1])  # doctest: +ELLIPSIS
Turn ... won: ...
"""

from spacebattle.battle import Battle, fight
from spacebattle.decisions import (
    Action,
    Attack,
    Attacks,
    Fire,
    IllegalAnswer,
    MissileMove,
    Moves,
    Orders,
    RepairJob,
    Repairs,
    ShipOrder,
    SquadronMove,
    Volley,
)
from spacebattle.results.result import BattleResult
from spacebattle.ruleset import Ruleset
from spacebattle.setup import BattleSetup, Doctrine, Placement, Planet, ShipEntry, Side, SquadronEntry
from spacebattle.ships.damage import Damage
from spacebattle.ships.designs import Fitting, ShipDesign, SquadronDesign
from tabletop.dice import Dice
from tabletop.errors import InputError

__all__ = [
    "Action",
    "Attack",
    "Attacks",
    "Battle",
    "BattleResult",
    "BattleSetup",
    "Damage",
    "Dice",
    "Doctrine",
    "Fire",
    "Fitting",
    "IllegalAnswer",
    "InputError",
    "MissileMove",
    "Moves",
    "Orders",
    "Placement",
    "Planet",
    "RepairJob",
    "Repairs",
    "Ruleset",
    "ShipDesign",
    "ShipEntry",
    "ShipOrder",
    "Side",
    "SquadronDesign",
    "SquadronEntry",
    "SquadronMove",
    "Volley",
    "fight",
]
