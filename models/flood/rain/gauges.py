"""Daily readings from a long or wide gauge table, and the rain that they give each unit."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.spatial import cKDTree

from ...arrays import Floats, Ints, Mask, Shapes, Texts, batches, objects, ratio, sum_by
from ...features.feature import Feature
from ...messages import InhabitError, listed, tr
from ...progress import Progress
from ...tables.numerals import is_missing, is_numeral
from ...tables.table import Table
from ..dates import Order, as_text, is_date, read_days
from ..fields import find_field, keys, required
from ..indices import sample_points
from .bands import stated_unit
from .totals import Daily, Period, needed, plausible, report_codes

_DATE = r"date|dates|datetime|time|timestamp|fecha|日期|时间|观测日期"
_DATE_PARTS = (r"year|年|年份", r"month|mon|月|月份", r"day|日")
_STATION = r"(station|gauge|site|stn)s?(_?(id|code|no|name))?(_[cd])?|code|区?站[号点名]|台站号?"
_RAIN = r"(daily_?)?(rain(fall)?|precip(itation)?|prcp|pre|pr)([_(（].*)?|.*(降水|降雨|雨量).*"
_MEANT_AS_DATE = re.compile(r"\d+\s*[-/.年月]|\d{8}")
_NEAREST = 6


@dataclass(frozen=True)
class Wanted:
    """What the user has said of the table. An empty field is found by its usual names."""

    date: str = ""
    station: str = ""
    rain: str = ""
    order: Order = Order.UNKNOWN


@dataclass(frozen=True)
class Readings:
    """One entry a figure in the table."""

    name: str
    station: Texts
    day: Ints
    rain: Floats
    row: Ints  # of the table
    unit: str  # as the table states it, or ""


def read_readings(
    table: Table, wanted: Wanted, places: Texts | None, progress: Progress
) -> Readings:
    """`places` names each row's position, where the table has positions of its own."""
    rows = np.arange(len(table))
    station = find_field(table, wanted.station, _STATION)
    names = table.text(station) if station else places
    dated = [name for name in table.columns if is_date(name) and not name[:6].isdecimal()] or [
        name for name in table.columns if is_date(name) and len(name) == 8
    ]
    days, date_fields = _row_days(table, wanted, bool(dated))
    if days is None:  # a row a gauge, and a column a day
        names = table.text(next(iter(table.columns))) if names is None else names
        # A mistyped heading is refused: as the first or last day, it would go unmissed.
        dated = [name for name in table.columns if name in dated or _MEANT_AS_DATE.match(name)]
        days = np.repeat(read_days(dated, table.name, wanted.order), len(rows))
        return _readings(table, dated, np.tile(names, len(dated)), days)
    others = [name for name in table.columns if name not in (*date_fields, station, "fid")]
    field = find_field(table, wanted.rain, _RAIN)
    if names is None and not field:  # a row a day, and a column a gauge
        gauges = _without_remarks(table, others, progress)
        names = np.repeat(objects(gauges), len(rows))
        return _readings(table, gauges, names, np.tile(days, len(gauges)))
    field = required(field or (others[0] if len(others) == 1 else ""), table, "RAIN_FIELD")
    if names is None:
        rest = [name for name in others if name != field]
        names = table.text(required(rest[0] if len(rest) == 1 else "", table, "GAUGE_FIELD"))
    return _readings(table, [field], names, days)


def _readings(table: Table, fields: list[str], names: Texts, days: Ints) -> Readings:
    """The figures of `fields`, one column after another."""
    rain = np.concatenate([np.empty(0), *map(table.numbers, fields)])
    rows = np.tile(np.arange(len(table)), len(fields))
    if (nameless := np.isfinite(rain) & ~names.astype(bool)).any():
        raise InhabitError(
            tr(
                "{table}, row {row} has rain but names no gauge. Fill in the name, also where "
                "cells were merged, or remove the row.",
                table=table.name,
                row=table.rows[rows[nameless][0]],
            )
        )
    units = {unit for field in fields if not is_missing(unit := table.units.get(field, ""))}
    # Over several columns, a heading is a gauge's name, whose ending may look like a unit.
    headings = fields if len(fields) == 1 else []
    unit = ", ".join(sorted(units)) or stated_unit([*headings, *table.titles, *table.footers])
    return Readings(table.name, names, days, rain, rows, unit)


def _without_remarks(table: Table, fields: list[str], progress: Progress) -> list[str]:
    """The fields that are empty or have a figure."""
    cells = {f: [t for t in set(table.text(f)) if t and not is_missing(t)] for f in fields}
    words = [f for f in fields if cells[f] and not any(map(is_numeral, cells[f]))]
    if words:
        progress.warn(
            tr(
                "{table}: columns of text, not read as gauges: {fields}.",
                table=table.name,
                fields=listed(words),
            )
        )
    return [field for field in fields if field not in words]


def _row_days(table: Table, wanted: Wanted, has_day_columns: bool) -> tuple[Ints | None, list[str]]:
    parts = [find_field(table, "", usual) for usual in _DATE_PARTS]
    if all(parts) and find_field(table, wanted.date or parts[0], "") in parts:
        joined = ["-".join(map(str, each)) for each in zip(*map(table.text, parts))]
        return read_days(joined, table.name), parts
    field = find_field(table, wanted.date, _DATE) or parts[2]
    if not field and has_day_columns:
        return None, []
    first = next(iter(table.columns))
    # A gauge's number, such as 54511, would pass for a spreadsheet's serial date.
    if not field and is_date(cell := table.columns[first][0]) and not str(cell).isdecimal():
        field = first
    where = f"{table.name}, “{required(field, table, 'DATE_FIELD')}”"
    return read_days(table.column(field).tolist(), where, wanted.order), [field]


def by_day(
    readings: Readings, periods: Sequence[Period], factor: float, progress: Progress
) -> tuple[list[str], Daily]:
    """The gauges' keys, and their rain on the days needed."""
    kept = needed(readings.day, periods, readings.name)
    rain, codes = plausible(readings.rain[kept] * factor)
    report_codes(codes, readings.name, progress)
    names = readings.station[kept]
    gauges, gauge = np.unique(keys(names), return_inverse=True)
    days, day = np.unique(readings.day[kept], return_inverse=True)
    grid, known = np.full((len(days), len(gauges)), np.nan), np.isfinite(rain)
    grid[day[known], gauge[known]] = rain[known]
    if (differs := known & (grid[day, gauge] != rain)).any():
        raise InhabitError(
            tr(
                "{table}: the gauge “{gauge}” has different figures for {day}. Keep one a day, "
                "and sum hourly readings to days first.",
                table=readings.name,
                gauge=names[differs][0] or "",
                day=as_text(days[day[differs][0]]),
            )
        )
    if repeats := int(known.sum() - np.isfinite(grid).sum()):
        progress.note(
            tr(
                "{table}: repeated readings, used once: {count}.",
                table=readings.name,
                count=repeats,
            )
        )
    if missing := int(np.isnan(grid).sum()):
        progress.note(
            tr(
                "{table}: daily readings that are missing, and not taken as 0: {count}.",
                table=readings.name,
                count=missing,
            )
        )
    return gauges.tolist(), Daily(readings.name, days, grid)


def naming_field(stations: Table, gauges: Sequence[str]) -> str:
    """The field that holds the most of the gauges' names."""
    return max(stations.columns, key=lambda f: len(set(gauges) & set(keys(stations.text(f)))))


def positions(
    gauges: Sequence[str], names: Texts, xy: Floats, source: str, progress: Progress
) -> Floats:
    """Each gauge's place among the named `xy`, or NaN."""
    known = np.isfinite(xy[:, 0])
    places: dict[str, Floats] = {}
    wanted = set(gauges) - {""}
    for key, place in zip(keys(names[known]), xy[known]):
        if key in wanted and np.hypot(*(places.setdefault(key, place) - place)) > 1:
            raise InhabitError(
                tr(
                    "{layer}: the gauge “{gauge}” stands in two places. Give each its own name.",
                    layer=source,
                    gauge=key,
                )
            )
    unplaced = [gauge for gauge in gauges if gauge not in places]
    if not places:
        raise InhabitError(
            tr(
                "{layer} has a position for none of the gauges ({gauges}). Check that both name "
                "them alike, and set GAUGE_FIELD and RAIN_FIELD if the table has a row a reading.",
                layer=source,
                gauges=listed(unplaced),
            )
        )
    if unplaced:
        progress.warn(
            tr(
                "Gauges without a position, left out ({count}): {gauges}.",
                count=len(unplaced),
                gauges=listed(unplaced),
            )
        )
    return np.array([places.get(gauge, (np.nan, np.nan)) for gauge in gauges])


def interpolate(
    gauges: Daily, xy: Floats, units: Shapes, reach: float, progress: Progress
) -> tuple[Daily, Feature]:
    """Inverse squared distance to the nearest gauges that reported, averaged over each unit."""
    owner, points = sample_points(units, progress)
    count = np.bincount(owner, minlength=len(units))
    placed = np.isfinite(xy[:, 0])
    working = placed & np.isfinite(gauges.rain).any(axis=0)
    if not working.any():
        raise InhabitError(
            tr(
                "{table}: no gauge with a position has a reading on these days. Check the dates.",
                table=gauges.name,
            )
        )

    def neighbours(among: Mask, at: Floats) -> tuple[Floats, Ints]:
        tree, ranks = cKDTree(xy[among]), range(1, min(_NEAREST, among.sum()) + 1)
        found = progress.quiet().map(
            lambda rows: tree.query(at[rows], ranks), batches(len(at), 50_000)
        )
        distance, nearest = map(np.concatenate, zip(*found))
        return distance, np.flatnonzero(among)[nearest]

    def weighted(rain: Floats, distance: Floats, nearest: Ints) -> Floats:
        weights = (distance <= reach) / np.maximum(distance, 1) ** 2
        sums = np.where(weights > 0, weights * rain[nearest], 0).sum(axis=1)
        return ratio(sums, weights.sum(axis=1))

    distance, nearest = neighbours(working, points)
    reached = np.bincount(owner, distance[:, 0] <= reach, len(units))
    if beyond := int(np.sum((count > 0) & (reached == 0))):
        progress.warn(
            tr(
                "Units over {km:g} km from every gauge (REACH), which get no rain: {count}.",
                km=reach / 1000,
                count=beyond,
            )
        )

    def one_day(rain: Floats) -> Floats:
        at_points, reporting = weighted(rain, distance, nearest), working & np.isfinite(rain)
        # A silent gauge gives its place among the nearest to the next that reported.
        again = np.isnan(at_points) & (distance[:, 0] <= reach)
        if again.any() and reporting.any():
            at_points[again] = weighted(rain, *neighbours(reporting, points[again]))
        known = sum_by(owner, np.isfinite(at_points), len(units))
        return ratio(sum_by(owner, np.nan_to_num(at_points), len(units)), known)

    daily = Daily(gauges.name, gauges.days, np.array(progress.map(one_day, gauges.rain)))
    away = ratio(np.bincount(owner, distance[:, 0], len(units)), count) / 1000
    return daily, Feature("gauge_km", tr("Mean distance to a gauge"), away, "km")


def of_units(series: Daily, gauges: Sequence[str], units: Texts) -> Daily:
    """For a table that holds the units' own rain under their names."""
    column = {gauge: number for number, gauge in enumerate(gauges) if gauge}
    if shared := [
        key for key, count in Counter(keys(units)).items() if count > 1 and key in column
    ]:
        raise InhabitError(
            tr(
                "{table}: several units are named “{name}”, so its rain could be any one's. Set "
                "UNIT_FIELD to a code that is unique.",
                table=series.name,
                name=shared[0],
            )
        )
    padded = np.column_stack([series.rain, np.full(len(series.days), np.nan)])
    return Daily(series.name, series.days, padded[:, [column.get(key, -1) for key in keys(units)]])
