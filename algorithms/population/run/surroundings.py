"""What the inputs say of any points: the covariates of cells and of buildings."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
import shapely
from qgis.core import QgsRasterLayer

from ....models.arrays import Floats, Ints, ratio
from ....models.features.covariates import sample_zones
from ....models.features.feature import Feature
from ....models.features.surfaces import densities_at
from ....models.population.recipe import Recipe
from ....models.population.units.cells import Cells
from ....models.progress import Progress
from ....models.spatial.surface import luojia_radiance
from ...inputs.read.covariates import Covariates
from ...inputs.read.mask import Uninhabited
from ...inputs.read.raster_points import StudyArea, means_around
from ...io.rasters import Window

_LIGHT_SQUARES_M = (1500, 4500)
_RADIUS_FACTORS = (1 / 4, 3)
_BUILDING_SQUARE_M = 30
# A little under a cell, so that on another raster's cells none takes from its neighbours.
_CELL_SHARE = 0.9
_SAMPLED_POINTS = 100_000
_LEAST_POINTS_A_ZONE = 4


@dataclass(frozen=True)
class Surroundings:
    study_area: StudyArea
    recipe: Recipe
    lights: QgsRasterLayer | None
    pois: Floats | None  # all of them
    poi_groups: dict[str, Floats]
    covariates: Covariates
    zone_fields: list[Feature]
    uninhabited: Uninhabited

    def of_buildings(self, xy: Floats, zone: Ints, progress: Progress) -> list[Feature]:
        """NaN for a building without a place."""
        placed = np.isfinite(xy).all(axis=1)
        found = self._own(xy[placed], zone[placed], _BUILDING_SQUARE_M)
        if self.pois is not None and self.recipe.pois:
            (density,) = densities_at(xy[placed], [self.pois], self.recipe.pois.radius, progress)
            found.append(Feature("poi", "", density, source="pois"))
        features = []
        for feature in found:
            values = np.full(len(xy), np.nan)
            values[placed] = feature.values
            features.append(replace(feature, values=values))
        return features

    def cells(self, xy: Floats, zone: Ints, km2: Floats, side: float, progress: Progress) -> Cells:
        """Cells of `side` metres about the points, of which each stands for `km2`."""
        square = _CELL_SHARE * side
        features = [
            *self._lights(xy, square),
            *self._poi_densities(xy, side, progress),
            *self._own(xy, zone, square),
        ]
        return Cells(zone, km2 * (1 - self.uninhabited.share_at(xy, zone, square)), features)

    def sample(self, progress: Progress) -> Cells:
        """Enough cells of each zone to learn from, however large the region is."""
        open_ground = self.uninhabited.open_ground
        size = np.sqrt(shapely.area(open_ground))
        wanted = _SAMPLED_POINTS * ratio(size, size.sum(), 0.0)
        # More than a few points a cell would add nothing.
        wanted = np.minimum(wanted, (2 * size / self.recipe.cell_size) ** 2)
        points = sample_zones(open_ground, np.maximum(wanted, _LEAST_POINTS_A_ZONE))
        return self.cells(
            points.xy, points.zone, points.area / 1e6, self.recipe.cell_size, progress
        )

    def _own(self, xy: Floats, zone: Ints, side: float) -> list[Feature]:
        fields = [replace(each, values=each.values[zone]) for each in self.zone_fields]
        return [*self.covariates.at(xy, side), *fields]

    def _lights(self, xy: Floats, side: float) -> list[Feature]:
        if self.lights is None:
            return []

        def radiance(window: Window) -> list[Floats]:
            values = window.read(self.recipe.band, zero_is_data=self.recipe.is_luojia)
            return [luojia_radiance(values) if self.recipe.is_luojia else values]

        sides = [side, *(max(wider, side) for wider in _LIGHT_SQUARES_M)]
        means = means_around(self.study_area, self.lights, radiance, 1, xy, sides)[:, 0]
        return [
            Feature(f"light{number}", "", values, source="lights")
            for number, values in enumerate(means)
        ]

    def _poi_densities(self, xy: Floats, side: float, progress: Progress) -> list[Feature]:
        if self.pois is None or self.recipe.pois is None:
            return []
        least = 1.5 * side  # a narrower kernel would miss points between the cells' centres
        radius = self.recipe.pois.radius
        groups = {"poi": self.pois, **self.poi_groups}
        found = densities_at(xy, list(groups.values()), max(radius, least), progress)
        densities = dict(zip(groups, found))
        for name, factor in zip(("poi_near", "poi_far"), _RADIUS_FACTORS):
            (densities[name],) = densities_at(
                xy, [self.pois], max(radius * factor, least), progress
            )
        return [
            Feature(name, "", values, source="poi_groups" if name in self.poi_groups else "pois")
            for name, values in densities.items()
        ]
