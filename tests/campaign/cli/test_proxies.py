from wsgiref.util import setup_testing_defaults

import pytest

from campaign.cli import proxies
from config import environment

FORWARDED = {"HTTP_X_FORWARDED_PROTO": "https", "HTTP_X_FORWARDED_FOR": "203.0.113.9"}


def answer(networks, peer, headers):
    def site(request, start_response):
        return [f"{request['wsgi.url_scheme']} from {request['REMOTE_ADDR']}".encode()]

    request = {"REMOTE_ADDR": peer, **headers}
    setup_testing_defaults(request)
    return b"".join(proxies.behind(networks, site)(request, lambda *_: None)).decode()


@pytest.mark.parametrize(
    ("named", "peer"),
    [("", "127.0.0.1"), ("localhost", "::1"), ("10.0.0.5, 172.16.0.0/12", "172.18.0.3"), ("*", "192.0.2.1")],
)
def test_a_proxy_may_be_named_by_address_range_or_as_localhost(monkeypatch, named, peer):
    monkeypatch.setenv("HIGHGROUND_PROXY", named)
    assert answer(environment.networks("HIGHGROUND_PROXY", "localhost"), peer, FORWARDED) == "https from 203.0.113.9"


def test_a_proxy_that_would_be_redirected_for_ever_is_told_why_and_so_is_the_log(caplog):
    local = environment.networks("UNSET", "localhost")
    assert answer(local, "192.0.2.7", FORWARDED) == "The proxy at 192.0.2.7 is not in HIGHGROUND_PROXY.\n"
    assert "192.0.2.7 is not in HIGHGROUND_PROXY" in caplog.text
    assert "does not set X-Forwarded-Proto" in answer(local, "127.0.0.1", {"HTTP_X_FORWARDED_FOR": "203.0.113.9"})


def test_with_no_proxy_forwarded_headers_are_ignored():
    assert answer([], "192.0.2.7", FORWARDED) == "http from 192.0.2.7"
