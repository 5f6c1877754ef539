"""Long lists, a page at a time."""

from collections.abc import Callable, Iterable
from typing import Annotated, Any, Generic, Protocol, TypeVar

import msgspec
from django.db.models import QuerySet
from rest_framework.request import Request
from rest_framework.utils.urls import replace_query_param

T = TypeVar("T")


class PageQuery(msgspec.Struct, frozen=True, kw_only=True):
    """Subclass this to add filters."""

    limit: Annotated[int, msgspec.Meta(ge=1, le=500, description="How many results to return.")] = 100
    offset: Annotated[int, msgspec.Meta(ge=0, le=10**9, description="How many results to skip.")] = 0


class Page(msgspec.Struct, Generic[T], frozen=True):
    """Part of a list, with the addresses of the parts on either side."""

    count: int
    next: str | None
    previous: str | None
    results: list[T]


class _Sliceable(Protocol):
    def __len__(self) -> int: ...

    def __getitem__(self, part: slice, /) -> Iterable[Any]: ...


def paginate(
    request: Request,
    query: PageQuery,
    items: _Sliceable | QuerySet[Any],
    describe: Callable[[Any], T] = lambda item: item,
) -> Page[T]:
    """The requested part of `items`, which must have a fixed order, each passed through `describe`."""
    count = items.count() if isinstance(items, QuerySet) else len(items)
    end = query.offset + query.limit
    address = request.build_absolute_uri()
    return Page(
        count=count,
        next=replace_query_param(address, "offset", end) if end < count else None,
        previous=replace_query_param(address, "offset", max(query.offset - query.limit, 0)) if query.offset else None,
        results=[describe(item) for item in items[query.offset : end]],
    )
