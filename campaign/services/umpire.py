"""The site as umpire of a subship battle at a table: who stands on which side, and their actions."""

import secrets
from dataclasses import dataclass
from hashlib import sha256
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, transaction
from django.http import Http404
from msgspec import to_builtins

from campaign.models.battles import Battle
from campaign.models.campaigns import Mode
from campaign.models.packing import pack, unpack
from campaign.models.umpire import HuntSeat, UmpiredHunt
from campaign.models.users import User
from campaign.services import repeats
from campaign.services.access import BattleAccess
from campaign.services.battles.battles import space_battle
from campaign.services.errors import StaleError
from spacebattle.umpire import rulings
from spacebattle.umpire.actions import Action, Deal
from spacebattle.umpire.hunt import Hunt, Roster, begin, has_subships, roster_of
from spacebattle.umpire.sight import HuntView, hunt_view
from tabletop.errors import InputError

MOST_KEPT = 50
_KEY_BYTES = 18


@dataclass(frozen=True)
class Place:
    """Where someone stands at a hunt: on side 0 or 1, or with neither as an onlooker."""

    hunt: UmpiredHunt
    side: int | None
    is_over: bool = False
    may_act: bool = True

    def view(self) -> HuntView:
        return hunt_view(unpack(self.hunt.state, Hunt), self.side)


def needs_umpire(battle: Battle) -> bool:
    """Whether a battle is to be played at a table with subships in it."""
    if battle.kind != Battle.Kind.SPACE or battle.mode != Mode.TABLE:
        return False
    setup = space_battle(battle).setup
    return "subships" in setup.rules.modules and has_subships(roster_of(setup))


def place_at_battle(at: BattleAccess, side: int | None = None) -> Place:
    """Those who fight stand on their own side. A referee on neither looks on, or stands in for the `side` named."""
    if at.battle.kind != Battle.Kind.SPACE:
        raise Http404
    if side is not None and side != at.side and (at.side is not None or not at.can_see(side)):
        raise PermissionDenied("You do not command that side.")
    hunt = UmpiredHunt.objects.filter(battle=at.battle).first()
    if hunt is None:
        if not needs_umpire(at.battle):
            raise InputError("Only a battle that is played at a table, with subships in it, needs the umpire.")
        fields = {"title": at.battle.title, "state": _first_state(roster_of(space_battle(at.battle).setup))}
        hunt, _ = UmpiredHunt.objects.get_or_create(battle=at.battle, defaults=fields)
    is_over = not at.battle.is_unsettled or at.battle.mode != Mode.TABLE
    return Place(hunt, at.side if side is None else side, is_over, may_act=at.side is not None or at.is_referee)


def place_by_key(key: str) -> Place:
    seat = HuntSeat.objects.select_related("hunt").filter(key_digest=_digest(key)).first()
    if seat is None:
        raise Http404
    return Place(seat.hunt, seat.side)


def act(place: Place, action: Action, seen: int) -> HuntView:
    """`seen` is from the view that the action was chosen on. So a second tap, or a reload, never rolls twice."""
    if place.side is None or not place.may_act:
        raise InputError("Only those who command a side can act.")
    if place.is_over:
        raise StaleError("This battle is no longer being played at a table.")
    with transaction.atomic():
        row = UmpiredHunt.objects.select_for_update().filter(id=place.hunt.id).first()
        if row is None:
            raise Http404
        hunt = unpack(row.state, Hunt)
        view = hunt_view(hunt, place.side)
        is_first_deal = isinstance(action, Deal) and not view.sides[place.side].dealt  # the enemy's has no bearing
        if view.seen != seen and not is_first_deal:
            raise StaleError("Something happened just before that, so it was not done. Read the log, then try again.")
        hunt = rulings.act(hunt, place.side, action)
        row.state = pack_hunt(hunt)
        row.save(update_fields=["state"])
    return hunt_view(hunt, place.side)


def create_hunt(owner: User, roster: Roster, hunt_id: UUID | None = None) -> UmpiredHunt:
    """Set up a one-off hunt. Asking again with the same `hunt_id` and roster gives the first one back."""
    state, title = _first_state(roster), " against ".join(side.name for side in roster.sides)
    own = owner.umpired_hunts
    hunt_id = repeats.id_for(owner, hunt_id, own.all(), roster)
    try:
        with transaction.atomic():
            hunt = own.create(id=hunt_id, title=title[:420], state=state)
            for number, side in enumerate(roster.sides):
                hunt.seats.create(side=number, name=side.name[:200], invitation=secrets.token_urlsafe(_KEY_BYTES))
            own.filter(id__in=list(own.values_list("id", flat=True)[MOST_KEPT:])).delete()
    except IntegrityError:
        earlier = own.filter(id=hunt_id).first()
        if earlier is None:
            raise StaleError("That id is taken. Reload the page and try again.") from None
        return earlier
    return hunt


def own_hunt(owner: User, hunt_id: UUID) -> UmpiredHunt:
    hunt = owner.umpired_hunts.filter(id=hunt_id).first()
    if hunt is None:
        raise Http404
    return hunt


def invited_seat(invitation: str) -> HuntSeat:
    seat = HuntSeat.objects.select_related("hunt").filter(invitation=invitation).first()
    if seat is None:
        raise Http404
    return seat


def take_seat(invitation: str) -> str:
    """Trade an invitation for the side's key. It works once, so a player who got in knows that nobody else has."""
    seat, key = invited_seat(invitation), secrets.token_urlsafe(_KEY_BYTES)
    if not HuntSeat.objects.filter(id=seat.id, key_digest="").update(key_digest=_digest(key)):
        raise StaleError(f"Someone has already taken the side of {seat.name}.")
    return key


def pack_hunt(hunt: Hunt) -> bytes:
    """`pack` sorts keys, and so takes only text for them."""
    return pack(to_builtins(hunt, str_keys=True))


def _first_state(roster: Roster) -> bytes:
    return pack_hunt(begin(roster, secrets.token_hex()))


def _digest(key: str) -> str:
    return sha256(key.encode()).hexdigest()
