"""The pack, laid out for `templates/sheets.html`."""

from typing import Any

from spacebattle.construction import record_sheet
from spacebattle.scenarios.hoth.forces import IMPERIAL, REBEL
from spacebattle.scenarios.hoth.pack import ScenarioPack
from spacebattle.ships.damage import Damage

INSTRUCTIONS = (
    "Print this pack for two players. You also need the Fleet Book rules, a d12 and a table 72 × 48. "
    "Measure in inches, or in centimetres for a small table."
)

_GRID = 12
_FLIGHT_ROWS = 10


def layout(contents: ScenarioPack) -> dict[str, Any]:
    return {
        "pack": contents,
        "sides": (REBEL, IMPERIAL),
        "sheets": [ship for ship in contents.ships for _ in range(ship.copies)],
        "counters": _counters(contents),
        "flight_rows": range(1, _FLIGHT_ROWS + 1),
        "grid_columns": range(_GRID, int(contents.map.east), _GRID),
        "grid_rows": range(_GRID, int(contents.map.north), _GRID),
    }


def replaced(contents: ScenarioPack) -> list[str]:
    return [ship.design.name for ship in contents.ships if not ship.is_stand_in]


def _counters(contents: ScenarioPack) -> list[tuple[str, str]]:
    """One for each record sheet, each line of flights, and each missile on those sheets; with its side."""
    counters = []
    for side in (REBEL, IMPERIAL):
        ships = [ship for ship in contents.ships if ship.side == side]
        names = [
            f"{ship.design.name} {number}" if ship.copies > 1 else ship.design.name
            for ship in ships
            for number in range(1, ship.copies + 1)
        ]
        names += [f"{side} flight {number}" for number in range(1, _FLIGHT_ROWS + 1)]
        missiles = sum(
            ship.copies * len(record_sheet(ship.design, contents.rules).working("missile", Damage())) for ship in ships
        )
        counters += [(side, name) for name in (*names, *["Heavy missile"] * missiles)]
    return counters
