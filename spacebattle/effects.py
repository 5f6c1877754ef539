"""The dice tables of Full Thrust, each with its exact mean."""

from functools import cache

from spacebattle.dice import Dice
from spacebattle.weapons import Effect, Hit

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


def scored(rows: tuple[tuple[int, ...], ...]) -> Effect:
    """Roll as many dice as the strength, and read each from the row for the screen level, or from the last row."""
    by_screens = tuple(rows[min(level, len(rows) - 1)] for level in range(len(BEAM_DAMAGE)))
    means = tuple(sum(row[1:]) / 6 for row in by_screens)

    def roll(dice: Dice, count: int, screens: int) -> Hit:
        faces, row, total = dice.rolls(count), by_screens[screens], 0
        for face in faces:
            total += row[face]
        return Hit(tuple(faces), total)

    return Effect(roll, lambda count, screens: count * means[screens])


@cache
def beam_dice(bonus: int = 0) -> Effect:
    """Beam dice with `bonus` added to each face, to at most 6."""
    return scored(tuple(tuple(row[min(6, max(0, face + bonus))] for face in range(7)) for row in BEAM_DAMAGE))


@cache
def one_on(least: int) -> Effect:
    """One point for each die of `least` or more, whatever the screens."""
    return scored((tuple(int(face >= least) for face in range(7)),))


def _chance(least: int) -> float:
    return (7 - least) / 6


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


def _needles(dice: Dice, count: int, screens: int) -> Hit:
    faces = dice.rolls(count)
    return Hit(tuple(faces), needle=6 in faces)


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


def _through_armour(effect: Effect) -> Effect:
    def roll(dice: Dice, strength: int, screens: int) -> Hit:
        hit = effect.roll(dice, strength, screens)
        return Hit(hit.dice, hit.damage, hit.damage, hit.needle)

    return Effect(roll, effect.mean)


BEAM = beam_dice()
UNSCREENED_BEAM = scored(BEAM_DAMAGE[:1])
MEGABATTERY = Effect(_megabattery, BEAM.mean)
SUM_OF_DICE = scored(((0, 1, 2, 3, 4, 5, 6),))
SUM_OF_D3 = scored(((0, 1, 1, 2, 2, 3, 3),))
FIGHTER_TORPEDOES = scored(((0, 0, 0, 0, 4, 5, 6),))
PULSE_TORPEDO = Effect(_torpedo, lambda least, screens: _chance(least) * _D6)
NEEDLES = Effect(_needles, _no_damage)
NEEDLE_WARHEAD = Effect(_needle_warhead, lambda strength, screens: _D6)
PIERCING_DICE = _through_armour(SUM_OF_DICE)
PIERCING_NEEDLE = _through_armour(NEEDLE_WARHEAD)
EMP = Effect(_emp, _no_damage)
ION = Effect(_ion, _no_damage)
