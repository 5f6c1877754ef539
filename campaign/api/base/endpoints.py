"""Typed functions as DRF views."""

from collections.abc import Callable
from typing import Any

from django.http import HttpResponseBase
from rest_framework.authentication import SessionAuthentication
from rest_framework.parsers import MultiPartParser
from rest_framework.permissions import AllowAny, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign.api.base.authentication import TokenAuthentication
from campaign.api.base.bodies import DeferredJsonParser, Download, StructRenderer, read_body, read_file, read_query
from campaign.api.base.errors import handle_exception
from campaign.api.base.operations import Handler, Operation
from campaign.api.base.preconditions import etag_of, if_unchanged
from campaign.api.base.schema import OperationSchema
from campaign.models.users import User


class ApiRequest(Request):
    """A request that has passed authentication."""

    user: User


class _Endpoint(APIView):
    authentication_classes = [TokenAuthentication, SessionAuthentication]
    renderer_classes = [StructRenderer]
    parser_classes = [DeferredJsonParser, MultiPartParser]

    def get_exception_handler(self) -> Callable[..., Response | None]:
        return handle_exception


def endpoint(*, public: bool = False, **handlers: Handler) -> Callable[..., HttpResponseBase]:
    """One URL's view, from a function per HTTP method: `endpoint(get=list_orders, post=add_order)`.

    A function takes the request and the URL's parameters, and by these names any of: `body`, the JSON body as the
    annotated type; `query`, the query string as the annotated Struct; `upload`, an `Upload`. It returns what its
    annotation says: any type that msgspec encodes, a `Download`, or None for 204. Its name and docstring go in
    the schema.
    """
    operations = {method: Operation.of(handler) for method, handler in handlers.items()}
    reading = operations.get("get") if operations.keys() & {"put", "patch"} else None
    attributes = {
        "permission_classes": [AllowAny if public else IsAuthenticated],
        "http_method_names": list(operations),
        "operations": operations,
        "schema": OperationSchema(),
        **{method: _view_method(operation, reading) for method, operation in operations.items()},
    }
    view: type[APIView] = type("Endpoint", (_Endpoint,), attributes)
    return view.as_view()


def _view_method(operation: Operation, reading: Operation | None) -> Callable[..., HttpResponseBase]:
    """`reading` is the GET of something that can be changed in place."""

    def serve(view: APIView, request: Request, **arguments: Any) -> HttpResponseBase:
        if reading and operation is not reading and "If-Match" in request.headers:
            with if_unchanged(request, arguments.get("slug"), lambda: _call(view, reading, request, arguments)):
                reply = _call(view, operation, request, arguments)
        else:
            reply = _call(view, operation, request, arguments)
        if isinstance(reply, Download):
            return reply.response()
        return Response(
            reply, status=operation.status, headers={"ETag": etag_of(reply)} if operation is reading else {}
        )

    return serve


def _call(view: APIView, operation: Operation, request: Request, parameters: dict[str, Any]) -> Any:
    arguments = dict(parameters)
    if operation.query is not None:
        arguments["query"] = read_query(request, operation.query)
    if operation.body is not None:
        arguments["body"] = read_body(request, operation.body)
    if operation.upload_limit:
        upload = arguments["upload"] = read_file(request, operation.upload_limit)
        if upload.encoding:
            view.headers["Upload-Encoding"] = upload.encoding
    return operation.handler(request, **arguments)
