"""The blockade run's pack for the table."""

from django.urls import path
from msgspec import Struct

from campaign.api.base import ApiRequest, Download, Upload, endpoint
from spacebattle.scenarios.hoth import Options, load_options
from spacebattle.scenarios.hoth.options import stand_ins_file
from spacebattle.scenarios.hoth.pack import ScenarioPack, pack


class PackQuery(Struct, frozen=True):
    reinforcements: bool = True


def get_hoth_pack(request: ApiRequest, query: PackQuery) -> ScenarioPack:
    """The map, special rules, reinforcement tables, ships and flights of the Hoth blockade run."""
    return pack(Options(reinforcements=query.reinforcements))


def make_hoth_pack(request: ApiRequest, query: PackQuery, upload: Upload) -> ScenarioPack:
    """The pack, with the ships of a design file or a builder's file in place of those of the same names."""
    options = load_options(upload.content, upload.name)
    return pack(options if query.reinforcements else options.without_reinforcements())


def get_hoth_ships(request: ApiRequest) -> Download:
    """The stand-in ships, as a design file to edit."""
    return Download("hoth-ships.toml", stand_ins_file(), "application/toml")


urlpatterns = [
    path("scenarios/hoth/", endpoint(get=get_hoth_pack, post=make_hoth_pack), name="hoth-pack"),
    path("scenarios/hoth/ships/", endpoint(get=get_hoth_ships), name="hoth-ships"),
]
