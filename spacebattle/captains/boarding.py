"""Boarding (X16): coming alongside a ship that cannot get away, and choosing whom to board."""

from spacebattle.captains.appraisal import mass_of
from spacebattle.captains.chart import nearest, place_of
from spacebattle.captains.manoeuvres import Handling, Manoeuvre, legal_manoeuvres
from spacebattle.captains.plot import coasting_place
from spacebattle.captains.situation import Situation
from spacebattle.decisions import Attack, Attacks, BoardingDecision
from spacebattle.views import Contact, ShipView, SideView

_SAME_PLACE = 1.0
_JUMP = 6.0
_WORTH_A_DETOUR = 24.0
_SGP_A_SPACE = 20
"""A guess at what a ship's troop space holds: about half full of common troopers."""


def prize_for(situation: Situation, ship: ShipView) -> Contact | None:
    """The nearest enemy that the ship's troops could take, if one is near and likely to hold its course."""
    place = place_of(ship)
    prizes = [
        prize
        for prize in (track.contact for track in situation.tracks)
        if (prize.thrust == 0 or prize.velocity == 0 or prize.jumping)
        and abs(place_of(prize) - place) <= _WORTH_A_DETOUR
        and _is_worth_boarding(ship, prize)
    ]
    return nearest(place, prizes)


def coming_alongside(ship: ShipView, prize: Contact, handling: Handling, spins: bool) -> Manoeuvre | None:
    """An order that matches the prize's course and velocity within reach of the ship's troops."""
    can_jump = ship.marines.armoured_sgp or (ship.marines.transporters and not prize.screens)
    reach, to_berth = _JUMP if can_jump else _SAME_PLACE, coasting_place(prize) - place_of(ship)
    for order in legal_manoeuvres(handling, ship.course, ship.velocity, spins):
        if order.course == prize.course and order.velocity == prize.velocity and abs(to_berth - order.offset) <= reach:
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
