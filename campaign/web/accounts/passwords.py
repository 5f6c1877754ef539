"""Changing a password, and resetting a forgotten one by mail."""

from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import PasswordResetForm, SetPasswordForm
from django.contrib.auth.views import PasswordResetConfirmView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.views.decorators.debug import sensitive_post_parameters

from campaign.models.users import User
from campaign.services.accounts.password_resets import revoke_other_ways_in
from campaign.services.accounts.sign_in_links import revoke_links
from campaign.services.throttles import RESET_MAILS
from campaign.web.accounts.forms import password_form
from campaign.web.accounts.sessions import address_of, signed_in


class _ResetByMail(PasswordResetConfirmView):
    template_name = "accounts/password.html"
    post_reset_login = True
    post_reset_login_backend = "django.contrib.auth.backends.ModelBackend"
    success_url = reverse_lazy("accounts:home")

    def get_form(self, form_class: object = None) -> "SetPasswordForm[User]":
        """Django asks for a form even when the link names nobody, and the page then leaves it out."""
        user = self.user or User()
        return password_form(user, self.request.POST if self.request.method == "POST" else None, ask_old=False)

    def form_valid(self, form: "SetPasswordForm[User]") -> HttpResponse:
        revoke_other_ways_in(form.user)
        messages.success(self.request, "Your new password is set.")
        return super().form_valid(form)


reset_by_mail = _ResetByMail.as_view()


@login_required
@sensitive_post_parameters()
def change(request: HttpRequest) -> HttpResponse:
    """An account that has only ever used sign-in links has no old password to give."""
    user = signed_in(request)
    form = password_form(user, request.POST if request.method == "POST" else None, ask_old=user.has_usable_password())
    if form.is_valid():
        form.save()
        revoke_links(user)
        update_session_auth_hash(request, user)
        messages.success(request, "Your new password is set. Your other browsers and sign-in links are signed out.")
        return redirect("accounts:profile")
    return render(request, "accounts/password.html", {"form": form})


def forgotten(request: HttpRequest) -> HttpResponse:
    form = PasswordResetForm(request.POST if request.method == "POST" else None, label_suffix="")
    if settings.MAIL_ENABLED and form.is_valid():
        RESET_MAILS.spend(address_of(request))
        site = urlsplit(settings.SITE_URL)
        form.save(
            domain_override=site.netloc,
            use_https=site.scheme == "https",
            subject_template_name="accounts/reset_subject.txt",
            email_template_name="accounts/reset_mail.txt",
        )
        messages.success(request, "If an account has that address, a link is on its way.")
        return redirect("accounts:login")
    return render(request, "accounts/forgotten.html", {"form": form if settings.MAIL_ENABLED else None})
