"""The links and forms of a page, as a browser would follow and send them."""

from dataclasses import dataclass, field
from html.parser import HTMLParser

from django.http import QueryDict


@dataclass
class Form:
    action: str
    data: QueryDict = field(default_factory=lambda: QueryDict(mutable=True))
    """What it sends untouched."""
    unticked: list = field(default_factory=list)
    options: dict = field(default_factory=dict)
    required: dict = field(default_factory=dict)
    """By name, the type of each field that a browser will not send empty."""
    has_button: bool = False

    def sent(self, **changes):
        data = self.data.copy()
        for name, value in changes.items():
            data[name] = value
        return dict(data.lists())


class Page(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.links, self.forms, self._form, self._select, self._is_first = [], [], None, None, False
        self.feed(markup)

    def form(self, kind, **fields):
        """The only form for an order of this kind, and with these fields."""
        wanted = ({"kind": kind} | fields).items()
        (found,) = (form for form in self.forms if all(form.data.get(name) == value for name, value in wanted))
        return found

    def handle_starttag(self, tag, attributes):
        given, form = dict(attributes), self._form
        name = given.get("name")
        if tag == "a" and "href" in given:
            self.links.append(given["href"])
        elif tag == "form":
            self._form = Form(given.get("action", ""))
            self.forms.append(self._form)
        elif form and tag == "button":
            form.has_button |= given.get("type") != "button" and "disabled" not in given
        elif form and tag == "select":
            self._select, self._is_first = name, True
        elif form and tag == "option":
            self._add_option(form, given)
        elif form and tag == "input" and name:
            if given.get("type") == "checkbox" and "checked" not in given:
                form.unticked.append((name, given.get("value", "on")))
            else:
                form.data.appendlist(name, given.get("value", ""))
        if form and "required" in given:
            form.required[name] = given.get("type", tag)

    def _add_option(self, form, given):
        form.options.setdefault(self._select, []).append(given["value"])
        values = form.data.getlist(self._select)
        if self._is_first or "selected" in given:
            form.data.setlist(self._select, [*(values if self._is_first else values[:-1]), given["value"]])
        self._is_first = False

    def handle_endtag(self, tag):
        if tag == "form":
            self._form = None
