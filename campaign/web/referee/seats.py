"""Who plays what: invitations, hand-overs, co-referees, bots and password resets."""

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from campaign.models.campaigns import Seat
from campaign.services.access import Access
from campaign.services.accounts import invitations, password_resets, seating
from campaign.services.addresses import shareable_link
from campaign.web.referee.guards import pressed, referee_view
from campaign.web.sending.shown_once import is_spent, seed_of


class _Place(forms.Form):
    faction = forms.CharField(required=False)
    replaces = forms.IntegerField(required=False)


class _Bot(forms.Form):
    faction = forms.CharField()
    is_bot = forms.BooleanField(required=False)


class _Role(forms.Form):
    role = forms.ChoiceField(choices=Seat.Role.choices)


@referee_view
@require_safe
def seats(request: HttpRequest, access: Access) -> HttpResponse:
    return _page(request, access)


@referee_view
@require_POST
@never_cache
def invite(request: HttpRequest, access: Access) -> HttpResponse:
    invitation, path = invitations.invite(access, **pressed(_Place, request), seed=seed_of(request))
    if is_spent(request, path):
        return redirect("referee:seats", access.campaign.slug)
    place = access.campaign.faction_names.get(invitation.faction, "a co-referee")
    advice = f"Copy it now, and send it to one person. It works once, within {invitations.LIFETIME.days} days."
    return _page(request, access, secret=shareable_link(request, path), label=f"Invitation for {place}", advice=advice)


@referee_view
@require_POST
@never_cache
def invite_all(request: HttpRequest, access: Access) -> HttpResponse:
    """A link for each faction that the page showed as empty, or as waiting on a link."""
    names = access.campaign.faction_names
    with transaction.atomic():
        paths = {
            faction: invitations.invite(access, faction, seed=seed_of(request, faction))[1]
            for faction in request.POST.getlist("faction")
        }
    paths = {faction: path for faction, path in paths.items() if not is_spent(request, path, names.get(faction, ""))}
    links = [(names.get(faction, "a co-referee"), shareable_link(request, path)) for faction, path in paths.items()]
    all_links = "\n".join(f"{name}: {link}" for name, link in links)
    return _page(request, access, links=links, all_links=all_links, days=invitations.LIFETIME.days)


@referee_view
@require_POST
def revoke_invitation(request: HttpRequest, access: Access, invitation_id: int) -> HttpResponse:
    invitations.revoke(access, invitation_id)
    messages.success(request, "That link no longer works.")
    return redirect("referee:seats", access.campaign.slug)


@referee_view
@require_POST
def set_bot(request: HttpRequest, access: Access) -> HttpResponse:
    seating.set_bot(access, **pressed(_Bot, request))
    return redirect("referee:seats", access.campaign.slug)


@referee_view
@require_POST
def play_faction(request: HttpRequest, access: Access) -> HttpResponse:
    faction = pressed(_Place, request)["faction"]
    seating.play_faction(access, faction)
    if faction and not access.campaign.blind:
        messages.warning(
            request, "You still see every faction's secrets. To play fairly, turn on blind mode in Options."
        )
    return redirect("referee:seats", access.campaign.slug)


@referee_view
@require_POST
def set_role(request: HttpRequest, access: Access, seat_id: int) -> HttpResponse:
    seating.set_role(access, seat_id, pressed(_Role, request)["role"])
    return redirect("referee:seat" if seat_id == access.seat.pk else "referee:seats", access.campaign.slug)


@referee_view
@require_POST
def remove(request: HttpRequest, access: Access, seat_id: int) -> HttpResponse:
    seating.remove(access, seat_id)
    messages.success(request, "The seat is taken back. Any saved orders still count.")
    return redirect("accounts:home") if seat_id == access.seat.pk else redirect("referee:seats", access.campaign.slug)


@referee_view
@require_POST
@never_cache
def reset_password(request: HttpRequest, access: Access, seat_id: int) -> HttpResponse:
    path = password_resets.issue_reset_link(access, seat_id, seed=seed_of(request))
    if is_spent(request, path):
        return redirect("referee:seats", access.campaign.slug)
    link = shareable_link(request, path)
    label = f"Password reset for {seating.find_seat(access.campaign, seat_id).user}"
    advice = f"Send it to them alone. It works once, within {password_resets.LIFETIME.days} days."
    return _page(request, access, secret=link, label=label, advice=advice)


def _page(request: HttpRequest, access: Access, **shown_once: object) -> HttpResponse:
    current = list(seating.seats_of(access.campaign))
    invited = [] if access.campaign.has_ended else list(invitations.open_invitations(access.campaign))

    def place(faction_id: str) -> dict[str, object]:
        seats = [seat for seat in current if seat.faction == faction_id]
        return {
            "people": [seat for seat in seats if seat.user],
            "is_bot": any(seat.is_bot for seat in seats),
            "invitations": [invitation for invitation in invited if invitation.faction == faction_id],
        }

    places = [{"faction": faction, **place(faction["id"])} for faction in access.campaign.factions]
    context = {
        "access": access,
        "places": places,
        "referees": place(""),
        "unfilled": [place for place in places if not (place["people"] or place["is_bot"] or place["invitations"])],
        "awaited": [place for place in places if place["invitations"] and not place["people"]],
        **shown_once,
    }
    return render(request, "referee/seats.html", context)
