"""The front page, and signing up and in."""

from collections.abc import Callable
from typing import Any

from django.contrib.auth.views import LoginView
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_safe

from campaign.models.users import User
from campaign.services.access import stand_in_battles
from campaign.services.accounts.accounts import campaigns_left, memberships
from campaign.services.accounts.admission import may_sign_up
from campaign.services.setup.drafts import unstarted_drafts
from campaign.services.throttles import SIGN_UPS
from campaign.web.accounts.forms import SignInForm, SignUpForm
from campaign.web.accounts.sessions import address_of, front_page, start_session


class _SignIn(LoginView):
    template_name = "accounts/sign_in.html"
    authentication_form = SignInForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(may_sign_up=may_sign_up(address_of(self.request)), **kwargs)


sign_in = _SignIn.as_view()


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    if not isinstance(request.user, User):
        return render(request, "accounts/welcome.html", {"may_sign_up": may_sign_up(address_of(request))})
    context = {
        "campaigns": [(membership, front_page(membership.seat)) for membership in memberships(request.user)],
        "stand_ins": stand_in_battles(request.user),
        "drafts": unstarted_drafts(request.user),
        "left": campaigns_left(request.user),
    }
    return render(request, "accounts/home.html", context | {"is_new": not any(context.values())})


@require_http_methods(["GET", "HEAD", "POST"])
@sensitive_post_parameters()
def sign_up(request: HttpRequest) -> HttpResponse:
    onward = request.GET.get("next", "")
    if not url_has_allowed_host_and_scheme(onward, {request.get_host()}) or not onward.startswith("/"):
        onward = "/"
    if request.user.is_authenticated:
        return redirect(onward)
    if not may_sign_up(address_of(request)):
        return render(request, "accounts/sign_up.html", {"next": onward}, status=403)
    form = SignUpForm(request.POST if request.method == "POST" else None)
    if register(request, form):
        return redirect(onward)
    return render(request, "accounts/sign_up.html", {"form": form, "next": onward})


def register(request: HttpRequest, form: SignUpForm, accept: Callable[[User], object] | None = None) -> User | None:
    """Make the account and sign it in, if the form is valid.

    `accept` uses an invitation up. If it refuses, no account is made, so one invitation never makes two.
    """
    if not form.is_valid():
        return None
    SIGN_UPS.spend(address_of(request))
    try:
        with transaction.atomic():
            user = form.save()
            if accept:
                accept(user)
    except IntegrityError:
        form.add_error("username", "That name has just been taken. If it was by you, sign in.")
        return None
    start_session(request, user)
    return user
