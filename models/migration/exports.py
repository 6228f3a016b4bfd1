"""Finds the regions, years and indicators in a statistics bureau's table, whichever way it lies."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from pathlib import PurePath

import numpy as np

from ..arrays import Floats, Ints, Texts, objects
from ..messages import InhabitError, listed, tr
from ..progress import Progress
from ..tables.numerals import is_missing
from ..tables.table import Table, field_key
from .labels import is_total, parse_year
from .panel import read_years

_REGION = re.compile(
    r"(?:地区|区域|省份?|省市区?|城市|区县|县|行政区划?)(?:名称?|代码)?|名称|代码"
    r"|(?:region|province|city|county|country|state|district|area|geo)s?_?(?:name|code|id)?"
    r"|name|(?:ad)?code|id"
)
_TIME = re.compile(r"年[份度]?|时间|日期|years?|time|date|period")
_INDICATOR = re.compile(r"指标(?:名称)?|(?:indicator|series|variable)s?_?(?:name)?")
_ASIDE = re.compile(r"单位|备注|注|说明|(?:数据)?来源|序号|units?|notes?|remarks?|sources?")
_SAYS_NOTHING = re.compile(r"field_\d+|values?|数值|数据|值|项目|unnamed.*|.*[/\\].*")
_MEASURE = re.compile(
    r"[率‰%％]|人口|总[值额量]|[(（][万亿千]?[人元户][)）]"
    r"|(?<![a-z])(?:rate|pop|population|births?|deaths?|gdp)(?![a-z])"
)
_STATEMENT = re.compile(r"([^:：]+)[:：]\s*(.+)")
_COPY = re.compile(r"(.+)_\d+")  # the reader's name for a repeated heading


@dataclass(frozen=True)
class Series:
    """One indicator of one file, a figure at a time."""

    file: str
    indicator: str  # empty where the file does not say
    regions: Texts
    years: Ints
    values: Floats
    rows: Ints

    @property
    def label(self) -> str:
        return self.indicator or PurePath(self.file).stem


def read_export(table: Table, progress: Progress) -> list[Series]:
    asides = [field for field in table.columns if _ASIDE.fullmatch(field_key(field))]
    _note_unused(table, asides, progress)
    table = replace(table, columns={f: c for f, c in table.columns.items() if f not in asides})
    across = {field: year for field in table.columns if (year := parse_year(field))}
    found = _years_across(table, across, progress) if across else _years_down(table, progress)
    if not any(np.isfinite(series.values).any() for series in found):
        raise InhabitError(
            tr(
                "{table} holds no figures: “{indicator}” is empty. Download it again, or leave "
                "the file out.",
                table=table.name,
                indicator=found[0].label if found else PurePath(table.name).stem,
            )
        )
    return found


def _years_across(table: Table, years: dict[str, int], progress: Progress) -> list[Series]:
    others = [field for field in table.columns if field not in years]
    repeated = [copy[1] for field in others if (copy := _COPY.fullmatch(field))]
    counted = list(years.values())
    _refuse_twice(table, [f for f in years if f in repeated or counted.count(years[f]) > 1])
    kinds = _named(others, _INDICATOR)
    place = _stated(table, _REGION) if kinds else ""
    rest = [field for field in others if field != kinds]
    names = _region_field(table, rest, np.zeros(len(table), int))
    names = "" if place else names or next(iter(rest), "")
    if not (names or place):
        raise _no_regions(table)
    _note_unused(table, [field for field in rest if field != names], progress)
    regions = table.text(names) if names else np.full(len(table), place, object)
    values = np.column_stack([table.numbers(field) for field in years])
    indicator = _stated(table, _INDICATOR) or _corner(names)
    return [
        _series(table, kind or indicator, regions[rows, None], counted, values[rows], rows)
        for kind, rows in _rows_by_kind(table, kinds)
    ]


def _years_down(table: Table, progress: Progress) -> list[Series]:
    when = _year_field(table)
    if when:
        years = read_years(table, when)
    elif stated := parse_year(_stated(table, _TIME)):
        years = np.full(len(table), stated)
    else:
        raise InhabitError(
            tr(
                "{table} has no years among its headings ({fields}) or down a column. Give it "
                "headings such as 2016 or 2016年, or a column named year.",
                table=table.name,
                fields=listed(table.columns, 5),
            )
        )
    kinds = _named(list(table.columns), _INDICATOR)
    rest = [field for field in table.columns if field not in (when, kinds)]
    names = _region_field(table, rest, years) or _named(rest, _REGION)
    place = _stated(table, _REGION)
    indicator = _stated(table, _INDICATOR)
    if not names and (indicator or not place):
        return _regions_across(table, rest, years, indicator or _corner(when), kinds)
    measures = [field for field in rest if field != names and not _is_words(table, field)]
    _note_unused(table, [field for field in rest if field not in (names, *measures)], progress)
    regions = table.text(names) if names else np.full(len(table), place, object)
    found = []
    for field in measures:
        values, unit = table.numbers(field), table.units.get(field, "")
        label = field if is_missing(unit) else f"{field} {unit}"
        for kind, rows in _rows_by_kind(table, kinds):
            name = f"{kind} {label}".strip()
            if len(measures) == 1:
                name = kind or indicator or ("" if _is_generic(field) else label)
            found.append(_series(table, name, regions[rows], years[rows], values[rows], rows))
    return found


def _regions_across(
    table: Table, fields: list[str], years: Ints, indicator: str, kinds: str
) -> list[Series]:
    if not fields or any(_MEASURE.search(f.lower()) or f.startswith("field_") for f in fields):
        raise _no_regions(table)
    _refuse_twice(table, [c[1] for f in fields if (c := _COPY.fullmatch(f)) and c[1] in fields])
    values = np.column_stack([table.numbers(field) for field in fields])
    return [
        _series(table, kind or indicator, objects(fields), years[rows, None], values[rows], rows)
        for kind, rows in _rows_by_kind(table, kinds)
    ]


def _series(
    table: Table, indicator: str, regions: Texts, years: Ints | list[int], values: Floats, at: Ints
) -> Series:
    """Spread the labels over the figures. Only an empty cell, or a total, may go without one."""
    rows = table.rows[at].reshape(-1, *[1] * (values.ndim - 1))
    regions, when, values, rows = (
        part.ravel() for part in np.broadcast_arrays(regions, np.array(years), values, rows)
    )
    totals = [name for name in set(regions[when < 0]) if name and is_total(name)]
    labelled = regions.astype(bool) & ((when >= 0) | np.isin(regions, totals))
    if (lost := ~labelled & np.isfinite(values)).any():
        raise InhabitError(
            tr(
                "{table}, row {row} has figures but lacks a region or a year. Fill in the cell, "
                "also where cells were merged, or remove the row.",
                table=table.name,
                row=rows[lost][0],
            )
        )
    return Series(table.name, indicator, *(a[labelled] for a in (regions, when, values, rows)))


def _rows_by_kind(table: Table, field: str) -> list[tuple[str, Ints]]:
    if not field:
        return [("", np.arange(len(table)))]
    kinds = table.text(field)
    return [(kind or "", np.flatnonzero(np.equal(kinds, kind))) for kind in dict.fromkeys(kinds)]


def _year_field(table: Table) -> str:
    """By its name, or among the first two: a later column may be a population near 2,000."""
    fields = list(table.columns)
    if named := _named(fields, _TIME):
        return named
    if parse_year(_stated(table, _TIME)):
        return ""
    for field in fields[:2]:
        texts = list(filter(None, table.text(field)))
        if 2 * sum(parse_year(text) is not None for text in texts) > len(texts):
            return field
    return ""


def _region_field(table: Table, fields: list[str], years: Ints) -> str:
    """The first column of words that tells most rows apart: the city, and not its province."""
    words = [field for field in fields if _is_words(table, field)]
    return max(words, key=lambda field: len(set(zip(table.text(field), years))), default="")


def _is_words(table: Table, field: str) -> bool:
    texts = [text for text in table.text(field) if text and not is_missing(text)]
    return 2 * sum(text.lstrip("'\"(（")[:1].isalpha() for text in texts) > len(texts)


def _named(fields: list[str], pattern: re.Pattern[str]) -> str:
    return next((field for field in fields if pattern.fullmatch(field_key(field))), "")


def _stated(table: Table, what: re.Pattern[str]) -> str:
    """What a title line such as 指标：年末常住人口(万人) says."""
    for found in filter(None, map(_STATEMENT.fullmatch, table.titles)):
        if what.fullmatch(field_key(found[1])):
            return found[2].strip()
    return ""


def _is_generic(field: str) -> bool:
    return any(pattern.fullmatch(field_key(field)) for pattern in (_REGION, _TIME, _SAYS_NOTHING))


def _corner(field: str) -> str:
    """The corner cell, where it names an indicator."""
    return field if _MEASURE.search(field.lower()) else ""


def _note_unused(table: Table, fields: list[str], progress: Progress) -> None:
    if fields:
        progress.warn(
            tr(
                "{table}: columns left out, as they are not the region, a year or an indicator "
                "({count}): {fields}.",
                table=table.name,
                count=len(fields),
                fields=listed(fields),
            )
        )


def _refuse_twice(table: Table, headings: list[str]) -> None:
    if headings:
        raise InhabitError(
            tr(
                "{table} has more than one column for “{heading}”. Correct the heading, or keep "
                "one indicator in each file.",
                table=table.name,
                heading=headings[0],
            )
        )


def _no_regions(table: Table) -> InhabitError:
    return InhabitError(
        tr(
            "{table} does not say which region each figure is for; its headings are {fields}. Add "
            "a column named region.",
            table=table.name,
            fields=listed(table.columns, 5),
        )
    )
