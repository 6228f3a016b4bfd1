"""Which units of one event are hit hardest: a trend fitted for that alone, and its scores."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
from scipy.stats import rankdata

from ...arrays import Floats, Ints, ratio
from ...learning.scaling import Scaling, fit_scaling

LEAST_UNITS = 5  # an event with fewer says little about order
_PENALTY = 0.05


@dataclass(frozen=True)
class Trend:
    knee: Floats
    slopes: Floats

    def score(self, rows: Floats) -> Floats:
        scaling = Scaling(np.zeros(len(self.knee)), self.knee)
        return (scaling(rows) * self.slopes).sum(axis=1)

    def check(self, feature_count: int) -> None:
        if not self.knee.shape == self.slopes.shape == (feature_count,):
            raise ValueError("the trend does not fit the features")


def members(group: Ints) -> list[Ints]:
    """The rows of each group."""
    order = np.argsort(group, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(group[order])) + 1)


def fit_trend(rows: Floats, loss: Floats, event: Ints) -> Trend:
    """A ridge regression of a unit's percentile in its event on how it differs from the others.

    Events differ in severity for reasons that no predictor holds. A forest on counts spends its
    splits on that; differences within an event are free of it.
    """
    scaling = fit_scaling(rows, logarithmic=True)
    terms = scaling(rows)
    standing = np.zeros(len(loss))
    scale = ratio(1.0, terms.std(axis=0).round(9), 0.0)
    for own in members(event):
        terms[own] = (terms[own] - terms[own].mean(axis=0)) * scale
        standing[own] = (rankdata(loss[own]) - 0.5) / len(own) - 0.5
    normal = terms.T @ terms + _PENALTY * len(loss) * np.eye(len(scale))
    return Trend(scaling.knee, np.linalg.solve(normal, terms.T @ standing) * scale)


def ranks(values: Floats, event: Ints) -> Floats:
    """1 for the greatest of each event. Equal values share the better rank; NaN has none."""
    found = np.full(len(values), np.nan)
    for own in members(event):
        own = own[np.isfinite(values[own])]
        found[own] = rankdata(-values[own], method="min")
    return found


def rank_correlation(observed: Floats, predicted: Floats) -> float:
    """Spearman's. A prediction that is the same everywhere scores 0."""
    if len(observed) < LEAST_UNITS or not np.ptp(observed):
        return np.nan
    if not np.ptp(predicted):
        return 0.0
    return float(np.corrcoef(rankdata(observed), rankdata(predicted))[0, 1])


def worst_tenth_recall(observed: Floats, predicted: Floats) -> float:
    """The share of the worst-hit tenth that is in the predicted one. Ties count as if by lot."""
    if len(observed) < LEAST_UNITS or not np.ptp(observed):
        return np.nan
    count = math.ceil(len(observed) / 10)
    worst = (observed >= np.sort(observed)[-count]) & (observed > observed.min())
    line = np.sort(predicted)[-count]
    above = predicted > line
    tied = predicted == line
    chance_if_tied = (count - above.sum()) / tied.sum()
    chosen = np.select([above, tied], [1, chance_if_tied], 0)
    return float(chosen[worst].sum() / min(count, worst.sum()))
