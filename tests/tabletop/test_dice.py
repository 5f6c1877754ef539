import pytest

from tabletop.dice import Dice
from tabletop.errors import InputError


def test_scripted_faces_come_before_the_seeds():
    assert Dice(7, script=[6, 1]).rolls(5) == [6, 1, *Dice(7).rolls(3)]


def test_dice_resume_where_they_stopped():
    dice = Dice("secret", script=[2])
    dice.rolls(9)
    dice.roll(12)
    assert Dice.resume(dice.state()).rolls(20) == dice.rolls(20)


def test_a_scripted_face_must_be_on_the_die():
    with pytest.raises(InputError, match="6-sided die cannot show 7"):
        Dice(script=[7]).roll()
