"""Every kind of system that a ship can carry under the second edition and the crossover."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Literal

from msgspec import Struct

from spacebattle.construction.arcs import arc_run

SystemGroup = Literal["guns", "ordnance", "defences", "craft", "electronics", "hull"]


class SystemType(Struct, frozen=True):
    """One row of an edition's table of systems. `symbol` is what a record sheet draws for it."""

    type: str
    label: str
    symbol: str
    group: SystemGroup
    rule: str
    mass: int = 0
    points: int = 0
    weapon: bool = False
    """It counts toward an amphibious ship's weapons (X6)."""
    arc_counts: tuple[int, ...] = ()
    """How many arcs it may cover; the first is the default. Empty if it takes no arcs."""
    points_per_arc: int = 0
    mass_per_arc: int = 0
    shots: int = 0
    capacity: str = ""
    """What a fitting's `capacity` counts, if it takes one."""
    fitted: bool = True
    """False for what comes with the hull and is never listed in a design."""

    def default_arcs(self, compass: tuple[str, ...]) -> tuple[str, ...]:
        """The fewest arcs that it can have, centred on the bow."""
        count = self.arc_counts[0] if self.arc_counts else 0
        return arc_run(compass[-1] if count == 3 else "F", count, compass)


def table_of(*systems: SystemType) -> Mapping[str, SystemType]:
    return MappingProxyType({system.type: system for system in systems})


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


def _one_arc(name: str, label: str, symbol: str, mass: int, points: int, rule: str = "FT4") -> SystemType:
    return SystemType(name, label, symbol, "guns", rule, mass, points, weapon=True, arc_counts=(1,))


def _missile(
    name: str, label: str, symbol: str, rule: str, *, points: int = 6, shots: int = 1, weapon: bool = True
) -> SystemType:
    return SystemType(name, label, symbol, "ordnance", rule, 2, points, weapon=weapon, shots=shots)


FT2_SYSTEMS = table_of(
    _battery("A", 3, 4),
    _battery("B", 2, 3),
    _battery("C", 1, 2),
    _one_arc("pulse-torpedo", "Pulse torpedo", "PT", 5, 15),
    _one_arc("needle-beam", "Needle beam", "NB", 2, 6),
    _one_arc("aa-battery", "AA megabattery", "AA", 5, 15),
    SystemType("nova-cannon", "Nova cannon", "NOVA", "guns", "FT4", 16, 50, weapon=True),
    SystemType("wave-gun", "Wave gun", "WAVE", "guns", "FT4", 10, 30, weapon=True),
    SystemType("submunition", "Submunition pack", "SUB", "ordnance", "FT4", 1, 3, True, arc_counts=(1,), shots=1),
    _missile("missile", "Missile", "M", "FT4"),
    _missile("missile-emp", "EMP missile", "EMP", "FT4"),
    _missile("missile-needle", "Needle missile", "NM", "FT4"),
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

CROSSOVER_SYSTEMS = table_of(
    *FT2_SYSTEMS.values(),
    _one_arc("ion-cannon", "Ion cannon", "ION", 4, 20, "X12"),
    _missile("missile-captor", "Captor mine missile", "CAP", "X17"),
    _missile("missile-probe", "Probe missile", "PRB", "X17", weapon=False),
    _missile("missile-hyperspace-probe", "Hyperspace probe", "PRB+", "X17", points=8, weapon=False),
    _missile("missile-jamming", "Jamming missile", "JAM", "X17", weapon=False),
    _missile("missile-anti-fighter", "Anti-fighter missile", "AFM", "X17"),
    _missile("missile-micro", "Micro missiles", "µM", "X17", shots=2),
    _missile("missile-micro-anti-fighter", "Anti-fighter micro missiles", "µAF", "X17", shots=2),
)
