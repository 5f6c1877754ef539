"""The tree of advances, which is the referee's to edit. Whatever no advance unlocks is open to all."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from graphlib import CycleError, TopologicalSorter
from importlib.resources import files
from typing import Annotated

from msgspec import Meta, Struct, toml
from msgspec.structs import replace

from campaign.strategy.settings import CampaignRules
from groundbridge.troops.units import UnitType
from spacebattle.construction import system_label, system_types
from spacebattle.ships.sheets import SizeBand
from tabletop.errors import InputError, unknown_name
from tabletop.slugs import slug
from tabletop.text import is_printable

MOST_ADVANCES = 100
LONGEST_NAME = 60
DEAREST_ADVANCE = 100_000
HULL_SIZES: dict[SizeBand, str] = {
    "escort": "Escort hulls",
    "cruiser": "Cruiser hulls",
    "capital": "Capital hulls",
    "supership": "Supership hulls",
}

_Id = Annotated[str, Meta(min_length=1, max_length=200)]
_Ids = Annotated[tuple[_Id, ...], Meta(max_length=500)]


class Advance(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    id: _Id
    """What factions have paid stays with this, whatever it is renamed."""
    name: Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]
    cost: Annotated[int, Meta(ge=1, le=DEAREST_ADVANCE)]
    needs: _Ids = ()
    """The ids of the advances that come before it."""
    systems: _Ids = ()
    hulls: Annotated[tuple[SizeBand, ...], Meta(max_length=len(HULL_SIZES))] = ()
    troops: _Ids = ()
    """The names of troop types."""

    @property
    def unlocks(self) -> tuple[str, ...]:
        """In a player's words."""
        return (*(HULL_SIZES[size] for size in self.hulls), *map(system_label, self.systems), *self.troops)


Tree = Annotated[tuple[Advance, ...], Meta(max_length=MOST_ADVANCES)]


def standard_tree(rules: CampaignRules, troop_types: Sequence[UnitType]) -> Tree:
    """Those of the standard advances that unlock anything in this campaign."""
    systems, troops = system_types(rules.space), {kind.name for kind in troop_types}
    fitted = [
        replace(
            advance,
            systems=tuple(name for name in advance.systems if name in systems),
            troops=tuple(name for name in advance.troops if name in troops),
        )
        for advance in _standard_advances()
    ]
    return without(tuple(fitted), [advance.id for advance in fitted if not advance.unlocks])


@cache
def _standard_advances() -> tuple[Advance, ...]:
    source = files(__package__) / "standard.toml"
    return toml.decode(source.read_bytes(), type=dict[str, tuple[Advance, ...]])["advance"]


def without(tree: Tree, ids: Collection[str]) -> Tree:
    kept = (advance for advance in tree if advance.id not in ids)
    return tuple(replace(advance, needs=tuple(one for one in advance.needs if one not in ids)) for advance in kept)


def with_advance(tree: Tree, advance: Advance) -> Tree:
    """In place of the one with its id, or else at the end."""
    if any(other.id == advance.id for other in tree):
        return tuple(advance if other.id == advance.id else other for other in tree)
    return (*tree, advance)


def free_id(tree: Tree, name: str) -> str:
    made = slug(name) or "advance"
    while any(advance.id == made for advance in tree):
        made += "-2"
    return made


def check_tree(tree: Tree) -> None:
    """Raise `InputError` unless it can be a campaign's tree."""
    if not 1 <= len(tree) <= MOST_ADVANCES:
        raise InputError(f"a research tree has 1 to {MOST_ADVANCES} advances; for none, turn research off")
    if problem := next(tree_problems(tree), None):
        raise InputError(problem)


def tree_problems(tree: Tree) -> Iterator[str]:
    names = {advance.id: advance.name for advance in tree}
    for what, values in (("have the id", [one.id for one in tree]), ("are named", [one.name for one in tree])):
        yield from (f'two advances {what} "{value}"' for value, count in Counter(values).items() if count > 1)
    for advance in tree:
        if not advance.name.strip() or not is_printable(advance.name):
            yield f"the name {advance.name!r} of an advance must be of printable characters"
        for need in advance.needs:
            if need not in names:
                yield f"{advance.name} needs an {unknown_name('advance', need, names)}"
    try:
        TopologicalSorter({advance.id: advance.needs for advance in tree}).prepare()
    except CycleError as error:
        yield f"advances need each other in a circle: {' needs '.join(names[one] for one in error.args[1][::-1])}"


def unknown_unlocks(tree: Tree, rules: CampaignRules, troop_types: Sequence[UnitType]) -> Iterator[str]:
    systems, troops = system_types(rules.space), [kind.name for kind in troop_types]
    for advance in tree:
        for what, named, known in (("system", advance.systems, systems), ("troop type", advance.troops, troops)):
            yield from (
                f"{advance.name} unlocks an {unknown_name(what, one, known)}" for one in named if one not in known
            )
