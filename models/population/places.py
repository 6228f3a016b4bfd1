"""Where a model learned, so that it is never scored on the same places."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy.spatial.distance import cdist

from ..arrays import Floats, Mask, batches
from ..learning.places import in_space


@dataclass(frozen=True)
class TrainingPlaces:
    """Zones as discs of their own area."""

    lon_lat: Floats
    area_km2: Floats

    def meets(self, other: TrainingPlaces) -> Mask:
        """Which of the other's discs hold the centre of one of ours, or have theirs inside one."""
        met = np.zeros(len(other.area_km2), bool)
        for rows in batches(len(met), 500):
            reach = 1000 * np.sqrt(np.maximum(other.area_km2[rows, None], self.area_km2) / np.pi)
            gaps = cdist(in_space(other.lon_lat[rows]), in_space(self.lon_lat))
            met[rows] = (gaps < reach).any(axis=1)
        return met

    def check(self, feature_count: int) -> None:
        if self.lon_lat.shape != (*self.area_km2.shape, 2):
            raise ValueError("the training places differ in length")
