"""Small forces for the captains' tests, placed by hand."""

from spacebattle import Battle, BattleSetup, Fitting, Placement, ShipDesign, ShipEntry, Side, SquadronDesign
from spacebattle.captains import StandardCaptain, captain_for
from spacebattle.decisions import Orders
from spacebattle.setup import SquadronEntry

GUNS = (Fitting("battery-a", "PFS"), Fitting("battery-b", "PFS", 2))


def ship(key, *systems, at=None, mass=32, thrust=4, hull="warship", **entry):
    """`at` is x, y and optionally course and velocity. A system may be given by its type alone."""
    fittings = tuple(Fitting(system) if isinstance(system, str) else system for system in systems)
    design = ShipDesign(name=key, hull=hull, mass=mass, thrust=thrust, systems=fittings)
    placement = at and Placement(**dict(zip(("x", "y", "course", "velocity"), at, strict=False)))
    return ShipEntry(id=key, name=key, design=design, placement=placement, **entry)


def squadron(key, *options, **entry):
    return SquadronEntry(id=key, name=key, design=SquadronDesign(name=key, options=options), **entry)


def side(name, *pieces, **fields):
    ships = tuple(piece for piece in pieces if isinstance(piece, ShipEntry))
    squadrons = tuple(piece for piece in pieces if isinstance(piece, SquadronEntry))
    return Side(name=name, ships=ships, squadrons=squadrons, **fields)


def battle(blue, red, seed=1, boarding=None, **fields):
    return Battle(BattleSetup(sides=(blue, red), **fields), seed, boarding=boarding)


def first_orders(fight):
    """What the standard captain would order for each of Blue's ships now."""
    orders = StandardCaptain().decide(fight.view("Blue"), fight.decision("Blue"))
    return {order.ship: order for order in orders.ships}


def action_names(order):
    return [action.name for action in order.actions]


class Drifter:
    """Passes every decision."""

    def decide(self, view, decision):
        return {"kind": {"boarding": "attack"}.get(kind := decision.__struct_config__.tag, kind)}


class Logbook:
    """A side's own captain, with a note of every view, decision and answer."""

    def __init__(self, fight, name="Blue"):
        self._captain = captain_for(next(side for side in fight.setup.sides if side.name == name))
        self.entries = []

    def decide(self, view, decision):
        answer = self._captain.decide(view, decision)
        self.entries.append((view, decision, answer))
        return answer

    def answers(self, kind):
        return [answer for _, _, answer in self.entries if isinstance(answer, kind)]

    def turns(self):
        """The view at the start of each turn."""
        return [view for view, _, answer in self.entries if isinstance(answer, Orders)]


def play(fight, red=None):
    """Play to the end, and give Blue's logbook. Red drifts unless it is given a captain."""
    logbook = Logbook(fight)
    fight.play({"Blue": logbook, "Red": red or Drifter()})
    return logbook
