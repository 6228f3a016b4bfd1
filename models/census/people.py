"""A census table's columns as numbers of people."""

from __future__ import annotations

import re
from dataclasses import replace

import numpy as np

from ..arrays import Floats
from ..messages import InhabitError, listed, tr
from ..progress import Progress
from ..tables.coordinates import coordinate_pairs
from ..tables.table import Table, resolve_field

_MULTIPLES = {"人": 1, "千": 1_000, "万": 10_000, "百万": 1_000_000, "亿": 100_000_000}
_MULTIPLES.update(thousand=1_000, million=1_000_000)
_CHINESE_UNIT = re.compile(
    r"(?<![每十百千])(百万|[千万亿])(?:人(?!以)|(?=[)）]))|(?<=[:：])([千万亿])$"
    r"|(?:^|(?<=[(（:：、,，/ ]))(人)(?!\w)"
)
_ENGLISH_WORDS = r"(thousand|million)s?(?: (?:of )?(?:persons|people))?"
_ENGLISH_UNIT = re.compile(rf"(?:^|\(|\bin |: ?){_ENGLISH_WORDS}\s*(?:$|[).,;])")
_UNIT_CLAUSE = re.compile(r"单位\s*[:：].*|units?\s*:.*")
_BRACKETS = re.compile(r"[(（]\D*?[)）]|\bin (?:thousands|millions).*")
_NOT_PEOPLE = re.compile(
    r"码|编号|序号|^年[份度]?$|户|面积|[(（]|(?<![a-z])(?:f?id|year|area)$|code"
)
_AGE_OR_SEX = re.compile(
    r"男|女|岁|歳|老年|少儿|儿童|劳动年龄|(?<![a-z])(?:(?:fe)?males?|(?:wo)?men|boys|girls|children"
    r"|elderly|aged?|(?:under|over)[ _]?\d\d?)(?![a-z])|^(?:pop_?|p_)?[mf]$"
    r"|^(?:pop|[pamf])?_?(?:\d\d?\s*(?:[-–_~～—]|to)\s*\d\d?|\d{2,3}[ _]?(?:\+|plus|up|及?以上))$"
)
_NOT_A_COUNT = re.compile(
    r"比|率|平均|中位|寿命|[%％‰]|=|(?<![a-z])(?:ratio|rate|share|pct|per|percent\w*|mean|median|avg"
    r"|average)(?![a-z])"
)


def read_people(table: Table, field: str, progress: Progress) -> Floats:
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


def read_census_counts(table: Table, field: str, progress: Progress) -> Floats:
    """A census's counts in persons. Figures that look like another unit are refused."""
    counts = read_people(table, field, progress)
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
    units = _stated_units(table, field)
    if len({_MULTIPLES[unit] for unit in units}) > 1:
        raise InhabitError(
            tr(
                "{table} states more than one unit of people. Put the unit of “{field}” in its "
                "name, as in 人口(万人) or 人口(人).",
                table=table.name,
                field=field,
            )
        )
    return _MULTIPLES[units[0]] if units else 1


def _stated_units(table: Table, field: str) -> list[str]:
    """Those in the field's name, or failing that in its row of units, the titles or the notes."""
    titles, footers = ([line.lower() for line in lines] for lines in (table.titles, table.footers))
    return (
        _units([field.lower()])
        or _units([table.units.get(field, "").lower()])
        or _units([part for line in titles for part in _UNIT_CLAUSE.findall(line)])
        or _units([part for line in titles for part in _BRACKETS.findall(line)])
        or _units([part for line in footers for part in _UNIT_CLAUSE.findall(line)])
    )


def _units(texts: list[str]) -> list[str]:
    chinese = ["".join(groups) for text in texts for groups in _CHINESE_UNIT.findall(text)]
    return chinese + [unit for text in texts for unit in _ENGLISH_UNIT.findall(text)]


def name_in_persons(field: str) -> str:
    """For a converted field. Under its old name, the next run would multiply it again."""
    if set(_units([field.lower()])) <= {"人"}:
        return field
    return re.sub(_ENGLISH_WORDS, "persons", _CHINESE_UNIT.sub("人", field), flags=re.IGNORECASE)


def with_units_in_names(table: Table, progress: Progress, axes: list[str]) -> Table:
    """A clean table has no title or row of units, so “单位：万人” moves into the fields' names."""
    axes = [*axes, *(name for pair in coordinate_pairs(table.columns) for name in pair)]
    names = {}
    for field, column in table.columns.items():
        units, words = _stated_units(table, field), field.lower()
        is_other = field in axes or _NOT_PEOPLE.search(words) or _NOT_A_COUNT.search(words)
        is_own = _units([table.units.get(field, "").lower()])
        if set(units) <= {"人"} or _units([words]) or (is_other and not is_own):
            continue
        if {int, float} & set(map(type, column)):
            shown = (u if u.isascii() or u == "人" else f"{u}人" for u in dict.fromkeys(units))
            names[field] = f"{field}({', '.join(shown)})"
    if names:
        progress.note(
            tr(
                "{table} states a unit of people, which these fields now carry: {fields}.",
                table=table.name,
                fields=listed(names.values(), 30),
            )
        )
    return replace(table, columns={names.get(f, f): v for f, v in table.columns.items()})


def age_and_sex(table: Table, used: list[str], progress: Progress) -> dict[str, Floats]:
    """The columns that, by their names, count people of one age or sex."""
    used = [resolve_field(field, list(table.columns), table.name) for field in used if field]
    groups = {}
    for field in table.columns:
        words = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", field).lower()
        if field in used or not _AGE_OR_SEX.search(words) or _NOT_A_COUNT.search(words):
            continue
        try:
            groups[field] = read_census_counts(table, field, progress)
        except InhabitError as error:
            progress.warn(tr("An age or sex field was left out. {reason}", reason=error))
    if groups:
        progress.note(tr("Age and sex fields carried over: {fields}.", fields=listed(groups, 30)))
    return groups
