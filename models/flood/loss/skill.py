"""Scores of loss estimates, over all rows and event by event."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ...arrays import Floats, Ints, ratio
from ...learning.validation import scores
from .ranking import members, rank_correlation, worst_tenth_recall


@dataclass(frozen=True)
class Skill:
    """The arrays have one value an event."""

    r2: float
    mae: float
    correlations: Floats
    recalls: Floats
    totals: Floats
    reported: Floats

    @property
    def correlation(self) -> float:
        return known_mean(self.correlations)

    @property
    def recall(self) -> float:
        return known_mean(self.recalls)

    @property
    def total_errors(self) -> Floats:
        return ratio(self.totals, self.reported) - 1

    @property
    def typical_total_error(self) -> float:
        errors = np.abs(self.total_errors)
        return float(np.nanmedian(errors)) if np.isfinite(errors).any() else np.nan

    @property
    def bias(self) -> float:
        return float(ratio(self.totals.sum(), self.reported.sum())) - 1


def skill(observed: Floats, predicted: Floats, event: Ints) -> Skill:
    """Both are known for every row."""
    events = members(event)
    pooled = scores(observed, predicted)
    return Skill(
        r2=pooled.r2,
        mae=pooled.mae,
        correlations=np.array([rank_correlation(observed[own], predicted[own]) for own in events]),
        recalls=np.array([worst_tenth_recall(observed[own], predicted[own]) for own in events]),
        totals=np.array([predicted[own].sum() for own in events]),
        reported=np.array([observed[own].sum() for own in events]),
    )


def leads(correlations: Floats, rival: Floats, standard_errors: float) -> bool:
    """Whether the mean lead over the events is that many standard errors (0.01 for one event)."""
    lead = correlations - rival
    lead = lead[np.isfinite(lead)]
    error = lead.std(ddof=1) / np.sqrt(len(lead)) if len(lead) > 1 else 0.01
    return bool(known_mean(lead) > standard_errors * error)


def known_mean(values: Floats) -> float:
    return float(np.nanmean(values)) if np.isfinite(values).any() else np.nan
