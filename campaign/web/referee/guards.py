"""Views that are handed the visitor's `Access` in place of the campaign's slug."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse

from campaign.services.access import Access, Visitor, access_to, referee_access
from tabletop.errors import InputError

View = Callable[..., HttpResponse]
_F = TypeVar("_F", bound=forms.Form)


def member_view(view: View) -> View:
    return _guarded(view, access_to)


def referee_view(view: View) -> View:
    return _guarded(view, referee_access)


def _guarded(view: View, find_access: Callable[[Visitor, str], Access]) -> View:
    @login_required
    @wraps(view)
    def guarded(request: HttpRequest, slug: str, **arguments: Any) -> HttpResponse:
        return view(request, find_access(request.user, slug), **arguments)

    return guarded


def pressed(form_class: type[_F], request: HttpRequest) -> dict[str, Any]:
    """The cleaned fields behind a button. What is wrong with them is flashed on the page that it was pressed on."""
    form = form_class(request.POST)
    if not form.is_valid():
        name, errors = next(iter(form.errors.items()))
        raise InputError(str(errors[0]), place=name.replace("_", " "))
    return form.cleaned_data
