"""Joins the series of many files into one row a region and year."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count

import numpy as np

from ..arrays import Floats, Ints, Mask, Texts, objects
from ..messages import InhabitError, listed, tr
from ..progress import Progress
from .exports import Series
from .labels import fullest_names, is_total, region_keys
from .panel import note_spellings, note_totals, refuse_repeats

_RESERVED = ("region", "year", "fid")
_ROUNDING = 0.002  # tables in units of 10,000 add up only this well


@dataclass(frozen=True)
class Merged:
    regions: Texts
    years: Ints
    columns: dict[str, Floats]


def merge(found: Sequence[Series], progress: Progress) -> Merged:
    """Regions keep the order in which they first appear."""
    found = _regions_only(found, progress)
    keys = region_keys(
        (name, (at, year)) for at, s in enumerate(found) for name, year in zip(s.regions, s.years)
    )
    shown = fullest_names(keys)
    note_spellings(keys, progress)
    order = list(dict.fromkeys(keys[name] for series in found for name in series.regions))
    number = {key: at for at, key in enumerate(order)}
    # A region's number and a year make one sortable code.
    codes = [np.array([number[keys[n]] for n in s.regions], int) * 10_000 + s.years for s in found]
    cells = np.unique(np.concatenate(codes))
    regions = objects(shown[order[at]] for at in cells // 10_000)
    merged = Merged(regions, cells % 10_000, {})
    fields_of: dict[str, list[str]] = {}
    for done, (series, code) in enumerate(zip(found, codes)):
        progress(done / len(found))
        refuse_repeats(series.file, series.regions, series.years, series.rows, keys)
        values = np.full(len(cells), np.nan)
        values[np.searchsorted(cells, code)] = series.values
        # Only a stated indicator goes on from another file: downloads often share a file name.
        earlier = fields_of.setdefault(series.indicator, []) if series.indicator else []
        field = _add(merged, series, values, earlier, progress)
        _describe(series, field, set(regions) - {shown[keys[n]] for n in series.regions}, progress)
    return merged


def _add(
    merged: Merged, series: Series, values: Floats, earlier: list[str], progress: Progress
) -> str:
    """Continue a field of the same indicator, unless the two disagree, as revisions do."""
    for field in earlier:
        held = merged.columns[field]
        differs = np.isfinite(held + values) & ~np.isclose(held, values, rtol=1e-9, atol=0)
        if not differs.any():
            merged.columns[field] = np.where(np.isnan(held), values, held)
            return field
        first = int(np.argmax(differs))
        progress.warn(
            tr(
                "{table} gets a field of its own, because it disagrees with “{field}” (figures: "
                "{count}). For {region} in {year} it has {value:g}, not {held:g}. Do not join two "
                "revisions of a population: the step would be counted as migration.",
                table=series.file,
                field=field,
                count=int(differs.sum()),
                region=merged.regions[first],
                year=merged.years[first],
                value=values[first],
                held=held[first],
            )
        )
    taken = {*_RESERVED, *map(str.lower, merged.columns)}
    names = (series.label if copy == 1 else f"{series.label}_{copy}" for copy in count(1))
    field = next(name for name in names if name.lower() not in taken)
    merged.columns[field] = values
    earlier.append(field)
    return field


def _describe(series: Series, field: str, absent: set[str], progress: Progress) -> None:
    known = np.isfinite(series.values)
    if not known.any():
        progress.warn(tr("{table}: “{field}” holds no figures.", table=series.file, field=field))
        return
    progress.note(
        tr(
            "{table}: “{field}” for {first}–{last}. Regions: {regions}; empty cells: {empty}.",
            table=series.file,
            field=field,
            first=series.years[known].min(),
            last=series.years[known].max(),
            regions=len(set(series.regions)),
            empty=int((~known).sum()),
        )
    )
    if absent:
        progress.warn(
            tr(
                "{table} lacks regions that other files have ({count}): {names}. If one is only "
                "spelt differently, correct it.",
                table=series.file,
                count=len(absent),
                names=listed(sorted(absent)),
            )
        )


def _regions_only(found: Sequence[Series], progress: Progress) -> list[Series]:
    """Without totals, and without names that have no figure anywhere, such as stray notes."""
    names = {name for series in found for name in series.regions}
    totals = set(filter(is_total, names)).union(*map(_sum_of_the_rest, found))
    filled = {name for s in found for name in s.regions[np.isfinite(s.values)]}
    if empty := sorted(names - filled - totals):
        progress.warn(
            tr(
                "Left out, as they have no figure in any file ({count}): {names}.",
                count=len(empty),
                names=listed(f"“{name[:40]}”" for name in empty),
            )
        )
    regions = filled - totals
    if not regions:
        raise InhabitError(
            tr(
                "The files hold only totals ({names}). Download the table by region.",
                names=listed(sorted(totals)),
            )
        )
    for series in found:
        if dropped := totals.intersection(series.regions):
            note_totals(series.file, sorted(dropped), progress)
    return [_only(s, np.array([name in regions for name in s.regions], bool)) for s in found]


def _sum_of_the_rest(series: Series) -> set[str]:
    """A region that equals three or more others added up, in each of three or more years."""
    named = {name for name in set(series.regions) if is_total(name)}
    series = _only(series, (series.values > 0) & ~np.isin(series.regions, list(named)))
    years, largest = np.unique(series.years), set()
    for year in years:
        values, regions = (a[series.years == year] for a in (series.values, series.regions))
        if len(values) < 4 or abs(values.sum() / values.max() - 2) > _ROUNDING:
            return set()
        largest.add(regions[values.argmax()])
    return largest if len(largest) == 1 and len(years) > 2 else set()


def _only(series: Series, kept: Mask) -> Series:
    parts = ("regions", "years", "values", "rows")
    return replace(series, **{part: getattr(series, part)[kept] for part in parts})
