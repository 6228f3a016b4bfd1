from __future__ import annotations

from ...models.messages import tr
from ..framework import parameters as p
from ..framework.base import About, Algorithm
from ..inputs import buildings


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
            buildings.floors_field("BUILDINGS"),
            *p.advanced(*buildings.height_options("BUILDINGS"), p.overwrite_fields()),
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
