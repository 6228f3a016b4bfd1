"""One fit of the whole model, to the totals that a fold leaves known."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Floats, Ints, Mask, ratio
from ..learning.forest import Forest
from ..learning.growing import Grown, TreeSettings, grow, repeatable
from ..progress import Progress
from .gaps import GapFilling, fit_gap_filling
from .model import BuildingBlend, Evidence, Method, PopulationModel, blended, correction_rows
from .units.buildings import FOR_ESTIMATING, BuildingLearner
from .units.cells import fit_cells
from .zone.fitting import ZoneFit, fit_density, fit_paper
from .zone.model import ZoneEstimates, ZoneModel, fit_bounds
from .zones import Zones

_CORRECTION_TREES = TreeSettings(48, 0.5, min_samples_leaf=3, random_splits=True, most_rows=2000)
_LOCAL_TREES = replace(_CORRECTION_TREES, trees=32)
_GREATEST_CORRECTION = 4
_MOST_LOCAL_SHARE = 0.8
_LOCAL_BELIEF = 0.2  # added to the fitted share, which the few trees behind each zone understate
_LEAST_BUILT_ZONES = 10
_DOUBTFUL_ZERO = 0.5  # an estimate above this share of the median count
_PATCHY = 0.2  # the share of sparsely built zones that have proved incomplete


@dataclass(frozen=True)
class LocalTrend:
    """Where the counted zones hold more or fewer people than their features say."""

    forest: Forest
    share: float

    def factor(self, xy: Floats) -> Floats:
        return 1 + self.share * (self.forest.predict(_directions(xy))[:, 0] - 1)


@dataclass(frozen=True)
class Fit:
    """A model, with the adjustments that hold only on the ground that it learned from."""

    model: PopulationModel
    zone_fit: ZoneFit
    out_of_bag: Floats  # of the totals that it learned from
    gaps: GapFilling | None = None
    local: LocalTrend | None = None

    def predict(self, evidence: Evidence, rows: Mask, progress: Progress) -> ZoneEstimates:
        """The zones `rows`, adjusted."""
        zones = evidence.zones[rows]
        model = self.model
        estimates = self.zone_fit.model.predict(zones, progress.part(0, 0.6))
        if not (self.gaps and self.local and model.bounds):
            return estimates
        people = estimates.people
        if model.blend:
            sums = evidence.building_sums(model.blend.coefficients)[rows]
            people = model.blend.people(self.zone_fit.model, zones, sums, progress.part(0.6, 1))
        people = self.adjusted(people, evidence, rows)
        return estimates.moved_to(people, model.bounds).doubting(self.suspects(evidence)[rows])

    def adjusted(self, people: Floats, evidence: Evidence, rows: Mask) -> Floats:
        if not (self.gaps and self.local):
            return people
        filled = self.gaps(people, evidence.footprints[rows])
        filled[evidence.is_uninhabitable[rows] & np.isfinite(people)] = 0
        return filled * self.local.factor(evidence.zones.xy[rows])

    def suspects(self, evidence: Evidence) -> Mask:
        """The zones whose buildings may be missing, going by all but their own count."""
        is_suspect = self.gaps is not None and self.gaps.is_suspect
        return evidence.footprints.is_sparse & is_suspect


def fit_zones(
    evidence: Evidence, pools: Zones, known: Ints, method: Method, seed: int, progress: Progress
) -> Fit:
    """Learn from the pools `known`, in that order. `pools` has one row for every pool."""
    units = pools[known]
    people = evidence.counts.totals()[known]
    if method == Method.PAPER:
        paper = fit_paper(units, people, seed, progress)
        return Fit(PopulationModel(units.features, False, paper.model), paper, paper.out_of_bag)

    footprints = evidence.footprints.pooled(evidence.counts)[known]
    is_incomplete = footprints.too_few_for(people)
    zone_fit = fit_density(units, people, not is_incomplete.any(), seed, progress.part(0, 0.5))
    zone = zone_fit.model
    out_of_bag = zone_fit.out_of_bag
    # A 0 that the other zeros do not explain is likely a missing count, and must not spread.
    is_sound = (people > 0) | (out_of_bag < _DOUBTFUL_ZERO * np.median(people[people > 0]))
    blend = None
    if evidence.buildings:
        is_mapped = is_sound & ~is_incomplete
        if is_incomplete.sum() > _PATCHY * footprints.is_sparse.sum():
            is_mapped &= ~footprints.is_sparse
        totals = np.full(len(pools), np.nan)
        totals[known[is_mapped]] = people[is_mapped]
        part = progress.part(0.5, 0.9)
        if found := _fit_blend(evidence.buildings, zone, pools, known, totals, seed, part):
            blend, by_buildings = found
            out_of_bag = blended(by_buildings, out_of_bag)

    gaps = fit_gap_filling(people, out_of_bag, footprints)
    out_of_bag = gaps(out_of_bag, footprints)
    believed = np.where(is_sound, people, out_of_bag)
    local, out_of_bag = _fit_local_trend(
        units.xy, believed, out_of_bag, seed, progress.part(0.9, 1)
    )
    bounds = fit_bounds(people, out_of_bag)
    if blend:
        blend = replace(blend, bounds=bounds)
    else:
        zone_fit = replace(zone_fit, model=replace(zone, bounds=bounds))
    model = PopulationModel(units.features, False, zone_fit.model, blend)
    return Fit(model, zone_fit, out_of_bag, gaps, local)


def with_units(
    model: PopulationModel, evidence: Evidence, totals: Floats, seed: int, progress: Progress
) -> PopulationModel:
    """`model`, with those that share people among the buildings and cells of `evidence`.

    `totals` has one value a pool, NaN where it is unknown.
    """
    if evidence.buildings:
        is_incomplete = evidence.footprints.pooled(evidence.counts).too_few_for(totals)
        sharing = evidence.buildings.fit(np.where(is_incomplete, np.nan, totals), progress)
        model = replace(model, coding=evidence.buildings.homes.coding, sharing=sharing)
    if evidence.cells:
        cells = fit_cells(evidence.cells, evidence.counts.pool, totals, seed, progress)
        model = replace(model, cells=cells)
    return model


def _fit_blend(
    buildings: BuildingLearner,
    zone: ZoneModel,
    pools: Zones,
    known: Ints,
    totals: Floats,
    seed: int,
    progress: Progress,
) -> tuple[BuildingBlend, Floats] | None:
    """The blend, and its buildings' estimate of each known pool without that pool's count."""
    coefficients, sums = buildings.rates(totals, FOR_ESTIMATING, progress)
    sums = sums[known]
    people = totals[known]
    is_fitted = np.isfinite(people) & (sums > 0)
    if np.count_nonzero(people[is_fitted]) < _LEAST_BUILT_ZONES:
        return None
    rows = correction_rows(zone, pools[known], sums)
    grown = _grow_ratios(
        rows[is_fitted], people[is_fitted], sums[is_fitted], _CORRECTION_TREES, seed, progress
    )
    factor = np.empty(len(known))
    factor[is_fitted] = grown.out_of_bag()[:, 0]
    factor[~is_fitted] = grown.forest.predict(rows[~is_fitted])[:, 0]
    by_buildings = sums * factor
    bounds = fit_bounds(people[is_fitted], by_buildings[is_fitted])
    return BuildingBlend(coefficients, grown.forest, bounds), by_buildings


def _fit_local_trend(
    xy: Floats, people: Floats, estimates: Floats, seed: int, progress: Progress
) -> tuple[LocalTrend, Floats]:
    """The trend, and the `estimates` as it adjusts them without each zone's own count."""
    grown = _grow_ratios(_directions(xy), people, estimates, _LOCAL_TREES, seed, progress)
    change = estimates * np.nan_to_num(grown.out_of_bag()[:, 0] - 1)
    fitted = ratio(change @ (people - estimates), change @ change, 0.0)
    share = float(np.clip(fitted + _LOCAL_BELIEF, 0, _MOST_LOCAL_SHARE))
    return LocalTrend(grown.forest, share), estimates + share * change


def _grow_ratios(
    rows: Floats,
    people: Floats,
    estimates: Floats,
    settings: TreeSettings,
    seed: int,
    progress: Progress,
) -> Grown:
    """Trees on count over estimate. Weighted by the estimate, a leaf is the ratio of its sums."""
    ratios = np.minimum(ratio(people, estimates, 1.0), _GREATEST_CORRECTION)
    weights = repeatable(estimates + 1e-4 * estimates.max())
    return grow(rows, repeatable(ratios), settings, seed, progress, weights)


def _directions(xy: Floats) -> Floats:
    """Position along both axes and both diagonals, so that trees can cut in four directions."""
    x, y = np.nan_to_num(xy).T
    return np.column_stack([x, y, x + y, x - y])
