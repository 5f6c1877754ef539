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
_GIVEN_NAMES = """
    Ansa Arlen Bren Calla Corin Dara Davin Edda Ferris Gareth Hale Ilsa Jace Joren Kessa Lorn Maren Milo Nessa Oren
    Petra Quill Rhea Rowan Sella Soren Tamsin Teague Ulla Varo Wren Yara
""".split()  # noqa: SIM905
_FAMILY_NAMES = """
    Ashby Brandt Carrow Dane Dorn Ellery Falk Garrick Hallow Ivers Jarn Kade Korr Lasker Marr Mercer Noll Orrin Pryce
    Quarrie Rask Renn Sallow Strand Tarn Thale Ulric Vance Voss Weller Yarrow Zane
""".split()  # noqa: SIM905


def new_ship(ship_id: str, design: ShipDesign, name: str = "") -> Ship:
    word, pennant = _word_and_number(_SHIP_NAMES, ship_id)
    default = f"{word} Base {pennant}" if design.hull == "base" else f"{word} {pennant}"
    return Ship(id=ship_id, name=name or default, design=design)


def new_squadron(squadron_id: str, design: SquadronDesign, name: str = "") -> Squadron:
    call_sign, number = _word_and_number(_CALL_SIGNS, squadron_id)
    return Squadron(id=squadron_id, name=name or f"{call_sign} Squadron {number}", design=design)


def new_unit(unit_id: str, unit_type: UnitType, name: str = "") -> Unit:
    return Unit(id=unit_id, name=name or _unit_name(unit_type, crc32(unit_id.encode())), type=unit_type)


def _unit_name(unit_type: UnitType, lot: int) -> str:
    if unit_type.kind == "hero":
        family, given = divmod(lot, len(_GIVEN_NAMES))
        return f"{unit_type.name} {_GIVEN_NAMES[given]} {_FAMILY_NAMES[family % len(_FAMILY_NAMES)]}"
    number = 100 + lot % 900
    return f"{unit_type.name} {number}" if unit_type.is_vehicle else f"{_ordinal(number)} {unit_type.name}"


def _ordinal(number: int) -> str:
    """
    >>> [_ordinal(number) for number in (101, 112, 323, 540)]
    ['101st', '112th', '323rd', '540th']
    """
    is_teen = number // 10 % 10 == 1
    return f"{number}{'th' if is_teen else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def _word_and_number(words: list[str], piece_id: str) -> tuple[str, int]:
    pennant, index = divmod(crc32(piece_id.encode()), len(words))
    return words[index], 10 + pennant % 90
