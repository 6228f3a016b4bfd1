"""How much worse or milder an event is than its predictors say, place by place.

Each unit has a standard normal score, which picks its loss from the forest's distribution. The
score is the sum of a part common to the event, a part shared with its neighbours, and noise.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.linalg import block_diag, cho_factor, cho_solve, cholesky
from scipy.sparse import csr_matrix, diags
from scipy.spatial.distance import cdist

from ...arrays import Floats, Ints, Mask
from ...progress import Progress

EVENT_VARIANCE = 0.20
LOCAL_VARIANCE = 0.45
NOISE_VARIANCE = 0.35
RANGE_M = 50_000.0
MOST_SITES = 1000
_SAME_SITE_M = 100.0


@dataclass(frozen=True)
class Severity:
    """The shared parts of the scores: a normal distribution at some sites, and last the event's."""

    site: Ints  # each unit's nearest
    closeness: Floats  # the correlation of a unit's local part with its site's
    mean: Floats
    covariance: Floats

    @cached_property
    def loadings(self) -> csr_matrix:
        """Units × parts."""
        count = len(self.site)
        weights = np.column_stack([self.closeness, np.ones(count)])
        parts = np.column_stack([self.site, np.full(count, len(self.mean) - 1)])
        starts = np.arange(0, 2 * count + 1, 2)
        return csr_matrix((weights.ravel(), parts.ravel(), starts), (count, len(self.mean)))

    @property
    def unit_mean(self) -> Floats:
        return self.loadings @ self.mean

    @property
    def unit_variance(self) -> Floats:
        local = self.closeness**2 * self.covariance[self.site, self.site]
        crossed = 2 * self.closeness * self.covariance[self.site, -1]
        return local + crossed + self.covariance[-1, -1]

    @property
    def noise(self) -> Floats:
        """The variance of the rest of each unit's score."""
        return NOISE_VARIANCE + LOCAL_VARIANCE * (1 - self.closeness**2)

    @cached_property
    def _precision(self) -> Floats:
        return _inverse(self.covariance)

    def given(self, precision: Floats, pull: Floats) -> Severity:
        """After normal evidence on each unit's shared part: `pull` is precision × its mean."""
        gained = self.loadings.T @ diags(precision) @ self.loadings
        covariance = _inverse(self._precision + gained.toarray())
        mean = covariance @ (self._precision @ self.mean + self.loadings.T @ pull)
        return Severity(self.site, self.closeness, mean, covariance)

    def deviations(self, count: int, rng: np.random.Generator) -> Floats:
        """Parts × draws, about their mean."""
        root = cholesky(self.covariance, lower=True)
        return root @ rng.standard_normal((len(self.mean), count))


def before_reports(place: Floats, has_report: Mask, progress: Progress) -> Severity:
    """`place` is units × 3, in metres from the Earth's centre, and NaN where it is unknown.

    Up to `MOST_SITES` units, each is a site. Beyond that the sites are spread evenly, first over
    the units that reported, so that time and memory grow only with the number of units.
    """
    is_placed = np.isfinite(place).all(axis=1)
    distance = np.full(len(place), np.inf)
    site = np.zeros(len(place), int)
    sites: list[int] = []
    for candidates, most in ((is_placed & has_report, MOST_SITES // 2), (is_placed, MOST_SITES)):
        while len(sites) < most:
            progress.check()
            farthest = int(np.argmax(np.where(candidates, distance, 0)))
            if not candidates[farthest] or distance[farthest] < _SAME_SITE_M:
                break
            to_new = cdist(place[[farthest]], place)[0]
            is_nearer = to_new < distance
            site[is_nearer] = len(sites)
            distance[is_nearer] = to_new[is_nearer]
            sites.append(farthest)
    local = LOCAL_VARIANCE * np.exp(-cdist(place[sites], place[sites]) / RANGE_M)
    covariance = block_diag(local, EVENT_VARIANCE)
    return Severity(site, np.exp(-distance / RANGE_M), np.zeros(len(sites) + 1), covariance)


def _inverse(matrix: Floats) -> Floats:
    return cho_solve(cho_factor(matrix), np.eye(len(matrix)))
