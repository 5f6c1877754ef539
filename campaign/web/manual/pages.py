"""The pages under docs/, rendered for the site, and the place of each rule in them."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path

from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token

_PACKAGE = Path(__file__).resolve().parents[2]
# A wheel carries the manual inside the package; a checkout keeps it at the top.
DOCS = _PACKAGE / "docs" if (_PACKAGE / "docs").is_dir() else _PACKAGE.parent / "docs"

_RULE_ID = re.compile(r"[A-Z]{1,2}\d+(\.\d+)?\b")
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


@dataclass(frozen=True)
class Page:
    title: str
    html: SafeString
    rules: dict[str, str]
    """The heading of each rule that it explains, by id."""


@cache
def page_names() -> tuple[str, ...]:
    return tuple(sorted(path.relative_to(DOCS).with_suffix("").as_posix() for path in DOCS.rglob("*.md")))


@cache
def page(name: str) -> Page:
    """Render one of `page_names()`. A heading that starts with a rule id takes it as its anchor."""
    tokens = _MARKDOWN.parse((DOCS / f"{name}.md").read_text(encoding="utf-8"))
    headings, rules = [], {}
    for token, following in pairwise(tokens):
        if token.type == "heading_open":
            headings.append(following.content)
            if rule := _RULE_ID.match(following.content):
                rules[rule[0]] = following.content
                following.children = [_anchor(rule[0]), *(following.children or [])]
            token.attrSet("id", _anchor_name(following.content))
        token.attrs.pop("style", None)
    html = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
    html = html.replace("<table>", '<div class="scroll"><table>').replace("</table>", "</table></div>")
    html = html.replace("<th></th>", "<td></td>")  # Markdown has no other way to leave a column unheaded
    return Page(headings[0] if headings else name, mark_safe(html), rules)


def _anchor(rule: str) -> Token:
    return Token("html_inline", "", 0, content=f'<span id="{rule}"></span>')


def _anchor_name(heading: str) -> str:
    """The anchor that GitHub gives a heading, so that one link works in both places."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


@cache
def _rule_pages() -> dict[str, str]:
    names = [name for name in page_names() if name.startswith("reference/rules/")]
    return {rule: name for name in reversed(names) for rule in page(name).rules}


def find_rule(rule: str) -> tuple[str, str] | None:
    """The page and anchor that explain a rule, or failing that its section (FT6 for FT6.1)."""
    for anchor in (rule, rule.partition(".")[0]):
        if anchor in _rule_pages():
            return _rule_pages()[anchor], anchor
    return None
