"""Offsets snapped to whole inches and packed in one integer, so that a bearing and a range cost one look-up.

Packed offsets subtract as offsets do. An inch is well inside the error of any guess at an enemy's move.
"""

from cmath import phase
from math import floor

from spacebattle.captains.firepower import RANGES, SECTORS_PER_RADIAN

_ROW = 1 << 12
"""Room for offsets of two thousand inches each way."""
_OUTWARD = 1.00001
"""Halves, which are common, go away from zero, so that neither end of the table is favoured."""


def cell_of(offset: complex) -> int:
    return floor(offset.real * _OUTWARD + 0.5) * _ROW + floor(offset.imag * _OUTWARD + 0.5)


class _Sightlines(dict[int, tuple[int, int]]):
    """The sector and the whole inches of range of each packed offset, worked out when first asked for."""

    def __missing__(self, cell: int) -> tuple[int, int]:
        row, column = divmod(cell + _ROW // 2, _ROW)
        line = complex(row, column - _ROW // 2)
        sightline = floor(phase(line) * SECTORS_PER_RADIAN + 0.5), min(RANGES - 1, floor(abs(line)))
        if abs(line) < RANGES:
            self[cell] = sightline
        return sightline


SIGHTLINES = _Sightlines()
