from __future__ import annotations

from typing import TYPE_CHECKING

from ...models.messages import tr
from ..support import parameters as p
from ..support.base import About, Algorithm

if TYPE_CHECKING:
    from ..support.job import Job


class BuildingStats(Algorithm):
    NAME = "buildingstats"

    def about(self) -> About:
        return About(
            tr("Building statistics by zone"),
            tr(
                "Adds the number, footprint, floor area and mix of buildings to each zone.\n\n"
                "Each building counts whole, in the one zone that holds most of it. Unknown floors "
                "are taken as the zone's median. With no floors at all, the fields that need them "
                "are NULL."
            ),
            tr("buildings, footprint, floor area, count, zonal"),
        )

    def define(self) -> list[p.Definition]:
        return [
            p.source("INPUT", tr("Zones"), tr("Streets or other census units."), p.POLYGONS),
            p.source("BUILDINGS", tr("Buildings"), tr("Building footprints."), p.POLYGONS),
            p.floors_field("BUILDINGS"),
            *p.advanced(*p.height_options("BUILDINGS"), p.overwrite_fields()),
            p.sink(
                "OUTPUT",
                tr("Zones with building statistics"),
                tr(
                    "Gains bld_n, bld_foot, bld_area, bld_floors, bld_size, and the shares "
                    "bld_small, bld_large, bld_low and bld_high."
                ),
                p.POLYGONS,
            ),
        ]

    def compute(self, job: Job) -> None:
        from ...models.population.buildings import building_features
        from ...models.spatial.overlaps import check_overlaps
        from ..support import styles, zone_features
        from ..support.layer import columns_of

        layer = job.layer("INPUT")
        job.reserve(layer, ["bld_n"])
        frame = job.frame(layer)
        zones = frame.polygons(layer)
        check_overlaps(zones, layer.table.rows, layer.name, job.progress.part(0, 0.1))
        buildings = zone_features.read_buildings(
            job, job.layer("BUILDINGS"), frame, zones, job.progress.part(0.1, 1)
        )
        features = building_features(buildings, len(zones))
        style = styles.sequential("bld_foot", features[1].values, styles.WATER)
        job.write("OUTPUT", layer, columns_of(features), style)
