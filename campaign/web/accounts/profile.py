"""A person's own page: mail address, browsers, API tokens and sign-in links."""

import segno
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaign.models.credentials import PersonalToken
from campaign.services.accounts import browsers, sign_in_links, tokens
from campaign.services.accounts.accounts import set_email, set_stand_in_mail
from campaign.services.addresses import shareable_link
from campaign.services.errors import StaleError
from campaign.web.accounts.forms import EmailForm, TokenForm
from campaign.web.accounts.sessions import signed_in
from campaign.web.sending.editing import FormEditing, entries_of
from campaign.web.sending.shown_once import is_spent, seed_of
from tabletop.errors import InputError


@login_required
def profile(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request)
    editing = FormEditing(request, lambda: entries_of(_email_form(request)))
    form = _email_form(request, editing.data)
    if not form.is_valid():
        return _page(request, email_form=form, editing=editing)
    try:
        with editing.saving():
            set_email(signed_in(request), form.cleaned_data["email"])
            if "mail_as_stand_in" in form.fields:
                set_stand_in_mail(signed_in(request), form.cleaned_data["mail_as_stand_in"])
    except StaleError as error:
        form.add_error(None, error.cause)
        return _page(request, email_form=form, editing=editing)
    messages.success(request, "Your address is saved.")
    return redirect("accounts:profile")


@login_required
@require_POST
def add_token(request: HttpRequest) -> HttpResponse:
    form = TokenForm(request.POST)
    if form.is_valid():
        try:
            _, secret = tokens.issue_token(signed_in(request), form.cleaned_data["name"], seed=seed_of(request))
            return _page(request, new_token="" if is_spent(request, secret) else secret)
        except InputError as error:
            form.add_error("name", error.cause)
    return _page(request, token_form=form)


@login_required
@require_POST
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    tokens.revoke_token(signed_in(request), token_id)
    messages.success(request, "The token no longer works.")
    return redirect("accounts:profile")


@login_required
@require_POST
def add_link(request: HttpRequest) -> HttpResponse:
    path = sign_in_links.issue_sign_in_link(
        signed_in(request), lifetime=sign_in_links.OTHER_DEVICE_LIFETIME, seed=seed_of(request)
    )
    if is_spent(request, path):
        return redirect("accounts:profile")
    link = shareable_link(request, path)
    return _page(request, new_link=link, code=segno.make_qr(link).svg_data_uri(scale=4, light="#fff"))


@login_required
@require_POST
def revoke_link(request: HttpRequest, link_id: int) -> HttpResponse:
    sign_in_links.revoke_link(signed_in(request), link_id)
    messages.success(request, "The link no longer works, and any browser that used it is signed out.")
    return redirect("accounts:profile")


@login_required
@require_POST
def end_session(request: HttpRequest, session_id: int) -> HttpResponse:
    browsers.sign_out(signed_in(request), session_id)
    messages.success(request, "That browser is signed out.")
    return redirect("accounts:profile")


@login_required
@require_POST
def end_other_sessions(request: HttpRequest) -> HttpResponse:
    sign_in_links.sign_out_elsewhere(signed_in(request), request.session.session_key)
    messages.success(request, "Your other browsers are signed out, and your sign-in links no longer work.")
    return redirect("accounts:profile")


def _email_form(request: HttpRequest, data: QueryDict | None = None) -> EmailForm:
    user = signed_in(request)
    return EmailForm(data, initial={"email": user.email, "mail_as_stand_in": user.mail_as_stand_in})


def _page(request: HttpRequest, **extra: object) -> HttpResponse:
    user = signed_in(request)
    context = {
        "email_form": _email_form(request),
        "editing": FormEditing(request, lambda: entries_of(_email_form(request)), is_sent=False),
        "token_form": TokenForm(),
        "tokens": PersonalToken.live().filter(user=user),
        "links": sign_in_links.live_links(user),
        "other_browsers": [
            browser
            for browser in browsers.signed_in_browsers(user)
            if browser.session_key != request.session.session_key
        ],
    }
    return render(request, "accounts/profile.html", context | extra)
