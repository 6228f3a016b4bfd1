"""Each method's forecast from what is known in one year.

A learner relates migration to the indicators that were out `ahead` years before. For a scenario
it takes those of the same year.
"""

from __future__ import annotations

import numpy as np

from ...arrays import Floats, Ints, Mask
from ...progress import Progress
from ..history import MigrationHistory, carried, lagged
from .learners import Learner, Method, fit_learner
from .pdtr import LEAST_ROWS, LearnerSettings

_MOST_ROWS = 4000  # SVR's time grows with their square


def damping(migration: Floats) -> float:
    """The share of a year's migration that lasts into the next, by least absolute error."""
    before = migration[:, :-1].ravel()
    after = migration[:, 1:].ravel()
    pairs = np.isfinite(before + after) & (before != 0)
    if not pairs.any():
        return 1.0
    # That share is the median of after / before, weighted by the size of `before`.
    shares = after[pairs] / before[pairs]
    order = np.argsort(shares)
    weight = np.cumsum(np.abs(before[pairs])[order])
    median = shares[order][np.searchsorted(weight, weight[-1] / 2)]
    return float(np.clip(median, 0, 1))


def damped_persistence(known: MigrationHistory, ahead: int) -> Floats:
    years = known.years_since_figure[:, -1] + ahead
    return known.last_figure[:, -1] * damping(known.migration) ** years


def train(
    method: Method,
    known: MigrationHistory,
    ahead: int,
    for_scenario: bool,
    settings: LearnerSettings,
    progress: Progress,
) -> Learner | None:
    """None where the history is too short."""
    inputs, usable = training_inputs(method, known, ahead, for_scenario)
    region, year = np.nonzero(usable)
    if len(region) < LEAST_ROWS:
        return None
    latest = _latest_rows(year, settings.seed)
    cells = (region[latest], year[latest])
    target = known.migration[cells]
    return fit_learner(method, inputs[cells], target, year[latest], settings, progress)


def training_inputs(
    method: Method, known: MigrationHistory, ahead: int, for_scenario: bool
) -> tuple[Floats, Mask]:
    """Regions × years × inputs, and the regions and years that can be learned from."""
    inputs = known.indicators if for_scenario else lagged(known.latest_indicators(), ahead)
    if _uses_own_past(method, known):
        inputs = np.concatenate([inputs, lagged(known.own_past(), ahead)], axis=2)
        has_inputs = np.isfinite(lagged(known.last_figure, ahead))
    else:
        has_inputs = np.isfinite(inputs).any(axis=2)
    return inputs, has_inputs & np.isfinite(known.migration)


def predict(
    method: Method, learner: Learner, known: MigrationHistory, scenario: Floats | None
) -> Floats:
    """One figure a region. `scenario` is regions × indicators, for the year to predict."""
    unknown = np.isnan(known.years_since_figure[:, -1])
    if scenario is None:
        # A region's own last figure says more than the mean of all regions.
        inputs = carried(known.latest_indicators())[:, -1]
    else:
        inputs = scenario
        unknown |= np.isnan(scenario).all(axis=1)
    if _uses_own_past(method, known):
        inputs = np.column_stack([inputs, known.own_past()[:, -1]])
    unknown |= np.isnan(inputs).all(axis=1)
    return np.where(unknown, np.nan, learner.predict(inputs))


def _uses_own_past(method: Method, known: MigrationHistory) -> bool:
    return method is Method.FOREST or not known.labels


def _latest_rows(year: Ints, seed: int) -> Ints:
    """Up to _MOST_ROWS, in their order. The earliest year that is kept may be kept in part."""
    lots = np.random.default_rng(seed).random(len(year))
    return np.sort(np.lexsort((lots, year))[-_MOST_ROWS:])
