"""Finds the fields of flood tables by their usual names, and reads their keys."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable

from ..arrays import Texts, objects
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


def keys(names: Iterable[str | None]) -> list[str]:
    """What two spellings of a name or code share. Spreadsheets drop a code's leading zeros."""
    plain = (field_key(unicodedata.normalize("NFKC", name or "")) for name in names)
    return [str(int(key)) if key.isdecimal() else key for key in plain]


def one_spelling(names: Texts) -> Texts:
    """Each name as the first in the alphabet of those that share its key."""
    distinct = sorted(set(names) - {None})
    first: dict[str, str] = {}
    spelling = {name: first.setdefault(key, name) for name, key in zip(distinct, keys(distinct))}
    return objects(map(spelling.get, names))
