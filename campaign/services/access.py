"""Who may see and do what. Pages and the API fetch every campaign and battle through here.

An outsider gets `Http404`, so that not even a name is confirmed. A member in the wrong role gets `PermissionDenied`.
"""

from dataclasses import dataclass
from uuid import UUID

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db.models import F, Q, QuerySet
from django.http import Http404
from django.utils import timezone

from campaign.models.battles import Battle, BattleQuerySet
from campaign.models.campaigns import Campaign, Seat
from campaign.models.users import User

Visitor = User | AnonymousUser


class SeatEndedError(Http404):
    """Not found, as for any outsider, but with the reason: this person knows of the campaign, having sat at it."""


@dataclass(frozen=True)
class Access:
    """One person at one campaign. `campaign.timeline` is loaded; `campaign.head` is not."""

    campaign: Campaign
    user: User
    seat: Seat

    @property
    def faction(self) -> str | None:
        """The id of the faction that they play, if they play."""
        return self.seat.faction or None

    @property
    def is_referee(self) -> bool:
        return self.seat.is_referee and self.seat.left_at is None

    @property
    def sees_all(self) -> bool:
        """Whether the fog is lifted: for a referee, unless blind and not on an announced look; at the end, for all."""
        if self.campaign.has_ended:
            return True
        if not self.is_referee:
            return False
        if not self.campaign.blind:
            return True
        return self.seat.looking_until is not None and self.seat.looking_until > timezone.now()

    def can_see(self, faction: str) -> bool:
        return faction == self.faction or (self.sees_all and faction in self.campaign.faction_names)

    def viewpoint(self, faction: str | None = None) -> str | None:
        """Whose view to show: the faction asked for, else their own. None only if they play none and name none."""
        if not faction:
            return self.faction
        if not self.can_see(faction):
            raise Http404
        return faction

    def commanded(self, faction: str | None = None) -> str:
        """The faction to write for: their own, or any that a referee who sees all names."""
        chosen = self.viewpoint(faction)
        if chosen is None:
            raise PermissionDenied("You play no faction in this campaign.")
        if self.seat.left_at is not None or (chosen != self.faction and not self.is_referee):
            raise PermissionDenied("You do not command this faction.")
        return chosen

    def require_referee(self) -> None:
        if not self.is_referee:
            raise PermissionDenied("Only a referee can do this.")

    def require_sight(self) -> None:
        if not self.sees_all:
            self.require_referee()
            raise PermissionDenied("This campaign is blind. Announce a look behind the fog first.")


@dataclass(frozen=True)
class BattleAccess:
    """One person at one battle. A stand-in has no `member`, and may be shown nothing else of the campaign."""

    battle: Battle
    user: User
    member: Access | None
    faction: str | None
    side: int | None

    @property
    def campaign(self) -> Campaign:
        return self.battle.campaign

    @property
    def is_referee(self) -> bool:
        return self.member is not None and self.member.is_referee

    @property
    def sees_all(self) -> bool:
        return self.member is not None and self.member.sees_all

    def can_see(self, side: int) -> bool:
        return side == self.side or (self.sees_all and side in (0, 1))

    def require_referee(self) -> None:
        if not self.is_referee:
            raise PermissionDenied("Only a referee can do this.")


def access_to(user: Visitor, slug: str) -> Access:
    """This person's place at a campaign, in one query. Whoever left is an outsider until the campaign ends."""
    access = _find_access(user, slug)
    if access is None:
        raise _not_found(user, slug)
    return access


def referee_access(user: Visitor, slug: str) -> Access:
    access = access_to(user, slug)
    access.require_referee()
    return access


def battle_access(user: Visitor, slug: str, battle_id: UUID) -> BattleAccess:
    """A battle, for those who fight it, their stand-ins and those who see all."""
    battle = (
        Battle.objects.live().select_related("campaign__timeline").filter(campaign__slug=slug, id=battle_id).first()
    )
    if battle is None or not isinstance(user, User):
        raise _not_found(user, slug)
    member = _find_access(user, slug)
    combatants = list(battle.combatants.all())
    own = [combatant for combatant in combatants if member and combatant.faction == member.faction]
    own += [combatant for combatant in combatants if combatant.stand_in_id == user.id]
    if own:
        return BattleAccess(battle, user, member, own[0].faction, own[0].side)
    if member and member.sees_all:
        return BattleAccess(battle, user, member, None, None)
    raise _not_found(user, slug)


def visible_battles(access: Access) -> BattleQuerySet:
    """The battles that this person may know of, newest turn first, without their large columns."""
    battles = access.campaign.battles.live().defer("setup", "result")
    if access.sees_all:
        return battles
    return battles.filter(combatants__faction=access.faction or "")


def stand_in_battles(user: User) -> QuerySet[Battle]:
    """The unsettled battles, in any campaign, that this person was asked to command."""
    battles = Battle.objects.unsettled().filter(combatants__stand_in=user)
    return battles.select_related("campaign").defer("setup", "result").distinct()


def _not_found(user: Visitor, slug: str) -> Http404:
    seats = Seat.objects.filter(campaign__slug=slug, user=user.pk or 0).select_related("campaign")
    last = seats.order_by(F("left_at").desc(nulls_first=True)).first()
    if last is None or last.left_at is None or last.campaign.has_ended:
        return Http404()
    how = f" {last.get_parting_display()}." if last.parting else ""
    return SeatEndedError(
        f"You no longer have a seat in {last.campaign}.{how} Its whole history opens to you when it ends, "
        "and a referee can invite you back before then."
    )


def _find_access(user: Visitor, slug: str) -> Access | None:
    if not isinstance(user, User):
        return None
    seat = (
        Seat.objects.filter(Q(left_at=None) | Q(campaign__phase=Campaign.Phase.ENDED), campaign__slug=slug, user=user)
        .select_related("campaign__timeline")
        .order_by(F("left_at").desc(nulls_first=True))
        .first()
    )
    return Access(seat.campaign, user, seat) if seat else None
