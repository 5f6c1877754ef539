"""A result or an objection that a device kept, and may be sending hours later or for the second time."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import UUID, uuid5

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse

from campaign.services.access import BattleAccess, battle_access
from campaign.services.battles import result_history
from campaign.services.errors import StaleError
from campaign.services.receipts import has_receipt, keep_receipts
from campaign.web.offline import is_from_outbox, outbox_token, takes_outbox
from tabletop.errors import InputError

_View = Callable[..., HttpResponse]


def takes_late_results(view: _View) -> _View:
    """Tell the device whether the view took its form, by redirecting, or `returned` it with a question or a fault."""

    @takes_outbox
    @wraps(view)
    def answering(request: HttpRequest, slug: str, battle_id: UUID, **kwargs: Any) -> HttpResponse:
        if not is_from_outbox(request):
            return view(request, slug, battle_id, **kwargs)
        at, token = battle_access(request.user, slug, battle_id), outbox_token(request)
        if token is None:
            raise InputError("a kept form needs an outbox-token")
        receipt = uuid5(token, f"{request.path} {request.user.pk}")
        if not has_receipt(receipt):
            _require_current(at, request.POST.get("read"))
            if not isinstance(view(request, slug, battle_id, **kwargs), HttpResponseRedirect):
                return JsonResponse({"outcome": "returned"})
            keep_receipts([receipt])
        return JsonResponse({"outcome": "sent"})

    return answering


def _require_current(at: BattleAccess, read: str | None) -> None:
    """A report of the other side's needs no check here: the two are agreed, or shown side by side."""
    if not at.battle.is_unsettled:
        raise StaleError("The battle was settled before this could be sent.")
    standing = result_history.standing_report(at.battle)
    if standing and standing.side == at.side and read not in (None, result_history.reading(standing)):
        raise StaleError("Your side's report was sent or answered while this waited. Read it before you send this.")
