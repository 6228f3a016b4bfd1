"""A forecast's results as tables of one row a region and year."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ....models.arrays import Texts, objects
from ....models.messages import tr
from ....models.migration.backtest import Outlook
from ....models.migration.forecast import Estimate, Forecast
from ....models.migration.learners import Method
from ....models.migration.trials import Trial
from ...io.layer import Column, Layer, from_columns


def forecast_table(result: Forecast) -> Layer:
    return from_columns(tr("Migration forecast"), _outlook_columns(result, result.outlooks))


def backtest_table(result: Forecast) -> Layer:
    outlooks = [outlook for test in result.tests for outlook in test.outlooks]
    columns = _outlook_columns(result, outlooks)
    columns += _trial_columns([test.trial for test in result.tests])
    return from_columns(tr("Backtest"), columns)


def estimates_table(regions: Texts, paper: Estimate) -> Layer:
    columns = _labels(regions, paper.trial.years.tolist())
    columns += _trial_columns([paper.trial])
    return from_columns(tr("Same-year estimates"), columns)


def _labels(regions: Texts, years: list[int]) -> list[Column]:
    return [
        Column("region", tr("Region"), np.tile(regions, len(years))),
        Column("year", tr("Year"), np.repeat(years, len(regions))),
    ]


def _outlook_columns(result: Forecast, outlooks: Sequence[Outlook]) -> list[Column]:
    regions = result.history.regions
    methods = objects(outlook.method.label for outlook in outlooks)
    return [
        *_labels(regions, list(map(result.year_of, outlooks))),
        Column("ahead", tr("Years ahead"), np.repeat([o.ahead for o in outlooks], len(regions))),
        Column("mig_est", tr("Net migration, forecast"), np.ravel([o.estimate for o in outlooks])),
        Column("mig_lo", tr("90% interval, low"), np.ravel([o.low for o in outlooks])),
        Column("mig_hi", tr("90% interval, high"), np.ravel([o.high for o in outlooks])),
        Column("method", tr("Method"), np.repeat(methods, len(regions))),
    ]


def _trial_columns(trials: Sequence[Trial]) -> list[Column]:
    grids = {
        ("observed", tr("Net migration, observed")): [trial.observed for trial in trials],
        ("baseline", tr("Last figure known")): [trial.baseline for trial in trials],
    }
    for method in sorted(set(trials[0].predicted) - {Method.BEST}):
        grids[method.name.lower(), method.label] = [
            trial.predicted.get(method, np.full(trial.observed.shape, np.nan)) for trial in trials
        ]
    return [Column(*names, np.hstack(parts).T.ravel()) for names, parts in grids.items()]
