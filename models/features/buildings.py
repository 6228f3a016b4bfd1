"""Buildings, and what they add up to in each zone."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import shapely

from ..arrays import Floats, Ints, Shapes, ratio, sum_by
from ..messages import InhabitError, tr
from ..progress import Progress
from ..spatial.geometry import home_zones
from .feature import Feature

_MOST_FLOORS = 200
_SMALL_M2, _LARGE_M2 = 50, 300
_LOW_FLOORS, _HIGH_FLOORS = 1.5, 3.5


@dataclass(frozen=True)
class Buildings:
    shapes: Shapes
    footprint: Floats
    floors: Floats  # NaN where unknown
    zone: Ints  # the one zone that each counts in, or -1

    def floors_filled(self) -> Floats:
        """Unknown floors as the median of the known ones in the zone, or failing that of all."""
        known = np.isfinite(self.floors)
        if known.all() or not known.any():
            return self.floors
        order = np.lexsort((self.floors[known], self.zone[known]))
        floors = self.floors[known][order]
        zones, starts, counts = np.unique(
            self.zone[known][order], return_index=True, return_counts=True
        )
        typical = np.full(self.zone.max() + 2, np.median(floors))
        typical[zones] = (floors[starts + counts // 2] + floors[starts + (counts - 1) // 2]) / 2
        return np.where(known, self.floors, typical[self.zone])


def storeys(floors: Floats, heights: Floats, floor_height: float) -> Floats:
    """Floors where they are plausible, or else from the height, or else NaN."""
    from_height = np.where(heights > 0, np.maximum(heights / floor_height, 1), np.nan)
    from_height[from_height > _MOST_FLOORS] = np.nan
    return np.where((floors > 0) & (floors <= _MOST_FLOORS), floors, from_height)


def place_buildings(
    shapes: Shapes, floors: Floats, zones: Shapes, layer_name: str, progress: Progress
) -> Buildings:
    zone = home_zones(shapes, zones, progress)
    if (zone < 0).all():
        raise InhabitError(
            tr(
                "No building of {layer} lies in any zone. Check both layers' CRS, and that they "
                "are of the same place.",
                layer=layer_name,
            )
        )
    if outside := int(np.sum((zone < 0) & ~shapely.is_empty(shapes))):
        progress.note(
            tr("{layer}: buildings outside every zone: {count}.", layer=layer_name, count=outside)
        )
    return Buildings(shapes, shapely.area(shapes), floors, zone)


def building_features(buildings: Buildings, zone_count: int) -> list[Feature]:
    """Without any known floors, the features that need them are NaN."""

    def total(values: Floats) -> Floats:
        return sum_by(buildings.zone, values, zone_count)

    size, floors = buildings.footprint, buildings.floors_filled()
    footprint, count = total(size), total(np.ones(len(size)))
    known = 1.0 if np.isfinite(floors).any() else np.nan

    def share(members: Floats) -> Floats:
        return ratio(total(size * members), footprint)

    # Rounded, so that a building of exactly 50 m² falls on the same side in every CRS.
    rounded = np.round(size, 2)
    columns = (
        ("bld_n", tr("Buildings"), count, ""),
        ("bld_foot", tr("Building footprint"), footprint, "m²"),
        ("bld_area", tr("Floor area"), total(size * floors) * known, "m²"),
        ("bld_floors", tr("Mean floors"), ratio(total(floors), count), ""),
        ("bld_size", tr("Mean footprint"), ratio(footprint, count), "m²"),
        ("bld_small", tr("Share of footprint under 50 m²"), share(rounded < _SMALL_M2), ""),
        ("bld_large", tr("Share of footprint over 300 m²"), share(rounded > _LARGE_M2), ""),
        ("bld_low", tr("Share of footprint with 1 floor"), share(floors < _LOW_FLOORS) * known, ""),
        (
            "bld_high",
            tr("Share of footprint with 4 floors or more"),
            share(floors > _HIGH_FLOORS) * known,
            "",
        ),
    )
    return [Feature(name, label, v, unit, "buildings") for name, label, v, unit in columns]
