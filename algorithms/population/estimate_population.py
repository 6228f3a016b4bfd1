from __future__ import annotations

from ...models.messages import tr
from ..framework import dependencies
from ..framework import parameters as p
from ..framework.base import About, Algorithm
from ..inputs import buildings, lights, points, pois
from . import _parameters


class EstimatePopulation(Algorithm):
    NAME = "estimatepopulation"
    NEEDS = dependencies.LEARNING

    def about(self) -> About:
        return About(
            tr("Estimate population"),
            tr(
                "The whole job: builds features from night lights, POIs and buildings, learns from "
                "the counted zones, fills the others, and shares people among buildings.\n\n"
                "Give any of the three sources. Use pop_final: it is the count where there is "
                "one, a pool's count split by the estimates, and otherwise the estimate. With a "
                "saved model, the features are rebuilt from the model's own settings."
            ),
            tr("population, census, night lights, POI, buildings, random forest, dasymetric"),
        )

    def define(self) -> list[p.Definition]:
        return [
            p.source("INPUT", tr("Zones"), tr("Streets or other census units."), p.POLYGONS),
            p.figures_field(
                "POPULATION_FIELD",
                tr("Count field"),
                tr("People counted; NULL if unknown. Needed unless a saved model is given."),
                optional=True,
            ),
            p.raster("LIGHTS", tr("Night lights"), tr("VIIRS, Luojia-1 or the like."), True),
            pois.pois(optional=True),
            pois.poi_category(),
            p.source("BUILDINGS", tr("Buildings"), tr("Footprints or points."), p.SHAPES, True),
            buildings.floors_field("BUILDINGS"),
            *p.advanced(
                p.model_input(optional=True),
                _parameters.method(),
                lights.calibration(),
                lights.light_band(),
                *pois.poi_options(),
                *points.point_options("POIS"),
                *buildings.height_options("BUILDINGS"),
                *_parameters.allocation_options("BUILDINGS", "INPUT"),
                _parameters.pool_field(),
                *_parameters.training_options(),
                p.overwrite_fields(),
            ),
            p.sink(
                "OUTPUT",
                tr("Population by zone"),
                tr(
                    "Gains the features, pop_final, pop_km2, and pop_est with pop_lo, pop_hi, "
                    "pop_err and in_range. For a counted zone, pop_est is held-out."
                ),
                p.POLYGONS,
            ),
            p.sink(
                "OUTPUT_BUILDINGS", tr("People in buildings"), tr("Gains people."), p.SHAPES, True
            ),
            *_parameters.unplaced_zones(),
            *_parameters.training_outputs(),
        ]
