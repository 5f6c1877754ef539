from html.parser import HTMLParser

from django.http import QueryDict


class Submission(HTMLParser):
    """What a browser would send for some markup, untouched."""

    def __init__(self, markup):
        super().__init__()
        self.data, self.select, self.textarea = QueryDict(mutable=True), None, None
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "select":
            self.select = given["name"]
        elif tag == "textarea":
            self.textarea = given["name"]
        elif tag == "option" and ("selected" in given or self.select not in self.data):
            self.data[self.select] = given["value"]
        elif tag == "input" and "disabled" not in given and "name" in given:
            is_box = given.get("type") in ("checkbox", "radio")
            if "checked" in given or not is_box:
                self.data.appendlist(given["name"], given.get("value", "on" if is_box else ""))

    def handle_data(self, text):
        if self.textarea:
            self.data[self.textarea] = text.removeprefix("\n").replace("\n", "\r\n")

    def handle_endtag(self, tag):
        self.textarea = None


def fields_of(page):
    """All that the forms of a page would send, less the token by which a second tap gets the first one's reply."""
    return {name: values for name, values in Submission(page.text).data.lists() if name != "csrfmiddlewaretoken"}
