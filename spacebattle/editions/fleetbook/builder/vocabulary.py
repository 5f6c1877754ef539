"""The builder's names beside ours."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from fractions import Fraction
from typing import Any, NamedTuple

from spacebattle.ships.designs import SquadronOption
from tabletop.conversion import fold
from tabletop.errors import InputError, unknown_name

OUR_KEY = "highGround"
"""The builder allows unknown keys. Under this one a ship keeps what only we have a word for."""

MOUNT_LISTS = ("systems", "ordnance", "weapons")
_LIKELY_SLIP = 0.75


class Counterpart(NamedTuple):
    """Where the builder lists one of our systems, its name there, and the parameters that make it that system."""

    section: str
    name: str
    parameters: Mapping[str, Any] = {}


COUNTERPARTS: Mapping[str, Counterpart] = {
    "fire-control": Counterpart("systems", "fireControl"),
    "adfc": Counterpart("systems", "adfc"),
    "screen": Counterpart("systems", "screen"),
    "fighter-bay": Counterpart("systems", "hangar"),
    "magazine": Counterpart("systems", "magazine"),
    "magazine-er": Counterpart("systems", "magazine", {"modifier": "er"}),
    "cargo-hold": Counterpart("systems", "bay", {"type": "cargo"}),
    "passenger-hold": Counterpart("systems", "bay", {"type": "passenger"}),
    "boat-bay": Counterpart("systems", "bay", {"type": "boat"}),
    "minelayer": Counterpart("systems", "mineLayer"),
    "minesweeper": Counterpart("systems", "mineSweeper"),
    "ortillery": Counterpart("systems", "ortillery"),
    "reflex-field": Counterpart("systems", "reflex"),
    "salvo-launcher": Counterpart("ordnance", "salvoLauncher"),
    "salvo-rack": Counterpart("ordnance", "salvo"),
    "salvo-rack-er": Counterpart("ordnance", "salvo", {"modifier": "er"}),
    "missile": Counterpart("ordnance", "missile"),
    "pds": Counterpart("weapons", "pds"),
    "nova-cannon": Counterpart("weapons", "spinalNova"),
    "wave-gun": Counterpart("weapons", "spinalWave"),
    "needle-beam": Counterpart("weapons", "needle", {"class": 1}),
    "pulse-torpedo": Counterpart("weapons", "torpedoPulse"),
    "submunition": Counterpart("weapons", "submunition"),
    **{
        f"{family}-{size}": Counterpart("weapons", family, {"class": size})
        for family in ("beam", "emp")
        for size in range(1, 5)
    },
}

BUILDER_SIZED: Mapping[str, Counterpart] = {
    "cloak": Counterpart("systems", "cloakField"),
    "sensors-enhanced": Counterpart("systems", "sensors"),
    "sensors-superior": Counterpart("systems", "sensors", {"advanced": True}),
    "ecm": Counterpart("systems", "ecm"),
    "ecm-area": Counterpart("systems", "ecm", {"area": True}),
}
"""Systems that we have too, at another MASS and price. Only a fitting that is `builder_sized` is one of these."""

OTHER_NAMES = (
    *("drive", "ftl", "launchTube", "gunboatRack", "boardingTorpedoMagazine", "decoy", "turret"),
    *("cloakDevice", "damageControl", "marines", "suicide", "stealthField", "holofield", "shroud"),
    *("amt", "rocketPod", "scatterGun", "grapeshot", "plasmaCannon", "phaser", "transporter", "ads", "graser"),
    *("boardingTorpedoLauncher", "gravitic", "pbl", "kgun", "gatling", "particle", "meson", "fusion", "pulser"),
    *("spinalBeam", "spinalPlasma", "spinalSingularity", "mkp"),
)

PRINTED_NAMES: Mapping[str, str] = {
    "ads": "area defence system",
    "amt": "antimatter torpedo",
    "ftl": "FTL drive",
    "kgun": "K-gun",
    "mkp": "MKP pack",
    "pbl": "plasma bolt launcher",
    "scatterGun": "scattergun",
    "shroud": "vapour shroud",
}
"""What the books call a system, where its key in the builder's files does not say."""

MASS_PER_CAPACITY: Mapping[str, Fraction] = {
    "cargo": Fraction(1),
    "passenger": Fraction(1, 4),
    "troop": Fraction(1, 3),
    "boat": Fraction(3, 2),
    "tender": Fraction(3, 2),
}

FIGHTER_TYPES: tuple[SquadronOption, ...] = ("interceptor", "attack", "torpedo")
FIGHTER_MODS: Mapping[str, SquadronOption] = {"heavy": "heavy", "fast": "fast", "longRange": "long-range"}
OTHER_FIGHTERS = (
    *("standard", "graser", "plasma", "MKP", "missile", "multiRole", "light", "lightInterceptor", "lightAttack"),
    *("assault", "ftl", "robot"),
)


def refuse_slips(what: str, words: Iterable[object], known: Iterable[str]) -> None:
    """The builder's files may hold words that we do not know. One that is nearly a known word is a mistake."""
    names = {fold(name): name for name in known}
    for word in map(str, words):
        if fold(word) not in names and get_close_matches(fold(word), names, n=1, cutoff=_LIKELY_SLIP):
            raise InputError(unknown_name(what, word, names.values()))
