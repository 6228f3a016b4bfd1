"""A census table's columns as numbers of people."""

from __future__ import annotations

import re

import numpy as np

from ..arrays import Floats
from ..messages import InhabitError, listed, tr
from ..progress import Progress
from .table import Table, resolve_field

_MULTIPLES = {"万人": 10_000, "千人": 1_000}
_STATED_UNIT = re.compile(r"(?:单位\s*[:：]\s*|[(（])([万千]?人)")
_AGE_OR_SEX = re.compile(
    r"男|女|岁|歳|老年|少儿|儿童|劳动年龄|(?<![a-z])(?:(?:fe)?males?|(?:wo)?men|boys|girls|children"
    r"|elderly|aged?|(?:under|over)[ _]?\d\d?)(?![a-z])|^(?:pop_?|p_)?[mf]$"
    r"|^(?:pop|[pamf])?_?(?:\d\d?\s*(?:[-–_~～—]|to)\s*\d\d?|\d{2,3}[ _]?(?:\+|plus|up|及?以上))$"
)
_NOT_A_COUNT = re.compile(
    r"比|率|平均|中位|寿命|[%％‰]|=|(?<![a-z])(?:ratio|rate|share|pct|per|percent\w*|mean|median|avg"
    r"|average)(?![a-z])"
)


def persons(table: Table, field: str, progress: Progress) -> Floats:
    """A column of people, in persons whatever unit it states; NaN where missing."""
    field = resolve_field(field, list(table.columns), table.name)
    counts = table.not_negative(field)
    multiple = _multiple(table, field)
    if multiple > 1:
        progress.note(
            tr(
                "{table}, field “{field}” is given in units of {multiple} people, and was "
                "multiplied by that.",
                table=table.name,
                field=field,
                multiple=f"{multiple:,}",
            )
        )
        return np.round(counts * multiple, 6)
    return counts


def people(table: Table, field: str, progress: Progress) -> Floats:
    """A census's counts in persons. Figures that look like another unit are refused."""
    counts = persons(table, field, progress)
    # 52.310 and 5.23 are likely 52,310 people. Modelled counts have more digits than that.
    known = np.nan_to_num(counts)
    if (known % 1 > 0).any() and known.max() < 1000 and (np.round(known, 4) == known).all():
        first = int(np.argmax(known % 1 > 0))
        raise InhabitError(
            tr(
                "{table}, field “{field}”, row {row}: {value} is not a whole number of people. If "
                "the figures are in thousands or 万, or a point sets off thousands, convert them "
                "to persons; if they are estimates, round them.",
                table=table.name,
                field=field,
                row=table.rows[first],
                value=f"{counts[first]:g}",
            )
        )
    return counts


def _multiple(table: Table, field: str) -> int:
    """The unit that the field's name states, or failing that its row of units or the titles."""
    for text in (field, table.units.get(field, "")):
        for unit, multiple in _MULTIPLES.items():
            if unit in text or f"({unit[0]})" in text or f"（{unit[0]}）" in text:
                return multiple
        if text == "人" or _STATED_UNIT.search(text):
            return 1
    stated = _STATED_UNIT.search(" ".join(table.titles))
    return _MULTIPLES.get(stated[1], 1) if stated else 1


def age_and_sex(table: Table, used: list[str], progress: Progress) -> dict[str, Floats]:
    """The columns that, by their names, count people of one age or sex."""
    used = [resolve_field(field, list(table.columns), table.name) for field in used if field]
    groups = {}
    for field in table.columns:
        words = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", field).lower()
        if field in used or not _AGE_OR_SEX.search(words) or _NOT_A_COUNT.search(words):
            continue
        try:
            groups[field] = people(table, field, progress)
        except InhabitError as error:
            progress.warn(tr("An age or sex field was left out. {reason}", reason=error))
    if groups:
        progress.note(tr("Age and sex fields carried over: {fields}.", fields=listed(groups, 30)))
    return groups
