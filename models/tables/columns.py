"""Columns of text into columns of one type each: whole numbers, decimals or text."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import objects
from .numerals import (
    Decimal,
    column_mark,
    is_blank,
    is_missing,
    is_numeral,
    parse_number,
    proven_marks,
)

# These search a whole column, joined by line breaks, which is far quicker than cell by cell.
_NOT_PLAIN = re.compile(r"[^0-9.\-\n]")
_CODE = re.compile(r"\n\s*'?(?:[0０]\d+|[+-]?\d{17,}|\d+[eE]\d+)\s*\n")
_PROVES_POINT = re.compile(r"\.(?!\d{3}\n)\d|\n-?(?:0|\d{4,})\.")
_KEPT_AS_TEXT = re.compile(r'="(.*)"')  # how exports stop Excel from dropping zeros


def _without_guard(cell: str) -> str:
    """Drop the apostrophe with which our CSV outputs keep a spreadsheet from running =1+1."""
    return cell[1:] if cell.startswith(("'=", "'+", "'-", "'@")) else cell


class RawColumn:
    """A column's cells, and what they prove about the decimal mark."""

    def __init__(self, cells: Sequence[str]) -> None:
        joined = "\n" + "\n".join(cells) + "\n"
        if '="' in joined:
            cells = [_KEPT_AS_TEXT.sub(r"\1", cell) for cell in cells]
            joined = "\n" + "\n".join(cells) + "\n"
        if "\n'" in joined:
            cells = [_without_guard(cell) for cell in cells]
        self.cells = cells
        self.is_empty = not joined.strip()
        self.marks: set[Decimal] = set()
        self._has_point = "." in joined
        self._is_plain = not _NOT_PLAIN.search(joined)
        self._is_numeric = all(is_missing(c) or is_numeral(c) for c in cells[:50])
        self._is_numeric = self._is_numeric and not _CODE.search(joined)
        if self._is_numeric and not self._is_plain:
            self.marks = proven_marks(set(cells))
        elif self._is_numeric and _PROVES_POINT.search(joined):
            self.marks = {Decimal.POINT}

    def typed(self, decimal: Decimal, decimal_is_set: bool) -> NDArray[Any]:
        """Numbers if every cell is surely one. Otherwise text, for `Table.numbers` to explain."""
        if self._is_numeric:
            try:
                return self._numbers(
                    decimal if decimal_is_set else column_mark(self.marks, decimal)
                )
            except (ValueError, OverflowError):
                pass
        texts = {cell: None if is_blank(cell) else cell.strip() for cell in set(self.cells)}
        return objects(map(texts.__getitem__, self.cells))

    def _numbers(self, decimal: Decimal) -> NDArray[Any]:
        point_is_decimal = decimal in (Decimal.POINT, Decimal.POINT_LIKELY)
        if self._is_plain and (point_is_decimal or not self._has_point):
            kind = float if self._has_point else int
            try:
                return np.array([kind(c) if c else None for c in self.cells], dtype=object)
            except ValueError:
                pass  # dashes for missing figures
        values = {cell: parse_number(cell, decimal) for cell in set(self.cells)}
        if any(isinstance(value, int) and abs(value) >= 10**16 for value in values.values()):
            raise OverflowError  # no field type keeps all its digits
        if float in map(type, values.values()):
            values = {cell: None if v is None else float(v) for cell, v in values.items()}
        return objects(map(values.__getitem__, self.cells))
