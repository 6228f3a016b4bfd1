"""Named columns of numbers that can feed a model."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..messages import tr
from ..spatial.zonal import ZonalStats


@dataclass(frozen=True)
class FeatureInfo:
    """What a model remembers of a feature."""

    name: str
    label: str
    unit: str = ""
    source: str = ""


@dataclass(frozen=True)
class Feature:
    name: str  # ours are ASCII and at most 10 bytes, to survive a shapefile
    label: str
    values: Floats
    unit: str = ""
    source: str = ""  # the input that it was built from, such as "lights"

    @property
    def is_empty(self) -> bool:
        return bool(np.isnan(self.values).all())

    @property
    def info(self) -> FeatureInfo:
        return FeatureInfo(self.name, self.label, self.unit, self.source)


def matrix(features: Sequence[Feature]) -> Floats:
    """Rows × features."""
    return np.column_stack([feature.values for feature in features])


def from_stats(prefix: str, label: str, stats: ZonalStats, unit: str, source: str) -> list[Feature]:
    return [
        Feature(f"{prefix}_min", tr("{what}, least", what=label), stats.min, unit, source),
        Feature(f"{prefix}_mean", tr("{what}, mean", what=label), stats.mean, unit, source),
        Feature(f"{prefix}_max", tr("{what}, greatest", what=label), stats.max, unit, source),
    ]
