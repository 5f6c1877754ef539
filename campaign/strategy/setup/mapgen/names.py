"""Invented names for stars and zones, and the terrain of each kind of world."""

from collections.abc import Iterator

from campaign.strategy.state.starmap import Zone
from groundbridge.battlefield.terrain import Terrain
from tabletop.dice import Dice
from tabletop.slugs import slug

_HEADS = """
    Ald Amb Ans Arv Ask Aur Bal Bast Bel Bor Brann Cad Cal Carr Cass Cend Corv Cyr Dal Dast Dorr Drav Eld Emb Esk
    Evr Fall Farr Fenn Gal Garr Gild Grev Hald Harr Hesp Ild Isk Ith Jarr Jor Kael Karn Kest Korr Lann Lor Lys Mal
    Marr Mer Mord Myr Nar Ness Norr Odr Orl Oss Pall Perr Quill Rav Rhen Rusk Sab Sarn Sel Sorr Tal Tarn Tess Thal
    Torv Ulm Umb Val Varr Vesp Vor Wend Wyr Xan Yarr Yst Zel Zor
"""
_TAILS = """
    a ara ane ath ax ea eth emis enne era eron essa ia ica idon ine ion ira is ith ium o ock oda on ona ora os
    oth ova ow umi und us une yra
"""
_VOIDS = ("Drift", "Gap", "Deep", "Shoals", "Narrows", "Rift")
_LANDMARKS = (
    "Amber", "Anvil", "Ashen", "Beacon", "Black", "Broken", "Cinder", "Copper", "Drover's", "Far", "Founder's", "Ghost",
    "Glass", "Grey", "High", "Hollow", "Iron", "Lantern", "Long", "Low", "North", "Old", "Pilgrim's", "Red",
    "Sentinel", "Silent", "Smuggler's", "South", "Storm", "Thunder", "Twin", "Warden's", "West", "Widow's",
)  # fmt: skip
_FEATURES: dict[Terrain, tuple[str, ...]] = {
    "plains": ("Plain", "Steppe", "Prairie", "Fields"),
    "hills": ("Downs", "Hills", "Moor", "Uplands"),
    "forest": ("Woods", "Forest", "Timberland", "Grove"),
    "desert": ("Dunes", "Flats", "Wastes", "Mesa"),
    "ice": ("Glacier", "Shelf", "Icefield", "Tundra"),
    "mountains": ("Ridge", "Pass", "Heights", "Canyon"),
    "swamp": ("Fen", "Marsh", "Delta", "Mire"),
    "urban": ("Port", "City", "Landing", "Works"),
}
_CLIMATES: tuple[tuple[Terrain, ...], ...] = (
    ("plains", "forest", "hills", "urban"),
    ("desert", "desert", "mountains", "urban"),
    ("ice", "ice", "mountains", "hills"),
    ("forest", "swamp", "forest", "plains"),
    ("urban", "plains", "urban", "swamp"),
    ("mountains", "desert", "plains", "mountains"),
)
"""A world's zones take their terrains from one climate, so that no glacier borders a jungle."""


def star_names(dice: Dice) -> Iterator[str]:
    """Some three thousand different names. No beginning comes again until all have been used."""
    tails = {head: dice.shuffled(_TAILS.split()) for head in _HEADS.split()}
    for lap in range(len(_TAILS.split())):
        yield from (head + tails[head][lap] for head in dice.shuffled(tails))


def void_name(star: str, dice: Dice) -> str:
    return f"{star} {dice.pick(_VOIDS)}"


def invent_zones(
    system_id: str, count: int, dice: Dice, *, has_shipyard: bool, terrain: Terrain | None = None
) -> tuple[Zone, ...]:
    """A shipyard stands in the first zone, which is then a town unless the whole world has one `terrain`."""
    climate = dice.pick(_CLIMATES)
    zones: list[Zone] = []
    for landmark in dice.shuffled(_LANDMARKS)[:count]:
        ground = terrain or ("urban" if has_shipyard and not zones else dice.pick(climate))
        name = f"{landmark} {dice.pick(_FEATURES[ground])}"
        zones.append(Zone(id=f"{system_id}-{slug(name)}", name=name, terrain=ground))
    return tuple(zones)
