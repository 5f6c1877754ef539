from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import forms as auth_forms

from campaign.models.users import User, fold_name

_PASSWORD_HELP = "At least 8 characters, and not a common one."
_EMAIL_HELP = "Optional. Used only for the notices that you ask for, and to reset your password."


class SignUpForm(auth_forms.UserCreationForm[User]):
    class Meta:
        model = User
        fields = ("username", "email")
        field_classes = {"username": auth_forms.UsernameField}
        help_texts = {"username": "What the other players will see. No spaces.", "email": _EMAIL_HELP}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, label_suffix="", **kwargs)
        self.fields["password1"].help_text = _PASSWORD_HELP
        self.fields["password2"].label, self.fields["password2"].help_text = "Password again", ""

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if User.objects.filter(folded_name=fold_name(name)).exists():
            raise forms.ValidationError("A user with that username already exists.")
        return name


class SignInForm(auth_forms.AuthenticationForm):
    error_messages = {
        **auth_forms.AuthenticationForm.error_messages,
        "invalid_login": "That username and password do not match. Capital letters count in the password.",
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, label_suffix="", **kwargs)

    def clean_username(self) -> str:
        typed: str = self.cleaned_data["username"]
        user = User.named(typed)
        return user.username if user else typed

    def get_invalid_login_error(self) -> forms.ValidationError:
        """Only someone who knows a blocked account's password learns that it is blocked."""
        user = User.named(self.cleaned_data["username"])
        if user and not user.is_active and user.check_password(self.cleaned_data["password"]):
            return forms.ValidationError("This account is blocked. Ask the site's host.", code="inactive")
        return super().get_invalid_login_error()


class EmailForm(forms.Form):
    email = forms.EmailField(
        label="Email address", label_suffix="", required=False, max_length=254, help_text=_EMAIL_HELP
    )
    mail_as_stand_in = forms.BooleanField(
        label="Mail me about my one-off battles, and those where I stand in", label_suffix="", required=False
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not settings.MAIL_ENABLED:
            del self.fields["mail_as_stand_in"]


class TokenForm(forms.Form):
    name = forms.CharField(label="Name of a new token", label_suffix="", max_length=60)


class AccountInvitationForm(forms.Form):
    note = forms.CharField(label="Whom it is for", label_suffix="", max_length=60)


def password_form(user: User, data: Any, *, ask_old: bool) -> "auth_forms.SetPasswordForm[User]":
    form = (auth_forms.PasswordChangeForm if ask_old else auth_forms.SetPasswordForm)(user, data, label_suffix="")
    form.fields["new_password1"].help_text = _PASSWORD_HELP
    form.fields["new_password2"].label, form.fields["new_password2"].help_text = "New password again", ""
    return form
