"""TOML that would fill the memory is refused before it is parsed, at every door."""

import subprocess
import sys
import tomllib
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from tabletop.documents import MAX_NESTING, parse_text
from tabletop.errors import InputError
from tests.sites import ROOT

DEEP = ".".join("a" * 25_000)
BOMB = f"{DEEP} = 1"
TOO_DEEP = "nested more than 40 deep"

UNDER_A_CAP = """
import resource, sys
from campaign.cli.main import main
resource.setrlimit(resource.RLIMIT_DATA, (400_000_000, 400_000_000))
for file in sys.argv[2:]:
    for command in sys.argv[1].split() if file == sys.argv[2] else ["price"]:
        assert main([command, file])
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux holds a process to this cap")
def test_every_command_refuses_it_under_a_memory_cap(tmp_path):
    commands = ["price", "battle", "forecast", "losses", "air-support"]
    wide = "".join(f"k{number}{'.a' * 38} = 1\n" for number in range(50_000))
    files = {"deep.toml": BOMB, "header.toml": f"[{DEEP}]\nb = 1", "wide.toml": wide}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    words = [sys.executable, "-c", UNDER_A_CAP, " ".join(commands), *(tmp_path / name for name in files)]
    finished = subprocess.run(words, cwd=ROOT, capture_output=True, text=True)
    assert finished.returncode == 0, finished.stderr
    assert finished.stderr.count(TOO_DEEP) == len(commands) + 1
    assert "wide.toml: the file has over 200,000 tables" in finished.stderr


@pytest.fixture
def never_parsed(monkeypatch):
    real = tomllib.loads

    def loads(text):
        assert len(text) < len(BOMB), "it reached the parser"
        return real(text)

    monkeypatch.setattr(tomllib, "loads", loads)


def test_every_page_and_api_route_refuses_it_unparsed(cast, client_for, never_parsed):
    referee = client_for(cast.referee)
    forces = {"source": "file", "text": BOMB}
    terms = {"opponent": "computer", "side": 0, "decision_minutes": 0}
    hunt = {"hunt_id": uuid4(), "tokens": "everywhere", "first": "Red", "second": "Blue"}
    hunt |= {f"{side}-{count}_FORMS": 0 for side in ("first", "second") for count in ("TOTAL", "INITIAL")}

    def post(route, *arguments, field="file", **data):
        upload = {field: SimpleUploadedFile("bomb.toml", BOMB.encode())} if field else {}
        return referee.post(reverse(route, args=arguments), data | upload, follow=True)

    replies = {
        "designs": post("shipyard:import"),
        "pasted designs": post("shipyard:import", field=None, pasted=BOMB),
        "mission": post("ground:missions", cast.slug),
        "troops": post("ground:import-troops", cast.slug, field=None, incoming=BOMB),
        "map": post("setup:campaign-map", cast.slug, field=None, starmap=BOMB, reason="Why not."),
        "scenario": post("scenarios:hoth"),
        "hunt": post("umpire:new", field="battle_file", **hunt),
        "battle": post("online:one-offs", source="file", token=uuid4(), **terms),
        "odds": post("forecasts:new", source="file", forecast_id=uuid4(), runs=200),
        "designs by API": post("api:shipyard-import"),
        "scenario by API": post("api:hoth-pack"),
        "battle by API": referee.post(reverse("api:online-one-offs"), {"forces": forces}, "application/json"),
        "odds by API": referee.post(reverse("api:forecasts"), {"forces": forces}, "application/json"),
    }
    assert [door for door, reply in replies.items() if TOO_DEEP not in reply.text.lower()] == []


@pytest.mark.parametrize(
    "shape",
    [
        "{key} = 1",
        "{key}",
        "[{key}]",
        "[[{key}]]",
        "x = {{ {key} = 1 }}",
        'x = "#"\n{key} = 1',
        "x = '''a''''\n{key} = 1",
        'x = """a\\"""""\n{key} = 1',
        "# it's\nx = 'a\\'\n{key} = 1",
    ],
)
def test_a_long_key_is_found_however_it_is_written(shape, never_parsed):
    for key in (DEEP, DEEP.replace(".", " .\t"), DEEP.replace("a", '"a.b"'), DEEP.replace("a", "''")):
        with pytest.raises(InputError, match=TOO_DEEP):
            parse_text(shape.format(key=key))


def test_dots_in_strings_comments_and_numbers_are_not_nesting():
    dots, deepest = "a." * 99, ".".join("a" * MAX_NESTING)
    text = f"""# {dots}a
    "{dots}a" = '{dots}a'
    b = \"""\n{dots}a = "1" \\\""" {dots}a\"""
    c = '''it's\n{dots}a = 1'''
    d = [{"1.5, " * 99}]
    {deepest} = 1
    """
    assert parse_text(text) == tomllib.loads(text)
