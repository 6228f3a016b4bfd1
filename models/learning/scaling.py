"""Fills gaps and tames skewed features, from the training rows alone."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats


@dataclass(frozen=True)
class Scaling:
    fill: Floats  # each feature's median, which stands in for a gap
    knee: Floats  # where each feature turns from linear to logarithmic; 0 leaves it as it is

    def __call__(self, rows: Floats) -> Floats:
        rows = np.where(np.isnan(rows), self.fill, rows)
        return np.where(self.knee > 0, np.arcsinh(rows / np.where(self.knee, self.knee, 1)), rows)

    def check(self, feature_count: int) -> None:
        if not self.fill.shape == self.knee.shape == (feature_count,):
            raise ValueError("the scaling does not fit the features")


def fit_scaling(rows: Floats, logarithmic: bool = False) -> Scaling:
    """The knee is a tenth of the median size, so the result does not depend on a feature's unit."""
    known = [column[np.isfinite(column)] for column in rows.T]
    fill = np.array([_median(column, 0.0) for column in known])
    if not logarithmic:
        return Scaling(fill, np.zeros(len(fill)))
    knee = np.array([_median(np.abs(column[column != 0]), 1.0) / 10 for column in known])
    return Scaling(fill, knee)


def _median(values: Floats, otherwise: float) -> float:
    return float(np.median(values)) if len(values) else otherwise
