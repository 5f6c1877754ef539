"""Where secret links lead: signing in, joining the site or a campaign, and choosing a new password."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from campaign.models.credentials import AccountInvitation, Invitation
from campaign.models.users import User
from campaign.services.accounts import admission, browsers, invitations, password_resets, sign_in_links
from campaign.services.throttles import BAD_LINKS
from campaign.web.accounts.forms import SignUpForm, password_form
from campaign.web.accounts.sessions import address_of, front_page, start_session
from campaign.web.accounts.views import register


@require_http_methods(["GET", "POST"])
def enter(request: HttpRequest, secret: str) -> HttpResponse:
    """A link that works once needs a press, so that a chat program's preview of it does not use it up."""
    link = sign_in_links.open_sign_in_link(secret)
    if link is None:
        if isinstance(request.user, User) and sign_in_links.was_own_link(request.user, secret):
            return redirect("accounts:home")
        return _dead_link(request, "Sign in with your password, or ask for a new link.")
    if link.campaign is None:
        if request.method != "POST":
            return render(request, "accounts/enter.html", {"owner": link.user})
        sign_in_links.use_up(link)
    start_session(request, link.user)
    request.session[browsers.LINK_KEY] = link.pk
    seat = link.user.seats.filter(campaign=link.campaign, left_at=None).first()
    return redirect(front_page(seat) if seat else "accounts:home")


@require_http_methods(["GET", "HEAD", "POST"])
@sensitive_post_parameters()
def join(request: HttpRequest, secret: str) -> HttpResponse:
    """Someone with no account makes one and takes the seat in a single step."""
    user = request.user if isinstance(request.user, User) else None
    invitation = invitations.find_invitation(secret, user)
    if invitation is None:
        return _dead_link(request, "If you have already joined, sign in. If not, ask the referee for a new link.")
    form = SignUpForm(request.POST if request.method == "POST" and user is None else None)
    accept = partial(invitations.accept, secret=secret)
    if request.method == "POST" and (user := user or register(request, form, accept)):
        return _welcome(accept(user))
    if invitation.accepted_by is not None:
        return _welcome(invitation)
    faction = next((faction for faction in invitation.campaign.factions if faction["id"] == invitation.faction), None)
    return render(request, "accounts/join.html", {"invitation": invitation, "faction": faction, "form": form})


@require_http_methods(["GET", "HEAD", "POST"])
@sensitive_post_parameters()
def admit(request: HttpRequest, secret: str) -> HttpResponse:
    """An invitation to the site. Someone who has an account needs one only to become a host."""
    invitation = AccountInvitation.opened_by(secret)
    if invitation is None:
        return _dead_link(request, "If you have already made your account, sign in. If not, ask for a new link.")
    user = request.user if isinstance(request.user, User) else None
    form = SignUpForm(request.POST if request.method == "POST" and user is None else None)
    if request.method == "POST" and user and invitation.as_host:
        admission.accept(user, invitation)
    elif not register(request, form, partial(admission.accept, invitation=invitation)):
        return render(request, "accounts/admit.html", {"invitation": invitation, "form": form})
    return redirect("accounts:site" if invitation.as_host else "accounts:home")


@require_http_methods(["GET", "HEAD", "POST"])
@sensitive_post_parameters()
def reset(request: HttpRequest, secret: str) -> HttpResponse:
    link = password_resets.open_reset_link(secret)
    if link is None:
        return _dead_link(request, "Ask whoever gave it to you for a new link.")
    form = password_form(link.user, request.POST if request.method == "POST" else None, ask_old=False)
    if form.is_valid():
        password_resets.reset_password(link, form.cleaned_data["new_password1"])
        start_session(request, link.user)
        messages.success(request, "Your new password is set.")
        return redirect("accounts:home")
    return render(request, "accounts/password.html", {"form": form})


def _welcome(invitation: Invitation) -> HttpResponse:
    slug = invitation.campaign.slug
    if invitation.combatant:
        return redirect("battles:detail", slug, invitation.combatant.battle_id)
    return redirect("referee:catch-up" if invitation.faction else "referee:desk", slug)


def _dead_link(request: HttpRequest, advice: str) -> HttpResponse:
    BAD_LINKS.spend(address_of(request))
    return render(request, "accounts/dead_link.html", {"advice": advice}, status=404)
