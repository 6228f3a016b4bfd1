"""Net migration as the change in population that births and deaths do not explain."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from ..arrays import Floats, Mask
from ..messages import InhabitError, listed, tr
from ..progress import SILENT, Progress
from .history import lagged
from .panel import Panel

# Births plus deaths per 1,000 people. Real ones run from about 10 to 70, and a slip of unit
# moves them tenfold.
_CREDIBLE_TURNOVER = (4, 100)
_JUMP = 3  # times the usual change in the rate from one year to the next
_LEAST_JUMP = 0.003  # of the population, so that a quiet series is not flagged for a ripple
_LEAST_SHARE = 0.2  # of regions; one region's new boundary is no census
_LONE_JUMP = 0.05  # of the population


class RateUnit(IntEnum):
    PER_1000 = 0
    PER_100 = 1
    PER_PERSON = 2
    COUNTS = 3


_RATE_BASES = {RateUnit.PER_1000: 1000.0, RateUnit.PER_100: 100.0, RateUnit.PER_PERSON: 1.0}


@dataclass(frozen=True)
class NetMigration:
    """One value a row. Both are NaN where a figure, or the year before, is missing."""

    migration: Floats  # in the population's unit
    rebased: Floats  # 1 where the figure is mostly a correction of the series, or else 0


def net_migration(
    panel: Panel,
    people: Floats,
    births: Floats,
    deaths: Floats,
    unit: RateUnit = RateUnit.PER_1000,
    rebased_years: Sequence[int] | None = None,
    progress: Progress = SILENT,
) -> NetMigration:
    """P(t) − P(t−1) − (birth rate − death rate) × the mean of the two populations.

    Args:
        panel: From `index_panel`. Each array has one value a row of its table.
        people: Residents at the end of the year, in any unit.
        births: During the year, in `unit`.
        deaths: Likewise.
        unit: A rate, or counts in the unit of `people`.
        rebased_years: The years in which a census corrected the series. With None they are found.
        progress: Takes the notes and warnings.
    """
    people = panel.grid(people)
    births = panel.grid(births)
    deaths = panel.grid(deaths)
    before = lagged(people, 1)
    mean = (people + before) / 2
    base = mean if unit is RateUnit.COUNTS else _RATE_BASES[unit]
    net = people - before - (births - deaths) / base * mean
    known = np.isfinite(net)
    if not known.any():
        raise InhabitError(
            tr(
                "{table} has too short a history: no region has a population for two years in a "
                "row, with births and deaths for the second. Add the years between.",
                table=panel.name,
            )
        )
    _check_unit(panel.name, float(np.median(((births + deaths) / base)[known])) * 1000)
    if rebased_years is None:
        flags = find_rebased(net / mean)
    else:
        flags = np.isin(panel.years, rebased_years)
    _describe(panel, net / mean, flags, rebased_years is None, progress)
    return NetMigration(panel.rows(net), panel.rows(np.where(known, flags, np.nan)))


def find_rebased(rates: Floats) -> Mask:
    """The years in which many regions' rates jump at once. No year's flag rests on a later one.

    A year is set against both the last unflagged year and the year before, and the nearer counts:
    so the fall back after a census is no jump, and a lasting shift is flagged only once.
    """
    flags = np.zeros(rates.shape[1], bool)
    usual: list[float] = []
    clean = previous = np.full(len(rates), np.nan)
    for year, rate in enumerate(rates.T):
        changes = [np.abs(rate - other) for other in (clean, previous)]
        changes = [change[np.isfinite(change)] for change in changes if np.isfinite(change).any()]
        if changes:
            change = min(changes, key=np.mean)
            if usual:
                # The mean of a few regions is noisy, so they must jump further.
                limit = max(_JUMP * (1 + 2 / len(change)) * float(np.median(usual)), _LEAST_JUMP)
                flags[year] = change.mean() > limit and np.mean(change > limit) >= _LEAST_SHARE
            if not flags[year]:
                usual.append(change.mean())
        previous = rate
        if not flags[year]:
            clean = np.where(np.isnan(rate), clean, rate)
    return flags


def _check_unit(table: str, turnover: float) -> None:
    if turnover and not _CREDIBLE_TURNOVER[0] <= turnover <= _CREDIBLE_TURNOVER[1]:
        raise InhabitError(
            tr(
                "{table}: in the chosen unit, births and deaths together come to {turnover:.3g} "
                "per 1,000 people a year, where 10 to 70 is usual. Check the two fields, and set "
                "“Unit of births and deaths” (RATE_UNIT).",
                table=table,
                turnover=turnover,
            )
        )


def _describe(panel: Panel, rates: Floats, flags: Mask, found: bool, progress: Progress) -> None:
    progress.note(
        tr(
            "Rows without net migration, as a figure or the year before is missing: {count}.",
            count=int(np.isnan(panel.rows(rates)).sum()),
        )
    )
    if found and flags.any():
        progress.warn(
            tr(
                "Flagged as rebased: {years}. Many regions jump at once there, as when a census "
                "corrects the series, so forecasts skip these years. If the moves were real, set "
                "REBASED_YEARS.",
                years=listed(panel.years[flags]),
            )
        )
    region, year = np.nonzero((np.abs(rates) > _LONE_JUMP) & ~flags)
    if len(region):
        progress.warn(
            tr(
                "Net migration of over 5% of the population in a year ({count}): {cases}. If a "
                "boundary or a census caused it, set rebased to 1 in that row.",
                count=len(region),
                cases=listed(f"{r} {y}" for r, y in zip(panel.regions[region], panel.years[year])),
            )
        )
