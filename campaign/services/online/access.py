"""Who may see and command each side of a game. Anyone else gets `Http404`."""

from dataclasses import dataclass
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import Http404

from campaign.models.online import Command, Game
from campaign.models.users import User
from campaign.services.access import BattleAccess, Visitor, battle_access


@dataclass(frozen=True)
class GameAccess:
    """One person looking at one side of a game. `game.saved` is not loaded."""

    game: Game
    commands: list[Command]
    user: User
    side: int
    can_command: bool
    sees_both: bool
    at: BattleAccess | None

    @property
    def command(self) -> Command:
        return self.commands[self.side]

    @property
    def enemy(self) -> Command:
        return self.commands[1 - self.side]

    @property
    def sets_clock(self) -> bool:
        return self.at.is_referee if self.at else self.game.owner_id == self.user.id

    def require_command(self) -> None:
        if not self.can_command:
            raise PermissionDenied("You do not command this side.")


def game_access(user: Visitor, game_id: UUID, side: int | None = None) -> GameAccess:
    """The side asked for, or else their own, or else the first."""
    games = Game.objects.select_related("battle__campaign").defer("saved", "setup", "battle__setup", "battle__result")
    game = games.filter(id=game_id).first()
    if game is None or not isinstance(user, User):
        raise Http404
    commands = list(game.commands.defer("replay"))
    at = battle_access(user, game.battle.campaign.slug, game.battle.id) if game.battle else None
    if at:
        own, sees_both = at.side, at.sees_all
    else:
        own = next((command.side for command in commands if command.user_id == user.id), None)
        if own is None and game.owner_id != user.id:
            raise Http404
        sees_both = own is None or game.status == Game.Status.OVER
    chosen = (own or 0) if side is None else side
    if chosen != own and not (sees_both and chosen in (0, 1)):
        raise Http404
    can_command = chosen == own or (at is not None and at.is_referee)
    return GameAccess(game, commands, user, chosen, can_command, sees_both, at)
