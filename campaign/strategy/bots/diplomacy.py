"""Alliances and gifts (C2, C4). A bot wants one ally against the leader, and never betrays one."""

from fractions import Fraction

from campaign.strategy.bots.staff import Staff
from campaign.strategy.orders import Ally, BreakAlliance, Gift
from campaign.strategy.view import PublicFaction

_FIRST_OFFER_TURN = 6
"""Before this the scores say little."""
_FAR_BEHIND = Fraction(3, 4)
"""The share of the leader's score below which a bot looks for an ally."""
_LEAST_GIFT = 25


def seek_an_ally(staff: Staff) -> None:
    partner = _partner(staff)
    for other in staff.me.offers:
        if other != partner:
            staff.give(BreakAlliance(faction=other))
    if partner and partner not in staff.me.offers:
        staff.give(Ally(faction=partner))


def aid_allies(staff: Staff) -> None:
    """A quarter of its purse goes to an ally with an enemy over its capital, unless its own has one too."""
    if _is_besieged(staff, staff.view.factions[staff.me.id]):
        return
    for ally in staff.me.allies:
        if _is_besieged(staff, staff.view.factions[ally]) and (ftp := staff.me.treasury // 4) >= _LEAST_GIFT:
            staff.give(Gift(faction=ally, ftp=ftp))


def _partner(staff: Staff) -> str | None:
    """Whom it would have for an ally: one who has offered, or else the nearest who is as far behind as itself."""
    standing = [faction for faction in staff.view.factions.values() if not faction.eliminated]
    best = max(faction.score for faction in standing)
    if staff.me.allies or staff.me.score == best or not staff.rules.alliances:
        return None
    free = [one for one in standing if one.id != staff.me.id and one.score < best and not one.allies]
    willing = [one for one in free if one.id in staff.view.offers_received]
    if not willing and staff.view.turn >= _FIRST_OFFER_TURN and staff.me.score < _FAR_BEHIND * best:
        willing = [one for one in free if one.score < _FAR_BEHIND * best]
    if not willing:
        return None
    jumps = staff.starmap.within(staff.me.capital) if staff.me.capital else {}
    return min(willing, key=lambda one: (jumps.get(one.capital or "", len(jumps)), one.id)).id


def _is_besieged(staff: Staff, faction: PublicFaction) -> bool:
    return bool(faction.capital and staff.threat(faction.capital))
