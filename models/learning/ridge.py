"""Ridge regression, for the smooth trends that trees follow only in steps."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, ratio

_PENALTIES = np.logspace(-1, 3, 9)


@dataclass(frozen=True)
class Ridge:
    """Features are held within their training range, so that no trend runs on unchecked."""

    mean: float
    slopes: Floats
    centre: Floats
    least: Floats
    most: Floats

    def contributions(self, rows: Floats) -> Floats:
        return (np.clip(rows, self.least, self.most) - self.centre) * self.slopes

    def predict(self, rows: Floats) -> Floats:
        return self.mean + self.contributions(rows).sum(axis=1)

    def check(self, feature_count: int) -> None:
        parts = (self.slopes, self.centre, self.least, self.most)
        if {part.shape for part in parts} != {(feature_count,)}:
            raise ValueError("the regression does not fit the features")


def fit_ridge(rows: Floats, target: Floats, weights: Floats) -> tuple[Ridge, Floats]:
    """The fit, and each row's leave-one-out prediction, by which the penalty is chosen."""
    weights = weights / weights.mean()
    centre = np.average(rows, axis=0, weights=weights)
    mean = np.average(target, weights=weights)
    scale = ratio(1.0, rows.std(axis=0).round(9), 0.0)
    root = np.sqrt(weights)
    left, strength, right = np.linalg.svd((rows - centre) * scale * root[:, None], False)
    projected = left.T @ ((target - mean) * root)

    def errors_left_out(penalty: float) -> Floats:
        kept = strength**2 / (strength**2 + penalty)
        leverage = left**2 @ kept + weights / len(rows)
        return (target - mean - left @ (kept * projected) / root) / (1 - leverage)

    penalty = min(_PENALTIES, key=lambda penalty: weights @ errors_left_out(penalty) ** 2)
    slopes = right.T @ (projected * strength / (strength**2 + penalty)) * scale
    ridge = Ridge(float(mean), slopes, centre, rows.min(axis=0), rows.max(axis=0))
    return ridge, target - errors_left_out(penalty)
