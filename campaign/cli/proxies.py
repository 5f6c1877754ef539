"""Believing a reverse proxy's forwarded headers, and nobody else's. Waitress alone can name only one address."""

import logging
from collections.abc import Iterable, Sequence
from functools import lru_cache
from ipaddress import IPv4Network, IPv6Network, ip_address
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from waitress.proxy_headers import proxy_headers_middleware

logger = logging.getLogger(__name__)


def behind(proxies: Sequence[IPv4Network | IPv6Network], site: WSGIApplication) -> WSGIApplication:
    """A proxy that the site would redirect for ever is told why, and so is the log."""
    headers = {"x-forwarded-for", "x-forwarded-proto"}
    believing: WSGIApplication = proxy_headers_middleware(site, trusted_proxy="*", trusted_proxy_headers=headers)
    doubting: WSGIApplication = proxy_headers_middleware(site)

    def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        peer, scheme = environ["REMOTE_ADDR"], environ.get("HTTP_X_FORWARDED_PROTO")
        is_trusted = any(ip_address(peer) in network for network in proxies)
        if proxies and environ["PATH_INFO"] != "/healthz":
            if scheme and not is_trusted:
                return _refuse(f"The proxy at {peer} is not in HIGHGROUND_PROXY.", start_response)
            if not scheme and "HTTP_X_FORWARDED_FOR" in environ:
                return _refuse(f"The proxy at {peer} does not set X-Forwarded-Proto.", start_response)
        return (believing if is_trusted else doubting)(environ, start_response)

    return application


def _refuse(cause: str, start_response: StartResponse) -> Iterable[bytes]:
    _log_once(cause)
    start_response("400 Bad Request", [("Content-Type", "text/plain")])
    return [f"{cause}\n".encode()]


@lru_cache(maxsize=100)
def _log_once(cause: str) -> None:
    logger.error(cause)
