"""Predictions set against what happened, and the paper's five metrics."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints, Mask
from ..learning.validation import scores
from .learners import Method


class Metrics(NamedTuple):
    mae: float
    mse: float
    median_error: float
    explained_variance: float
    r2: float


@dataclass(frozen=True)
class Trial:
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
        return metrics(self.observed[self.scored], predicted[self.scored])


def metrics(observed: Floats, predicted: Floats) -> Metrics:
    if not len(observed):
        return Metrics(*[np.nan] * 5)
    errors, spread, usual = predicted - observed, np.var(observed), scores(observed, predicted)
    explained = 1 - np.var(errors) / spread if spread > 0 else np.nan
    squared, median = np.mean(errors**2), np.median(np.abs(errors))
    return Metrics(usual.mae, float(squared), float(median), float(explained), usual.r2)
