"""The one door for files that people send."""

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.core.files.uploadedfile import UploadedFile

from campaign.services.throttles import UPLOADS
from tabletop.errors import InputError

MEGABYTE = 1024 * 1024
LARGEST_UPLOAD = 10 * MEGABYTE
LARGEST_EXPORT = 100 * MEGABYTE


def read_upload(
    user: AbstractBaseUser | AnonymousUser, file: "UploadedFile[bytes]", limit: int = LARGEST_UPLOAD
) -> bytes:
    """The file's content, or an InputError if it is too large or its sender has sent too many."""
    UPLOADS.spend(user.pk)
    if (file.size or 0) > limit:
        raise InputError(f"the file is larger than the limit of {limit // MEGABYTE} MB", file=file.name or "")
    content: bytes = file.read()
    return content
