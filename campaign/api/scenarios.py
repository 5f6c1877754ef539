"""Each scenario's pack for the table."""

from typing import Any

from django.urls import URLPattern, path
from msgspec import defstruct
from msgspec.structs import asdict

from campaign.api.base import ApiRequest, Download, Upload, endpoint
from spacebattle.scenarios import TablePack, all_scenarios


def _routes(name: str, pack: TablePack[Any, Any]) -> list[URLPattern]:
    """A scenario has operations of its own, since the schema gives each pack's fields."""
    variants = pack.variants

    def get_pack(request: ApiRequest, query: Any) -> Any:
        """The scenario's map, special rules, tables and forces."""
        return pack.make(variants.switched_off(variants.default, asdict(query)))

    def make_pack(request: ApiRequest, query: Any, upload: Upload) -> Any:
        """The pack, with the ships of a design file or a builder's file in place of those of the same names."""
        return pack.make(variants.switched_off(variants.read(upload.content, upload.name), asdict(query)))

    def get_ships(request: ApiRequest) -> Download:
        """The scenario's own ships, as a design file to edit."""
        return Download(f"{name}-ships.toml", variants.ships_file(), "application/toml")

    switches = defstruct("PackQuery", [(switch.name, bool, True) for switch in variants.switches], frozen=True)
    for handler in (get_pack, make_pack):
        handler.__annotations__ |= {"query": switches, "return": pack.contents}
    for operation in (get_pack, make_pack, get_ships):
        operation.__name__ = operation.__name__.replace("_", f"_{name.replace('-', '_')}_")
    return [
        path(f"scenarios/{name}/", endpoint(get=get_pack, post=make_pack), name=f"{name}-pack"),
        path(f"scenarios/{name}/ships/", endpoint(get=get_ships), name=f"{name}-ships"),
    ]


urlpatterns = [route for one in all_scenarios() if one.pack for route in _routes(one.name, one.pack)]
