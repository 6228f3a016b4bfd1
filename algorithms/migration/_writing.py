"""A forecast's outputs."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from ...models.arrays import Texts, objects
from ...models.messages import tr
from ...models.migration.backtest import Outlook
from ...models.migration.forecast import Estimate, Forecast
from ...models.migration.learners import Method
from ...models.migration.trials import Trial
from ..display import styles
from ..io.layer import Column, Layer, from_columns, with_geometry
from ..reports.migration import verdict

if TYPE_CHECKING:
    from ..framework.job import Job


def forecast(job: Job, result: Forecast, regions: Layer | None) -> styles.Style:
    """Returns the style of the map."""
    columns = _outlook_columns(result, result.outlooks)
    layer = from_columns(tr("Migration forecast"), columns)
    style = styles.diverging("mig_est", np.array([o.estimate for o in result.outlooks]))
    if regions is not None:
        shapes = np.tile(regions.geometry, len(result.outlooks))
        layer = with_geometry(layer, shapes, regions.crs, regions.wkb_type)
    job.write("OUTPUT", layer, style=style if regions else None, page_by="year")
    test = result.tests[0]
    figures = {
        "MAE": test.own.mae,
        "R2": test.own.r2,
        "MAE_BASELINE": test.baseline.mae,
        "COVERAGE": test.covered,
    }
    job.results.update({name: v if np.isfinite(v) else None for name, v in figures.items()})
    job.results["METHOD_USED"] = result.outlooks[0].method.label
    for sentence in verdict(result):
        job.feedback.pushInfo(sentence)
    return style


def tests(job: Job, result: Forecast, paper: Estimate | None) -> None:
    if job.given("OUTPUT_BACKTEST"):
        outlooks = [outlook for test in result.tests for outlook in test.outlooks]
        columns = _outlook_columns(result, outlooks)
        columns += _trial_columns([test.trial for test in result.tests])
        job.write("OUTPUT_BACKTEST", from_columns(tr("Backtest"), columns))
    if paper is not None:
        columns = _labels(result.history.regions, paper.trial.years.tolist())
        columns += _trial_columns([paper.trial])
        job.write("OUTPUT_ESTIMATES", from_columns(tr("Same-year estimates"), columns))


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
