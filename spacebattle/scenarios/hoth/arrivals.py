"""The opening forces, the reinforcements and the ion cannon (F1 to F3)."""

from spacebattle.decisions import AttackOptions, Attacks, AttackTarget
from spacebattle.editions.fleetbook import emp
from spacebattle.editions.fleetbook.events import Initiative
from spacebattle.engine.attacks import check_attacks
from spacebattle.engine.deployment import new_ship, new_squadron
from spacebattle.engine.edition import Phase, Question
from spacebattle.engine.state import Ship
from spacebattle.engine.table import Table
from spacebattle.scenarios.hoth import board, forces
from spacebattle.scenarios.hoth.decisions import IonBlastDecision
from spacebattle.scenarios.hoth.entries import ask_how_they_enter
from spacebattle.scenarios.hoth.events import Reinforced, RunReport
from spacebattle.scenarios.hoth.forces import IMPERIAL, REBEL, Reinforcement, Role
from spacebattle.scenarios.hoth.options import Options, options_of
from spacebattle.scenarios.hoth.pilots import JEDI_MARK
from spacebattle.scenarios.hoth.state import Arrival, Run, run_of
from spacebattle.setup import Placement, ShipEntry, Side, SquadronEntry
from spacebattle.ships.designs import SquadronDesign
from spacebattle.views import Detail
from tabletop.errors import InputError

ION_CANNON = "ion-cannon"
_ION_DICE = 3
_MIDDLE = board.DEPTH / 2
_FLIGHT_SPACING = 6
_PICKET_LINE = 24
_OPENING_SPEED = {REBEL: 12, IMPERIAL: 6}
_FACING = {REBEL: board.WEST, IMPERIAL: board.EAST}


def opening_side(side: str, options: Options) -> Side:
    """A side as it stands until its player says otherwise."""
    if side == REBEL:
        stations = [(forces.FALCON, board.WIDTH, _MIDDLE)]
    else:
        stations = [(forces.GUNBOAT, _PICKET_LINE, _MIDDLE)]
        if not options.reinforcements:
            stations += [(forces.DESTROYER, 0, _MIDDLE), (forces.SHUTTLE, 0, _MIDDLE + _FLIGHT_SPACING)]
    ships = tuple(
        _ship_entry(role, options, 1, Placement(x=x, y=y, course=_FACING[side], velocity=_OPENING_SPEED[side]))
        for role, x, y in stations
    )
    flights = tuple(_flight_entry(side, number) for number in range(1, forces.OPENING_FLIGHTS[side] + 1))
    return Side(name=side, ships=ships, squadrons=flights)


def _ship_entry(role: Role, options: Options, number: int, placement: Placement | None = None) -> ShipEntry:
    ship_id, name = (role.id, role.name) if role.is_unique else (f"{role.id}-{number}", f"{role.name} {number}")
    return ShipEntry(id=ship_id, name=name, design=options.design(role), placement=placement)


def _flight_entry(side: str, number: int, title: str = "") -> SquadronEntry:
    name = title or f"{side} flight {number}"
    return SquadronEntry(id=f"{side.lower()}-flight-{number}", name=name, design=SquadronDesign(name="Flight"))


def _flight_y(index: int) -> float:
    """To either side of the centre line in turn."""
    return _MIDDLE + _FLIGHT_SPACING * (index // 2 + 1) * (-1 if index % 2 else 1)


def _open_sheet(table: Table, ship: Ship) -> None:
    ship.detail = Detail.DAMAGE
    if ship.id in forces.JEDI:
        ship.marks[JEDI_MARK] = 1
    table.touch(ship)


def _check_forces(table: Table, options: Options) -> None:
    """A set-up can arrive as JSON, and the rules find their pieces by these ids."""
    for side, name in zip(table.setup.sides, (REBEL, IMPERIAL), strict=True):
        wanted = opening_side(name, options)
        if side.name != name or _ids(side) != _ids(wanted):
            raise InputError(f"the blockade run needs a side {name} with {', '.join(_ids(wanted))} (F1)")


def _ids(side: Side) -> list[str]:
    return [*(ship.id for ship in side.ships), *(flight.id for flight in side.squadrons)]


def start(table: Table) -> None:
    options = options_of(table.setup)
    _check_forces(table, options)
    run = table.module_state[forces.NAME] = Run(has_reinforcements=options.reinforcements)
    for side, x in ((IMPERIAL, _PICKET_LINE), (REBEL, board.WIDTH)):
        for ship in table.afloat[side]:
            _open_sheet(table, ship)
            run.arriving.append(Arrival(ship.id, side))
        for index, flight in enumerate(table.flying(side)):
            flight.x, flight.y, flight.facing = float(x), _flight_y(index), _FACING[side]
            run.arriving.append(Arrival(flight.id, side))


def note_sixes(table: Table, roll: Initiative) -> None:
    """A reroll after a tie is an initiative roll too, but a side gets one reinforcement a turn at most."""
    run = run_of(table)
    for side, face in zip(table.sides, roll.dice, strict=True):
        if face == 6 and side not in run.sixes and run.has_reinforcements:
            run.sixes.append(side)


def _roll_for(table: Table, side: str) -> Reinforcement:
    received, faces = run_of(table).received.setdefault(side, []), []
    while True:
        faces.append(table.dice.roll(12))
        row = next(row for row in forces.REINFORCEMENTS[side] if row.least <= faces[-1] <= row.most)
        if row.times is None or received.count(row.id) < row.times:
            received.append(row.id)
            table.log(Reinforced(table.turn, "F2", tuple(faces), side, row.id))
            return row


def _bring_on(table: Table, side: str, row: Reinforcement) -> None:
    arriving, x = run_of(table).arriving, float(board.WIDTH if side == REBEL else 0)
    if role := row.ship:
        number = 1 + sum(forces.role_of(ship_id) is role for ship_id in table.ships)
        entry = _ship_entry(role, options_of(table.setup), number)
        ship = new_ship(table, side, entry, x, _MIDDLE, _FACING[side], role.speeds[0])
        table.add_ships([ship])
        _open_sheet(table, ship)
        arriving.append(Arrival(ship.id, side, row.id))
    for index in range(row.flights):
        number = 1 + sum(flight.side == side for flight in table.squadrons.values())
        title = f"Rogue flight {index + 1}" if row.id == forces.ROGUE else ""
        flight = new_squadron(table, side, _flight_entry(side, number, title), x, _flight_y(index), _FACING[side])
        table.add_squadron(flight)
        arriving.append(Arrival(flight.id, side, row.id))


def _ion_aims(ship: Ship) -> tuple[str, ...]:
    return tuple(mount for mount in ship.fit.aims if ship.fit.hull.mounts[mount].type in emp.VULNERABLE)


def _ask_for_ion_target(table: Table) -> None:
    if targets := tuple(AttackTarget(ship.id, "ship", 0, _ion_aims(ship)) for ship in table.seen[IMPERIAL]):
        table.ask(IonBlastDecision, REBEL, attackers=(AttackOptions(ION_CANNON, targets),))
    else:
        table.log(RunReport(table.turn, "F3", (), "no-ion-target"))


def _fire_ion_cannon(table: Table, decision: IonBlastDecision, answer: Attacks) -> None:
    for attack in answer.attacks:
        ship = table.ships[attack.target]
        emp.pulse(table, ION_CANNON, ship, _ION_DICE, ship.fit.screens, attack.aim)


def _reinforce(table: Table) -> None:
    """The Empire's comes first, so that the Rebels can answer it."""
    run = run_of(table)
    while run.sixes and not table.pending:
        side = IMPERIAL if IMPERIAL in run.sixes else REBEL
        run.sixes.remove(side)
        row = _roll_for(table, side)
        if row.id == forces.ION_BLAST:
            _ask_for_ion_target(table)
        else:
            _bring_on(table, side, row)
            ask_how_they_enter(table)


def _let_rebels_lead(table: Table) -> None:
    """The loser of the initiative moves its fighters first."""
    if table.turn == 1:
        run_of(table).true_initiative, table.progress.initiative = table.progress.initiative, IMPERIAL


def _restore_initiative(table: Table) -> None:
    if table.turn == 1:
        table.progress.initiative = run_of(table).true_initiative


DEPLOY = Phase("deploy", ask_how_they_enter, ask_how_they_enter)
REINFORCE = Phase("reinforcements", _reinforce, _reinforce)
REBELS_LEAD = Phase("rebels-lead", _let_rebels_lead)
RESTORE_INITIATIVE = Phase("restore-initiative", _restore_initiative)
ION_BLASTS = Question(IonBlastDecision, Attacks, check_attacks, _fire_ion_cannon)
