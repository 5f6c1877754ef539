import doctest
from importlib import import_module
from pathlib import Path

import pytest

from spacebattle import Battle, Fitting, InputError, Ruleset, ShipDesign, ShipOrder
from spacebattle.catalogue import starter_designs
from spacebattle.construction import price_ship
from tests.spacebattle.engine.arena import setup_of, ship

DOCS = Path(__file__).parents[3] / "docs"


def test_the_examples_in_the_manual_run():
    outcome = doctest.testfile(str(DOCS / "programmers/engine.md"), module_relative=False, encoding="utf-8")
    assert (outcome.failed, outcome.attempted > 10) == (0, True)


@pytest.mark.parametrize("name", ["", ".geometry", ".decisions", ".wording", ".modules.subships.contests"])
def test_the_examples_in_docstrings_run(name):
    outcome = doctest.testmod(import_module(f"spacebattle{name}"))
    assert (outcome.failed, outcome.attempted > 0) == (0, True)


def duel(*systems):
    return Battle(setup_of([ship("a", *systems)], [ship("x", at=(0, 9))]))


def test_a_design_and_its_rules_may_be_written_with_lists_and_print_without_their_defaults():
    design = ShipDesign(name="Dart", mass=2, thrust=8, systems=[Fitting("battery-c", "PFS")])
    assert price_ship(design, Ruleset(edition="ft2", modules=["subships"])).points == 15
    assert repr(design) == "ShipDesign(name='Dart', mass=2, thrust=8, systems=(Fitting(type='battery-c', arcs='PFS'),))"


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (lambda: duel("batery-a F"), 'unknown system "batery-a"; did you mean "battery-a"'),
        (lambda: duel().play({"Bleu": None}), 'did you mean "Blue"'),
        (lambda: duel().answer("Blue", ShipOrder("a")), r"Orders\(...\), or its JSON"),
        (lambda: Ruleset(edition="fleet book"), 'did you mean "fleetbook"'),
        (lambda: starter_designs("Empire"), 'did you mean "empire"'),
        (lambda: starter_designs("empire", "ft"), 'did you mean "ft2"'),
    ],
)
def test_a_slip_at_the_prompt_is_refused_with_what_was_meant(slip, message):
    with pytest.raises(InputError, match=message):
        slip()
