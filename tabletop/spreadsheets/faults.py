"""Refusing a spreadsheet for all its mistakes at once, so that one round of corrections mends it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from tabletop.errors import InputError

_MOST_LISTED = 12


class RowError(InputError):
    """A mistake in one row, or in one cell of it."""

    def __init__(self, cause: str, *, file: str, row: int, column: str = "") -> None:
        super().__init__(cause, file=file, place=f'row {row}, column "{column}"' if column else f"row {row}")
        self.row = row


class SheetError(InputError):
    """Several mistakes. Its text has a line for each."""

    def __init__(self, faults: Sequence[InputError]) -> None:
        self.faults = tuple(faults)
        super().__init__("\n".join(map(str, faults)))


class Faults:
    def __init__(self) -> None:
        self._found: list[InputError] = []

    def add(self, fault: InputError) -> None:
        """Gives up at once when the list is long enough, since a wrong file may be wrong in every row."""
        if len(self._found) == _MOST_LISTED:
            raise SheetError([*self._in_row_order(), InputError("there are more mistakes besides these")])
        self._found.append(fault)

    @contextmanager
    def noted(self) -> Iterator[None]:
        """Keep a refusal from this block for `raise_any`, and carry on after it."""
        try:
            yield
        except InputError as fault:
            self.add(fault)

    def raise_any(self) -> None:
        if self._found:
            raise self._found[0] if len(self._found) == 1 else SheetError(self._in_row_order())

    def _in_row_order(self) -> list[InputError]:
        return sorted(self._found, key=lambda fault: (fault.file, fault.row if isinstance(fault, RowError) else 0))
