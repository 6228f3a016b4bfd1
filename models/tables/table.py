"""Named columns, from a file or a layer, read as text or as numbers."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import Floats, Ints, Texts, objects
from ..messages import InhabitError, listed, tr


@dataclass(frozen=True)
class Table:
    """Columns are object arrays of str, int, float, bool, date or None."""

    name: str
    columns: dict[str, NDArray[Any]]
    rows: Ints  # each row's number as its user sees it, for messages

    def __len__(self) -> int:
        return len(self.rows)

    def column(self, field: str) -> NDArray[Any]:
        return self.columns[resolve_field(field, list(self.columns), self.name)]

    def text(self, field: str) -> Texts:
        """Trimmed text, None where empty. A whole number has no decimal point."""
        return objects(_as_text(value) for value in self.column(field))

    def numbers(self, field: str) -> Floats:
        """Numbers, NaN where missing. Text that is no number is an error."""
        return np.array([np.nan if v is None else float(v) for v in self.column(field)])


def resolve_field(field: str, fields: list[str], table_name: str) -> str:
    """The table's own spelling of `field`. Like QGIS, it forgives letter case."""
    for candidate in (field, *(name for name in fields if name.lower() == field.lower())):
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
