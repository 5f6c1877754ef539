"""Saving and withdrawing orders, and pressing Ready. Every page's order forms post here."""

from urllib.parse import parse_qsl, urlencode, urlsplit
from uuid import UUID

import msgspec
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect
from msgspec import inspect

from campaign.services.access import Access, access_to
from campaign.services.play import orders, turns
from campaign.strategy.orders import ORDER_KINDS, Order
from campaign.strategy.orders.draft import Step
from tabletop.documents import convert
from tabletop.errors import InputError, unknown_name

_FIELDS = {kind: inspect.type_info(order).fields for kind, order in ORDER_KINDS.items()}  # type: ignore[attr-defined]


class _ForTurn(msgspec.Struct):
    """Which turn a form was drawn for, and for whom."""

    turn: int
    timeline: int
    commanding: str | None = None


@login_required
@require_POST
def save_order(request: HttpRequest, slug: str) -> HttpResponse:
    access, drawn_for = access_to(request.user, slug), convert(request.POST.dict(), _ForTurn)
    order = _read_order(request.POST)
    written, _ = orders.save_order(
        access,
        order,
        turn=drawn_for.turn,
        timeline=drawn_for.timeline,
        faction=drawn_for.commanding,
        order_id=_order_id(access, drawn_for, request.POST.get("last_order", ""), order),
    )
    return _back(request, slug, still_aiming=order.step is Step.LOGISTICS, saved=written.id)


@login_required
@require_POST
def withdraw_order(request: HttpRequest, slug: str, order_id: UUID) -> HttpResponse:
    access, drawn_for = access_to(request.user, slug), convert(request.POST.dict(), _ForTurn)
    orders.withdraw_order(
        access, order_id, turn=drawn_for.turn, timeline=drawn_for.timeline, faction=drawn_for.commanding
    )
    return _back(request, slug)


@login_required
@require_POST
def set_ready(request: HttpRequest, slug: str) -> HttpResponse:
    access, drawn_for = access_to(request.user, slug), convert(request.POST.dict(), _ForTurn)
    ready = request.POST.get("ready") != "false"
    turns.set_ready(access, ready, turn=drawn_for.turn, timeline=drawn_for.timeline, faction=drawn_for.commanding)
    if ready and request.headers.get("HX-Target") == "main":  # only the map shows the turn's progress
        viewpoint = {} if drawn_for.commanding in (None, access.faction) else {"as": drawn_for.commanding}
        return HttpResponseClientRedirect(reverse("play:map", args=[slug], query=viewpoint))
    return _back(request, slug)


def _read_order(form: QueryDict) -> Order:
    """A form's fields are the order's own. One left empty takes its default, and a tick box follows a hidden false."""
    kind = str(form.get("kind", ""))
    if kind not in ORDER_KINDS:
        raise InputError(unknown_name("kind of order", kind, ORDER_KINDS))
    data: dict[str, object] = {}
    for field in _FIELDS[kind]:
        values = [value for value in form.getlist(field.name) if value]
        if isinstance(field.type, inspect.CollectionType):
            if not values and field.name in form.getlist("needs"):
                raise InputError(f"choose one or more {field.name}")
            data[field.name] = values
        elif values:
            data[field.name] = values[-1]
    return convert(data, ORDER_KINDS[kind])


def _order_id(access: Access, drawn_for: _ForTurn, last_order: str, order: Order) -> UUID:
    """One id for one order sent from one drawing of a page, so that a double click buys once. No rival can guess it."""
    sent = msgspec.json.encode([access.seat.pk, drawn_for, last_order, order])
    return UUID(bytes=salted_hmac("order-id", sent, algorithm="sha256").digest()[:16], version=4)


def _back(request: HttpRequest, slug: str, *, still_aiming: bool = False, **added: object) -> HttpResponse:
    """Return to the form's page. A fleet that has only been loaded or split still waits for its course."""
    target = request.POST.get("next", "")
    if not target.startswith("/") or not url_has_allowed_host_and_scheme(target, None):
        target = reverse("play:map", args=[slug])
    address = urlsplit(target)
    dropped = ("saved",) if still_aiming else ("saved", "aim")
    kept = {key: value for key, value in parse_qsl(address.query) if key not in dropped}
    return redirect(address._replace(query=urlencode(kept | added)).geturl())
