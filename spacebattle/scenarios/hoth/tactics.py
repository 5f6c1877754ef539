"""The computer plays for the objective: the Falcon runs, and the Empire tries to take it whole."""

from collections.abc import Iterator

from msgspec.structs import replace

from spacebattle.captains.gunnery import FirePlan
from spacebattle.captains.places import place_of, point_of, step
from spacebattle.decisions import (
    Action,
    Answer,
    Attack,
    AttackDecision,
    Attacks,
    AttackTarget,
    Bearing,
    Decision,
    Fire,
    FireDecision,
    MoveDecision,
    Moves,
    OrderOptions,
    Orders,
    OrdersDecision,
    RepairDecision,
    RepairJob,
    Repairs,
    ShipOrder,
    SquadronMove,
    SquadronMoveOptions,
    Target,
)
from spacebattle.editions.fleetbook.crew import MOST_PARTIES_A_JOB
from spacebattle.editions.fleetbook.decisions import SalvoDecision
from spacebattle.geometry import course_toward
from spacebattle.scenarios.hoth import forces, helm
from spacebattle.scenarios.hoth.decisions import EntryDecision, IonBlastDecision, JediMoveDecision, TractorDecision
from spacebattle.scenarios.hoth.forces import FALCON_ID, NAME, REBEL
from spacebattle.scenarios.hoth.placing import choose_entries
from spacebattle.views import Contact, ShipView, SideView, SquadronView

_MENACE = {"shuttle": 5.0, "gunboat": 4.0, "vader": 3.0, "destroyer": 0.5, "executor": 0.3, "luke": 3.0}
"""The worth of a point of damage to a ship in each role; any other is worth 1."""
_WORTH_OF_A_FIGHTER = 2.0
_WORTH_OF_THE_FALCON = 8.0
_SAFETY = 2.0
"""The Empire shoots at the Falcon only while it could stand this many times the mean damage, and `_SPARE` more."""
_SPARE = 2
_VITALS = ("tractor-beam", "grapple", "fire-control", "drive")
_FALCONS_VITALS = ("ftl", "drive")
_MEND_FIRST = ("tractor-beam", "grapple", "ftl", "drive", "fire-control")
_STRIKING_DISTANCE = 3.0
_MISSILE_RANGE = 18


def counsel(view: SideView, decision: Decision, draft: Answer | None) -> Answer | None:
    match decision:
        case EntryDecision():
            return choose_entries(view, decision)
        case OrdersDecision():
            return Orders(tuple(_order(view, options) for options in decision.ships))
        case JediMoveDecision():
            return Moves(tuple(_fly(view, options, decision.ships_have_moved) for options in decision.squadrons))
        case MoveDecision():
            moves = tuple(_fly(view, options, decision.ships_have_moved) for options in decision.squadrons)
            return Moves(moves, draft.missiles if isinstance(draft, Moves) else ())
        case TractorDecision():
            return Attacks(tuple(Attack(options.attacker, FALCON_ID) for options in decision.attackers))
        case AttackDecision() | IonBlastDecision():
            return Attacks(tuple(_attacks(view, decision)))
        case FireDecision() if view.phase == "fire":
            return _fire(view, decision)
        case SalvoDecision() if view.side != REBEL:
            return None
        case RepairDecision():
            return Repairs(tuple(_repairs(decision)))
    return draft


def _falcon(view: SideView) -> ShipView | Contact | None:
    return view.ships.get(FALCON_ID) or view.contacts.get(FALCON_ID)


def _order(view: SideView, options: OrderOptions) -> ShipOrder:
    ship, falcon = view.ships[options.ship], _falcon(view)
    if falcon is None:
        return ShipOrder(ship.id)
    if falcon is ship:
        order = helm.run_for_it(view, ship, options)
    elif isinstance(falcon, Contact) and helm.has_working(ship, "grapple") and not _can_dodge(view, falcon):
        order = helm.come_alongside(ship, options, falcon)
    else:
        order = helm.shadow(ship, options, falcon)
    return ShipOrder(ship.id, order.turn, order.accelerate, (*order.actions, *_missiles(view, ship, options)))


def _can_dodge(view: SideView, falcon: Contact) -> bool:
    return bool(falcon.thrust) and view.notes[NAME].held_by is None


def _missiles(view: SideView, ship: ShipView, options: OrderOptions) -> list[Action]:
    """The Empire fires none, since a missile cannot be told to spare the Falcon."""
    is_worth_it = view.side == REBEL and any(
        abs(helm.coasted(contact) - place_of(ship)) <= _MISSILE_RANGE for contact in view.contacts.values()
    )
    offers = [offer for offer in options.actions if offer.name == "fire-missile" and is_worth_it]
    return [Action(offer.name, target) for offer in offers for target in offer.targets[: offer.most]]


def _damage_to_spare(view: SideView) -> float:
    """The mean damage that the Empire may still aim at the Falcon. None is needed once it cannot get away."""
    falcon = view.contacts.get(FALCON_ID)
    if falcon is None or not falcon.thrust:
        return 0.0
    return ((falcon.hull_left or 0) - _SPARE) / _SAFETY


def _worth(view: SideView, enemy: str) -> float:
    if enemy == FALCON_ID:
        return _WORTH_OF_THE_FALCON
    if enemy not in view.contacts:
        return _WORTH_OF_A_FIGHTER
    if enemy == view.notes[NAME].held_by:
        return max(_MENACE.values())
    return _MENACE.get(forces.role_of(enemy).id, 1.0)


def _aim(target: Target | AttackTarget) -> str:
    vitals = _FALCONS_VITALS if target.id == FALCON_ID else _VITALS
    return next((aim for vital in vitals for aim in target.aims if aim.startswith(vital)), "")


def _quarries(
    view: SideView, flier: ShipView | SquadronView, ships_have_moved: bool
) -> Iterator[tuple[complex, float]]:
    """Where each enemy that a flight or a Jedi could attack will be, and what it is worth."""
    options = flier.options if isinstance(flier, SquadronView) else ()
    for enemy in view.enemy_squadrons.values():
        yield place_of(enemy), _WORTH_OF_A_FIGHTER * (0.3 if "torpedo" in options or not options else 1)
    if "interceptor" in options:
        return
    for contact in view.contacts.values():
        if contact.id != FALCON_ID:
            yield place_of(contact) if ships_have_moved else helm.coasted(contact), _worth(view, contact.id)
        elif isinstance(flier, ShipView) or _damage_to_spare(view) >= 1:
            yield place_of(contact) if ships_have_moved else helm.falcon_after(contact), _WORTH_OF_THE_FALCON


def _fly(view: SideView, options: SquadronMoveOptions, ships_have_moved: bool) -> SquadronMove:
    """Close on the best quarry or, with none, keep up with the Falcon. A second move is made only to reach one."""
    flier = view.squadrons.get(options.squadron) or view.ships[options.squadron]
    place, falcon = place_of(flier), _falcon(view)
    can_fight = isinstance(flier, ShipView) or (flier.endurance or 0) > ships_have_moved
    quarries = list(_quarries(view, flier, ships_have_moved)) if can_fight else []
    reach = options.reach + _STRIKING_DISTANCE + (2 if ships_have_moved else 12)
    if within_reach := [quarry for quarry in quarries if abs(quarry[0] - place) <= reach]:
        goal = max(within_reach, key=lambda quarry: (quarry[1], -abs(quarry[0] - place)))[0]
    elif falcon is not None and not ships_have_moved:
        goal = helm.falcon_after(falcon)
    else:
        goal = place
    line = goal - place
    stays = ships_have_moved and abs(line) <= 2 * _STRIKING_DISTANCE
    end = place if stays else place + step(line, max(0.0, min(options.reach, abs(line) - _STRIKING_DISTANCE)))
    facing = flier.course if isinstance(flier, ShipView) else flier.facing
    return SquadronMove(flier.id, *point_of(end), course_toward(*point_of(line)) if line else facing)


def _attacks(view: SideView, decision: AttackDecision | IonBlastDecision) -> Iterator[Attack]:
    spare = _damage_to_spare(view)

    def value(target: AttackTarget) -> float:
        return _worth(view, target.id) * (target.expected or 1)

    for options in decision.attackers:
        if targets := [target for target in options.targets if target.id != FALCON_ID or target.expected <= spare]:
            target = max(targets, key=value)
            spare -= target.expected if target.id == FALCON_ID else 0
            is_aimed = isinstance(decision, IonBlastDecision) or target.id == view.notes[NAME].held_by
            yield Attack(options.attacker, target.id, _aim(target) if is_aimed else "")


def _fire(view: SideView, decision: FireDecision) -> Fire:
    options = decision.ships[0]
    plan = FirePlan(options.fire_controls)
    for target in sorted(options.targets, key=lambda target: -_worth(view, target.id)):
        plan.add(_sparing(view, target) if target.id == FALCON_ID else _best_weapons(view, target), aim=_aim(target))
    return plan.answer(options.ship)


def _is_needle(bearing: Bearing) -> bool:
    return bearing.type == "needle-beam"


def _best_weapons(view: SideView, target: Target) -> Target:
    """A needle is for the tractor beam that holds the Falcon, or for a grapple; otherwise guns come first."""
    is_captor = target.id == view.notes[NAME].held_by or any(aim.startswith("grapple") for aim in target.aims)
    weapons = tuple(bearing for bearing in target.weapons if _is_needle(bearing) == is_captor)
    return replace(target, weapons=weapons or target.weapons)


def _sparing(view: SideView, falcon: Target) -> Target:
    """The weapons that may fire at the Falcon: all that do no hull damage, and as many others as it can stand."""
    if needles := tuple(bearing for bearing in falcon.weapons if _is_needle(bearing)):
        return replace(falcon, weapons=needles if _damage_to_spare(view) > 0 else ())
    spare, weapons = _damage_to_spare(view), []
    for bearing in falcon.weapons:
        if bearing.expected <= spare:
            weapons.append(bearing)
            spare -= bearing.expected
    return replace(falcon, weapons=tuple(weapons))


def _repairs(decision: RepairDecision) -> Iterator[RepairJob]:
    def urgency(system: str) -> int:
        return next((rank for rank, name in enumerate(_MEND_FIRST) if system.startswith(name)), len(_MEND_FIRST))

    for options in decision.ships:
        for done, system in enumerate(sorted(options.systems, key=urgency)):
            if (left := options.parties - done * MOST_PARTIES_A_JOB) > 0:
                yield RepairJob(options.ship, system, min(left, MOST_PARTIES_A_JOB))
