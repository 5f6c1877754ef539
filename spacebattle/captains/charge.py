"""The `charge` captain: steer at the nearest enemy, slow enough to turn, and shoot it. It is the yardstick."""

from spacebattle.captains.chart import nearest, place_of, turn_toward
from spacebattle.captains.gunnery import FirePlan
from spacebattle.captains.plot import likely_enemy_place
from spacebattle.captains.standard import StandardCaptain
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
from spacebattle.views import SideView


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
    turn = turn_toward(ship.course, goal - place, options.most_turn)
    spare = options.thrust - abs(turn)
    accelerate = max(-spare, min(spare, options.thrust - options.velocity))
    if options.refusal(turn, accelerate):
        return ShipOrder(options.ship, 0, max(-options.thrust, min(0, options.thrust - options.velocity)))
    return ShipOrder(options.ship, turn, accelerate)


def _shoot_the_nearest(decision: FireDecision) -> Fire:
    options = decision.ships[0]
    plan = FirePlan(options.fire_controls)
    for target in sorted(options.targets, key=lambda target: target.range):
        if target.kind not in ("ahead", "asteroid") and plan.has_room_for(target):
            plan.add(target, aim=target.aims[0] if target.aims else "")
    return plan.answer(options.ship)
