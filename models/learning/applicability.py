"""Whether a row is like those a model learned from: Meyer and Pebesma's area of applicability."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints, Mask, batches, ratio
from ..progress import SILENT, Progress

_MOST_ROWS = 5000


@dataclass(frozen=True)
class Domain:
    weights: Floats  # each feature's importance over its standard deviation
    rows: Floats  # the training rows, weighted
    limit: float

    def distance(self, rows: Floats, progress: Progress = SILENT) -> Floats:
        """To the nearest training row."""
        weighted = rows * self.weights
        nearest = progress.map(
            lambda batch: _nearest(weighted[batch], self.rows), batches(len(rows), 1000)
        )
        return np.concatenate([np.empty(0), *nearest])

    def contains(self, rows: Floats, progress: Progress = SILENT) -> Mask:
        return self.distance(rows, progress) <= self.limit

    def check(self, feature_count: int) -> None:
        if not self.weights.shape == self.rows.shape[1:] == (feature_count,) or not self.rows.size:
            raise ValueError("the training range does not fit the features")


def fit_domain(rows: Floats, importance: Floats, fold: Ints) -> Domain:
    """The limit is the upper whisker of the training rows' distances to other folds."""
    weights = ratio(importance, rows.std(axis=0).round(12), 0.0)
    kept = np.unique(np.linspace(0, len(rows) - 1, min(len(rows), _MOST_ROWS)).round().astype(int))
    weighted = rows[kept] * weights
    fold = fold[kept]
    nearest = [
        _nearest(weighted[fold == number], weighted[fold != number]) for number in np.unique(fold)
    ]
    lower, upper = np.quantile(np.concatenate(nearest), (0.25, 0.75))
    return Domain(weights, weighted, float(upper + 1.5 * (upper - lower)) + 1e-9)


def _nearest(rows: Floats, known: Floats) -> Floats:
    """Each row's distance to the nearest known one, which a product of matrices finds quickly."""
    centre = known.mean(axis=0)
    closeness = (rows - centre) @ (known - centre).T
    closeness -= np.sum((known - centre) ** 2, axis=1) / 2
    return np.linalg.norm(rows - known[closeness.argmax(axis=1)], axis=1)
