"""Every kind of system that a ship can carry under the second edition."""

from spacebattle.construction.systems import SystemType, table_of


def _battery(letter: str, mass: int, points: int) -> SystemType:
    return SystemType(
        f"battery-{letter.lower()}",
        f"{letter} battery",
        letter,
        "guns",
        "FT4",
        mass,
        points,
        weapon=True,
        arc_counts=(1, 2, 3, 4),
        points_per_arc=mass,
    )


def one_arc(name: str, label: str, symbol: str, mass: int, points: int, rule: str = "FT4") -> SystemType:
    return SystemType(name, label, symbol, "guns", rule, mass, points, weapon=True, arc_counts=(1,))


def missile(
    name: str, label: str, symbol: str, rule: str, *, points: int = 6, shots: int = 1, weapon: bool = True
) -> SystemType:
    return SystemType(name, label, symbol, "ordnance", rule, 2, points, weapon=weapon, shots=shots)


SYSTEMS = table_of(
    _battery("A", 3, 4),
    _battery("B", 2, 3),
    _battery("C", 1, 2),
    one_arc("pulse-torpedo", "Pulse torpedo", "PT", 5, 15),
    one_arc("needle-beam", "Needle beam", "NB", 2, 6),
    one_arc("aa-battery", "AA megabattery", "AA", 5, 15),
    SystemType("nova-cannon", "Nova cannon", "NOVA", "guns", "FT4", 16, 50, weapon=True),
    SystemType("wave-gun", "Wave gun", "WAVE", "guns", "FT4", 10, 30, weapon=True),
    SystemType("submunition", "Submunition pack", "SUB", "ordnance", "FT4", 1, 3, True, arc_counts=(1,), shots=1),
    missile("missile", "Missile", "M", "FT4"),
    missile("missile-emp", "EMP missile", "EMP", "FT4"),
    missile("missile-needle", "Needle missile", "NM", "FT4"),
    SystemType("minelayer", "Minelayer", "MINE", "ordnance", "FT4", 3, 10, weapon=True, shots=3),
    SystemType("ortillery", "Ortillery", "ORT", "ordnance", "FT4", 3, 10, weapon=True, shots=4),
    SystemType("screen", "Screen generator", "SCR", "defences", "FT4", 3, 25),
    SystemType("pdaf", "PDAF", "PD", "defences", "FT4", 1, 3, weapon=True),
    SystemType("adaf", "ADAF", "AD", "defences", "FT4", 3, 10, weapon=True),
    SystemType("minesweeper", "Minesweeper", "SWP", "defences", "FT4", 5, 20),
    SystemType("reflex-field", "Reflex field", "RFX", "defences", "FT4", 6, 40),
    SystemType("cloak", "Cloaking field", "CLK", "defences", "FT4"),
    SystemType("fighter-bay", "Fighter bay", "BAY", "craft", "X7", 6, 6, weapon=True),
    SystemType("fire-control", "Fire control", "FC", "electronics", "FT4", 3, 10),
    SystemType("sensors-enhanced", "Enhanced sensors", "SEN", "electronics", "FT4", 1, 15),
    SystemType("sensors-superior", "Superior sensors", "SEN+", "electronics", "FT4", 2, 30),
    SystemType("ecm", "ECM", "ECM", "electronics", "FT4", 2, 20),
    SystemType("ecm-area", "Area ECM", "ECM+", "electronics", "FT4", 3, 30),
    SystemType("weasel-cruiser", "Weasel, cruiser signature", "WSL", "electronics", "FT4", 1, 20),
    SystemType("weasel-capital", "Weasel, capital signature", "WSL+", "electronics", "FT4", 1, 40),
    SystemType("damage-control", "Damage control party", "DCP", "hull", "FT4", 0, 10),
    SystemType("drive", "Main drive", "DRV", "hull", "FT4", fitted=False),
    SystemType("ftl", "Hyperdrive", "FTL", "hull", "FT4", fitted=False),
)
