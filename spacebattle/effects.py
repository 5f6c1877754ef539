"""The dice tables of Full Thrust, each with its exact mean."""

from collections.abc import Callable
from functools import cache

from msgspec.structs import replace

from spacebattle.weapons import Effect, Hit
from tabletop.dice import Dice

BEAM_DAMAGE = (
    (0, 0, 0, 0, 1, 1, 2),
    (0, 0, 0, 0, 0, 1, 2),
    (0, 0, 0, 0, 0, 1, 1),
    (0, 0, 0, 0, 0, 0, 1),
)
"""By screen level, then by face (FT6.1). The first two rows are also the kills on fighters and heavy fighters."""

_SURGE = (0, 0, 0, 5, 5, 4, 4)
"""The number that systems fail on, by a die less the screen level (FT6.3, X12)."""
_D6 = 3.5


Rows = tuple[tuple[int, ...], ...]


@cache
def scored(rows: Rows, bonus: int = 0, *, rerolls: bool = False) -> Effect:
    """Roll as many dice as the strength, and read each from the row for the screen level, or from the last row.

    With `rerolls`, each natural 6 earns another die, read unmodified from the first row, which pierces armour (FB5).
    """
    shifted = [tuple(row[min(6, max(0, face + bonus))] for face in range(7)) for row in rows]
    by_screens = tuple(shifted[min(level, len(rows) - 1)] for level in range(len(BEAM_DAMAGE)))
    extra_mean = sum(rows[0][1:]) / 30 if rerolls else 0
    means = tuple(sum(row[1:]) / 6 + extra_mean for row in by_screens)

    def roll(dice: Dice, count: int, screens: int) -> Hit:
        faces, row, total = dice.rolls(count), by_screens[screens], 0
        for face in faces:
            total += row[face]
        if not rerolls or 6 not in faces:
            return Hit(tuple(faces), total)
        extra = _reroll_sixes(dice, faces.count(6))
        piercing = sum(rows[0][face] for face in extra)
        return Hit((*faces, *extra), total + piercing, piercing)

    def variant(more: int, keeps_rerolls: bool) -> Effect:
        return scored(rows, bonus + more, rerolls=rerolls and keeps_rerolls)

    return Effect(roll, lambda count, screens: count * means[screens], variant, counts_dice=True)


def _reroll_sixes(dice: Dice, sixes: int) -> list[int]:
    extra: list[int] = []
    while sixes:
        faces = dice.rolls(sixes)
        extra += faces
        sixes = faces.count(6)
    return extra


def one_on(least: int, *, rerolls: bool = False) -> Effect:
    """One point for each die of `least` or more, whatever the screens."""
    return scored((tuple(int(face >= least) for face in range(7)),), rerolls=rerolls)


def _summed(row: tuple[int, ...]) -> Effect:
    effect = scored((row,))
    return Effect(effect.roll, effect.mean)


def piercing(effect: Effect, share: Callable[[int], int] = lambda damage: damage) -> Effect:
    """The same, with `share` of its damage going past armour."""

    def roll(dice: Dice, strength: int, screens: int) -> Hit:
        hit = effect.roll(dice, strength, screens)
        return replace(hit, piercing=share(hit.damage))

    def variant(bonus: int, rerolls: bool) -> Effect:
        return piercing(effect.plus(bonus, rerolls=rerolls), share)

    return Effect(roll, effect.mean, variant, effect.counts_dice)


def half_armour(effect: Effect) -> Effect:
    """Armour takes half of the damage, rounded up (FB5)."""
    return piercing(effect, lambda damage: damage // 2)


def _to_hit(effect: Effect) -> Effect:
    """For an effect whose strength is a number to hit, which a die modifier moves the other way."""

    def shift(bonus: int, rerolls: bool) -> Effect:
        return _to_hit(
            Effect(
                lambda dice, least, screens: effect.roll(dice, least - bonus, screens),
                lambda least, screens: effect.mean(least - bonus, screens),
            )
        )

    return Effect(effect.roll, effect.mean, shift)


@cache
def needle_dice(bonus: int = 0, *, scratches: bool = False) -> Effect:
    """Any 6 destroys the system aimed at. With `scratches`, each 5 or 6 also does a point through armour (FB8)."""

    def roll(dice: Dice, count: int, screens: int) -> Hit:
        faces = dice.rolls(count)
        damage = sum(face + bonus >= 5 for face in faces) * scratches
        return Hit(tuple(faces), damage, damage, needle=any(face + bonus >= 6 for face in faces))

    return Effect(
        roll,
        lambda count, screens: count * _chance(5 - bonus) * scratches,
        lambda more, rerolls: needle_dice(bonus + more, scratches=scratches),
        counts_dice=True,
    )


def _chance(least: int) -> float:
    return min(6, max(0, 7 - least)) / 6


def _no_damage(strength: int, screens: int) -> float:
    return 0.0


def _megabattery(dice: Dice, count: int, screens: int) -> Hit:
    hit = BEAM.roll(dice, count, screens)
    return Hit(hit.dice, hit.damage, burnout=hit.dice.count(1) >= 2)


def _torpedo(dice: Dice, least: int, screens: int) -> Hit:
    aim = dice.roll()
    if aim < least:
        return Hit((aim,))
    damage = dice.roll()
    return Hit((aim, damage), damage)


def _needle_warhead(dice: Dice, strength: int, screens: int) -> Hit:
    aim, damage = dice.rolls(2)
    return Hit((aim, damage), damage, needle=aim >= 4)


def _emp(dice: Dice, strength: int, screens: int) -> Hit:
    face = dice.roll()
    return Hit((face,), surge=_SURGE[max(0, face - screens)])


def _ion(dice: Dice, least: int, screens: int) -> Hit:
    aim = dice.roll()
    if aim < least:
        return Hit((aim,))
    pulse = _emp(dice, 1, screens)
    return Hit((aim, *pulse.dice), surge=pulse.surge, ion=True)


BEAM = scored(BEAM_DAMAGE)
UNSCREENED_BEAM = scored(BEAM_DAMAGE[:1])
MEGABATTERY = Effect(_megabattery, BEAM.mean)
SUM_OF_DICE = _summed((0, 1, 2, 3, 4, 5, 6))
SUM_OF_D3 = _summed((0, 1, 1, 2, 2, 3, 3))
FIGHTER_TORPEDOES = scored(((0, 0, 0, 0, 4, 5, 6),))
PULSE_TORPEDO = _to_hit(Effect(_torpedo, lambda least, screens: _chance(least) * _D6))
NEEDLES = needle_dice()
NEEDLE_WARHEAD = Effect(_needle_warhead, lambda strength, screens: _D6)
PIERCING_DICE = piercing(SUM_OF_DICE)
PIERCING_NEEDLE = piercing(NEEDLE_WARHEAD)
EMP = Effect(_emp, _no_damage)
ION = _to_hit(Effect(_ion, _no_damage))
