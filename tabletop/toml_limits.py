"""Refuse TOML that would fill the memory, before it is parsed.

`tomllib` keeps every prefix of a dotted key, so its memory grows with the square of the key's length. It also spends
about a kilobyte on each table, which a file can open with two characters.
"""

import re

from tabletop.errors import InputError

MOST_TABLES = 200_000

# Every repeat is possessive and every closing quote optional, so that no text is scanned twice.
_STRING_OR_COMMENT = re.compile(
    r'''"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}'''
    r"""|'''(?:[^']++|'(?!''))*+'{0,5}"""
    r"""|"(?:[^"\\\n]++|\\.)*+"?"""
    r"""|'[^'\n]*+'?"""
    r"""|#[^\n]*+""",
    re.DOTALL,
)
_DOTTED = re.compile(r"(?<![\w-])[\w-]++(?:[ \t]*+\.[ \t]*+[\w-]++)++(?P<is_key>[ \t]*+[=\]])?")
_OPENING = re.compile(r"(?:^|=)[ \t]*+\[|=[ \t]*+\{", re.MULTILINE)


def check_toml_size(text: str, deepest: int) -> None:
    bare = _STRING_OR_COMMENT.sub("s", text)
    tables = sum(1 for _ in _OPENING.finditer(bare))
    for dotted in _DOTTED.finditer(bare):
        dots = dotted[0].count(".")
        if dots > deepest:
            raise InputError(f"nested more than {deepest} deep")
        tables += dots if dotted["is_key"] else 0
    if tables > MOST_TABLES:
        raise InputError(f"the file has over {MOST_TABLES:,} tables and lists, which is the limit")
