"""The population model: from a zone's features to its people."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import product

import numpy as np

from ..arrays import Floats, Mask, Shapes, ratio
from ..features.feature import Feature, FeatureInfo
from ..learning.applicability import Domain, fit_domain
from ..learning.explanation import contributions
from ..learning.forest import Forest
from ..learning.growing import Grown, TreeSettings, grow
from ..learning.intervals import error_bounds
from ..learning.ridge import Ridge, fit_ridge
from ..learning.scaling import Scaling, fit_scaling
from ..learning.validation import held_out, random_folds
from ..messages import tr
from ..progress import SILENT, Progress
from .zones import TOTALS, Zones, describe

_DENSITY_TREES = TreeSettings(trees=200, max_features=0.5, random_splits=True)
_PAPER_TREE_COUNTS = (17, 50)
_PAPER_GRID = tuple(product((1.0, 1 / 3), (1, 3)))  # share of features, least rows in a leaf
# With more peopled zones than this bare of buildings, the footprints are too patchy to lean on.
_MOST_BARE = 0.05


class Method(IntEnum):
    DENSITY = 0
    PAPER = 1


class Scale(IntEnum):
    """What the model predicts."""

    PEOPLE = 0
    LOG_PER_KM2 = 1
    LOG_PER_FOOTPRINT = 2  # of people per m²


@dataclass(frozen=True)
class Target:
    """Between people and the model's own scale."""

    scale: int
    least_cover: float = 0.0  # m² of footprint per km² assumed where a zone has less
    floor_power: float = 0.0  # 0 takes the footprint as it is, and 1 the floor area
    ridge_share: float = 0.0  # of the blend; the forest has the rest
    correction: float = 1.0  # for the bias of undoing a logarithm
    typical_spread: float = 1.0
    low: float = 0.0  # the 90% interval, in units of the trees' spread plus the typical one
    high: float = 0.0

    def exposure(self, zones: Zones) -> Floats:
        footprint = zones.column("bld_foot")
        if self.scale != Scale.LOG_PER_FOOTPRINT or footprint is None:
            return zones.area
        return (
            np.fmax(footprint, self.least_cover * zones.area) * _floors(zones) ** self.floor_power
        )

    def inputs(self, zones: Zones) -> Floats:
        """A density depends on totals per km², and not on the totals."""
        is_total = [f.name in TOTALS and self.scale != Scale.PEOPLE for f in zones.features]
        return np.where(is_total, ratio(zones.values, zones.area[:, None]), zones.values)

    def input_features(self, features: Sequence[FeatureInfo]) -> list[FeatureInfo]:
        """Named for what `inputs` makes of them."""
        return [
            replace(f, name=f"{f.name}/km²") if f.name in TOTALS and self.scale else f
            for f in features
        ]

    def blend(self, forest: Floats, ridge: Floats) -> Floats:
        return (1 - self.ridge_share) * forest + self.ridge_share * ridge

    def to_scale(self, people: Floats, zones: Zones) -> Floats:
        return people if self.scale == Scale.PEOPLE else np.log(people / self.exposure(zones))

    def to_people(self, scaled: Floats, zones: Zones) -> Floats:
        if self.scale == Scale.PEOPLE:
            return np.maximum(scaled, 0)
        return np.exp(scaled) * self.exposure(zones)

    def scale_name(self) -> str:
        return (
            tr("people"),
            tr("natural logarithm of people per km²"),
            tr(
                "natural logarithm of people per m² of footprint × floors^{power:.2f}",
                power=self.floor_power,
            ),
        )[self.scale]

    def check(self, feature_count: int) -> None:
        Scale(self.scale)


@dataclass(frozen=True)
class Estimates:
    """NaN for a zone without area, or without any feature."""

    people: Floats
    low: Floats
    high: Floats
    in_range: Floats


@dataclass(frozen=True)
class ZoneModel:
    features: list[FeatureInfo]
    target: Target
    scaling: Scaling
    forest: Forest
    ridge: Ridge
    domain: Domain

    @property
    def fields(self) -> list[FeatureInfo]:
        """The features that zones must bring."""
        return [feature for feature in self.features if feature.source != "shape"]

    def describe(self, shapes: Shapes, fields: Sequence[Feature]) -> Zones:
        return describe(shapes, fields, with_area=len(self.fields) < len(self.features))

    def rows(self, zones: Zones) -> Floats:
        """What the forest and the ridge see."""
        return self.scaling(self.target.inputs(zones))

    def predict(self, zones: Zones, progress: Progress = SILENT) -> Estimates:
        target, rows = self.target, self.rows(zones)
        parts = np.array_split(rows, len(rows) // 5000 + 1)
        moments = progress.part(0, 0.5).map(lambda part: _moments(self.forest, part), parts)
        mean, spread = np.concatenate(moments, axis=1)
        mean = target.blend(mean, self.ridge.predict(rows))
        people = target.to_people(mean, zones) * target.correction
        low, high = (
            target.to_people(mean + bound * (spread + target.typical_spread), zones)
            for bound in (target.low, target.high)
        )
        # With its gaps filled by medians, a zone would pass for a typical one.
        is_whole = np.isfinite(zones.values).all(axis=1)
        in_range = is_whole & self.domain.contains(rows, progress.part(0.5, 1))
        blank = np.where(can_estimate(zones), 0, np.nan)
        return Estimates(
            people + blank,
            np.minimum(low, people) + blank,
            np.maximum(high, people) + blank,
            in_range + blank,
        )

    def explain(self, zones: Zones, progress: Progress = SILENT) -> tuple[float, Floats]:
        """The bias, and each feature's contribution. They sum to the estimate's `to_scale`."""
        target, rows = self.target, self.rows(zones)
        bias, parts = contributions(self.forest, rows, 0, progress)
        bias = target.blend(np.array(bias), np.array(self.ridge.mean)) + np.log(target.correction)
        parts = target.blend(parts, self.ridge.contributions(rows))
        return float(bias), np.where(can_estimate(zones)[:, None], parts, np.nan)


@dataclass(frozen=True)
class Fit:
    model: ZoneModel
    grown: Grown
    settings: TreeSettings
    out_of_bag: Floats  # people


def can_estimate(zones: Zones) -> Mask:
    measured = [feature.source != "shape" for feature in zones.features]
    return (zones.area > 0) & np.isfinite(zones.values[:, measured]).any(axis=1)


def fit(zones: Zones, people: Floats, method: Method, seed: int, progress: Progress) -> Fit:
    """All that is learned, tuned or filled in comes from these zones, whose counts are over 0."""
    target = _choose_target(zones, people, method)
    scaling = fit_scaling(target.inputs(zones), logarithmic=method == Method.DENSITY)
    rows, scaled = scaling(target.inputs(zones)), target.to_scale(people, zones)
    # Equally good splits are told apart by the scaled's last bits, which vary with the CRS.
    scaled = scaled.round(3)
    # The logarithm of a small count is noisy, and an error there misplaces few people.
    weights = np.sqrt(people)
    if method == Method.PAPER:
        settings = _grid_search(zones, people, seed, progress.part(0, 0.9))
        grown = grow(rows, scaled, settings, seed, progress.part(0.9, 1))
    else:
        settings, target = _DENSITY_TREES, replace(target, ridge_share=0.5)
        grown = grow(rows, scaled, settings, seed, progress, weights)
    ridge, left_out = fit_ridge(rows, scaled, weights)
    unseen = np.ma.array(grown.forest.each_tree(rows), mask=grown.in_bag > 0)
    mean, spread = unseen.mean(axis=0).filled(np.nan), unseen.std(axis=0).filled(np.nan)
    mean = target.blend(mean, left_out)
    typical = float(np.nanmedian(spread)) or 1.0
    low, high = error_bounds((scaled - mean) / (spread + typical))
    out_of_bag = target.to_people(mean, zones)
    correction = 1.0
    if target.scale != Scale.PEOPLE:
        correction = people[np.isfinite(mean)].sum() / np.nansum(out_of_bag)
    target = replace(target, correction=correction, typical_spread=typical, low=low, high=high)
    domain = fit_domain(rows, grown.impurity_importance, random_folds(len(rows), seed))
    model = ZoneModel(zones.features, target, scaling, grown.forest, ridge, domain)
    return Fit(model, grown, settings, out_of_bag * correction)


def _moments(forest: Forest, rows: Floats) -> Floats:
    each = forest.each_tree(rows)
    return np.array([each.mean(axis=0), each.std(axis=0)])


def _choose_target(zones: Zones, people: Floats, method: Method) -> Target:
    if method == Method.PAPER:
        return Target(Scale.PEOPLE)
    footprint = zones.column("bld_foot")
    if footprint is None or np.mean(~(footprint > 0)) > _MOST_BARE:
        return Target(Scale.LOG_PER_KM2)
    built = footprint > 0
    # Trees cannot carry a trend past what they saw, so the one with height is fitted first: it is
    # near 1 in a city of tower blocks, and near 0 where the tall buildings are offices.
    height, rate = np.log(_floors(zones)[built]), np.log(people[built] / footprint[built])
    spread = np.cov(height, rate, aweights=np.sqrt(people[built]))
    power = np.clip(spread[0, 1] / spread[0, 0], 0, 1) if spread[0, 0] > 1e-9 else 0
    least_cover = np.min((footprint / zones.area)[built])
    return Target(Scale.LOG_PER_FOOTPRINT, float(least_cover), float(power))


def _floors(zones: Zones) -> Floats:
    """Floor area over footprint; 1 where that is unknown."""
    floor_area, footprint = zones.column("bld_area"), zones.column("bld_foot")
    if floor_area is None or footprint is None:
        return np.ones(len(zones.area))
    return np.fmax(ratio(floor_area, footprint), 1)


def _grid_search(zones: Zones, people: Floats, seed: int, progress: Progress) -> TreeSettings:
    """The paper's tuning, by three folds of the training zones."""
    fold = random_folds(len(people), seed, 3)
    errors = {}
    for step, (share, leaf) in enumerate(_PAPER_GRID):
        settings = TreeSettings(max(_PAPER_TREE_COUNTS), share, leaf)

        def predict(hidden: Mask, quiet: Progress, settings: TreeSettings = settings) -> Floats:
            rows = fit_scaling(zones.values[~hidden])(zones.values)
            forest = grow(rows[~hidden], people[~hidden], settings, seed, quiet).forest
            return forest.each_tree(rows[hidden]).T

        share_done = progress.part(step / len(_PAPER_GRID), (step + 1) / len(_PAPER_GRID))
        each = held_out(fold, predict, share_done)
        for count in _PAPER_TREE_COUNTS:
            error = np.mean((each[:, :count].mean(axis=1) - people) ** 2)
            errors[replace(settings, trees=count)] = error
    return min(errors, key=lambda settings: errors[settings])
