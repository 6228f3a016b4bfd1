"""Named columns, from a file or a layer, read as text or as numbers."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import Floats, Ints, Texts, objects
from ..messages import InhabitError, listed, tr
from .numerals import (
    AmbiguousMark,
    Decimal,
    column_mark,
    is_missing,
    is_numeral,
    parse_number,
    proven_marks,
)

_NUMERIC = {int, float, bool, type(None), np.float64, np.float32, np.int64, np.int32}


@dataclass(frozen=True)
class Table:
    """Columns are object arrays of str, int, float, bool, date or None."""

    name: str
    columns: dict[str, NDArray[Any]]
    rows: Ints  # each row's number as its user sees it, for messages
    titles: tuple[str, ...] = ()  # a file's lines above the header
    footers: tuple[str, ...] = ()  # and those below the last row
    decimal: Decimal = Decimal.POINT_LIKELY  # for numbers still held as text
    decimal_is_set: bool = False  # by the user, so that no column overrules it
    units: dict[str, str] = dataclasses.field(default_factory=dict)  # from a row under the header

    def __len__(self) -> int:
        return len(self.rows)

    def column(self, field: str) -> NDArray[Any]:
        return self.columns[resolve_field(field, list(self.columns), self.name)]

    def text(self, field: str) -> Texts:
        """Trimmed text, None where empty. A whole number has no decimal point."""
        column = self.column(field)
        if not set(map(type, column)) <= {str, int, type(None)}:
            return objects(map(_as_text, column))
        texts = {value: _as_text(value) for value in set(column)}
        return objects(map(texts.__getitem__, column))

    def numbers(self, field: str, *, junk_is_missing: bool = False) -> Floats:
        """Numbers, NaN where missing. Other text is an error, unless `junk_is_missing`."""
        column = self.column(field)
        if column.dtype != object or set(map(type, column)) <= _NUMERIC:
            values = column.astype(float)
        else:
            values = self._parsed(field, junk_is_missing)
        return np.where(np.isfinite(values), values, np.nan)

    def not_negative(self, field: str) -> Floats:
        """Counts or rates."""
        values = self.numbers(field)
        if (values < 0).any():
            first = int(np.argmax(values < 0))
            raise InhabitError(
                tr(
                    "{table}, field “{field}”, row {row}: {value:g} cannot be below 0. Leave the "
                    "cell empty if the figure is missing.",
                    table=self.name,
                    field=field,
                    row=self.rows[first],
                    value=values[first],
                )
            )
        return values

    def refuse_ambiguous(self) -> None:
        """Raise the error of any field that is text only because of a doubtful decimal mark."""
        for field, strays in self._nearly_numeric():
            if not strays:
                self.numbers(field, junk_is_missing=True)

    def stray_text(self) -> list[tuple[str, int, str]]:
        """Field, row and value of the first word in each field that mostly holds numbers."""
        return [
            (field, int(self.rows[strays[0]]), self.columns[field][strays[0]])
            for field, strays in self._nearly_numeric()
            if strays
        ]

    def _nearly_numeric(self) -> Iterator[tuple[str, list[int]]]:
        """Text fields that start mostly with numbers, each with the rows that hold other text."""
        for field, column in self.columns.items():
            sample = [cell for cell in column[:1000] if isinstance(cell, str)]
            if 2 * sum(map(is_numeral, sample)) > len(sample):
                cells = {str(cell) for cell in column}
                words = {cell for cell in cells if not (is_numeral(cell) or is_missing(cell))}
                yield field, [at for at, cell in enumerate(column) if cell in words]

    def _parsed(self, field: str, junk_is_missing: bool) -> Floats:
        cells = [v if type(v) in _NUMERIC else str(v) for v in self.column(field)]
        texts = dict.fromkeys(cell for cell in cells if isinstance(cell, str))
        decimal = self.decimal
        if not self.decimal_is_set:
            decimal = column_mark(proven_marks(texts), decimal)
        for text in texts:
            try:
                texts[text] = parse_number(text, decimal)
            except ValueError as error:
                ambiguous = isinstance(error, AmbiguousMark)
                if ambiguous or not junk_is_missing:
                    raise self._no_number(field, cells.index(text), ambiguous) from None
        return np.array([texts[c] if isinstance(c, str) else c for c in cells], dtype=float)

    def _no_number(self, field: str, index: int, ambiguous: bool) -> InhabitError:
        where = {
            "table": self.name,
            "field": field,
            "row": self.rows[index],
            "value": self.column(field)[index],
        }
        if ambiguous:
            return InhabitError(
                tr(
                    "{table}, field “{field}”, row {row}: the mark in “{value}” could set off "
                    "thousands or decimals. Remove the thousands marks, or run “Read table” on "
                    "the file with the decimal mark (DECIMAL) set.",
                    **where,
                )
            )
        return InhabitError(
            tr(
                "{table}, field “{field}”, row {row}: “{value}” is not a number. Correct it, or "
                "leave the cell empty if the figure is missing.",
                **where,
            )
        )


def field_key(name: str) -> str:
    """What two spellings of a field name share. Yearbooks pad names with spaces: 合  计."""
    return "".join(name.split()).lower()


def resolve_field(field: str, fields: list[str], table_name: str) -> str:
    """The table's own spelling of `field`. It forgives letter case and spaces."""
    for candidate in (field, *(name for name in fields if field_key(name) == field_key(field))):
        if candidate in fields:
            return candidate
    raise InhabitError(
        tr(
            "{table} has no field “{field}”. Choose one of: {fields}.",
            table=table_name,
            field=field,
            fields=listed(fields, 30),
        )
    )


def _as_text(value: object) -> str | None:
    if value is None or value != value:
        return None
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return str(value).strip() or None
