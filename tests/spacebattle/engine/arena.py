"""Small set-ups, and a battle that a test can step through with chosen dice."""

from collections import Counter
from fractions import Fraction

from spacebattle import Action, Attack, Attacks, Battle, Fire, Moves, Orders, ShipOrder, SquadronMove, Volley
from spacebattle.decisions import AttackDecision, FireDecision, MoveDecision, OrdersDecision
from spacebattle.editions import rulebook_for
from spacebattle.ruleset import Ruleset
from spacebattle.setup import BattleSetup, Doctrine, Placement, ShipEntry, Side, SquadronEntry
from spacebattle.ships.designs import Fitting, ShipDesign, SquadronDesign
from tabletop.dice import Dice


def ship(key, *systems, at=(0, 0), course=12, velocity=0, mass=40, thrust=4, hull="warship", arrives=0, **entry):
    """Systems are written "battery-a PFS". A MASS 40 ship has four rows of five boxes and three fire controls."""
    design = ShipDesign(
        name=f"Class {key}",
        hull=hull,
        mass=mass,
        thrust=0 if hull == "base" else thrust,
        systems=tuple(Fitting(*system.split()) for system in systems),
    )
    placement = at and Placement(x=at[0], y=at[1], course=course, velocity=velocity, turn=arrives)
    return ShipEntry(id=key, name=key.capitalize(), design=design, placement=placement, **entry)


def squadron(key, *options, ace=False, **entry):
    design = SquadronDesign(name="Fighter", options=options, ace=ace)
    return SquadronEntry(id=key, name=key.capitalize(), design=design, **entry)


def side(name, pieces, **doctrine):
    return Side(
        name=name,
        ships=tuple(piece for piece in pieces if isinstance(piece, ShipEntry)),
        squadrons=tuple(piece for piece in pieces if isinstance(piece, SquadronEntry)),
        landings=tuple(piece for piece in pieces if not isinstance(piece, ShipEntry | SquadronEntry)),
        doctrine=Doctrine(**{"break_off_percent": 100, **doctrine}),
    )


def setup_of(blue, red, *, rules=None, doctrine=None, **table):
    sides = side("Blue", blue, **doctrine or {}), side("Red", red)
    return BattleSetup(rules=rules or Ruleset(), sides=sides, **table)


class RiggedDice(Dice):
    """Shows the faces in `script`, and otherwise 1."""

    __slots__ = ("script",)

    def __init__(self, script=()):
        super().__init__()
        self.script = list(script)

    def roll(self, sides=6):
        face = self.script.pop(0) if self.script else 1
        assert face <= sides
        return face

    def rolls(self, count, sides=6):
        return [self.roll(sides) for _ in range(count)]


class Arena:
    """Blue against Red. Any decision that a test steps over is passed, and a tie for who goes first is Blue's."""

    def __init__(self, blue, red, *, script=(), dice=None, boarding=None, edition=None, **setup):
        self.dice = dice or RiggedDice(script)
        self.battle = Battle(setup_of(blue, red, **setup), self.dice, record=True, boarding=boarding, edition=edition)
        self.edition = edition or rulebook_for(self.battle.setup.rules)

    def view(self, side="Blue"):
        return self.battle.view(side)

    def ship(self, key):
        return (self.view("Blue").ships | self.view("Red").ships)[key]

    def squadron(self, key):
        return (self.view("Blue").squadrons | self.view("Red").squadrons)[key]

    def events(self, kind, **fields):
        return [
            event
            for event in self.battle.events
            if isinstance(event, kind) and all(getattr(event, name) == value for name, value in fields.items())
        ]

    def news(self):
        return [event.news for event in self.battle.events if hasattr(event, "news") and event.news != "identified"]

    def skip(self):
        decision = self.battle.pending[0]
        self.battle.answer(decision.side, self.edition.question(decision).answer())

    def until(self, kind, side="Blue", phase=None):
        """Pass until a side has a decision of some kind; None if the next turn comes first."""
        turn = self.battle.turn
        while self.battle.pending:
            decision = self.battle.decision(side)
            if isinstance(decision, kind) and phase in (None, self.view(side).phase):
                return decision
            if self.battle.turn > max(turn, 1):
                break
            self.skip()
        return None

    def answer(self, kind, answer, side="Blue", dice=(), phase=None):
        """`dice` are the next faces rolled. The other side, if it is also being asked, passes first."""
        decision = self.until(kind, side, phase)
        assert decision is not None, f"{side} was not asked for a {kind.__name__}"
        for other in self.battle.pending:
            if other.side != side:
                self.battle.answer(other.side, self.edition.question(other).answer())
        self.dice.script = list(dice)
        self.battle.answer(side, answer)

    def both(self, kind, blue, red, dice=()):
        assert self.until(kind, "Blue")
        self.battle.answer("Blue", blue)
        self.answer(kind, red, "Red", dice)

    def order(self, key, text="", *actions, side="Blue", dice=()):
        self.answer(OrdersDecision, orders(key, text, *actions), side, dice)

    def fire(self, key, target, *weapons, aim="", side="Blue", dice=()):
        self.answer(FireDecision, Fire(key, (Volley(target, weapons, aim),)), side, dice)

    def move(self, key, x, y, facing=12, side="Blue", dice=(), phase=None):
        self.answer(MoveDecision, Moves((SquadronMove(key, x, y, facing),)), side, dice, phase)

    def attack(self, key, target, aim="", side="Blue", dice=()):
        self.answer(AttackDecision, Attacks((Attack(key, target, aim),)), side, dice)

    def targets(self, key, side="Blue"):
        """What a ship could fire at what, in this turn's fire phase."""
        decision = self.until(FireDecision, side)
        options = [options for options in decision.ships if options.ship == key] if decision else []
        return {target.id: [one.weapon for one in target.weapons] for mine in options for target in mine.targets}

    def offers(self, key, side="Blue"):
        ships = self.until(OrdersDecision, side).ships
        return {offer.name: offer for options in ships if options.ship == key for offer in options.actions}

    def end_turn(self, turns=1):
        last = max(1, self.battle.turn) + turns
        while self.battle.pending and self.battle.turn < last:
            self.skip()

    def finish(self):
        while self.battle.pending:
            self.skip()
        return self.battle.result

    def outcome(self, key):
        result = self.finish()
        return next(one for one in (*result.ships, *result.squadrons, *result.landings) if one.id == key)


def orders(key, text="", *actions):
    """Actions are written "launch red", or given as values."""
    declared = tuple(Action(*action.split()) if isinstance(action, str) else action for action in actions)
    return Orders((ShipOrder.parse(key, text, declared),))


def distribution(roll):
    """The exact chance of each outcome of `roll(dice)`, found by trying every face of every die that it asks for."""

    class OutOfDice(Exception):
        pass

    class Enumerated(RiggedDice):
        def roll(self, sides=6):
            if not self.script:
                raise OutOfDice(sides)
            return super().roll(sides)

    chances, prefixes = Counter(), [((), Fraction(1))]
    while prefixes:
        faces, chance = prefixes.pop()
        try:
            chances[roll(Enumerated(faces))] += chance
        except OutOfDice as need:
            prefixes += [((*faces, face), chance / need.args[0]) for face in range(1, need.args[0] + 1)]
    return dict(chances)
