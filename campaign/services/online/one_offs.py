"""Battles outside any campaign: against the computer, against an invited person, or only watched."""

import secrets
from typing import Literal
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, transaction
from django.db.models import Prefetch, Q, QuerySet
from django.http import Http404
from msgspec import Struct

import spacebattle
from campaign.models.online import Command, Game
from campaign.models.packing import pack
from campaign.models.users import User
from campaign.services import repeats
from campaign.services.errors import StaleError
from campaign.services.online.access import GameAccess
from campaign.services.online.commanding import check_minutes
from campaign.services.online.games import LoadedGame, call_captains, change
from campaign.services.throttles import Throttle
from spacebattle.setup import BattleSetup
from tabletop.errors import InputError

Opponent = Literal["computer", "person", "watch"]

MOST_PIECES = 200
"""Ships and squadrons on one side."""
_STARTS = Throttle("one-off battles", allowed=30, minutes=10)


class Terms(Struct, frozen=True, kw_only=True):
    """With `watch` the computer commands both sides. `decision_minutes` counts only against a person; 0 is no limit."""

    opponent: Opponent = "computer"
    side: Literal[0, 1] = 0
    decision_minutes: int = 0


def one_offs(user: User) -> QuerySet[Game]:
    own = Q(owner=user) | Q(id__in=Command.objects.filter(user=user).values("game"))
    commands = Prefetch("commands", Command.objects.defer("replay").select_related("user"))
    return Game.objects.filter(own, battle=None).defer("setup", "saved").prefetch_related(commands)


def start(owner: User, setup: BattleSetup, terms: Terms, token: UUID | None = None, *, seed: str = "") -> UUID:
    """Returns the game's id, which is `token` if that is new. The same battle with the same token starts once."""
    game_id = repeats.id_for(owner, token, Game.objects.filter(owner=owner), setup, terms)
    if Game.objects.filter(id=game_id, owner=owner).exists():
        return game_id
    _check(setup, terms)
    _STARTS.spend(owner.pk)
    is_duel = terms.opponent == "person"
    try:
        with transaction.atomic():
            game = Game.objects.create(
                id=game_id,
                owner=owner,
                title=setup.title,
                setup=pack(setup),
                seed=seed or secrets.token_hex(16),
                decision_minutes=terms.decision_minutes if is_duel else 0,
                invitation=secrets.token_urlsafe(24) if is_duel else "",
            )
            for number, side in enumerate(setup.sides):
                user = owner if number == terms.side and terms.opponent != "watch" else None
                game.commands.create(side=number, name=side.name[:300], user=user, by_captain=not (user or is_duel))
            call_captains(game)
    except IntegrityError:
        if not Game.objects.filter(id=game_id, owner=owner).exists():
            raise InputError("that token has been used; send a new one", place="token") from None
    return game_id


def _check(setup: BattleSetup, terms: Terms) -> None:
    check_minutes(terms.decision_minutes)
    for side in setup.sides:
        if (pieces := len(side.ships) + len(side.squadrons)) > MOST_PIECES:
            raise InputError(f"{pieces} ships and squadrons is over the limit of {MOST_PIECES} a side", place=side.name)
    # Deploying finds what no battle file can, such as a module that the edition cannot play.
    spacebattle.Battle(setup)


def invited_to(invitation: str) -> Game:
    game = Game.objects.defer("setup", "saved").filter(invitation=invitation).exclude(invitation="").first()
    if game is None:
        raise Http404
    return game


def join(user: User, invitation: str) -> UUID:
    """Take the empty side. Whoever is already in the battle is only told its id."""
    game = invited_to(invitation)

    def act(loaded: LoadedGame) -> None:
        if any(command.user_id == user.id for command in loaded.commands):
            return
        empty = next((command for command in loaded.commands if command.user_id is None), None)
        if empty is None:
            raise StaleError("Someone else has already taken that side.")
        empty.user = user
        loaded.restart_clock()

    if not game.commands.filter(user=user).exists():
        change(game.id, act)
    return game.id


def delete(access: GameAccess) -> None:
    """Its owner can delete a one-off, but not from under a person who is still fighting it."""
    game = access.game
    if game.battle or game.owner_id != access.user.id:
        raise PermissionDenied("Only whoever set up a one-off battle can delete it.")
    rivals = [command for command in access.commands if command.user_id not in (None, access.user.id)]
    if game.status == Game.Status.PLAYING and any(not command.by_captain for command in rivals):
        raise InputError("Your opponent is still fighting this battle. Hand your side to the captain instead.")
    Game.objects.filter(id=game.id).delete()
