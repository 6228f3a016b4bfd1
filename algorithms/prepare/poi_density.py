from __future__ import annotations

from typing import TYPE_CHECKING

from qgis.core import QgsProcessingOutputString

from ...models.messages import tr
from ..framework import parameters as p
from ..framework.base import About, Algorithm
from ..inputs import points, pois

if TYPE_CHECKING:
    from ..framework.job import Job


class PoiDensity(Algorithm):
    NAME = "poidensity"

    def about(self) -> About:
        return About(
            tr("POI density by zone"),
            tr(
                "Adds the least, mean and greatest kernel density of points of interest, per km², "
                "to each zone.\n\n"
                "With a category field there is one set of fields for each main category that has "
                "1% of the points (poi1_ is the largest, and poi0_ pools the rest), or for each "
                "group of a table. Points just outside the zones count."
            ),
            tr("POI, kernel density, heatmap, Amap, OSM, points"),
        )

    def define(self) -> list[p.Definition]:
        return [
            p.source("INPUT", tr("Zones"), tr("Streets, districts or buildings."), p.POLYGONS),
            pois.pois(),
            pois.poi_category(),
            *p.advanced(
                *pois.poi_options(),
                p.text(
                    "CATEGORIES",
                    tr("Categories to keep"),
                    tr(
                        "Main categories in order, separated by semicolons. Give those of an "
                        "earlier run to build the same fields for another city."
                    ),
                ),
                *points.point_options("POIS"),
                p.overwrite_fields(),
            ),
            p.sink(
                "OUTPUT",
                tr("Zones with POI densities"),
                tr("Gains _min, _mean and _max fields for each group."),
                p.POLYGONS,
            ),
            p.raster_output("OUTPUT_RASTER", tr("POI density"), tr("One band a group."), True),
            QgsProcessingOutputString("CATEGORIES_USED", tr("Categories used")),
        ]

    def compute(self, job: Job) -> None:
        from ..display import styles
        from ..inputs import zone_features
        from ..io.layer import columns_of
        from ..io.raster_outputs import write_raster

        layer = job.layer("INPUT")
        frame = job.frame(layer)
        zones, wants_raster = frame.polygons(layer), job.given("OUTPUT_RASTER")
        pois = zone_features.read_pois(job, frame, zones, job.number("RADIUS"))
        recipe = zone_features.poi_recipe(job, pois)
        result = zone_features.poi_densities(pois, recipe, zones, job.progress, wants_raster)
        mean = result.features[1]
        style = styles.sequential(mean.name, mean.values, styles.GREEN)
        job.write("OUTPUT", layer, columns_of(result.features), style)
        job.results["CATEGORIES_USED"] = ";".join(recipe.categories or [])
        if wants_raster:
            sample = next(iter(result.surfaces.values()))[::5, ::5]
            style = styles.sequential("", sample, styles.GREEN)
            write_raster(
                job, job.option("OUTPUT_RASTER"), result.grid, frame.crs, result.surfaces, style
            )
