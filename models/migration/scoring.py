"""Predictions set against what happened, and the paper's five metrics."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints, Mask
from .methods.learners import Method


class Metrics(NamedTuple):
    """NaN where there is nothing to score."""

    mae: float = np.nan
    mse: float = np.nan
    median_error: float = np.nan
    explained_variance: float = np.nan
    r2: float = np.nan


@dataclass(frozen=True)
class Comparison:
    """Grids of regions × test years. `baseline` repeats the last figure known."""

    years: Ints
    observed: Floats
    baseline: Floats
    predicted: dict[Method, Floats]

    @property
    def scored(self) -> Mask:
        """The cells that all have a figure for, so that all sit the same test."""
        grids = [self.observed, self.baseline, *self.predicted.values()]
        return np.isfinite(grids).all(axis=0)

    def metrics(self, predicted: Floats) -> Metrics:
        return _metrics(self.observed[self.scored], predicted[self.scored])


def _metrics(observed: Floats, predicted: Floats) -> Metrics:
    from sklearn import metrics

    if not len(observed):
        return Metrics()
    errors = Metrics(
        mae=float(metrics.mean_absolute_error(observed, predicted)),
        mse=float(metrics.mean_squared_error(observed, predicted)),
        median_error=float(metrics.median_absolute_error(observed, predicted)),
    )
    if np.ptp(observed) == 0:  # there is no variance to explain
        return errors
    return errors._replace(
        explained_variance=float(metrics.explained_variance_score(observed, predicted)),
        r2=float(metrics.r2_score(observed, predicted)),
    )
