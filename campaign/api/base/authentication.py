"""Scripts sign in with a personal token."""

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from campaign.models.users import User
from campaign.services.accounts.tokens import user_of_token


class TokenAuthentication(BaseAuthentication):
    """Reads `Authorization: Bearer TOKEN`, and DRF's customary `Token TOKEN` too."""

    def authenticate(self, request: Request) -> tuple[User, None] | None:
        scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() not in ("bearer", "token"):
            return None
        user = user_of_token(secret.strip())
        if user is None:
            raise AuthenticationFailed("That token is unknown or has been revoked. Make one on your account page.")
        return user, None

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class _TokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = TokenAuthentication
    name = "personalToken"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "A personal token from your account page."}
