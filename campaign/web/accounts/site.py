"""A host's page: who may sign up, invitations to the site, and its accounts."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaign.models.users import fold_name
from campaign.services.accounts import admission, hosts
from campaign.services.addresses import is_private_site, shareable_link
from campaign.web.accounts.forms import AccountInvitationForm
from campaign.web.accounts.sessions import signed_in
from campaign.web.sending.shown_once import is_spent, seed_of

_ACCOUNTS_A_PAGE = 50


@login_required
@require_safe
def site(request: HttpRequest) -> HttpResponse:
    return _page(request)


@login_required
@require_POST
def set_sign_up(request: HttpRequest) -> HttpResponse:
    is_open = request.POST.get("open") == "yes"
    admission.set_sign_up(signed_in(request), is_open=is_open)
    messages.success(request, "Anyone can now sign up." if is_open else "Sign-up is now by invitation.")
    return redirect("accounts:site")


@login_required
@require_POST
def invite(request: HttpRequest) -> HttpResponse:
    form = AccountInvitationForm(request.POST)
    if not form.is_valid():
        return _page(request, form=form)
    invitation, path = admission.invite(signed_in(request), form.cleaned_data["note"], seed=seed_of(request))
    if is_spent(request, path):
        return redirect("accounts:site")
    advice = "It makes one account, within 14 days."
    return _page(request, label=f"The invitation for {invitation}", secret=shareable_link(request, path), advice=advice)


@login_required
@require_POST
def revoke_invitation(request: HttpRequest, invitation_id: int) -> HttpResponse:
    admission.revoke(signed_in(request), invitation_id)
    messages.success(request, "The invitation no longer works.")
    return redirect("accounts:site")


@login_required
@require_POST
def issue_reset_link(request: HttpRequest, user_id: int) -> HttpResponse:
    host = signed_in(request)
    path = hosts.issue_reset_link(host, user_id, seed=seed_of(request))
    if is_spent(request, path):
        return redirect("accounts:site")
    link = shareable_link(request, path)
    label = f"The password reset link for {hosts.find_account(host, user_id)}"
    return _page(request, label=label, secret=link, advice="It works once, within 2 days.")


@login_required
@require_POST
def set_blocked(request: HttpRequest, user_id: int) -> HttpResponse:
    user = hosts.set_blocked(signed_in(request), user_id, blocked=request.POST.get("blocked") == "yes")
    messages.success(request, f"{user} can sign in again." if user.is_active else f"{user} is blocked and signed out.")
    return redirect(f"{reverse('accounts:site')}?{request.GET.urlencode()}".rstrip("?"))


def _page(request: HttpRequest, **extra: object) -> HttpResponse:
    host, wanted = signed_in(request), request.GET.get("name", "").strip()
    accounts = hosts.accounts(host).filter(folded_name__contains=fold_name(wanted))
    context = {
        "is_open": admission.is_sign_up_open(),
        "is_private": is_private_site(),
        "form": AccountInvitationForm(),
        "invitations": admission.open_invitations(host),
        "wanted": wanted,
        "accounts": Paginator(accounts, _ACCOUNTS_A_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "accounts/site.html", context | extra)
