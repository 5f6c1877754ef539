"""Each faction in a battle says what it will agree to, and the site settles the battle once enough of them have (C32).

A side concedes when all of its factions do, and a quick result needs every faction of both sides. A faction that no
person commands goes along with the others. Someone whom a game night lent to a side is often its rival on the map,
so they never concede for it, and one who only shares its force has no say at all.
"""

from collections.abc import Sequence
from typing import Literal
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, Q
from msgspec import Struct

from campaign.models.battles import Battle, Combatant
from campaign.models.campaigns import Mode
from campaign.models.nights import Chair
from campaign.services import signals, snapshots
from campaign.services.access import Access, BattleAccess
from campaign.services.battles import battles
from campaign.services.errors import StaleError
from campaign.services.ground.briefings import has_begun
from campaign.services.locks import locked
from campaign.services.online.campaign_games import game_of
from campaign.services.play import turns
from groundbridge.battle import ROLES

Move = Literal["offer", "accept", "decline", "concede", "take-back"]

_QUICK, _CONCEDE = Combatant.Terms.QUICK, Combatant.Terms.CONCEDE


class TermsMove(Struct, frozen=True, forbid_unknown_fields=True):
    move: Move


class TermsState(Struct, frozen=True, kw_only=True):
    """Factions are given by name."""

    moves: list[Move]
    """What you can do now."""
    obstacle: str
    """Why no terms can be made, if none can."""
    for_quick_result: list[str]
    """Those who have offered or accepted one."""
    yet_to_accept: list[str]
    conceding: list[str]
    """An enemy's concession is shown only once its whole side has agreed."""
    yet_to_concede: list[str]
    """The allies whose agreement a concession on your side still needs."""


def terms_state(at: BattleAccess) -> TermsState:
    combatants, names = list(at.battle.combatants.all()), at.campaign.faction_names
    people, obstacle = _with_people(at, combatants, _QUICK), _obstacle(at.battle)
    conceded = battles.conceding_side(at.battle)
    offering = [] if obstacle else [one for one in people if one.terms == _QUICK]
    conceding = [one for one in people if one.terms == _CONCEDE and (at.can_see(one.side) or one.side == conceded)]
    own_side = [one for one in combatants if one.side == at.side]
    allies = _with_people(at, own_side, _CONCEDE) if conceding and not obstacle else []
    return TermsState(
        moves=[] if obstacle or at.side is None else _moves(at, combatants),
        obstacle=obstacle,
        for_quick_result=[names[one.faction] for one in offering],
        yet_to_accept=[names[one.faction] for one in people if offering and one not in offering],
        conceding=[names[one.faction] for one in conceding],
        yet_to_concede=[names[one.faction] for one in allies if one not in conceding],
    )


def offers_to(access: Access) -> set[UUID]:
    """The battles in which a quick result, or an ally's concession, waits for this player's answer."""
    own = Combatant.objects.filter(faction=access.faction or "", terms="", battle__campaign=access.campaign)
    proposals = Combatant.objects.filter(Q(terms=_QUICK) | Q(terms=_CONCEDE, side=OuterRef("side")))
    waiting = own.filter(Exists(proposals.filter(battle=OuterRef("battle"))), battle__status=Battle.Status.OPEN)
    return set(waiting.exclude(battle__mode=Mode.ENGINE).values_list("battle", flat=True))


def make_move(at: BattleAccess, move: Move) -> None:
    """Offering what the others have offered accepts it, and saying again what you have said changes nothing."""
    if at.side is None:
        raise PermissionDenied("Only those who fight a battle can agree terms. A referee settles it from the desk.")
    with locked(at.campaign):
        battle = battles.require_unsettled(at.battle)
        if obstacle := _obstacle(battle):
            raise StaleError(obstacle)
        if at.user.pk in _without_say(battle, _CONCEDE if move == "concede" else _QUICK):
            raise PermissionDenied("You were lent to this side for the game, so that is not for you to decide.")
        combatants = list(battle.combatants.all())
        own = _commanded(at, combatants)
        offers = [one for one in combatants if one.terms == _QUICK]
        if move in ("accept", "decline") and not offers:
            raise StaleError("No quick result is on offer now.")
        if move == "take-back":
            _record(own, "")
        elif move == "decline":
            _record(offers, "")
            signals.terms_changed.send(Combatant, combatant=own[0], news="declined", author=at.user)
        else:
            _propose(at, combatants, _CONCEDE if move == "concede" else _QUICK)


def _propose(at: BattleAccess, combatants: Sequence[Combatant], terms: Combatant.Terms) -> None:
    own = _commanded(at, combatants)
    parties = [one for one in combatants if terms == _QUICK or one.side == at.side]
    is_first = all(one.terms != terms for one in parties)
    _record(own, terms)
    if all(one.terms == terms for one in _with_people(at, parties, terms)):
        _record(combatants, "")
        _record(parties, terms)
        battles.change_mode(at.campaign, at.battle, Mode.ENGINE)
        news = "agreed" if terms == _QUICK else "conceded"
    elif is_first:
        news = "offered" if terms == _QUICK else "would-concede"
    else:
        return
    signals.terms_changed.send(Combatant, combatant=own[0], news=news, author=at.user)


def _moves(at: BattleAccess, combatants: Sequence[Combatant]) -> list[Move]:
    if at.user.pk in _without_say(at.battle, _QUICK):
        return []
    said = {one.terms for one in _commanded(at, combatants)}
    moves: list[Move] = []
    if said != {_QUICK}:
        moves += ["accept", "decline"] if any(one.terms == _QUICK for one in combatants) else ["offer"]
    if said != {_CONCEDE} and at.user.pk not in _without_say(at.battle, _CONCEDE):
        moves.append("concede")
    if any(said):
        moves.append("take-back")
    return moves


def _obstacle(battle: Battle) -> str:
    if not battle.is_unsettled:
        return "This battle is over."
    if battle.mode == Mode.ENGINE:
        return "The site is settling this battle."
    if battle.status != Battle.Status.OPEN:
        return "A result has been entered. Confirm it or dispute it."
    if _is_under_way(battle):
        return "The game has begun, so it is too late for terms. Finish it, or ask the referee to settle it."
    if not snapshots.head_world(battle.campaign).rules.terms:
        return "In this campaign only the referee can have a battle settled without playing it."
    return ""


def _is_under_way(battle: Battle) -> bool:
    """From then on a concession, or an old offer accepted, could undo losses that the game has already dealt."""
    if battle.kind == Battle.Kind.GROUND:
        return any(has_begun(battle, role) for role in ROLES)
    game = game_of(battle)
    return game is not None and game.turn > 1


def _commanded(at: BattleAccess, combatants: Sequence[Combatant]) -> list[Combatant]:
    allies = (one for one in combatants if one.side == at.side)
    return [one for one in allies if one.faction == at.faction or one.stand_in_id == at.user.pk]


def _without_say(battle: Battle, terms: Combatant.Terms) -> set[int]:
    lent = Chair.objects.lent_in(battle)
    return set((lent if terms == _CONCEDE else lent.filter(part=Chair.Part.SECOND)).values_list("user", flat=True))


def _with_people(at: BattleAccess, combatants: Sequence[Combatant], terms: Combatant.Terms) -> list[Combatant]:
    """The factions whose agreement to these terms is needed."""
    seats, nobody = turns.commanders(at.campaign), {None, *_without_say(at.battle, terms)}
    seated = (one for one in combatants if one.faction in seats)
    return [one for one in seated if one.stand_in_id not in nobody or seats[one.faction] == "player"]


def _record(combatants: Sequence[Combatant], terms: str) -> None:
    for combatant in combatants:
        combatant.terms = terms
    Combatant.objects.bulk_update(combatants, ["terms"])
