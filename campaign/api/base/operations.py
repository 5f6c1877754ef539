"""What a function's signature says about the operation it serves."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from http import HTTPStatus
from types import NoneType
from typing import Any, TypeVar, get_args, get_type_hints

from campaign.services.uploads import LARGEST_UPLOAD

Handler = Callable[..., Any]

_PUBLISHED_AS = {"online": "games", "table_battles": "record"}
"""These are named after their addresses. Generated clients take their method names from them."""
_H = TypeVar("_H", bound=Handler)

_statuses: dict[Handler, int] = {}


def status(code: int) -> Callable[[_H], _H]:
    """Answer with `code`, such as 201 or 202, in place of 200."""

    def mark(handler: _H) -> _H:
        _statuses[handler] = code
        return handler

    return mark


def _upload_limit(annotation: Any) -> int:
    return next((note for note in get_args(annotation) if isinstance(note, int)), LARGEST_UPLOAD)


@dataclass(frozen=True)
class Operation:
    handler: Handler
    body: Any
    query: Any
    upload_limit: int | None
    reply: Any
    status: int

    @classmethod
    def of(cls, handler: Handler) -> "Operation":
        hints = get_type_hints(handler, include_extras=True)
        reply = hints["return"]
        usual_status = HTTPStatus.NO_CONTENT if reply is NoneType else HTTPStatus.OK
        return cls(
            handler=handler,
            body=hints.get("body"),
            query=hints.get("query"),
            upload_limit=_upload_limit(hints["upload"]) if "upload" in hints else None,
            reply=reply,
            status=int(_statuses.get(handler, usual_status)),
        )

    @property
    def description(self) -> str:
        return inspect.getdoc(self.handler) or ""

    @property
    def feature(self) -> str:
        """Its tag in the schema, and the start of its id: the module under `campaign.api` that holds the handler."""
        module = self.handler.__module__.removeprefix("campaign.api.").split(".")[0]
        return _PUBLISHED_AS.get(module, module)
