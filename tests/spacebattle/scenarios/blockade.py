"""A blockade run that a test can arrange and step through, with dice chosen phase by phase."""

from spacebattle import Attack, Attacks, Battle, Dice, Fire, Volley
from spacebattle.editions import rulebook_for
from spacebattle.scenarios.hoth import Options, setup
from spacebattle.scenarios.hoth.decisions import Entries, Entry
from spacebattle.scenarios.hoth.events import RunReport

REBEL, IMPERIAL = "Rebel", "Imperial"


class PhaseDice(Dice):
    """Shows the faces queued for the current phase. Otherwise it shows 1, and the Rebels win the initiative."""

    __slots__ = ("queued", "table")

    def __init__(self):
        super().__init__()
        self.queued, self.table = {}, None

    def roll(self, sides=6):
        phase = self.table.progress.phase
        if phase == "initiative" and not self.queued.get(phase):
            self.queued[phase] = [2, 1]
        return self.queued[phase].pop(0) if self.queued.get(phase) else 1

    def rolls(self, count, sides=6):
        return [self.roll(sides) for _ in range(count)]


class Blockade:
    """Any decision that a test steps over is passed."""

    def __init__(self, **options):
        self.dice = PhaseDice()
        self.battle = Battle(setup(Options(**options)), self.dice)
        self.table = self.dice.table = self.battle._table
        self.edition = rulebook_for(self.battle.setup.rules, "hoth")

    @classmethod
    def begun(cls, *entries, **options):
        """At the first turn's orders, with every ship stopped."""
        run = cls(**options)
        for side in (IMPERIAL, REBEL):
            offered = {options.piece for options in run.battle.decision(side).pieces}
            run.battle.answer(side, Entries(tuple(entry for entry in entries if entry.piece in offered)))
        for ship in run.table.ships:
            run.put(ship, velocity=0)
        return run

    def piece(self, key):
        return self.table.ships.get(key) or self.table.squadrons[key]

    def put(self, key, **fields):
        for name, value in fields.items():
            setattr(self.piece(key), name, value)
        self.table.touch(self.piece(key))

    def roll(self, phase, *faces):
        self.dice.queued[phase] = list(faces)

    def skip(self):
        decision = self.battle.pending[0]
        self.battle.answer(decision.side, self.edition.question(decision).answer())

    def until(self, kind, side, phase=None):
        """The side's next decision of a kind, or None if the turn ends first."""
        turn = self.battle.turn
        while self.battle.pending and self.battle.turn == turn:
            decision = self.battle.decision(side)
            if decision and decision.__struct_config__.tag == kind and phase in (None, self.table.progress.phase):
                return decision
            self.skip()
        return None

    def answer(self, kind, side, answer, phase=None):
        assert self.until(kind, side, phase), f"{side} was not asked for {kind}"
        self.battle.answer(side, answer)

    def end_turn(self):
        self.until("nothing", REBEL)

    def reinforce(self, side, *d12):
        self.roll("initiative", *((6, 1) if side == REBEL else (1, 6)))
        self.roll("reinforcements", *d12)
        while self.table.progress.phase == "orders":
            self.skip()
        return self.battle.decision(side)

    def bring(self, side, d12, **entry):
        """Bring on a reinforcement, and go on to the next turn's orders with its ship stopped."""
        pieces = [options.piece for options in self.reinforce(side, d12).pieces]
        self.battle.answer(side, Entries((Entry(pieces[0], **entry),)))
        self.end_turn()
        if pieces[0] in self.table.ships:
            self.put(pieces[0], velocity=0)
        return pieces

    def attack(self, attacker, target, phase, *faces):
        self.roll(phase, *faces)
        self.answer("attack", self.piece(attacker).side, Attacks((Attack(attacker, target),)))
        self.end_turn()
        return self.shots(attacker)[-1]

    def fire(self, ship, target, weapon, *faces, aim="", phase="fire"):
        self.roll(phase, *faces)
        self.answer("fire", self.piece(ship).side, Fire(ship, (Volley(target, (weapon,), aim),)), phase)
        return self.shots(ship)[-1]

    def shots(self, attacker):
        return [event for event in self.battle.events if getattr(event, "attacker", None) == attacker]

    def news(self):
        return [e.news for e in self.battle.events if isinstance(e, RunReport) and not e.news.startswith("entered")]

    def outcome(self):
        return self.battle.result and (self.battle.result.winner, self.battle.result.reason)
