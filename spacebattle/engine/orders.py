"""Written orders, and moving ships by them (FT2, FB2, FB3)."""

from collections import Counter

from spacebattle.decisions import (
    ActionOption,
    IllegalAnswer,
    OrderOptions,
    Orders,
    OrdersDecision,
    ShipOrder,
)
from spacebattle.engine.edition import Condition, Phase, Question
from spacebattle.engine.state import Guns, Ship
from spacebattle.engine.table import Table, actions_open_to
from spacebattle.geometry import fly
from spacebattle.movement import plot
from tabletop.errors import unknown_name

_FREE = Condition()
_STRICTNESS: tuple[Guns, ...] = ("all", "defensive", "none")


def restrict_guns(ship: Ship, guns: Guns) -> None:
    ship.guns = max(ship.guns, guns, key=_STRICTNESS.index)


def _condition(table: Table, ship: Ship) -> Condition:
    held = [condition for mark, condition in table.edition.conditions.items() if mark in ship.marks]
    return Condition(
        all(condition.manoeuvres for condition in held),
        all(condition.acts for condition in held),
        max((condition.guns for condition in held), key=_STRICTNESS.index, default="all"),
        tuple(name for condition in held for name in condition.bars),
    )


def _options(table: Table, ship: Ship, condition: Condition) -> OrderOptions | None:
    edition, fit = table.edition, ship.fit
    actions = []
    if condition.acts and not ship.dummy:
        for rule in actions_open_to(fit, edition):
            if (offer := rule.offer(table, ship)) and rule.name not in condition.bars:
                actions.append(offer)
    if not condition.manoeuvres or ship.zone is not None:
        return OrderOptions(ship.id, ship.velocity, 0, 0, None, False, tuple(actions)) if actions else None
    spins = edition.spins_at_rest and ship.velocity == 0
    if not (fit.thrust or spins or actions):
        return None
    if ship.heading is not None:
        return OrderOptions(ship.id, ship.velocity, fit.thrust, 6, None, False, tuple(actions), fit.thrust // 2)
    turning_speed = fit.thrust if edition.limits_turning else None
    return OrderOptions(
        ship.id, ship.velocity, fit.thrust, edition.most_turn(ship), turning_speed, spins, tuple(actions)
    )


def _ask_for_orders(table: Table) -> None:
    """A side is asked even if none of its ships has a choice, so long as it has fighters, since it may break off."""
    table.offers.clear()
    for side in table.sides:
        options = []
        for ship in table.afloat[side]:
            condition = _condition(table, ship) if ship.marks else _FREE
            ship.order, ship.used, ship.busy_fire_controls, ship.guns = None, (), 0, condition.guns
            if choice := _options(table, ship, condition):
                options.append(choice)
        if options or table.flying(side) or any(ship.presence == "hidden" for ship in table.afloat[side]):
            table.ask(OrdersDecision, side, ships=tuple(options))


def check_orders(table: Table, decision: OrdersDecision, orders: Orders) -> None:
    unordered = {options.ship: options for options in decision.ships}
    for order in orders.ships:
        options = unordered.pop(order.ship, None)
        if options is None:
            raise not_on_offer("ship", order.ship, [options.ship for options in decision.ships])
        refusal = _burns_refusal(options, order) if order.burns else options.refusal(order.turn, order.accelerate)
        if refusal or (order.actions and (refusal := _actions_refusal(options, order))):
            raise IllegalAnswer(refusal, place=table.ships[order.ship].name)


def _burns_refusal(options: OrderOptions, order: ShipOrder) -> str | None:
    if order.turn or order.accelerate:
        return "give either burns, or a turn and an acceleration"
    return options.vector_refusal(order.burns)


def not_on_offer(what: str, name: str, offered: list[str]) -> IllegalAnswer:
    """The refusal of a name that is not among a decision's options, or that an answer uses twice.

    It is worded from the options alone, so that trying ids tells a side nothing new.
    """
    if name in offered:
        return IllegalAnswer(f'the {what} "{name}" is named twice')
    if not offered:
        return IllegalAnswer(f'"{name}" is not allowed: there is no {what} to choose here')
    return IllegalAnswer(unknown_name(what, name, offered))


def _actions_refusal(options: OrderOptions, order: ShipOrder) -> str | None:
    offers = {offer.name: offer for offer in options.actions}
    counts = Counter(action.name for action in order.actions)
    for action in order.actions:
        offer = offers.get(action.name)
        if offer is None:
            return not_on_offer("action", action.name, list(offers)).cause
        if refusal := _limit_refusal(offer, order, counts):
            return refusal
        if offer.turn_cost and options.refusal(abs(order.turn) + offer.turn_cost, order.accelerate):
            return f"{offer.name} takes {offer.turn_cost} of its thrust for turning, which this order does not leave"
        if action.target not in (offer.targets or ("",)):
            return not_on_offer(f"target for {offer.name}", action.target, list(offer.targets)).cause
        if not min(1, offer.most_amount) <= action.amount <= offer.most_amount:
            wanted = f"an amount from 1 to {offer.most_amount}" if offer.most_amount else "no amount"
            return f"{offer.name} takes {wanted}, not {action.amount}"
    if len({(action.name, action.target) for action in order.actions}) < len(order.actions):
        return "the order holds the same action twice"
    return None


def _limit_refusal(offer: ActionOption, order: ShipOrder, counts: Counter[str]) -> str | None:
    if counts[offer.name] > offer.most:
        return f"it may order {offer.name} at most {offer.most} times a turn, not {counts[offer.name]}"
    if offer.steady and (order.turn or order.accelerate or order.burns):
        return f"it cannot turn or change velocity in a turn when it orders {offer.name}"
    if offer.alone and len(counts) > 1:
        return f"it can do nothing else in a turn when it orders {offer.name}"
    return None


def apply_orders(table: Table, decision: OrdersDecision, orders: Orders) -> None:
    """Nothing that a view shows may change here: the other side may still be writing."""
    table.forces[decision.side].breaking_off = orders.break_off
    for order in orders.ships:
        ship = table.ships[order.ship]
        ship.order = order
        if order.actions:
            for rule in actions_open_to(ship.fit, table.edition):
                if rule.guns != "all" and ship.declared(rule.name):
                    restrict_guns(ship, rule.guns)


def _move_ships(table: Table) -> None:
    touched = table.touched
    for ship in table.all_afloat():
        order, start = ship.order, (ship.x, ship.y)
        touched[ship.id] = ship
        if ship.heading is not None:
            ship.path, ship.course, ship.velocity, ship.heading = plot(ship, order or ShipOrder(ship.id))
            ship.x, ship.y = ship.path[-1]
            continue
        if order is not None:
            ship.velocity += order.accelerate
        middle, end, ship.course = fly(ship.x, ship.y, ship.course, ship.velocity, order.turn if order else 0)
        ship.x, ship.y = end
        ship.path = (start, middle, end)
    table.progress.ships_have_moved = True


WRITE_ORDERS = Phase("orders", _ask_for_orders)
MOVE_SHIPS = Phase("move-ships", _move_ships)
ORDERS = Question(OrdersDecision, Orders, check_orders, apply_orders)
