import re
from pathlib import Path

import pytest
from django.utils.html import strip_tags

from campaign.web.manual import pages

ROOT = Path(__file__).parents[3]
RULES = [
    f"{letter}{number}"
    for letter, last in {"X": 25, "C": 17, "R": 6, "U": 11, "F": 13, "H": 10}.items()
    for number in range(1, last + 1)
]


def test_every_rule_has_a_place_in_the_manual():
    assert [rule for rule in RULES if pages.find_rule(rule) is None] == []


def test_every_rule_is_named_by_a_test():
    source = "\n".join(path.read_text(encoding="utf-8") for path in (ROOT / "tests").rglob("test_*.py"))
    named = {word for name in re.findall(r"def (test_\w+)", source) for word in name.upper().split("_")}
    assert [rule for rule in RULES if rule not in named] == []


def test_every_link_between_pages_leads_somewhere():
    broken = []
    for path in (ROOT / "README.md", *pages.DOCS.rglob("*.md")):
        for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", path.read_text(encoding="utf-8")):
            found = (path.parent / target).resolve() if target else path
            if not found.exists() or (anchor and f'id="{anchor}"' not in html_of(found)):
                broken.append(f"{path.name}: {target}#{anchor}")
    assert broken == []


def html_of(path):
    return pages.page(path.relative_to(pages.DOCS).with_suffix("").as_posix()).html


def test_the_index_lists_every_page():
    index = (pages.DOCS / "README.md").read_text(encoding="utf-8")
    assert [name for name in pages.page_names() if name != "README" and f"({name}.md)" not in index] == []


@pytest.mark.django_db
def test_the_site_serves_a_rule_at_its_id_and_nothing_outside_the_manual(client):
    name, anchor = pages.find_rule("X19")
    assert f'id="{anchor}"' in client.get(f"/manual/{name}.md").text
    assert client.get("/manual/../README.md").status_code == 404


@pytest.mark.django_db
def test_every_address_that_a_release_linked_still_leads_to_its_place(client):
    """Each line of the list is a file of the released manual, then the anchors in it that anything linked to."""
    lost = []
    for line in Path(__file__).with_name("released_addresses.txt").read_text(encoding="utf-8").splitlines():
        address, *anchors = line.split()
        found = client.get(f"/manual/{address}", follow=True)
        assert found.status_code == 200, address
        lost += [f"{address}#{anchor}" for anchor in anchors if f'id="{anchor}"' not in found.text]
    assert lost == []


def test_every_link_from_the_site_to_the_manual_leads_straight_to_its_place():
    templates = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "campaign/templates").rglob("*.html"))
    links = set(re.findall(r"'manual:page' '([^']+)' %}#?([\w.-]*)", templates))
    assert links
    assert [name for name, _ in links if name not in pages.page_names()] == []
    assert [(name, anchor) for name, anchor in links if anchor and f'id="{anchor}"' not in pages.page(name).html] == []


def test_the_guides_stay_short_enough_to_read():
    """Detail that would take them past the limit belongs under reference."""
    guides = [strip_tags(pages.page(name).html) for name in pages.page_names() if name.startswith("guides/")]
    assert 0 < sum(len(guide.split()) for guide in guides) <= 10_000


def test_every_path_in_the_tour_of_the_code_exists():
    tour = (pages.DOCS / "code.md").read_text(encoding="utf-8")
    paths = [re.sub(r"[A-Z]+/$", "", path) for path in re.findall(r"`(\w+/[\w/.]+)`", tour)]
    from_the_root = [path for path in paths if (ROOT / path.partition("/")[0]).is_dir()]
    assert from_the_root
    assert [path for path in from_the_root if not (ROOT / path).exists()] == []
