"""Finds the fields of flood tables by their usual names, and reads their keys and counts."""

from __future__ import annotations

import re
from collections.abc import Iterable

import numpy as np

from ..arrays import Floats
from ..messages import InhabitError, tr
from ..tables.table import Table, field_key, resolve_field


def find_field(table: Table, given: str, usual: str) -> str:
    """The given field, or else the only one whose name fits the pattern `usual`, or else ""."""
    if given:
        return resolve_field(given, list(table.columns), table.name)
    found = [name for name in table.columns if re.fullmatch(usual, field_key(name))]
    return found[0] if len(found) == 1 else ""


def required(field: str, table: Table, parameter: str) -> str:
    if not field:
        raise InhabitError(
            tr(
                "{table}: the field for {parameter} cannot be told by its name. Set {parameter}.",
                table=table.name,
                parameter=parameter,
            )
        )
    return field


def house_counts(table: Table, field: str) -> Floats:
    counts = table.numbers(field)
    if (counts < 0).any():
        raise InhabitError(
            tr(
                "{table}, field “{field}”, row {row}: a count of houses cannot be negative. Leave "
                "the cell empty if the figure is missing.",
                table=table.name,
                field=field,
                row=table.rows[np.argmax(counts < 0)],
            )
        )
    return counts


def keys(names: Iterable[str | None]) -> list[str]:
    """What two spellings of a name or code share. Spreadsheets drop a code's leading zeros."""
    plain = (field_key(name or "") for name in names)
    return [str(int(key)) if key.isdecimal() else key for key in plain]
