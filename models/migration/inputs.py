"""A forecast's history and scenario, read from tables and checked."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..arrays import Floats
from ..features.feature import Feature
from ..messages import InhabitError, listed, tr
from ..progress import Progress
from ..tables.table import Table
from .history import History
from .panel import Panel, find_regions

LEAST_YEARS = 3
_FLAGS = {None: 0, "0": 0, "false": 0, "no": 0, "否": 0, "1": 1, "true": 1, "yes": 1, "是": 1}


def read_flags(table: Table, field: str) -> Floats:
    texts = [text and text.lower() for text in table.text(field)]
    for row, text in zip(table.rows, texts):
        if text not in _FLAGS:
            raise InhabitError(
                tr(
                    "{table}, field “{field}”, row {row}: “{value}” is neither 0 nor 1. Check "
                    "REBASED_FIELD.",
                    table=table.name,
                    field=field,
                    row=row,
                    value=text,
                )
            )
    return np.array([_FLAGS[text] for text in texts], dtype=float)


def make_history(
    panel: Panel,
    migration: Floats,
    rebased: Floats | None,
    population: Floats | None,
    features: Sequence[Feature],
    last_year: int | None,
    progress: Progress,
) -> History:
    """From one value a row. It ends in the last year with net migration, up to `last_year`."""
    net = panel.grid(migration)
    if last_year is not None:
        net[:, panel.years > last_year] = np.nan
    filled = np.flatnonzero(np.isfinite(net).any(axis=0))
    if rebased is not None and (skipped := (panel.grid(rebased) > 0) & np.isfinite(net)).any():
        net[skipped] = np.nan
        progress.note(
            tr(
                "Rows skipped as rebased: {count}, in {years}.",
                count=int(skipped.sum()),
                years=listed(panel.years[skipped.any(axis=0)]),
            )
        )
    usable = panel.years[np.isfinite(net).any(axis=0)]
    if len(usable) < LEAST_YEARS:
        raise InhabitError(
            tr(
                "{table} has too short a history. A forecast needs {least} years of net migration "
                "that are not rebased, and it has {count} ({years}). Add earlier years.",
                table=panel.name,
                least=LEAST_YEARS,
                count=len(usable),
                years=listed(usable) or "–",
            )
        )
    indicators = np.empty((*net.shape, len(features)))
    for at, feature in enumerate(features):
        indicators[:, :, at] = panel.grid(feature.values)
    people = None if population is None else panel.grid(population)
    labels = tuple(feature.label for feature in features)
    history = History(panel.name, panel.regions, panel.years, net, people, indicators, labels)
    history = history.until(filled[-1])
    _check_indicators(history, [feature.name for feature in features], progress)
    return history


def read_scenario(
    history: History,
    panel: Panel,
    features: Sequence[Feature],
    horizon: int,
    progress: Progress,
) -> Floats:
    """The future indicators, as the history's regions × `horizon` × indicators."""
    region = find_regions(history.regions, panel.regions)
    wanted = history.years[-1] + np.arange(1, horizon + 1)
    given = np.stack([panel.grid(feature.values) for feature in features], axis=2)
    future = np.full((len(history.regions), horizon, len(features)), np.nan)
    cells = np.ix_(region[region >= 0], np.isin(wanted, panel.years))
    future[cells] = given[np.ix_(region >= 0, np.isin(panel.years, wanted))]
    for year, grid in zip(wanted, future.transpose(1, 0, 2)):
        if empty := [f.name for f, column in zip(features, grid.T) if np.isnan(column).all()]:
            raise InhabitError(
                tr(
                    "The scenario {table} has no figure for any of the panel's regions in {year}: "
                    "{fields}. Fill them in, or lower HORIZON.",
                    table=panel.name,
                    year=year,
                    fields=listed(empty),
                )
            )
    absent = np.isnan(future).all(axis=2)
    if absent.any():
        progress.warn(
            tr(
                "No forecast for the years in which the scenario lacks a region ({count}): "
                "{names}.",
                count=int(absent.any(axis=1).sum()),
                names=listed(history.regions[absent.any(axis=1)]),
            )
        )
    if gaps := int(np.isnan(future[~absent]).sum()):
        progress.warn(tr("Gaps in the scenario filled with the mean: {count}.", count=gaps))
    if (region < 0).any():
        progress.warn(
            tr(
                "Regions of the scenario that the panel lacks ({count}): {names}.",
                count=int(np.sum(region < 0)),
                names=listed(panel.regions[region < 0]),
            )
        )
    if panel.years[-1] > wanted[-1]:
        progress.warn(
            tr(
                "The scenario runs to {last}, but the forecast to {year}. Raise HORIZON to use it "
                "all.",
                last=panel.years[-1],
                year=wanted[-1],
            )
        )
    return future


def _check_indicators(history: History, names: list[str], progress: Progress) -> None:
    gaps = np.isnan(history.indicators)
    if empty := [name for name, is_empty in zip(names, gaps.all(axis=(0, 1))) if is_empty]:
        raise InhabitError(
            tr(
                "{table} has no figure up to {year} in: {fields}. Take these out of FEATURES.",
                table=history.name,
                year=history.years[-1],
                fields=listed(empty, 30),
            )
        )
    if count := int(gaps[np.isfinite(history.migration)].sum()):
        progress.note(
            tr("Gaps in the indicators, filled in training with the mean: {count}.", count=count)
        )
    if late := [name for name, is_empty in zip(names, gaps[:, -1].all(axis=0)) if is_empty]:
        progress.warn(
            tr(
                "Indicators with no figure for {year}, which the forecast starts from: {fields}. "
                "Without a scenario their latest year is used. The choice of method and the "
                "intervals allow for that, but test years with fresher indicators score better.",
                year=history.years[-1],
                fields=listed(late),
            )
        )
