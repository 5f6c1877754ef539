"""Fleet Book ships and battles for tests."""

from msgspec.structs import replace

from spacebattle import Fitting, Ruleset
from tests.spacebattle.engine import arena

ALL_ROUND = "F FS AS A AP FP"
FORWARD = "FP F FS"


def ship(key, *systems, boxes=20, armour=0, fire_controls=2, **entry):
    """Systems are written "beam-2 FP F FS", or given as fittings. It has MASS 40, so two crew factors."""
    fittings = [Fitting(*system.split(maxsplit=1)) if isinstance(system, str) else system for system in systems]
    fittings += [Fitting("fire-control")] * fire_controls
    plain = arena.ship(key, **entry)
    return replace(plain, design=replace(plain.design, systems=tuple(fittings), hull_boxes=boxes, armour=armour))


class InitiativeDice(arena.RiggedDice):
    """Gives Blue the initiative without touching the script, which tests keep for the rule that they are about."""

    __slots__ = ("battle",)

    def rolls(self, count, sides=6):
        if self.battle and self.battle.view("Blue").phase == "initiative":
            return [2, 1]
        return super().rolls(count, sides)


def battle(blue, red, *, table=None, **settings):
    dice = InitiativeDice()
    dice.battle = None
    fought = arena.Arena(blue, red, rules=Ruleset(edition="fleetbook", **settings), dice=dice, **table or {})
    dice.battle = fought.battle
    return fought
