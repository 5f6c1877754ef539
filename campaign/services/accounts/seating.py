"""Seats changing hands. Each change is announced to the whole campaign, and leaves the saved orders alone."""

from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404
from django.utils import timezone

from campaign.models.battles import Combatant
from campaign.models.campaigns import Campaign, Seat
from campaign.models.credentials import Invitation, SignInLink
from campaign.models.users import User
from campaign.services.access import Access
from campaign.services.announcements import announce
from campaign.services.errors import StaleError
from campaign.services.locks import locked, require_orders_open
from campaign.services.play import turns
from campaign.strategy.orders.draft import listed
from tabletop.errors import InputError, unknown_name


def seats_of(campaign: Campaign) -> QuerySet[Seat]:
    return campaign.seats.current().select_related("user")


def find_seat(campaign: Campaign, seat_id: int) -> Seat:
    seat = seats_of(campaign).filter(pk=seat_id).first()
    if seat is None:
        raise Http404
    return seat


def faction_name(campaign: Campaign, faction: str) -> str:
    if faction not in campaign.faction_names:
        raise InputError(unknown_name("faction", faction, campaign.faction_names))
    return campaign.faction_names[faction]


def lock_seats(campaign: Campaign) -> Campaign:
    """Hold off every other seat change, and the close of the turn, until the caller's transaction ends."""
    with locked(campaign):
        if campaign.has_ended:
            raise StaleError("The campaign has ended, so its seats no longer change.")
    return campaign


def seat_newcomer(campaign: Campaign, user: User, role: str, faction: str, replaces: Seat | None = None) -> Seat:
    """Seat someone, in place of `replaces` or of the faction's bot. The caller holds `lock_seats`."""
    if seats_of(campaign).filter(user=user).exists():
        raise InputError(f"You already have a seat in {campaign}. This link is for someone else.")
    seat = Seat.objects.create(campaign=campaign, user=user, role=role, faction=faction)
    text = f"{user} joined as {_post(campaign, seat)}"
    withdrawn = ""
    if replaces and replaces.left_at is None and replaces.user:
        withdrawn = _close(campaign, replaces, Seat.Parting.REPLACED)
        text += f", in place of {replaces.user}"
    _take_command(campaign, faction)
    announce(campaign, "seat", f"{text}.{withdrawn}", user)
    return seat


@transaction.atomic
def resign(access: Access) -> None:
    campaign = lock_seats(access.campaign)
    seat = find_seat(campaign, access.seat.pk)
    withdrawn = _close(campaign, seat, Seat.Parting.RESIGNED)
    announce(campaign, "seat", f"{access.user} resigned as {_post(campaign, seat)}.{withdrawn}", access.user)


@transaction.atomic
def remove(access: Access, seat_id: int) -> None:
    """Take someone's seat away. Their faction's forces and saved orders stay."""
    campaign, seat = _held_seat(access, seat_id)
    withdrawn = _close(campaign, seat, Seat.Parting.REMOVED)
    announce(campaign, "seat", f"{access.user} removed {seat.user} as {_post(campaign, seat)}.{withdrawn}", access.user)


def discard_orders_left(access: Access, faction: str, *, turn: int, timeline: int | None = None) -> int:
    """Throw away the orders that a faction's last player left, and return how many. Any that a referee wrote stay."""
    access.require_referee()
    access.require_sight()
    campaign = access.campaign
    with locked(campaign):
        require_orders_open(campaign, turn, timeline)
        name = faction_name(campaign, faction)
        if turns.commanders(campaign)[faction] == "player":
            raise StaleError(f"{name} has a player now, so its orders were left alone.")
        discarded, _ = turns.orders_left(campaign).filter(faction=faction).delete()
        turns.close_orders_if_all_ready(campaign)
    return discarded


@transaction.atomic
def set_role(access: Access, seat_id: int, role: str) -> None:
    """Make a player a co-referee, or a referee who plays a faction just a player."""
    campaign, seat = _held_seat(access, seat_id)
    if seat.role == role:
        return
    withdrawn = ""
    if role == Seat.Role.PLAYER:
        if not seat.faction:
            raise InputError(f"{seat.user} plays no faction. Remove the seat instead.")
        withdrawn = _step_down(campaign, seat)
    seat.role, seat.looking_until = role, None
    seat.save(update_fields=["role", "looking_until"])
    sight = ", and sees behind the fog" if seat.is_referee and not campaign.blind else ""
    announce(campaign, "seat", f"{seat.user} is now {_post(campaign, seat)}{sight}.{withdrawn}", access.user)


@transaction.atomic
def play_faction(access: Access, faction: str) -> None:
    """A referee takes a faction that nobody plays or, with an empty `faction`, gives it up."""
    campaign, seat = _held_seat(access, access.seat.pk)
    before = seat.faction
    if faction == before:
        return
    text = f"now plays {faction_name(campaign, faction)}" if faction else "no longer plays a faction"
    if faction and seats_of(campaign).filter(faction=faction).exclude(user=None).exists():
        raise InputError(f"{campaign.faction_names[faction]} has a player. A referee takes only an empty seat.")
    seat.faction = faction
    seat.save(update_fields=["faction"])
    _take_command(campaign, faction)
    _keep_a_seat(campaign, before)
    turns.seats_emptied(campaign)
    announce(campaign, "seat", f"The referee {access.user} {text}.", access.user)


@transaction.atomic
def set_bot(access: Access, faction: str, is_bot: bool) -> None:
    """Have a bot play a faction that nobody does, or stop it."""
    access.require_referee()
    campaign = lock_seats(access.campaign)
    name = faction_name(campaign, faction)
    seats = seats_of(campaign).filter(faction=faction)
    if seats.exclude(user=None).exists():
        raise InputError(f"The seat of {name} has a player. A bot takes only an empty seat.")
    _keep_a_seat(campaign, faction)
    if seats.exclude(is_bot=is_bot).update(is_bot=is_bot):
        text = f"A bot now plays {name}." if is_bot else f"The bot no longer plays {name}."
        announce(campaign, "seat", text, access.user)
        turns.seats_changed(campaign)


def _held_seat(access: Access, seat_id: int) -> tuple[Campaign, Seat]:
    access.require_referee()
    campaign = lock_seats(access.campaign)
    seat = find_seat(campaign, seat_id)
    if seat.user is None:
        raise InputError("Nobody sits in that seat.")
    return campaign, seat


def _close(campaign: Campaign, seat: Seat, parting: Seat.Parting) -> str:
    """Returns a sentence for the announcement, if invitations end with the seat."""
    withdrawn = _step_down(campaign, seat) if seat.is_referee else ""
    seat.left_at, seat.parting = timezone.now(), parting
    seat.save(update_fields=["left_at", "parting"])
    _unused_invitations(campaign).filter(replaces=seat).update(replaces=None)
    # Whatever they handed out, or were handed, in this seat ends with it.
    Invitation.live().filter(campaign=campaign, issued_by=seat.user, accepted_by=None).update(revoked_at=seat.left_at)
    Combatant.objects.filter(battle__campaign=campaign, stand_in=seat.user).update(stand_in=None)
    _keep_a_seat(campaign, seat.faction)
    turns.seats_emptied(campaign)
    return withdrawn


def _step_down(campaign: Campaign, seat: Seat) -> str:
    """Whoever made a link may have kept it, so a referee's links end with their office. Returns a sentence on that."""
    if not seats_of(campaign).filter(role=Seat.Role.REFEREE).exclude(user=None).exclude(pk=seat.pk).exists():
        raise InputError("A campaign needs a referee. Appoint a co-referee first, or end the campaign.")
    now = timezone.now()
    unused = _unused_invitations(campaign).filter(issued_by=seat.user).values_list("faction", flat=True)
    places = listed(sorted({campaign.faction_names.get(faction, "a co-referee") for faction in unused}))
    Invitation.live().filter(campaign=campaign, issued_by=seat.user, accepted_by=None).update(revoked_at=now)
    SignInLink.live().filter(campaign=campaign, issued_by=seat.user).update(revoked_at=now)
    return places and f" The invitations that {seat.user} made for {places} no longer work, and need new links."


def _unused_invitations(campaign: Campaign) -> QuerySet[Invitation]:
    return Invitation.live().filter(campaign=campaign, accepted_by=None, combatant=None)


def _take_command(campaign: Campaign, faction: str) -> None:
    """Clear away a faction's empty or bot seat, and its Ready mark, so that the newcomer can review the orders."""
    if faction:
        seats_of(campaign).filter(faction=faction, user=None).delete()
        turns.clear_ready(campaign, [faction])


def _keep_a_seat(campaign: Campaign, faction: str) -> None:
    if faction and not seats_of(campaign).filter(faction=faction).exists():
        Seat.objects.create(campaign=campaign, faction=faction)


def _post(campaign: Campaign, seat: Seat) -> str:
    player = f"a player of {campaign.faction_names.get(seat.faction, seat.faction)}"
    if not seat.is_referee:
        return player
    return f"a referee and {player}" if seat.faction else "a referee"
