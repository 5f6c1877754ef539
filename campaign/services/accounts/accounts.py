"""A person's own account, and the list of their campaigns."""

from dataclasses import dataclass

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import transaction
from django.db.models import Exists, OuterRef, Q

from campaign.models.battles import Battle
from campaign.models.campaigns import Campaign, Seat
from campaign.models.orders import ReadyMark
from campaign.models.users import User
from campaign.services.accounts.sign_in_links import revoke_links
from campaign.services.throttles import PASSWORD_CHANGES
from tabletop.errors import InputError


@dataclass(frozen=True)
class Membership:
    """A person's seat, with whether their own faction is ready and has a battle to fight."""

    seat: Seat
    is_ready: bool
    has_battle: bool

    @property
    def campaign(self) -> Campaign:
        return self.seat.campaign

    @property
    def faction(self) -> dict[str, str] | None:
        return next((faction for faction in self.campaign.factions if faction["id"] == self.seat.faction), None)

    @property
    def is_out(self) -> bool:
        return bool(self.faction and self.faction.get("eliminated"))

    @property
    def owes_orders(self) -> bool:
        return bool(self.seat.faction) and self.campaign.takes_orders and not (self.is_ready or self.is_out)


def memberships(user: User) -> list[Membership]:
    """Every campaign that this person may open, newest first and ended ones last."""
    seats = Seat.objects.filter(Q(left_at=None) | Q(campaign__phase=Campaign.Phase.ENDED), user=user)
    marks = ReadyMark.objects.filter(
        timeline=OuterRef("campaign__timeline"), turn=OuterRef("campaign__turn"), faction=OuterRef("faction")
    )
    battles = Battle.objects.unsettled().filter(campaign=OuterRef("campaign"), combatants__faction=OuterRef("faction"))
    ready = set(seats.filter(Exists(marks)).values_list("pk", flat=True))
    fighting = set(seats.filter(Exists(battles)).values_list("pk", flat=True))
    ordered = seats.select_related("campaign__timeline").order_by("-campaign__created_at", "pk")
    latest = {seat.campaign_id: Membership(seat, seat.pk in ready, seat.pk in fighting) for seat in ordered}
    return sorted(latest.values(), key=lambda membership: membership.campaign.has_ended)


def campaigns_left(user: User) -> list[str]:
    """The names of running campaigns in which this person had a seat, and now has none."""
    running = Campaign.objects.exclude(phase=Campaign.Phase.ENDED).filter(id__in=user.seats.values("campaign"))
    left = running.exclude(id__in=user.seats.filter(left_at=None).values("campaign"))
    return list(left.order_by("name").values_list("name", flat=True))


def set_email(user: User, email: str) -> None:
    """Change the address for notices and password resets. An empty one means no mail."""
    email = email.strip()
    try:
        if email:
            validate_email(email)
    except ValidationError as error:
        raise InputError(f'"{email}" is not a mail address', place="email") from error
    user.email = email
    user.save(update_fields=["email"])


def change_password(user: User, old: str, new: str) -> None:
    """An account that has only ever used sign-in links has no old password to give."""
    PASSWORD_CHANGES.spend(user.pk)
    if user.has_usable_password() and not user.check_password(old):
        raise InputError("That is not your password.", place="old")
    try:
        validate_password(new, user)
    except ValidationError as error:
        raise InputError(" ".join(error.messages), place="new") from error
    user.set_password(new)
    with transaction.atomic():
        user.save(update_fields=["password"])
        revoke_links(user)


def set_stand_in_mail(user: User, wanted: bool) -> None:
    """Whether to mail this person about battles that they command as a stand-in (C15), in any campaign."""
    user.mail_as_stand_in = wanted
    user.save(update_fields=["mail_as_stand_in"])
