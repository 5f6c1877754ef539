"""Pages as a browser without scripts uses them: a form sends what it was drawn with, and whatever is typed over it."""

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urljoin
from uuid import uuid4

from django.urls import URLResolver, get_resolver, reverse

_SAMPLES = {"UUIDConverter": uuid4(), "IntConverter": 1}


def page_routes(patterns=None, namespace="", converters=None):
    """The name of every route outside the API, with an address that matches it."""
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        known = (converters or {}) | entry.pattern.converters
        if isinstance(entry, URLResolver):
            if entry.namespace != "api":
                yield from page_routes(
                    entry.url_patterns, f"{entry.namespace}:" if entry.namespace else namespace, known
                )
            continue
        arguments = {name: _SAMPLES.get(type(kind).__name__, "csv") for name, kind in known.items()}
        yield namespace + entry.name, reverse(namespace + entry.name, kwargs=arguments)


@dataclass
class Form:
    action: str
    fields: dict = field(default_factory=dict)
    buttons: list = field(default_factory=list)


class _Forms(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.forms, self._form, self._select, self._text = [], None, None, None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        if tag == "form":
            self._form = Form(given.get("action", ""))
            if given.get("method") == "post":
                self.forms.append(self._form)
        if self._form is None or "disabled" in given:
            return
        fields, name, kind = self._form.fields, given.get("name"), given.get("type")
        if tag == "button":
            self._text = [""]
            self._form.buttons.append((given, self._text))
        elif tag == "textarea" and name:
            self._text = fields[name] = [""]
        elif tag == "select":
            self._select = fields.setdefault(name, [])
        elif tag == "option" and self._select is not None and (not self._select or "selected" in given):
            self._select[:] = [given.get("value", "")]
        elif tag == "input" and name and kind != "file":
            is_tick = kind in ("checkbox", "radio")
            if not is_tick or "checked" in given:
                fields.setdefault(name, []).append(given.get("value", "on" if is_tick else ""))

    def handle_data(self, data):
        if self._text is not None:
            self._text[0] += data.removeprefix("\n")

    def handle_endtag(self, tag):
        if tag in ("button", "textarea"):
            self._text = None
        elif tag == "select":
            self._select = None
        elif tag == "form":
            self._form = None


class Page:
    def __init__(self, client, reply):
        self._client, self.status_code, self.text = client, reply.status_code, reply.text
        self.url = reply.wsgi_request.get_full_path()
        self.forms = _Forms(reply.text).forms

    def _find(self, words):
        for form in self.forms:
            for button, text in form.buttons:
                if re.match(words, text[0].strip()) or button.get("formaction", form.action).endswith(f"/{words}"):
                    return form, button
        raise AssertionError(f"{self.url} has no button {words}")

    def form(self, words):
        return self._find(words)[0]

    def press(self, words, /, **typed):
        """Press the first button whose words begin so, or whose address ends so. A field typed as None is left out."""
        form, button = self._find(words)
        pressed = {button["name"]: button.get("value", "")} if "name" in button else {}
        data = {name: value for name, value in (form.fields | pressed | typed).items() if value is not None}
        headers = {"Origin": "http://testserver", "Referer": f"http://testserver{self.url}", "Accept": "text/html"}
        reply = self._client.post(urljoin(self.url, button.get("formaction") or form.action), data, headers=headers)
        return Browser(self._client).open(reply["Location"]) if reply.status_code == 302 else Page(self._client, reply)


class Browser:
    def __init__(self, client):
        self.client = client

    def open(self, url):
        return Page(self.client, self.client.get(url, follow=True, headers={"Accept": "text/html"}))
