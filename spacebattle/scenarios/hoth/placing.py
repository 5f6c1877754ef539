"""How the computer brings its forces on to the map."""

from spacebattle.captains.places import point_of
from spacebattle.geometry import course_toward
from spacebattle.scenarios.hoth import board, forces, helm
from spacebattle.scenarios.hoth.decisions import Entries, Entry, EntryDecision, EntryOptions
from spacebattle.views import SideView

_FAVOURITES = ("x-wing", "y-wing", "b-wing", "a-wing", "tie-interceptor", "tie-fighter", "tie-advanced", "tie-bomber")


def choose_entries(view: SideView, decision: EntryDecision) -> Entries:
    return Entries(tuple(_entry(view, options) for options in decision.pieces))


def _entry(view: SideView, options: EntryOptions) -> Entry:
    kind = min(options.types, key=_FAVOURITES.index, default="")
    torpedoes = kind in options.torpedo_types
    if not view.turn:
        velocity = options.most_velocity if view.side == forces.REBEL else None
        return Entry(options.piece, velocity=velocity, type=kind, torpedoes=torpedoes)
    falcon = view.ships.get(forces.FALCON_ID) or view.contacts[forces.FALCON_ID]
    goal = helm.falcon_after(falcon)
    x, y = min(
        (area.nearest(*point_of(goal)) for area in options.areas), key=lambda at: abs(complex(at[1], at[0]) - goal)
    )
    line = goal - complex(y, x)
    course = course_toward(*point_of(line)) if line else board.WEST
    velocity = max(options.least_velocity, min(options.most_velocity, int(abs(line))))
    return Entry(options.piece, x, y, course, velocity, kind, torpedoes)
