"""Reading the builder's ships, fleets and lists of fleets, from any of its releases.

Its files carry no version, so what changed between releases is told from the ship's own MASS and points.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct, field
from msgspec.structs import replace

from spacebattle.construction import price_as_published, price_ship, price_squadron
from spacebattle.construction.squadrons import OPTION_LABELS
from spacebattle.editions.fleetbook.builder.mounts import (
    Entry,
    fleet_book_fitting,
    kept_by_name,
    read_entry,
    table_only_mount,
)
from spacebattle.editions.fleetbook.builder.vocabulary import (
    FIGHTER_MODS,
    FIGHTER_TYPES,
    MOUNT_LISTS,
    OTHER_FIGHTERS,
    OUR_KEY,
    refuse_slips,
)
from spacebattle.ruleset import Ruleset
from spacebattle.ships.designs import FULL_SQUADRON, Fitting, HullKind, ShipDesign, SquadronDesign, Streamlining
from tabletop.conversion import fold, folded_keys
from tabletop.documents import convert
from tabletop.errors import InputError

_FLEET_BOOK = Ruleset(edition="fleetbook")
_MAX_SHIPS = 2000
_Entries = Annotated[list[dict[str, Any]], Meta(max_length=500)]
_UNUSED_KEYS = ("cpv", "uuid", "extras", "layout", "silhouette", "hashseed", "invaders")


class _Hull(Struct):
    points: int | None = None
    rows: int = 4
    stealth: Literal["0", "1", "2"] = "0"
    streamlining: Streamlining = "none"


class _Group(Struct):
    type: Annotated[str, Meta(max_length=30)] = "standard"
    mods: list[Annotated[str, Meta(max_length=20)]] = []
    skill: Literal["standard", "ace", "turkey"] = "standard"
    number: int = FULL_SQUADRON


class _Ours(Struct):
    navy: Annotated[str, Meta(max_length=100)] | None = None
    hull: HullKind | None = None
    troop_mass: float | None = None
    systems: list[Fitting] = []
    carries: tuple[SquadronDesign, ...] | None = None


class _Fleet(Struct):
    name: str


class _Ship(Struct, rename="camel"):
    mass: Annotated[int, Meta(ge=1, le=2000)]
    name: str = ""
    role: str = field(default="", name="class")
    notes: str = ""
    points: Annotated[int, Meta(ge=0)] | None = None
    hull: _Hull = field(default_factory=_Hull)
    armour: list[int | list[int]] = []
    systems: _Entries = []
    ordnance: _Entries = []
    weapons: _Entries = []
    fighters: _Entries = []
    gunboat_squadrons: _Entries = []
    civilian: bool = False
    flawed: bool = False
    orientation: Literal["alpha", "beta"] = "alpha"
    ours: _Ours = field(default_factory=_Ours, name=OUR_KEY)


_KNOWN_KEYS = {fold(key): key for key in (*_Ship.__struct_encode_fields__, *_UNUSED_KEYS, "ships")}


def import_ships(data: object) -> tuple[tuple[ShipDesign, ...], tuple[str, ...]]:
    """Every ship in the document, and notes on all that was changed, assumed or kept only by name."""
    designs: list[ShipDesign] = []
    notes: list[str] = []
    for place, fleet, raw in _raw_ships(data, "", ""):
        if len(designs) == _MAX_SHIPS:
            raise InputError(f"the file holds more than the limit of {_MAX_SHIPS} ships")
        try:
            design, ship_notes = _import_ship(raw, fleet)
        except InputError as error:
            raise error.within(place=place) from error
        designs.append(design)
        notes.extend(f"{design.name}: {note}" for note in dict.fromkeys(ship_notes))
    return tuple(designs), tuple(notes)


def _raw_ships(data: object, place: str, fleet: str) -> Iterator[tuple[str, str, object]]:
    """Each ship, after its place in the file and the name of its fleet."""
    members = data if isinstance(data, list) else folded_keys(data).get("ships")
    if not isinstance(members, list):
        yield place, fleet, data
        return
    if isinstance(title := folded_keys(data).get("name"), str):
        fleet = convert({"name": title[:100]}, _Fleet).name
    for number, member in enumerate(members, 1):
        keys = folded_keys(member)
        name = f" ({keys['name'][:60]})" if isinstance(keys.get("name"), str) else ""
        here = f"{'fleet' if 'ships' in keys else 'ship'} {number}{name}"
        yield from _raw_ships(member, f"{place}, {here}" if place else here, fleet)


def _import_ship(raw: object, fleet: str) -> tuple[ShipDesign, list[str]]:
    given = {key: value for key, value in raw.items() if value is not None} if isinstance(raw, dict) else raw
    refuse_slips("key", given if isinstance(given, dict) else (), _KNOWN_KEYS.values())
    refuse_slips("key in the hull", folded_keys(folded_keys(given).get("hull")), _Hull.__struct_encode_fields__)
    ship = convert(given, _Ship)
    design, notes = _Reading(ship, capacity_is_mass=False).result()
    if any(fold(str(entry.get("name"))) == "bay" for entry in map(folded_keys, ship.systems)):
        old_design, old_notes = _Reading(ship, capacity_is_mass=True).result()
        if (
            old_design != design
            and not _fills_hull(design)
            and (_fills_hull(old_design) or "invaders" in folded_keys(raw))
        ):
            design, notes = old_design, [*old_notes, "bay capacities were read as MASS, as before builder 3.0."]
    if strange := [key for key in folded_keys(given) if key not in _KNOWN_KEYS]:
        notes.append(f"left out keys that the builder does not have: {', '.join(strange)}.")
    design = replace(design, navy=fleet if ship.ours.navy is None else ship.ours.navy)
    return design, notes + _price_notes(design, ship.points)


def _fills_hull(design: ShipDesign) -> bool:
    return price_ship(design, _FLEET_BOOK).mass_used == design.mass


def _price_notes(design: ShipDesign, stated: int | None) -> list[str]:
    if kept := dict.fromkeys(fitting.type for fitting in design.systems if fitting.table_only):
        return [f"table-only, priced as the file states, because the engine cannot fight: {', '.join(kept)}."]
    points = price_as_published(design, _FLEET_BOOK).points
    if stated is None or stated == points:
        return []
    if stated == price_ship(design, _FLEET_BOOK).points:
        return [f"the file's {stated} points leave out its fighters; with them it costs {points}."]
    return [f"the file says {stated} points; by the Fleet Book's prices it costs {points}."]


class _Reading:
    """One way of reading one ship."""

    def __init__(self, ship: _Ship, *, capacity_is_mass: bool) -> None:
        self.ship = ship
        self.capacity_is_mass = capacity_is_mass
        self.notes: list[str] = []
        self.fittings: list[Fitting] = []
        self.thrust: int | None = None
        self.ftl = False
        self.troop_mass = 0
        self.entries = list(self._entries())
        self.magazines = [
            entry.id for _, _, entry in self.entries if entry.name == "magazine" and self._fitting(entry) is not None
        ]

    def result(self) -> tuple[ShipDesign, list[str]]:
        ship = self.ship
        for section, raw, entry in self.entries:
            self._add_mount(section, raw, entry)
        self._add_hull_features()
        armour = self._armour()
        groups = tuple(self._squadrons())
        carries = groups if ship.ours.carries is None else ship.ours.carries
        design = ShipDesign(
            name=ship.name or ship.role or "Unnamed ship",
            hull=ship.ours.hull or ("merchant" if ship.civilian else "warship"),
            mass=ship.mass,
            thrust=self.thrust or 0,
            ftl=None if self.ftl or ship.ours.hull == "base" else False,
            troop_mass=ship.ours.troop_mass if ship.ours.troop_mass is not None else self.troop_mass or None,
            systems=_merged([*self.fittings, *ship.ours.systems]),
            streamlining=ship.hull.streamlining,
            hull_boxes=ship.hull.points,
            armour=armour,
            carries=carries,
            role=ship.role,
            notes=ship.notes,
        )
        if ship.points is not None and any(fitting.table_only for fitting in design.systems):
            fighters = sum(price_squadron(squadron, _FLEET_BOOK).points for squadron in carries)
            design = replace(design, stated_points=max(0, ship.points - fighters))
        # Converting applies the bounds that a design file would have to meet.
        design = convert(msgspec.to_builtins(design), ShipDesign)
        return (design if ship.ours.hull else self._berth_troops(design)), self.notes

    def _entries(self) -> Iterator[tuple[str, dict[str, Any], Entry]]:
        for section in MOUNT_LISTS:
            for number, raw in enumerate(getattr(self.ship, section), 1):
                try:
                    yield section, raw, read_entry(raw)
                except InputError as error:
                    raise error.within(place=f"{section} {number}") from error

    def _fitting(self, entry: Entry) -> Fitting | None:
        return fleet_book_fitting(entry, capacity_is_mass=self.capacity_is_mass)

    def _add_mount(self, section: str, raw: dict[str, Any], entry: Entry) -> None:
        if entry.name in ("drive", "ftl"):
            self._add_drive(section, entry)
        elif entry.name == "bay" and entry.bay_type == "troop":
            self.troop_mass += entry.bay_mass(capacity_is_mass=self.capacity_is_mass)
        elif (fitting := self._fitting(entry)) and (fed := self._with_magazine(fitting, entry)):
            self.fittings.append(fed)
            self._note_changes(entry)
        else:
            self.fittings.append(table_only_mount(entry, section, raw))

    def _add_drive(self, section: str, entry: Entry) -> None:
        if self.ftl if entry.name == "ftl" else self.thrust is not None:
            raise InputError(f'"{entry.name}" is listed twice', place=section)
        if entry.name == "drive":
            self.thrust = entry.thrust
        else:
            self.ftl = True
        if entry.transfer_mass:
            self.fittings.append(Fitting("tug", capacity=entry.transfer_mass))
        if entry.advanced:
            self.fittings.append(table_only_mount(entry, section, {"name": entry.name, "advanced": True}))

    def _with_magazine(self, fitting: Fitting, entry: Entry) -> Fitting | None:
        """None for a launcher whose magazine is itself kept only by name."""
        if fitting.type != "salvo-launcher":
            return fitting
        if entry.magazine in self.magazines:
            return replace(fitting, magazine=self.magazines.index(entry.magazine) + 1)
        if any(other.id == entry.magazine for _, _, other in self.entries if other.name == "magazine"):
            return None
        self.notes.append("a salvo launcher names none of the ship's magazines, so it draws on the first.")
        return fitting

    def _note_changes(self, entry: Entry) -> None:
        if entry.name == "missile" and entry.arcs:
            self.notes.append("heavy missiles leave dead ahead here, so their arcs are not kept.")
        if entry.name == "bay" and entry.bay_type == "tender":
            self.notes.append("a tender bay became a boat bay of the same MASS.")
        if entry.name in ("cloakField", "sensors", "ecm"):
            self.notes.append(
                "its cloak, sensors or ECM keep the builder's size, and fight by the second edition's rules."
            )
        if entry.crit_rules:
            self.notes.append("the optional critical-hit rule for hangars is not used.")

    def _add_hull_features(self) -> None:
        ship = self.ship
        if ship.hull.points is None:
            self.notes.append("it gives no hull boxes, so it has an average hull.")
        if ship.hull.rows != 4:
            self.fittings.append(kept_by_name(f"{ship.hull.rows} hull rows", "hull", {"rows": ship.hull.rows}))
        if (stealth := ship.hull.stealth) != "0":
            self.fittings.append(kept_by_name(f"stealth hull {stealth}", "hull", {"stealth": stealth}))
        if ship.flawed:
            self.fittings.append(kept_by_name("flawed design", "flawed", True))
        if ship.orientation == "beta":
            self.fittings.append(kept_by_name("beta arcs", "orientation", "beta"))
        self.fittings += [kept_by_name("gunboat squadron", "gunboatSquadrons", raw) for raw in ship.gunboat_squadrons]

    def _armour(self) -> int:
        """The oldest files give a layer as one number, later ones as ordinary and regenerating boxes."""
        layers = [[layer] if isinstance(layer, int) else layer for layer in self.ship.armour]
        if any(sum(layer) for layer in layers[1:]):
            self.fittings.append(kept_by_name("layered armour", "armour", self.ship.armour))
        elif any(sum(layer[1:]) for layer in layers):
            self.fittings.append(kept_by_name("regenerating armour", "armour", self.ship.armour))
        return sum(map(sum, layers))

    def _squadrons(self) -> Iterator[SquadronDesign]:
        for number, raw in enumerate(self.ship.fighters, 1):
            try:
                refuse_slips("key", raw, (*_Group.__struct_encode_fields__, "name"))
                group = convert(raw, _Group)
                refuse_slips(
                    "kind of fighter", [group.type, *group.mods], (*FIGHTER_TYPES, *FIGHTER_MODS, *OTHER_FIGHTERS)
                )
            except InputError as error:
                raise error.within(place=f"fighters {number}") from error
            if group.skill == "turkey" or group.number != FULL_SQUADRON:
                self.notes.append("a depleted or turkey fighter group came in as a full, ordinary one.")
            if squadron := _squadron(group):
                yield squadron
            else:
                self.fittings.append(kept_by_name(" ".join([*group.mods, group.type, "fighters"]), "fighters", raw))

    def _berth_troops(self, design: ShipDesign) -> ShipDesign:
        """The builder sets no limit on troop space, and X5 does."""
        if not _breaks(design, "X5"):
            return design
        amphibious = replace(design, hull="amphibious")
        if design.hull == "warship" and not _breaks(amphibious, "X5", "X6"):
            self.notes.append("it gives more than a tenth of its MASS to troops, so it is an amphibious ship.")
            return amphibious
        allowed = design.mass // 10 if design.hull == "warship" else design.mass * 2 // 5
        excess = Fitting("passenger-hold", capacity=max(1, self.troop_mass - allowed))
        self.notes.append(f"MASS {excess.capacity} of its troop space is over the limit, and became passenger space.")
        return replace(design, troop_mass=allowed, systems=(*design.systems, excess))


def _breaks(design: ShipDesign, *rules: str) -> bool:
    return any(problem.rule in rules for problem in price_ship(design, _FLEET_BOOK).problems)


def _squadron(group: _Group) -> SquadronDesign | None:
    types = [kind for kind in FIGHTER_TYPES if kind == fold(group.type)]
    mods = [option for mod, option in FIGHTER_MODS.items() if fold(mod) in map(fold, group.mods)]
    if len(mods) < len(set(group.mods)) or not (types or fold(group.type) == "standard"):
        return None
    kind = " ".join(OPTION_LABELS[option] for option in (*mods, *types)).capitalize() or "Standard"
    ace = group.skill == "ace"
    return SquadronDesign(name=f"{kind} fighters{' with ace' if ace else ''}", options=(*types, *mods), ace=ace)


def _merged(fittings: list[Fitting]) -> tuple[Fitting, ...]:
    """Like fittings as one line. Magazines stay apart and in order, because launchers name them by number."""
    counts: Counter[tuple[Fitting, int]] = Counter()
    for position, fitting in enumerate(fittings):
        counts[replace(fitting, count=1), position if fitting.type.startswith("magazine") else -1] += fitting.count
    return tuple(replace(fitting, count=count) for (fitting, _), count in counts.items())
