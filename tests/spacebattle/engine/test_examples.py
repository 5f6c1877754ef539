import doctest
from importlib import import_module
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[3] / "docs"


def test_the_examples_in_the_manual_run():
    outcome = doctest.testfile(str(DOCS / "engine.md"), module_relative=False, encoding="utf-8")
    assert (outcome.failed, outcome.attempted > 10) == (0, True)


@pytest.mark.parametrize("name", ["geometry", "decisions", "wording", "modules.subships.contests"])
def test_the_examples_in_docstrings_run(name):
    outcome = doctest.testmod(import_module(f"spacebattle.{name}"))
    assert (outcome.failed, outcome.attempted > 0) == (0, True)
