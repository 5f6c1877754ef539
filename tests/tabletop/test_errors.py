import pytest

from tabletop.errors import unknown_name

KEYS = ["name", "mass", "thrust", "systems", "notes", "hull_boxes"]


@pytest.mark.parametrize(
    ("given", "meant"), [("msas", "mass"), ("THRUSTS", "thrust"), ("boxes", "hull_boxes"), ("name of the ship", "name")]
)
def test_a_slip_or_a_part_of_a_name_is_offered_the_name(given, meant):
    assert unknown_name("key", given, KEYS).endswith(f'did you mean "{meant}"?')


@pytest.mark.parametrize("given", ["remarks", "speed"])
def test_another_word_gets_the_list_and_no_guess(given):
    assert unknown_name("key", given, KEYS).endswith("use one of: hull_boxes, mass, name, notes, systems, thrust")
