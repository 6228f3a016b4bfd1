"""What a forecast tells its user when the history falls short."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..messages import InhabitError, listed, tr
from ..progress import Progress
from .backtest import YearForecast
from .history import OLDEST, MigrationHistory
from .methods.learners import Method
from .methods.pdtr import LEAST_ROWS


def find_test_years(
    history: MigrationHistory, years: Sequence[int], after: int, progress: Progress
) -> list[int]:
    """The chosen test years as indices into the history's, past the index `after`."""
    usable = np.isfinite(history.migration).any(axis=0) & (np.arange(len(history.years)) > after)
    places = np.flatnonzero(usable & np.isin(history.years, years))
    if years and not len(places):
        raise InhabitError(
            tr(
                "{table} has no net migration to test on in {years}. Choose TEST_YEARS among "
                "{usable}.",
                table=history.name,
                years=listed(years),
                usable=listed(history.years[usable], 30),
            )
        )
    if skipped := sorted(set(years) - set(history.years[places])):
        progress.warn(
            tr("Test years skipped as empty, rebased or too early: {years}.", years=listed(skipped))
        )
    return list(places.tolist())


def check_forecasts(
    history: MigrationHistory, forecasts: list[YearForecast], progress: Progress
) -> None:
    """Say which regions lack a forecast or an interval, and why."""
    years_since = history.years_since_figure[:, -1]
    for forecast in forecasts:
        if np.isnan(forecast.estimate).all():
            raise too_short(history, forecast.method, forecast.ahead)
        no_interval = np.isfinite(forecast.estimate) & np.isnan(forecast.low)
        if no_interval.any():
            progress.warn(
                tr(
                    "No interval for {year}, as the history is too short to test so far ahead, or "
                    "the population is missing ({count}): {names}.",
                    year=history.years[0] + forecast.year,
                    count=int(no_interval.sum()),
                    names=listed(history.regions[no_interval]),
                )
            )
    no_indicators = np.isnan(forecasts[0].estimate) & np.isfinite(years_since)
    if no_indicators.any():
        progress.warn(
            tr(
                "No forecast by “{method}” for regions without indicators ({count}): {names}.",
                method=forecasts[0].method.label,
                count=int(no_indicators.sum()),
                names=listed(history.regions[no_indicators]),
            )
        )
    if np.isnan(years_since).any():
        progress.warn(
            tr(
                "No forecast for regions without net migration since {year} ({count}): {names}.",
                year=history.years[-1] - OLDEST,
                count=int(np.isnan(years_since).sum()),
                names=listed(history.regions[np.isnan(years_since)]),
            )
        )
    if (years_since > 0).any():
        progress.warn(
            tr(
                "Forecast from an earlier year, as {year} is missing or rebased ({count}): "
                "{names}.",
                year=history.years[-1],
                count=int(np.sum(years_since > 0)),
                names=listed(history.regions[years_since > 0]),
            )
        )


def too_short(history: MigrationHistory, method: Method, ahead: int) -> InhabitError:
    return InhabitError(
        tr(
            "{table} has too short a history to fit and test “{method}” (years ahead: {ahead}). "
            "Its usable years are {years}. Add years or regions, or lower HORIZON, or choose "
            "damped persistence.",
            table=history.name,
            method=method.label,
            ahead=ahead,
            years=listed(history.years[np.isfinite(history.migration).any(axis=0)], 30),
        )
    )


def cannot_train(history: MigrationHistory, year: int) -> InhabitError:
    return InhabitError(
        tr(
            "{table} cannot be trained on {year}. Set TRAIN_YEAR to a year before {last} that "
            "is not rebased, and in which {least} regions have net migration and FEATURES.",
            table=history.name,
            year=year,
            last=history.years[-1],
            least=LEAST_ROWS,
        )
    )
