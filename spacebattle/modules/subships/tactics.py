"""How a computer captain fights with subships, and hunts the enemy's.

Dummies are moved by the very same reckoning as real tokens, so watching them move tells the enemy nothing.
"""

from collections.abc import Iterable, Iterator
from math import dist, hypot
from typing import TypeVar

from msgspec.structs import replace

from spacebattle.decisions import (
    Action,
    Answer,
    Decision,
    MissileMove,
    MoveDecision,
    Moves,
    OrderOptions,
    Orders,
    OrdersDecision,
    ShipOrder,
)
from spacebattle.editions import rulebook_for
from spacebattle.geometry import Located, Point, ahead, course_toward, distance, fly_missile, points_off, toward
from spacebattle.modules.subships import decisions as ask
from spacebattle.modules.subships.contests import ESCORT_MASS
from spacebattle.modules.subships.decisions import NAME, TOKEN, Decoy, Notes, Pick, Picks, TokenMove, TokenMoves
from spacebattle.movement import plot
from spacebattle.views import Contact, Marker, ShipView, SideView

_Piece = TypeVar("_Piece", bound=Located)

_STALKING_RANGE = 11.0
"""Inside the beams' best band, and outside an ordinary escort's CQ range."""
_ESCORT_BERTH = 9.0
_FAN = 5.0
"""The spacing that keeps a side's tokens from being found by one search."""
_BUSY_RANGE = 18
"""A ship with a target this near fights it, and leaves the hunt to others."""
_CAPTOR_RANGE = 40
_CAPTOR = "missile-captor"


def counsel(view: SideView, decision: Decision, draft: Answer | None) -> Answer | None:
    match decision:
        case ask.WolfpackDecision():
            return _wolfpacks(view, decision)
        case ask.PlaceTokensDecision():
            return _lay_ambush(decision)
        case ask.MoveTokensDecision():
            return TokenMoves(tuple(_stalk(view, options, index) for index, options in enumerate(decision.tokens)))
        case ask.RevealDecision() | ask.SearchDecision():
            return Picks(tuple(_search(view, decision)))
        case ask.CrewDecision():
            return Picks(tuple(Pick(one.subject, max(one.choices, key=int)) for one in decision.options))
        case ask.SurfaceDecision():
            return Picks(tuple(filter(None, (_ambush(view, options) for options in decision.options))))
        case ask.DiveDecision():
            return Picks(
                tuple(Pick(one.subject, one.choices[0]) for one in decision.options if _should_dive(view, one))
            )
        case ask.DecoyDecision():
            return ask.Decoys(tuple(_decoys(view, decision)))
        case OrdersDecision() if isinstance(draft, Orders) and NAME in view.notes:
            return _hunt(view, decision, draft)
        case MoveDecision() if isinstance(draft, Moves) and decision.missiles:
            return _sow_captors(view, decision, draft)
    return draft


def _nearest(origin: Located, pieces: Iterable[_Piece]) -> _Piece | None:
    return min(pieces, key=lambda piece: distance(origin, piece), default=None)


def _prey(view: SideView) -> list[Contact]:
    unlocalised = view.notes[NAME].unlocalised
    return [contact for contact in view.contacts.values() if contact.zone is None and contact.id not in unlocalised]


def _quarry(view: SideView) -> list[Marker | Contact]:
    """What there is to hunt: subships that are revealed but not localised, or failing those, tokens."""
    revealed: list[Marker | Contact] = [view.contacts[k] for k in view.notes[NAME].unlocalised if k in view.contacts]
    return revealed or _enemy_tokens(view)


def _enemy_tokens(view: SideView) -> list[Marker | Contact]:
    return [marker for marker in view.markers.values() if marker.kind == TOKEN and marker.side == view.enemy]


def _must_search(view: SideView) -> bool:
    """Only subships are left on both sides, and no hidden one can search, so they must come out to find each other."""
    notes: Notes = view.notes[NAME]
    subships = {*notes.unlocalised, *(name for note in notes.tokens for name in note.ships)}
    has_others = any(ship.zone is None and ship.id not in subships for ship in view.ships.values())
    return not has_others and not _prey(view) and bool(_quarry(view))


def _wolfpacks(view: SideView, decision: ask.WolfpackDecision) -> ask.Wolfpacks:
    """Small boats of one speed hunt in pairs. Larger ships hit hard enough alone, and bring more tokens that way."""
    by_thrust: dict[int, list[str]] = {}
    for name in decision.ships:
        if view.ships[name].sheet.mass <= ESCORT_MASS:
            by_thrust.setdefault(view.ships[name].thrust, []).append(name)
    return ask.Wolfpacks(
        tuple(pair for names in by_thrust.values() for pair in zip(names[::2], names[1::2], strict=False))
    )


def _lay_ambush(decision: ask.PlaceTokensDecision) -> TokenMoves:
    moves = []
    for index, options in enumerate(decision.tokens):
        x = (index - (len(decision.tokens) - 1) / 2) * 2 * _FAN
        y = toward((x, decision.enemy_line), (x, options.y), decision.clearance + 2 * _FAN)[1]
        is_clear = all(hypot(x - ship_x, y - ship_y) >= decision.clearance for ship_x, ship_y in decision.enemy_ships)
        if is_clear and hypot(x - options.x, y - options.y) <= options.reach:
            moves.append(TokenMove(options.token, x, y))
    return TokenMoves(tuple(moves))


def _next_place(contact: Contact) -> Point:
    return ahead(contact.x, contact.y, contact.course, contact.velocity)


def _stalk(view: SideView, options: ask.TokenOptions, index: int) -> TokenMove:
    """Close to stalking range of where the nearest prey will be, and keep out of the escorts' way."""
    if options.revealed and _must_search(view) and (quarry := _nearest(options, _quarry(view))):
        line = quarry.x - options.x, quarry.y - options.y
        x, y = toward((options.x, options.y), (quarry.x, quarry.y), min(options.reach, max(0, hypot(*line) - _FAN)))
        return TokenMove(options.token, x, y, course_toward(*line))
    prey = _nearest(options, _prey(view)) or _nearest(options, _quarry(view))
    if prey is None:
        return TokenMove(options.token, options.x, options.y)
    goal = _next_place(prey) if isinstance(prey, Contact) else (prey.x, prey.y)
    escorts = [_next_place(contact) for contact in view.contacts.values() if contact.signature == "escort"]
    escorts = escorts or [_next_place(contact) for contact in view.contacts.values() if contact.zone is None]

    def cost(place: Point) -> float:
        danger = sum(max(0.0, _ESCORT_BERTH - hypot(x - place[0], y - place[1])) for x, y in escorts)
        return abs(hypot(goal[0] - place[0], goal[1] - place[1]) - _STALKING_RANGE) + 2 * danger

    courses = [(index + step) % 12 + 1 for step in range(12)]
    places = [ahead(options.x, options.y, course, options.reach * share) for share in (1, 0.5) for course in courses]
    x, y = min([(options.x, options.y), *places], key=cost)
    return TokenMove(options.token, x, y, course_toward(goal[0] - x, goal[1] - y))


def _firepower(view: SideView, ship: ShipView, place: Located) -> float:
    """The mean damage that a ship at some place could do to the nearest prey, once it has turned to face it."""
    prey = _nearest(place, _prey(view))
    if prey is None:
        return 0.0
    weapons, gap = rulebook_for(view.rules, view.scenario).weapons, distance(place, prey)
    mounts = [mount for mount in ship.sheet.mounts if mount.type in weapons and not ship.damage.is_out(mount.id)]
    return sum(weapons[mount.type].expected(gap) for mount in mounts if weapons[mount.type].against == "ship")


def _ambush(view: SideView, options: ask.PickOptions) -> Pick | None:
    """Attack from the best token once the prey is close, or is in range and drawing away."""
    ship, prey = view.ships[options.subject], _prey(view)
    token = max(map(view.markers.__getitem__, options.choices), key=lambda token: _firepower(view, ship, token))
    target = _nearest(token, prey)
    if target is None:
        return Pick(options.subject, token.id) if _must_search(view) else None
    is_close = distance(token, target) <= _BUSY_RANGE
    is_escaping = dist(_next_place(target), (token.x, token.y)) > distance(token, target)
    if is_close or (is_escaping and _firepower(view, ship, token)):
        return Pick(options.subject, token.id)
    return None


def _should_dive(view: SideView, options: ask.PickOptions) -> bool:
    ship = view.ships[options.subject]
    prey = _nearest(ship, _prey(view))
    if _must_search(view):
        return False
    return ship.id not in view.notes[NAME].unlocalised or prey is None or distance(ship, prey) > 2 * _BUSY_RANGE


def _decoys(view: SideView, decision: ask.DecoyDecision) -> Iterator[Decoy]:
    """Bring dummies up beside the tokens nearest the enemy. A dummy already on the table moves only if it lags."""

    def gap(name: str) -> float:
        return min((distance(view.markers[name], contact) for contact in view.contacts.values()), default=0)

    named: set[str] = set()
    for options in decision.options:
        anchor = min((name for name in options.anchors if name not in named), key=gap, default=None)
        if anchor is None:
            continue
        dummy = max((name for name in options.dummies if name != anchor and name not in named), key=gap, default="")
        if options.dummies and (not dummy or gap(dummy) < gap(anchor) + _STALKING_RANGE):
            continue
        token = view.markers[anchor]
        enemy = _nearest(token, view.contacts.values()) or token
        abeam = (course_toward(enemy.x - token.x, enemy.y - token.y) + 3) % 12
        named.update(filter(None, (anchor, dummy)))
        yield Decoy(options.chance, anchor, *ahead(token.x, token.y, abeam, options.reach), dummy)


def _search(view: SideView, decision: ask.RevealDecision | ask.SearchDecision) -> Iterator[Pick]:
    """Look under the token nearest a searcher, which could then localise it, and share searchers out among tokens."""
    searchers = [view.ships[name] for name in view.notes[NAME].searchers]
    taken: list[str] = []

    def rank(name: str) -> tuple[int, float]:
        return taken.count(name), min((distance(view.markers[name], ship) for ship in searchers), default=0)

    for options in decision.options:
        taken.append(min(options.choices, key=rank))
        yield Pick(options.subject, taken[-1])


def _hunt(view: SideView, decision: OrdersDecision, draft: Orders) -> Orders:
    """Idle searchers close on the quarry slowly enough to search; other idle ships follow, to shoot what is found."""
    notes: Notes = view.notes[NAME]
    quarry, prey = _quarry(view), _prey(view)
    if not quarry:
        return draft
    orders = {order.ship: order for order in draft.ships}
    for options in decision.ships:
        ship, order = view.ships[options.ship], orders.get(options.ship, ShipOrder(options.ship))
        goal = _nearest(ship, quarry)
        offers = {offer.name: offer for offer in options.actions}
        if (
            goal is None
            or ship.hidden
            or any(offers[act.name].steady or offers[act.name].alone for act in order.actions)
        ):
            continue
        nearest_prey = _nearest(ship, prey)
        if ship.id in notes.searchers:
            is_idle = nearest_prey is None or distance(ship, nearest_prey) > min(_BUSY_RANGE, distance(ship, goal))
        else:
            is_idle = nearest_prey is None
        if is_idle and not (ship.troop_load and view.landings):
            turn, accelerate = _close(ship, options, goal, notes.searchers.get(ship.id))
            order = replace(order, turn=turn, accelerate=accelerate, burns=())
        orders[ship.id] = replace(order, actions=order.actions + _captors(view, ship, options, order))
    return replace(draft, ships=tuple(orders.values()))


def _close(ship: ShipView, options: OrderOptions, goal: Marker | Contact, die: int | None) -> tuple[int, int]:
    """A searcher must be slow to contest a token (U6), but can localise a revealed subship at any speed (U7)."""

    def cost(manoeuvre: tuple[int, int]) -> float:
        (*_, (x, y)), course, speed, _ = plot(ship, ShipOrder(ship.id, *manoeuvre))
        dx, dy = goal.x - x, goal.y - y
        gap = hypot(dx, dy)
        too_fast = max(0, speed - die) if die and isinstance(goal, Marker) and gap < 2 * _BUSY_RANGE else 0
        is_pouncing = die is not None and isinstance(goal, Contact) and gap < die + _ESCORT_BERTH
        too_fast_to_turn = max(0, speed - ship.thrust) * (0.5 if is_pouncing else 2)
        return gap + abs(points_off(course, dx, dy)) + 4 * too_fast + too_fast_to_turn

    return min(options.manoeuvres(), key=cost, default=(0, 0))


def _captors(view: SideView, ship: ShipView, options: OrderOptions, order: ShipOrder) -> tuple[Action, ...]:
    """Fire one captor mine a turn at a token that lies ahead."""
    fired = {action.target for action in order.actions}
    racks = [
        rack
        for offer in options.actions
        if offer.name == "fire-missile"
        for rack in offer.targets
        if rack.startswith(_CAPTOR) and rack not in fired
    ]
    is_ahead = any(
        distance(ship, token) <= _CAPTOR_RANGE and abs(points_off(ship.course, token.x - ship.x, token.y - ship.y)) <= 2
        for token in _enemy_tokens(view)
    )
    return (Action("fire-missile", racks[0]),) if racks and is_ahead else ()


def _sow_captors(view: SideView, decision: MoveDecision, draft: Moves) -> Moves:
    flights = {flight.missile: flight for flight in draft.missiles}
    for options in decision.missiles:
        missile = view.markers[options.missile]
        token = _nearest(missile, _enemy_tokens(view))
        if missile.type == _CAPTOR and token:
            flights[missile.id] = _fly_toward(missile, token, options.reach, options.most_turn)
    return replace(draft, missiles=tuple(flights.values()))


def _fly_toward(missile: Marker, goal: Located, reach: float, most_turn: int) -> MissileMove:
    length = min(reach, distance(missile, goal) / max(1, missile.turns_left))

    def miss(turn: int) -> float:
        _, (x, y), course = fly_missile(missile.x, missile.y, missile.course, length, turn)
        return hypot(goal.x - x, goal.y - y) + abs(points_off(course, goal.x - x, goal.y - y))

    return MissileMove(missile.id, length, min(range(-most_turn, most_turn + 1), key=miss))
