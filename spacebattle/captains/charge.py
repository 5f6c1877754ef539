"""The `charge` captain: steer at the nearest enemy, slow enough to turn, and shoot it. It is the yardstick."""

from spacebattle.captains.appraisal import Appraiser
from spacebattle.captains.gunnery import FirePlan
from spacebattle.captains.manoeuvres import Manoeuvre
from spacebattle.captains.places import nearest, off_the_bow, place_of, turn_toward
from spacebattle.captains.plot import coasting_place, likely_enemy_place
from spacebattle.captains.standard import StandardCaptain
from spacebattle.captains.vectors import SHORT_RANGE, closing_drift, drift_of, vector_manoeuvres
from spacebattle.decisions import (
    Action,
    Answer,
    Decision,
    Fire,
    FireDecision,
    OrderOptions,
    Orders,
    OrdersDecision,
    ShipOrder,
)
from spacebattle.editions import rulebook_for
from spacebattle.views import Contact, ShipView, SideView

_GUN_RANGE = 36.0
_WORTH_OF_BEARING = 8.0
"""How many inches a turn off its wanted drift a ship will go, to turn its best arc on the enemy."""


class ChargeCaptain:
    """Its ships do nothing but charge, shoot and launch. Its fighters and repairs are run as the standard captain's."""

    def __init__(self) -> None:
        self._staff = StandardCaptain()

    def decide(self, view: SideView, decision: Decision) -> Answer:
        if isinstance(decision, OrdersDecision):
            draft: Answer = Orders(tuple(_charge(view, options) for options in decision.ships))
        elif isinstance(decision, FireDecision):
            draft = _shoot_the_nearest(decision)
        else:
            return self._staff.decide(view, decision)
        return rulebook_for(view.rules, view.scenario).counsel(view, decision, draft)


def _charge(view: SideView, options: OrderOptions) -> ShipOrder:
    for action in options.actions:
        if action.name == "launch":
            return ShipOrder(options.ship, actions=tuple(Action("launch", id) for id in action.targets[: action.most]))
    ship = view.ships[options.ship]
    place = place_of(ship)
    enemy = nearest(place, (contact for contact in view.contacts.values() if contact.zone is None))
    goal = place_of(enemy) if enemy else likely_enemy_place(view)
    if goal is None:
        return ShipOrder(options.ship)
    if options.thrusters is not None:
        return _charge_by_vector(view, ship, options, enemy, goal)
    turn = turn_toward(ship.course, goal - place, options.most_turn)
    spare = options.thrust - abs(turn)
    accelerate = max(-spare, min(spare, options.thrust - options.velocity))
    if options.refusal(turn, accelerate):
        return ShipOrder(options.ship, 0, max(-options.thrust, min(0, options.thrust - options.velocity)))
    return ShipOrder(options.ship, turn, accelerate)


def _charge_by_vector(
    view: SideView, ship: ShipView, options: OrderOptions, enemy: Contact | None, goal: complex
) -> ShipOrder:
    """Close so as to stop at short range, and keep the best arc on the enemy once it is within reach (FB3)."""
    place, armament = place_of(ship), Appraiser().armament(view, ship)
    pace = drift_of(enemy) if enemy else 0
    wanted = pace / 2 + closing_drift(goal - place, SHORT_RANGE, ship.thrust)
    is_engaged = armament.strength and abs(goal + pace - coasting_place(ship)) <= _GUN_RANGE

    def cost(order: Manoeuvre) -> float:
        error = abs(order.offset - wanted)
        if not is_engaged:
            return error
        sector = round(2 * off_the_bow(order.course, goal + pace - place - order.offset))
        return error - _WORTH_OF_BEARING * armament.against[0][sector][0] / armament.strength

    return ShipOrder(ship.id, burns=min(vector_manoeuvres(ship, options), key=cost).burns or ())


def _shoot_the_nearest(decision: FireDecision) -> Fire:
    options = decision.ships[0]
    plan = FirePlan(options.fire_controls)
    for target in sorted(options.targets, key=lambda target: target.range):
        if target.kind not in ("ahead", "asteroid") and plan.has_room_for(target):
            plan.add(target, aim=target.aims[0] if target.aims else "")
    return plan.answer(options.ship)
