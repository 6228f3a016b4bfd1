"""Finds the zones whose buildings are missing from the data.

Open footprints are often whole in town and nearly empty in some of the districts around it.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy.spatial import cKDTree

from ..arrays import Floats, Ints, Mask, ratio
from ..learning.ridge import fit_ridge
from ..learning.scaling import fit_scaling
from ..learning.validation import scores
from .counts import Counts
from .zones import Zones, source_of

_SPARSE = 1 / 4  # of the footprint that is expected
# People per m² of footprint, as a multiple of the usual rate, that show buildings to be missing.
_CROWDED_IF_SPARSE = 4
_CROWDED = 20
_LEAST_PEOPLE = 0.1  # of the mean count
_LEAST_ZONES = 10
_NEIGHBOURS = 6
_TELLING_R2 = 0.3


@dataclass(frozen=True)
class FootprintSurvey:
    """What is built in each zone, beside what its other features and its neighbours suggest."""

    amount: Floats
    expected: Floats
    is_corroborated: bool  # whether lights, POIs or covariates say much about what is built

    def __getitem__(self, rows: Mask | Ints) -> FootprintSurvey:
        return FootprintSurvey(self.amount[rows], self.expected[rows], self.is_corroborated)

    @property
    def is_sparse(self) -> Mask:
        return self.amount < _SPARSE * self.expected

    def pooled(self, counts: Counts) -> FootprintSurvey:
        amount = counts.add_up(self.amount)
        return FootprintSurvey(amount, counts.add_up(self.expected), self.is_corroborated)

    def usual_rate(self, people: Floats) -> float:
        """People per m² of footprint: the median over what is built in the peopled zones."""
        rows = np.flatnonzero((people > 0) & (self.amount > 0))
        if not len(rows):
            return 0.0
        rates = people[rows] / self.amount[rows]
        order = np.argsort(rates)
        built = np.cumsum(self.amount[rows][order])
        return float(rates[order][np.searchsorted(built, built[-1] / 2)])

    def too_few_for(self, people: Floats) -> Mask:
        """The zones that have far more people than their buildings could hold."""
        usual = self.usual_rate(people)
        if not usual:
            return np.zeros(len(people), bool)
        limit = np.where(self.is_sparse, _CROWDED_IF_SPARSE, _CROWDED)
        is_crowded = people > limit * usual * self.amount
        return is_crowded & (people > _LEAST_PEOPLE * np.nanmean(people))


@dataclass(frozen=True)
class GapFilling:
    """Moves a sparsely built zone's estimate towards that of the buildings it should have."""

    people_a_m2: float
    share: float  # of the way; 0 where sparse zones have proved to be truly empty
    is_suspect: bool  # whether a sparse zone may be one with missing buildings

    def shortfall(self, estimates: Floats, footprints: FootprintSurvey) -> Floats:
        missing = np.maximum(self.people_a_m2 * footprints.expected - estimates, 0)
        return np.where(footprints.is_sparse, missing, 0)

    def __call__(self, estimates: Floats, footprints: FootprintSurvey) -> Floats:
        return estimates + self.share * self.shortfall(estimates, footprints)


def survey_footprints(zones: Zones, amount: Floats) -> FootprintSurvey:
    """`amount` is each zone's footprint, NaN where unknown. No count is used."""
    amount = np.nan_to_num(amount)
    expected = np.zeros(len(amount))
    rows = np.flatnonzero(zones.area > 0)
    cover = amount[rows] / zones.area[rows]
    if len(rows) < _LEAST_ZONES or not cover.any():
        return FootprintSurvey(amount, expected, False)
    least = 0.02 * np.median(cover[cover > 0])
    target = np.log(cover + least)
    sources = np.array([source_of(each.name) or each.source for each in zones.features], str)
    values = zones.values[rows]
    scaled = fit_scaling(values, logarithmic=True)(values)
    others = scaled[:, (sources != "buildings") & (sources != "shape")]
    is_corroborated = bool(others.size) and scores(target, _fitted(others, target)).r2 > _TELLING_R2

    xy = zones.xy[rows]
    neighbours = cKDTree(xy).query(xy, np.arange(_NEIGHBOURS) + 2)[1]
    clues = [others, np.log(zones.area[rows]), np.median(target[neighbours], axis=1)]
    usual_cover = np.exp(_fitted(np.column_stack(clues), target)) - least / _SPARSE
    expected[rows] = np.maximum(usual_cover, 0) * zones.land[rows]
    return FootprintSurvey(amount, expected, is_corroborated)


def fit_gap_filling(people: Floats, estimates: Floats, footprints: FootprintSurvey) -> GapFilling:
    """Learns from the sparse zones that are counted whether such zones are empty or unmapped.

    `estimates` were made without each zone's own count.
    """
    is_sparse = footprints.is_sparse
    rate = ratio(people[~is_sparse].sum(), footprints.amount[~is_sparse].sum(), 0.0)
    shortfall = GapFilling(float(rate), 1.0, True).shortfall(estimates, footprints)
    unexplained = np.sum((people - estimates)[shortfall > 0])
    # Before any is counted, a zone with lights and POIs but few buildings is half believed.
    belief = 0.5 if footprints.is_corroborated else 0.0
    weight = people.mean()
    share = np.clip((unexplained + belief * weight) / (shortfall.sum() + weight), 0, 1)
    is_suspect = share > 0.2 or is_sparse.sum() < 3
    return GapFilling(float(rate), float(share), bool(is_suspect))


def _fitted(rows: Floats, target: Floats) -> Floats:
    """Each row's left-out prediction, by a ridge that the gaps themselves hardly pull down."""
    _, first = fit_ridge(rows, target, np.ones(len(target)))
    weights = np.where(target - first < -np.log(3), 0.05, 1.0)
    return fit_ridge(rows, target, weights)[1]
