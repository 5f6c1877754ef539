"""The demo's sector: the Empire's core in the west, the Alliance's refuges in the east, and Hoth on the front."""

from campaign.strategy.state.starmap import Planet, StarMap, System, Zone
from groundbridge.battlefield.terrain import Terrain
from tabletop.slugs import slug


def _world(
    name: str, q: int, r: int, income: int, zones: dict[str, Terrain], *, shipyard: bool = False, objective: int = 0
) -> System:
    named = tuple(Zone(id=slug(f"{name} {zone}"), name=zone, terrain=terrain) for zone, terrain in zones.items())
    planet = Planet(name=name, income=income, zones=named, shipyard=shipyard)
    return System(id=slug(name), name=name, q=q, r=r, planet=planet, objective=objective)


_SYSTEMS = (
    _world(
        "Coruscant", -8, 0, 150, {"Palace District": "urban", "The Works": "urban", "Polar Cap": "ice"}, shipyard=True
    ),
    _world("Kuat", -4, -3, 60, {"Drive Yards": "urban", "Garden Estates": "plains"}, shipyard=True),
    _world("Corellia", -7, 3, 50, {"Coronet": "urban", "Selonian Hills": "hills"}),
    _world("Fondor", -4, 0, 40, {"Slag Flats": "desert"}),
    _world("Ord Mantell", -1, -4, 30, {"Scrap Canyons": "mountains"}),
    _world("Eriadu", -6, 5, 30, {"Carrion Plateau": "plains"}),
    _world("Anoat", -2, 2, 20, {"Sump Marshes": "swamp"}),
    System(id="the-maw", name="The Maw", q=0, r=-1),
    _world("Kessel", 3, -5, 60, {"Spice Mines": "mountains", "Landing Flats": "desert"}, objective=2),
    _world("Bespin", -3, 5, 50, {"Cloud City": "urban"}, objective=2),
    _world("Hoth", 1, 2, 30, {"Echo Base": "ice", "North Ridge": "ice", "Hanging Valley": "mountains"}, objective=2),
    _world("Tatooine", 3, -2, 20, {"Mos Eisley": "urban", "Dune Sea": "desert"}),
    _world("Endor", -1, 6, 20, {"Great Forest": "forest"}),
    _world("Dagobah", 2, 5, 10, {"Black Swamp": "swamp"}),
    _world("Sullust", 4, 2, 60, {"Undercity Docks": "urban", "Lava Fields": "mountains"}, shipyard=True),
    _world("Yavin", 6, -2, 40, {"Great Temple": "forest", "River Delta": "swamp"}),
    _world("Dantooine", 7, -5, 30, {"Long Grass": "plains"}),
    System(id="outer-shoals", name="Outer Shoals", q=9, r=-3),
    _world("Ryloth", 5, 4, 40, {"Bright Lands": "desert"}),
    _world(
        "Mon Cala", 8, 0, 150, {"Coral City": "urban", "Reef Islands": "swamp", "Storm Coast": "hills"}, shipyard=True
    ),
)
_LANES = {
    "coruscant": ("kuat", "fondor", "corellia"),
    "kuat": ("ord-mantell", "fondor"),
    "corellia": ("fondor", "eriadu"),
    "fondor": ("anoat", "the-maw"),
    "ord-mantell": ("kessel", "the-maw"),
    "eriadu": ("bespin",),
    "anoat": ("hoth", "bespin"),
    "the-maw": ("tatooine", "hoth"),
    "kessel": ("tatooine", "dantooine"),
    "bespin": ("endor", "hoth"),
    "hoth": ("sullust", "dagobah"),
    "tatooine": ("yavin",),
    "endor": ("dagobah",),
    "dagobah": ("ryloth",),
    "sullust": ("yavin", "mon-cala", "ryloth"),
    "yavin": ("dantooine", "mon-cala"),
    "dantooine": ("outer-shoals",),
    "mon-cala": ("outer-shoals", "ryloth"),
}

SECTOR = StarMap(systems=_SYSTEMS, lanes=tuple((one, other) for one, others in _LANES.items() for other in others))
