"""Boarding (X16): coming alongside a ship that cannot get away, and choosing whom to board."""

from spacebattle.captains.appraisal import mass_of
from spacebattle.captains.chart import place_of
from spacebattle.captains.manoeuvres import Handling, Manoeuvre, legal_manoeuvres
from spacebattle.captains.plot import coasting_place
from spacebattle.captains.situation import Situation
from spacebattle.decisions import Attack, Attacks, BoardingDecision
from spacebattle.views import Contact, ShipView, SideView

_SAME_PLACE = 1.0
_JUMP = 6.0
_SGP_A_SPACE = 20
"""A guess at what a ship's troop space holds: about half full of common troopers."""


def boarding_manoeuvre(situation: Situation, ship: ShipView, handling: Handling, spins: bool) -> Manoeuvre | None:
    """An order that matches an enemy ship within boarding reach, if one is likely to hold its course."""
    place = place_of(ship)
    for track in situation.tracks:
        prize = track.contact
        is_predictable = prize.thrust == 0 or prize.velocity == 0 or prize.jumping
        if not is_predictable or not _is_worth_boarding(ship, prize):
            continue
        can_jump = ship.marines.armoured_sgp or (ship.marines.transporters and not prize.screens)
        reach, berth = _JUMP if can_jump else _SAME_PLACE, coasting_place(prize)
        if abs(berth - place) > reach + prize.velocity:
            continue
        for order in legal_manoeuvres(handling, ship.course, ship.velocity, spins):
            is_matched = order.course == prize.course and order.velocity == prize.velocity
            if is_matched and abs(place + order.offset - berth) <= reach:
                return order
    return None


def choose_boardings(view: SideView, decision: BoardingDecision) -> Attacks:
    attacks = []
    for options in decision.attackers:
        ship = view.ships[options.attacker]
        prizes = [view.contacts[target.id] for target in options.targets if target.id in view.contacts]
        if prizes := [prize for prize in prizes if _is_worth_boarding(ship, prize)]:
            attacks.append(Attack(ship.id, max(prizes, key=mass_of).id))
    return Attacks(tuple(attacks))


def _is_worth_boarding(ship: ShipView, prize: Contact) -> bool:
    spaces = prize.sheet.troop_spaces if prize.sheet else mass_of(prize)
    return ship.marines.sgp >= spaces * _SGP_A_SPACE
