"""What people type stays text. One campaign has markup in every name, and every page is read as it is played."""

import html
import re
from urllib.parse import parse_qs, urljoin, urlsplit

from django.urls import is_valid_path, reverse

from campaign.services.battles import battles, result_reports
from groundbridge.result import GroundResult
from spacebattle.results.result import BattleResult
from tests.access.marked_up import MARK, furnish, marked_cast
from tests.access.test_every_route import routes

_LINK = re.compile(r'(?:href|hx-get)="([/?][^"#]*)')
_AS_MARKUP_OR_ESCAPED_TWICE = re.compile(r"<[uU]>|&amp;lt;[uU]")
_SELECTORS = ("kind", "role", "side")


class Reader:
    """Follows links, and reads each kind of page once for each person and stage."""

    def __init__(self, client_for):
        self.client_for, self.faults, self.with_names = client_for, set(), set()

    def read(self, user, addresses, within="", known=()):
        """Returns the kinds of page that opened, and passes over those that are `known`."""
        client, waiting, seen, opened = self.client_for(user), list(addresses), set(known), set()
        while waiting:
            address = urlsplit(waiting.pop())
            route = is_valid_path(address.path)
            if not route or route.namespace in ("api", "manual") or not re.search(within, address.path):
                continue
            kind = (route.view_name, *map(route.kwargs.get, _SELECTORS), *sorted(parse_qs(address.query))[:1])
            if kind not in seen:
                seen.add(kind)
                reply = client.get(address.geturl())
                opened |= {kind} if reply.status_code == 200 else set()
                links = [*_LINK.findall(self.check(route.view_name, reply)), reply.get("Location", "")]
                waiting += [urljoin(address.path, html.unescape(link)) for link in links if link]
        return opened

    def check(self, name, reply):
        text = reply.text if re.search("html|svg", reply.get("Content-Type", "")) else ""
        for found in _AS_MARKUP_OR_ESCAPED_TWICE.finditer(text):
            self.faults.add(f"{name}: {text[: found.end()][-80:]}")
        if "&lt;u&gt;" in text.partition("<main")[2]:
            self.with_names.add(name)
        return text


def addresses(**known):
    return [
        reverse(name, kwargs={key: known[key] for key in parameters})
        for name, _, parameters in routes()
        if set(parameters) <= set(known)
    ]


def test_markup_in_a_name_is_text_on_every_page(make_cast, client_for, run_jobs):
    cast, reader = marked_cast(make_cast, space_mode="table"), Reader(client_for)
    unlinked = furnish(cast)

    def read_battle(battle, user):
        pages = addresses(slug=cast.slug, battle_id=battle.id, role="attacker")
        reader.read(user, pages, within=f"{battle.id}|{cast.slug}/(battles|referee)/$")

    cast.invade()
    reader.read(cast.player, addresses(slug=cast.slug), within=f"{cast.slug}/(forces/.*)?$")
    cast.resolve()
    run_jobs()
    space, won = cast.open_battle(), BattleResult(winner=f"Red{MARK}")
    result_reports.report_result(cast.at(space, cast.player), won, MARK)
    read_battle(space, cast.enemy)
    battles.settle_by_engine(cast.at(space, cast.referee))
    run_jobs()
    ground = cast.open_battle()
    read_battle(ground, cast.player)
    report = result_reports.report_result(cast.at(ground, cast.player), GroundResult(winner="attacker"), MARK)
    result_reports.dispute_result(cast.at(ground, cast.enemy), report.id, MARK)
    read_battle(ground, cast.referee)
    result_reports.settle_result(cast.at(ground, cast.referee), GroundResult(winner="attacker"), MARK)
    run_jobs()
    pages = addresses(slug=cast.slug) + unlinked
    reader.read(cast.referee, pages, known=reader.read(cast.player, pages))

    assert not reader.faults, "\n".join(sorted(reader.faults))
    assert {"ground:result", "play:map", "table_battles:pack", "referee:edit", "setup:overview"} <= reader.with_names
