"""Zones with their features, as the population model takes them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import shapely

from ..arrays import Floats, Ints, Mask, Shapes, ratio
from ..features.feature import Feature, FeatureInfo, matrix
from ..messages import tr
from ..spatial.geometry import centroids
from .counts import Counts

#: Features that grow with a zone's size.
TOTALS = ("bld_n", "bld_foot", "bld_area")
#: The one feature that comes from a zone's shape, and not from a field.
AREA = "zone_km2"
_LEAST_LAND = 0.001
_SOURCES = {
    "lights": re.compile(r"ntl(_[sc])?_(min|mean|max)"),
    "pois": re.compile(r"(poi\d{0,2}|res|com|pub|tra)_(min|mean|max)"),
    "buildings": re.compile(r"bld_(n|foot|area|floors|size|small|large|low|high)"),
}
_SURFACE = re.compile(r"[a-z][a-z0-9]{0,2}(?=_s_mean$)")


@dataclass(frozen=True)
class Zones:
    features: list[FeatureInfo]
    values: Floats  # zones × features
    area: Floats  # km²
    xy: Floats

    def __len__(self) -> int:
        return len(self.area)

    def __getitem__(self, rows: Mask | Ints | slice) -> Zones:
        return Zones(self.features, self.values[rows], self.area[rows], self.xy[rows])

    def column(self, name: str) -> Floats | None:
        names = [feature.name for feature in self.features]
        return self.values[:, names.index(name)] if name in names else None

    @property
    def land(self) -> Floats:
        """The km² on which people may live. A little is left, so that a density stays finite."""
        return self.area * np.maximum(1 - self._masked_share(), _LEAST_LAND)

    @property
    def is_masked(self) -> Mask:
        return self._masked_share() >= 1 - _LEAST_LAND

    @property
    def floors(self) -> Floats:
        """Floor area over footprint; 1 where that is unknown."""
        floor_area = self.column("bld_area")
        footprint = self.column("bld_foot")
        if floor_area is None or footprint is None:
            return np.ones(len(self))
        return np.fmax(ratio(floor_area, footprint), 1)

    @property
    def can_be_estimated(self) -> Mask:
        is_measured = [feature.source != "shape" for feature in self.features]
        return (self.area > 0) & np.isfinite(self.values[:, is_measured]).any(axis=1)

    def _masked_share(self) -> Floats:
        for feature, values in zip(self.features, self.values.T):
            if feature.source == "mask":
                return np.nan_to_num(values)
        return np.zeros(len(self))

    def pooled(self, counts: Counts) -> Zones:
        """One row a pool, with the features that the zones would have as one."""

        def mean(values: Floats) -> Floats:
            weights = counts.add_up(np.where(np.isfinite(values), self.area, 0))
            return ratio(counts.add_up(values * self.area), weights)

        def combined(name: str, values: Floats) -> Floats:
            if name in (*TOTALS, AREA):
                return counts.add_up(values)
            result = np.full(counts.pools, np.nan)
            for ending, pick in (("_min", np.fmin), ("_max", np.fmax)):
                if name.endswith(ending):
                    pick.at(result, counts.pool, values)
                    return result
            return mean(values)

        columns = [combined(f.name, values) for f, values in zip(self.features, self.values.T)]
        xy = np.column_stack([mean(axis) for axis in self.xy.T])
        return Zones(self.features, np.column_stack(columns), counts.add_up(self.area), xy)


def describe_zones(shapes: Shapes, features: Sequence[Feature], with_area: bool = True) -> Zones:
    """Zones from valid polygons in metres, and features with one value a zone.

    Census zones are drawn smaller where people are dense, so by default their area is a feature.
    """
    area = shapely.area(shapes) / 1e6
    if with_area:
        features = [*features, Feature(AREA, tr("Zone area"), area, "km²", "shape")]
    return Zones([f.info for f in features], matrix(features), area, centroids(shapes))


def describe_as(wanted: Sequence[FeatureInfo], shapes: Shapes, fields: Sequence[Feature]) -> Zones:
    """Zones for a saved model with the features `wanted`, all but whose area are in `fields`."""
    return describe_zones(shapes, fields, with_area=len(fields) < len(wanted))


def source_of(name: str) -> str:
    """The input that one of our own fields was built from; empty for any other field."""
    for source, names in _SOURCES.items():
        if names.fullmatch(name.lower()):
            return source
    return ""


def own_features(field_names: Sequence[str]) -> list[str]:
    """The fields that surfacestats, poidensity and buildingstats wrote."""
    matches = [_SURFACE.match(name.lower()) for name in field_names]
    prefixes = {match[0] for match in matches if match}

    def is_of_a_surface(name: str) -> bool:
        prefix, _, statistic = name.lower().partition("_")
        return prefix in prefixes and source_of(f"ntl_{statistic}") == "lights"

    return [name for name in field_names if source_of(name) or is_of_a_surface(name)]


def paper_features(features: Sequence[Feature]) -> list[Feature]:
    """Of the buildings, the paper takes the area alone: floor area where that is known."""
    has_floors = any(f.name == "bld_area" and np.isfinite(f.values).any() for f in features)
    area = "bld_area" if has_floors else "bld_foot"
    return [f for f in features if f.source != "buildings" or f.name == area]


def with_own_spelling(features: Sequence[Feature]) -> list[Feature]:
    """Some formats and databases turn bld_foot into BLD_FOOT, which is the same feature."""
    return [replace(each, name=each.name.lower()) if each.source else each for each in features]
