"""New ships, squadrons and units. Their names come from their ids, since a running number would tell how many exist."""

from zlib import crc32

from campaign.strategy.forces import Ship, Squadron
from groundbridge.troops import Unit, UnitType
from spacebattle.designs import ShipDesign, SquadronDesign

_SHIP_NAMES = """
    Adamant Anvil Arbiter Ardent Audacity Aurora Banner Bastion Beacon Bulwark Champion Citadel Comet Concord Corona
    Courage Dauntless Defiance Dominion Eclipse Ember Endeavour Fearless Firebrand Fortitude Gauntlet Glaive Halberd
    Harbinger Harrier Herald Horizon Intrepid Javelin Kestrel Lance Lodestar Meridian Monarch Nemesis Onslaught Paladin
    Paragon Pathfinder Quasar Rampart Rapier Reprisal Resolute Sabre Sentinel Sovereign Spearhead Stalwart Talon Tempest
    Thunder Trident Triumph Valiant Vanguard Vigilant Warden Zenith
""".split()  # noqa: SIM905
_CALL_SIGNS = """
    Amber Arrow Black Blade Blue Cobalt Copper Crimson Dagger Flame Frost Gold Green Grey Hammer Hawk Indigo Iron Jade
    Obsidian Onyx Raven Red Scarlet Shadow Silver Slate Storm Thorn Viper White Wolf
""".split()  # noqa: SIM905


def new_ship(ship_id: str, design: ShipDesign, name: str = "") -> Ship:
    return Ship(id=ship_id, name=name or _name_from(_SHIP_NAMES, ship_id), design=design)


def new_squadron(squadron_id: str, design: SquadronDesign, name: str = "") -> Squadron:
    return Squadron(id=squadron_id, name=name or _name_from(_CALL_SIGNS, squadron_id), design=design)


def new_unit(unit_id: str, unit_type: UnitType, name: str = "") -> Unit:
    return Unit(id=unit_id, name=name or f"{unit_type.name} {100 + crc32(unit_id.encode()) % 900}", type=unit_type)


def _name_from(words: list[str], piece_id: str) -> str:
    pennant, index = divmod(crc32(piece_id.encode()), len(words))
    return f"{words[index]} {10 + pennant % 90}"
