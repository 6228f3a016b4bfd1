"""What a model keeps of its training buildings, so that later steps do not test on them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from scipy.spatial import cKDTree

from ..arrays import Floats, Ints, Mask
from ..learning.places import in_space

_SAME_BUILDING_M = 1.0


@dataclass(frozen=True)
class TrainingBuildings:
    """Either mark can fail alone: an edit nearby changes the features, and a shift the place."""

    checksums: Ints  # of each building's features
    lon_lat: Floats = field(default_factory=lambda: np.empty((0, 2)))

    @classmethod
    def of(cls, columns: Sequence[Floats]) -> TrainingBuildings:
        return cls(np.sort(_checksums(columns)))

    def has_values(self, columns: Sequence[Floats]) -> Mask:
        return np.isin(_checksums(columns), self.checksums)

    def has_places(self, lon_lat: Floats) -> Mask:
        tree = cKDTree(in_space(self.lon_lat))
        distance, _ = tree.query(in_space(lon_lat), distance_upper_bound=_SAME_BUILDING_M)
        return np.isfinite(distance)

    def check(self, feature_count: int) -> None:
        if self.checksums.ndim != 1 or self.lon_lat.shape[1:] != (2,):
            raise ValueError("the marks of the training buildings are misshapen")


def _checksums(columns: Sequence[Floats]) -> Ints:
    total = np.zeros(len(columns[0]), np.int64)
    for column in columns:
        values = np.nan_to_num(column + 0.0, nan=-1)  # adding 0 turns −0 into 0
        total = total * 1_000_003 + values.astype(np.float32).view(np.int32)  # wraps round
    return total
