"""Reading requests into typed values, and writing typed values out."""

import json
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import msgspec
from django.http import HttpResponse
from django.utils.http import content_disposition_header
from rest_framework.exceptions import UnsupportedMediaType
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from campaign.services.uploads import read_upload
from tabletop.documents import MAX_FILE_BYTES, convert
from tabletop.errors import InputError
from tabletop.text import read_text

_DEEPEST_NESTING = 50


@dataclass(frozen=True)
class Upload:
    """The multipart field `file` of a request, already throttled and within the size limit.

    For a limit other than the usual, annotate it as `Annotated[Upload, BYTES]`.
    """

    name: str
    content: bytes
    encoding: str = ""
    """What it was turned into Unicode from, if it was not."""


@dataclass(frozen=True)
class Download:
    """A reply that is a file to save."""

    name: str
    content: bytes
    media_type: str = "application/octet-stream"

    def response(self) -> HttpResponse:
        disposition = content_disposition_header(as_attachment=True, filename=self.name) or "attachment"
        return HttpResponse(self.content, content_type=self.media_type, headers={"Content-Disposition": disposition})


class DeferredJsonParser(BaseParser):
    """Leaves JSON unread for `read_body`, since a session's CSRF check parses the request before any view runs."""

    media_type = "application/json"

    def parse(self, stream: Any, media_type: str | None = None, parser_context: Any = None) -> dict[str, Any]:
        return {}


class StructRenderer(BaseRenderer):
    media_type = "application/json"
    format = "json"
    charset = None

    def render(self, data: Any, accepted_media_type: str | None = None, renderer_context: Any = None) -> bytes:
        return b"" if data is None else msgspec.json.encode(data, enc_hook=_plain_value)


def _plain_value(value: object) -> str:
    if isinstance(value, Fraction):
        return str(value)
    raise NotImplementedError(f"{type(value).__name__} has no JSON form")


def read_body(request: Request, body_type: Any) -> Any:
    """The JSON body as `body_type`. No body at all reads as an empty object."""
    is_json = request.content_type.startswith("application/json")
    if not is_json and request.META.get("CONTENT_LENGTH") not in (None, "", "0"):
        raise UnsupportedMediaType(request.content_type)
    raw = request.body if is_json else b""
    try:
        data = msgspec.json.decode(raw.decode(json.detect_encoding(raw)) or "{}")
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise InputError(f"the request's body is not JSON: {error}") from error
    _check_storable(data)
    return convert(data, body_type)


def read_query(request: Request, query_type: Any) -> Any:
    """The query string as the Struct `query_type`, whose fields are single values."""
    names = {field.encode_name for field in msgspec.structs.fields(query_type)}
    given = {name: value for name, value in request.query_params.items() if name in names}
    _check_storable(given)
    try:
        return msgspec.convert(given, query_type, strict=False)
    except msgspec.ValidationError as error:
        raise InputError(str(error), place="query") from error


def read_file(request: Request, limit: int) -> Upload:
    file = request.FILES.get("file")
    if file is None:
        raise InputError('send the file as multipart form data, in a field named "file"')
    name, content = file.name or "", read_upload(request.user, file, limit)
    asked = request.query_params.get("encoding")
    if len(content) > MAX_FILE_BYTES or (b"\0" in content and not asked):  # an archive or a workbook
        return Upload(name, content)
    reading = read_text(content, name, asked)
    return (
        Upload(name, content)
        if reading.is_certain and not asked
        else Upload(name, reading.text.encode(), reading.encoding)
    )


def _check_storable(data: object, depth: int = 0) -> None:
    """PostgreSQL stores no NUL character, so it is refused here for every database alike."""
    if depth > _DEEPEST_NESTING:
        raise InputError(f"the request is nested more than {_DEEPEST_NESTING} deep")
    if isinstance(data, str) and "\0" in data:
        raise InputError("text may not hold a NUL character")
    if isinstance(data, dict):
        data = [*data, *data.values()]
    if isinstance(data, list):
        for part in data:
            _check_storable(part, depth + 1)
