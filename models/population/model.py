"""The population model: the zone model, and the models of buildings and cells beneath it."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np

from ..arrays import Floats, Mask, Texts, ratio, sum_by
from ..features.feature import FeatureInfo
from ..learning.forest import Forest
from ..progress import SILENT, Progress
from .counts import Counts
from .gaps import FootprintSurvey, survey_footprints
from .units.buildings import BuildingLearner, BuildingModel
from .units.cells import CellModel, Cells
from .units.homes import Coding, Homes
from .units.rates import TwoRules
from .zone.model import Bounds, ZoneEstimates, ZoneModel
from .zones import Zones

#: With fewer zones that have a count of their own, only buildings or cells are learned from.
LEAST_ZONES = 20
_BUILDINGS_SHARE = 0.8


class Method(IntEnum):
    DEFAULT = 0
    PAPER = 1


def is_coarse(counts: Counts) -> bool:
    """Whether too few zones have counts of their own to show how one zone differs from another."""
    return bool(np.sum((counts.own > 0) & ~counts.is_shared()) < LEAST_ZONES)


@dataclass(frozen=True)
class Evidence:
    """All that is known of the zones."""

    zones: Zones
    counts: Counts
    homes: Homes | None = None
    cells: Cells | None = None

    @cached_property
    def buildings(self) -> BuildingLearner | None:
        return BuildingLearner(self.homes, self.counts.pool) if self.homes else None

    @cached_property
    def footprints(self) -> FootprintSurvey:
        """Without buildings, no zone is expected to have any."""
        amount = self.homes.built if self.homes else self.zones.column("bld_foot")
        if amount is None:
            amount = np.zeros(len(self.zones))
        return survey_footprints(self.zones, amount)

    @cached_property
    def incomplete_pools(self) -> Mask:
        """Those whose count shows that their buildings are missing from the data."""
        return self.footprints.pooled(self.counts).too_few_for(self.counts.totals())

    @property
    def is_uninhabitable(self) -> Mask:
        """The zones in which the user has ruled out all the ground, or every building."""
        if self.homes:
            return self.zones.is_masked | self.homes.is_excluded
        return self.zones.is_masked

    def pool_weights(self, people: Floats) -> Floats:
        """What to split pools by. A zone without a figure is as dense as the rest of its pool."""
        counts = self.counts
        land = self.zones.land
        density = ratio(counts.add_up(people), counts.add_up(land * np.isfinite(people)))
        density = np.where(density > 0, density, 1)
        return np.where(np.isnan(people), land * density[counts.pool], people)

    def without_cells(self) -> Evidence:
        return Evidence(self.zones, self.counts, self.homes) if self.cells else self

    def building_sums(self, coefficients: Floats) -> Floats:
        if self.buildings is None:
            raise ValueError("this model needs buildings")
        people = self.buildings.learned(coefficients)
        return sum_by(self.buildings.homes.zone, people, len(self.zones))


@dataclass(frozen=True)
class BuildingBlend:
    """Adds up a zone's buildings, corrects the sum, and blends in the zone model."""

    coefficients: Floats
    correction: Forest  # predicts count over sum
    bounds: Bounds

    def people(self, zone: ZoneModel, zones: Zones, sums: Floats, progress: Progress) -> Floats:
        rows = correction_rows(zone, zones, sums)
        factor = self.correction.predict(rows, progress.part(0, 0.5))[:, 0]
        return blended(sums * factor, zone.people(zones, progress.part(0.5, 1)))


def correction_rows(zone: ZoneModel, zones: Zones, sums: Floats) -> Floats:
    return np.column_stack([zone.rows(zones), np.log1p(ratio(sums, zones.area, 0.0))])


def blended(by_buildings: Floats, by_zone: Floats) -> Floats:
    return _BUILDINGS_SHARE * by_buildings + (1 - _BUILDINGS_SHARE) * by_zone


@dataclass(frozen=True)
class PopulationModel:
    """A coarse model, from few or pooled totals, estimates by `sharing` or `cells` alone."""

    features: list[FeatureInfo]
    is_coarse: bool
    zone: ZoneModel | None  # None with too few totals
    blend: BuildingBlend | None = None
    coding: Coding | None = None  # of the buildings that `blend` and `sharing` take
    sharing: BuildingModel | None = None
    cells: CellModel | None = None

    @property
    def fields(self) -> list[FeatureInfo]:
        """The features that zones must bring."""
        return [feature for feature in self.features if feature.source != "shape"]

    @property
    def bounds(self) -> Bounds | None:
        if self.is_coarse or self.zone is None:
            return None
        return self.blend.bounds if self.blend else self.zone.bounds

    @property
    def needs_only_fields(self) -> bool:
        return not (self.is_coarse or self.blend)

    def predict(self, evidence: Evidence, progress: Progress = SILENT) -> ZoneEstimates:
        """Estimate every zone of `evidence`, whose counts are not looked at."""
        zones = evidence.zones
        if self.is_coarse or self.zone is None:
            people = self.unit_sums(evidence, progress).mean()
            people[~zones.can_be_estimated] = np.nan
            unchecked = np.full(len(zones), np.nan)
            return ZoneEstimates(people, unchecked, unchecked, unchecked)
        estimates = self.zone.predict(zones, progress.part(0, 0.5))
        if self.blend is None:
            return estimates
        sums = evidence.building_sums(self.blend.coefficients)
        people = self.blend.people(self.zone, zones, sums, progress.part(0.5, 1))
        people[evidence.is_uninhabitable & np.isfinite(people)] = 0
        return estimates.moved_to(people, self.blend.bounds)

    def unit_sums(self, evidence: Evidence, progress: Progress = SILENT) -> TwoRules:
        """The people of each zone's buildings, or else of its cells."""
        if self.sharing and evidence.buildings:
            return evidence.buildings.people(self.sharing).by_zone(len(evidence.zones))
        if self.cells and evidence.cells:
            return self.cells.people(evidence.cells, progress).by_zone(len(evidence.zones))
        raise ValueError("this model needs buildings or cells")


@dataclass(frozen=True)
class Population:
    """The result, with one value a zone."""

    estimates: ZoneEstimates
    final: Floats  # the count, a pool's count split, or an estimate
    source: Texts  # "counted", "split" or "estimated"; None where `final` is NaN
    is_incomplete: Mask  # whether its buildings look incomplete

    @property
    def error(self) -> Floats:
        """The estimate minus the count, for zones with a count of their own."""
        return np.where(self.source == "counted", self.estimates.people - self.final, np.nan)


def settle(
    counts: Counts,
    estimates: ZoneEstimates,
    weights: Floats,
    otherwise: Floats,
    is_incomplete: Mask,
) -> Population:
    """Keep the counts, split pools by `weights`, and give every other zone its `otherwise`."""
    is_counted = counts.is_counted()
    final = np.where(is_counted, counts.split(counts.totals(), weights), otherwise)
    source = np.full(len(final), None, dtype=object)
    source[np.isfinite(final)] = "estimated"
    source[is_counted] = "counted"
    source[is_counted & counts.is_shared()] = "split"
    return Population(estimates, final, source, is_incomplete)
