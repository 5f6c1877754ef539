"""The record that answers all that the site asks about a scenario."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from spacebattle.cues import Cue, standard_cues
from spacebattle.engine.edition import Module
from spacebattle.setup import BattleSetup
from spacebattle.views import SideView

_Options = TypeVar("_Options", bound=Struct)
_Contents = TypeVar("_Contents", bound=Struct)


class Marking(Struct, frozen=True):
    """A rectangle drawn on the table. One with a name is labelled, and kept in view."""

    name: str
    west: float
    south: float
    east: float
    north: float


class Guidance(Struct, frozen=True):
    """How a page puts one kind of decision to a player."""

    title: str
    advice: str
    rule: str
    declining: str = ""
    """What to call choosing no target."""
    chance_of: str = ""
    """If a target's `expected` is a chance and not damage, what it is the chance to do."""


@dataclass(frozen=True)
class Switch:
    """A field of the options that is on unless someone turns it off."""

    name: str
    label: str
    when_off: str


@dataclass(frozen=True, kw_only=True)
class Variants(Generic[_Options]):
    """What a person may change. The API takes the options under the scenario's name."""

    default: _Options
    setup: Callable[[_Options], BattleSetup]
    switches: tuple[Switch, ...] = ()
    read: Callable[[bytes, str], _Options]
    """From the content and name of a file of replacement ships."""
    ships_file: Callable[[], bytes]
    """The scenario's own ships, as such a file."""

    def switched(self, options: _Options, chosen: Mapping[str, bool]) -> _Options:
        return replace(options, **chosen)

    def switched_off(self, options: _Options, chosen: Mapping[str, Any]) -> _Options:
        """What a file has turned off stays off."""
        return self.switched(options, {switch.name: False for switch in self.switches if not chosen[switch.name]})


@dataclass(frozen=True, kw_only=True)
class TablePack(Generic[_Options, _Contents]):
    """What two players print. Its page is `templates/sheets.html` in the scenario's folder."""

    variants: Variants[_Options]
    contents: type[_Contents]
    make: Callable[[_Options], _Contents]
    layout: Callable[[_Contents], dict[str, Any]]
    """The page's context."""
    replaced: Callable[[_Contents], list[str]]
    """The names of the ships that came from a file."""
    instructions: str


@dataclass(frozen=True, kw_only=True)
class Scenario:
    """Every field but `name` may be left out. An event is a log line's, so a stored replay can be asked about too."""

    name: str
    title: str = ""
    summary: str = ""
    setup: Callable[[], BattleSetup] | None = None
    """None for rules that only a battle file can give forces to."""
    setup_from: Callable[[bytes, str], BattleSetup] | None = None
    """For a file that names the scenario and changes it."""
    rules: Module | None = None
    variants: Variants[Any] | None = None
    pack: TablePack[Any, Any] | None = None
    manual_page: str = ""
    aims: tuple[str, str] = ("", "")
    """What each side is to do."""
    markings: tuple[Marking, ...] = ()
    cues: Callable[[dict[str, Any]], tuple[Cue, ...]] = lambda event: ()
    is_turning_point: Callable[[dict[str, Any]], bool] = lambda event: False
    phase_labels: Mapping[str, str] = field(default_factory=dict)
    """For phases whose names would mean nothing to a player."""
    labels: Mapping[str, str] = field(default_factory=dict)
    """For its actions, and the choices in its answers."""
    guidance: Mapping[str, Guidance] = field(default_factory=dict)
    """By the kind of decision."""
    standing: Callable[[SideView, Mapping[str, str]], str] = lambda view, names: ""
    """How near the battle is to its end, if losses do not decide that."""

    def all_cues(self, event: dict[str, Any]) -> tuple[Cue, ...]:
        return (*standard_cues(event), *self.cues(event))
