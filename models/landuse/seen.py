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
class Seen:
    """Either mark can fail alone: an edit nearby changes the features, and a shift the place."""

    sums: Ints  # checksums of the features
    places: Floats = field(default_factory=lambda: np.empty((0, 2)))  # longitude and latitude

    @classmethod
    def of(cls, columns: Sequence[Floats]) -> Seen:
        return cls(np.sort(_checksums(columns)))

    def has_values(self, columns: Sequence[Floats]) -> Mask:
        return np.isin(_checksums(columns), self.sums)

    def has_places(self, lon_lat: Floats) -> Mask:
        tree = cKDTree(in_space(self.places))
        return np.isfinite(tree.query(in_space(lon_lat), distance_upper_bound=_SAME_BUILDING_M)[0])

    def check(self, feature_count: int) -> None:
        if self.sums.ndim != 1 or self.places.shape[1:] != (2,):
            raise ValueError("the marks of the training buildings are misshapen")


def _checksums(columns: Sequence[Floats]) -> Ints:
    total = np.zeros(len(columns[0]), np.int64)
    for column in columns:
        bits = np.nan_to_num(column + 0.0, nan=-1).astype(np.float32).view(np.int32)
        total = total * 1_000_003 + bits  # wraps round
    return total
