from __future__ import annotations

from typing import TYPE_CHECKING

from ...models.messages import tr
from ..framework import parameters as p
from ..framework.base import About, Algorithm
from ..inputs import buildings
from . import _inputs

if TYPE_CHECKING:
    from ..framework.job import Job


class BuildingShape(Algorithm):
    NAME = "buildingshape"

    def about(self) -> About:
        return About(
            tr("Measure building shape and context"),
            tr(
                "Measures each building, the rectangles and hull around it, and the buildings "
                "near it, in metres whatever the CRS.\n\n"
                "Features that need floors or parcels are added only where those are given. "
                "Give the whole town, as each building's context comes from this layer."
            ),
            tr("buildings, morphology, shape, compactness, minimum rectangle, context, land use"),
        )

    def define(self) -> list[p.Definition]:
        return [
            _inputs.buildings(),
            buildings.floors_field("INPUT"),
            _inputs.parcels(),
            *p.advanced(
                *buildings.height_options("INPUT"), *_inputs.poi_options(), p.overwrite_fields()
            ),
            p.sink(
                "OUTPUT",
                tr("Buildings with features"),
                tr("Gains the shape and context fields, and a POI density for each group."),
                p.POLYGONS,
            ),
        ]

    def compute(self, job: Job) -> None:
        from ..display import styles
        from ..io.layer import columns_of
        from ._buildings import measured, read_buildings, read_stock

        layer = read_buildings(job)
        job.reserve(layer, ["shp_area"])
        stock = read_stock(job, layer, job.progress.part(0, 0.2))
        features = measured(job, stock, job.progress.part(0.2, 1))
        stock.thin()
        style = styles.sequential(features[0].name, features[0].values, styles.PURPLE)
        job.write("OUTPUT", layer, columns_of(features), style)
