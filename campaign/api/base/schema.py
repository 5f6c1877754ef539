"""The OpenAPI description of typed operations.

Each operation leaves a placeholder wherever it names a type. `describe_structs` then describes all the types at once,
which lets msgspec tell apart two Structs that have the same name.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from http import HTTPStatus
from types import NoneType
from typing import Any

import msgspec
from django.http import HttpResponse
from django.urls import URLResolver, get_resolver
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.renderers import OpenApiJsonRenderer, OpenApiYamlRenderer
from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularAPIView
from rest_framework.request import Request

from campaign.api.base.bodies import Download
from campaign.api.base.errors import Refusal
from campaign.api.base.operations import Operation

_PLACEHOLDER = "x-python-type"
_ENCODING = {
    "name": "encoding",
    "in": "query",
    "description": "Of a text file that is not Unicode, such as cp1250. The header Upload-Encoding names the one used.",
    "schema": {"type": "string"},
}
_FILE = {"type": "string", "format": "binary"}


class SchemaView(SpectacularAPIView):
    """Anyone may ask for the schema and it is slow to write, so each format is written once."""

    authentication_classes = []

    @extend_schema(exclude=True)
    def get(self, request: Request, *args: Any, **kwargs: Any) -> HttpResponse:
        renderer = request.accepted_renderer
        return HttpResponse(_written(get_resolver(), renderer.format), content_type=renderer.media_type)


@cache
def _written(routes: URLResolver, form: str) -> bytes:
    schema = SchemaGenerator(urlconf=routes.urlconf_name).get_schema(public=True)  # type: ignore[no-untyped-call]
    renderer = OpenApiJsonRenderer() if form == "json" else OpenApiYamlRenderer()
    written: bytes = renderer.render(schema, renderer_context={})
    return written


class OperationSchema(AutoSchema):
    @property
    def _operation(self) -> Operation:
        operation: Operation = self.view.operations[self.method.lower()]  # type: ignore[attr-defined]
        return operation

    def get_operation_id(self) -> str:
        return f"{self._operation.feature}_{self._operation.handler.__name__}"

    def get_description(self) -> str:  # type: ignore[override]
        return self._operation.description

    def get_tags(self) -> list[str]:
        return [self._operation.feature]

    def get_response_serializers(self) -> None:
        return None

    def _get_parameters(self) -> list[dict[str, Any]]:
        query = self._operation.query
        fields = msgspec.structs.fields(query) if query else ()
        uploading = [_ENCODING] if self._operation.upload_limit else []
        return (
            super()._get_parameters()
            + uploading
            + [
                {
                    "name": field.encode_name,
                    "in": "query",
                    "required": field.required,
                    "schema": {_PLACEHOLDER: field.type},
                }
                for field in fields
            ]
        )

    def _get_request_body(self, direction: str = "request") -> dict[str, Any] | None:
        if self._operation.upload_limit:
            form = {"type": "object", "properties": {"file": _FILE}, "required": ["file"]}
            return {"required": True, "content": {"multipart/form-data": {"schema": form}}}
        if self._operation.body is not None:
            return {"required": True, "content": _json(self._operation.body)}
        return None

    def _get_response_bodies(self, direction: str = "response") -> dict[str, Any]:
        operation = self._operation
        success: dict[str, Any] = {"description": HTTPStatus(operation.status).phrase}
        if operation.reply is Download:
            success["content"] = {"*/*": {"schema": _FILE}}
        elif operation.reply is not NoneType:
            success["content"] = _json(operation.reply)
        return {str(operation.status): success, "4XX": {"description": "Refused", "content": _json(Refusal)}}


def describe_structs(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    """drf-spectacular's postprocessing hook: replace each placeholder with its type's JSON Schema."""
    placeholders = list(_placeholders(result))
    schemas, components = msgspec.json.schema_components(
        [placeholder.pop(_PLACEHOLDER) for placeholder in placeholders],
        ref_template="#/components/schemas/{name}",
        schema_hook=_custom_schema,
    )
    for placeholder, schema in zip(placeholders, schemas, strict=True):
        placeholder.update(schema)
    result["components"].setdefault("schemas", {}).update(sorted(components.items()))
    return result


def _json(python_type: Any) -> dict[str, Any]:
    return {"application/json": {"schema": {_PLACEHOLDER: python_type}}}


def _placeholders(node: object) -> Iterator[dict[str, Any]]:
    if isinstance(node, dict) and _PLACEHOLDER in node:
        yield node
    elif isinstance(node, dict | list):
        for child in node.values() if isinstance(node, dict) else node:
            yield from _placeholders(child)


def _custom_schema(python_type: type) -> dict[str, Any]:
    if python_type is Fraction:
        return {"type": "string", "pattern": r"^-?\d+(/\d+)?$", "description": "An exact fraction, such as 15/2."}
    if python_type is object:
        return {}
    raise NotImplementedError
