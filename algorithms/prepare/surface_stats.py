from __future__ import annotations

import re
from typing import TYPE_CHECKING

from ...models.messages import InhabitError, tr
from ..framework import parameters as p
from ..framework.base import About, Algorithm
from ..inputs import lights

if TYPE_CHECKING:
    from ..framework.job import Job


class SurfaceStats(Algorithm):
    NAME = "surfacestats"

    def about(self) -> About:
        return About(
            tr("Night-light statistics by zone"),
            tr(
                "Adds the least, mean and greatest value of a raster, of its slope and of its "
                "curvature to each zone.\n\n"
                "Means weigh each cell by the share that the zone covers, so they are right for "
                "zones smaller than a cell. Slopes are in degrees over true metres, in any CRS. "
                "A zone without data gets NULL."
            ),
            tr("zonal statistics, night lights, VIIRS, Luojia, slope, curvature, raster"),
        )

    def define(self) -> list[p.Definition]:
        return [
            p.source("INPUT", tr("Zones"), tr("Streets, districts or buildings."), p.POLYGONS),
            p.raster("RASTER", tr("Raster"), tr("Night lights, or any other surface.")),
            lights.calibration(),
            *p.advanced(
                p.text(
                    "PREFIX",
                    tr("Field prefix"),
                    tr("One to three ASCII letters or digits, so that the names fit a shapefile."),
                    "ntl",
                ),
                lights.light_band(),
                p.overwrite_fields(),
            ),
            p.sink(
                "OUTPUT",
                tr("Zones with light statistics"),
                tr(
                    "Gains ntl_min, ntl_mean and ntl_max, the same of slope (ntl_s_) and "
                    "curvature (ntl_c_), and ntl_cover, the share of the zone that has data."
                ),
                p.POLYGONS,
            ),
        ]

    def compute(self, job: Job) -> None:
        from ..display import styles
        from ..inputs.zone_features import lights
        from ..io.layer import Column, columns_of

        prefix = job.text("PREFIX")
        if not re.fullmatch("[A-Za-z][A-Za-z0-9]{0,2}", prefix):
            raise InhabitError(
                tr("PREFIX must be one to three ASCII letters or digits, and start with a letter.")
            )
        layer = job.layer("INPUT")
        job.reserve(layer, [f"{prefix}_mean"])
        is_luojia = job.choice("CALIBRATION") == 1
        features, covered = lights(
            job, "RASTER", layer, is_luojia, job.integer("BAND"), job.progress, prefix
        )
        cover = Column(f"{prefix}_cover", tr("Share with raster data"), covered)
        style = styles.sequential(features[1].name, features[1].values, styles.PURPLE)
        job.write("OUTPUT", layer, [*columns_of(features), cover], style)
