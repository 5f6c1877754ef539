"""Battles outside any campaign: starting one, joining one, and its table."""

from functools import partial
from uuid import UUID, uuid4

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaign.models.online import Game
from campaign.models.users import User
from campaign.services.addresses import is_local_link, shareable_link
from campaign.services.online import one_offs, reading
from campaign.services.online.access import game_access
from campaign.services.online.games import setup_of
from campaign.web.accounts.forms import SignUpForm
from campaign.web.accounts.sessions import signed_in
from campaign.web.accounts.views import register
from campaign.web.battles.force_picker import ForcePicker
from campaign.web.battles.rooms import asked_side, replay_page
from campaign.web.online.play import CLOCKS, play_page
from campaign.web.refusals import sentence
from tabletop.errors import InputError

_GAMES_A_PAGE = 10
_OPPONENTS = {
    "computer": "You against the computer",
    "person": "You against a person, invited by link",
    "watch": "The computer against itself, to watch",
}


class _TermsForm(forms.Form):
    token = forms.UUIDField(initial=uuid4, widget=forms.HiddenInput)
    opponent = forms.ChoiceField(label="Who fights", choices=_OPPONENTS, initial="computer", widget=forms.RadioSelect)
    side = forms.TypedChoiceField(
        label="You command", choices={0: "The first side", 1: "The second side"}, coerce=int, initial=0
    )
    decision_minutes = forms.TypedChoiceField(
        label="Time for each decision",
        help_text="When it runs out, the captain takes over for the absent player.",
        choices=CLOCKS,
        coerce=int,
        initial=3 * 24 * 60,
    )


@login_required
@require_http_methods(["GET", "POST"])
def index(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    picker, terms, refusal = ForcePicker(request), _TermsForm(request.POST or None), ""
    if terms.is_valid():
        chosen = dict(terms.cleaned_data)
        token = chosen.pop("token")
        try:
            return redirect("online:one-off", one_offs.start(user, picker.setup(), one_offs.Terms(**chosen), token))
        except InputError as error:
            refusal = sentence(error)
    games = Paginator(one_offs.one_offs(user), _GAMES_A_PAGE).get_page(request.GET.get("page"))
    context = {"picker": picker, "terms": terms, "refusal": refusal, "games": games}
    return render(request, "online/one_offs.html", context, status=400 if request.method == "POST" else 200)


@login_required
@require_safe
def one_off(request: HttpRequest, game_id: UUID) -> HttpResponse:
    seat = game_access(request.user, game_id, asked_side(request))
    game, back = seat.game, reverse("online:one-offs")
    if game.battle:
        raise Http404
    if game.status == Game.Status.OVER:
        urls = {call: reverse(f"api:online-{call}", args=[game.id]) for call in ("replay", "sheet")}
        frame = {"title": game.title, "side": seat.side, "sees_both": seat.sees_both, "back": back, "urls": urls}
        return replay_page(request, reading.replay_so_far(seat), setup_of(game), **frame)
    if not seat.can_command:
        return render(request, "battles/fighting.html", {"title": game.title, "back": back}, status=202)
    is_open = reading.progress(seat).awaits_opponent
    link = shareable_link(request, reverse("online:join", args=[game.invitation])) if is_open else ""
    return play_page(request, seat, back=back, onward=request.path, invitation=link, is_local=is_local_link(link))


@require_http_methods(["GET", "POST"])
@sensitive_post_parameters()
def join(request: HttpRequest, invitation: str) -> HttpResponse:
    """Someone with no account makes one and takes the side in a single step."""
    user, game = request.user if isinstance(request.user, User) else None, one_offs.invited_to(invitation)
    if user and (request.method == "POST" or game.commands.filter(user=user).exists()):
        return redirect("online:one-off", one_offs.join(user, invitation))
    is_open = game.status == Game.Status.PLAYING and game.owner is not None and game.owner.is_active
    empty = game.commands.filter(user=None).first() if is_open else None
    form = SignUpForm(request.POST if request.method == "POST" else None)
    if empty and register(request, form, partial(one_offs.join, invitation=invitation)):
        return redirect("online:one-off", game.id)
    return render(request, "online/join.html", {"game": game, "empty": empty, "form": form})


@login_required
@require_POST
def delete(request: HttpRequest, game_id: UUID) -> HttpResponse:
    one_offs.delete(game_access(request.user, game_id))
    messages.success(request, "The battle was deleted.")
    return redirect("online:one-offs")
