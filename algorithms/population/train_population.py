from __future__ import annotations

from ...models.messages import tr
from ..framework import dependencies
from ..framework import parameters as p
from ..framework.base import About, Algorithm
from . import _parameters


class TrainPopulation(Algorithm):
    NAME = "trainpopulation"
    NEEDS = dependencies.LEARNING

    def about(self) -> About:
        return About(
            tr("Train a population model"),
            tr(
                "Learns people from the features of counted zones, and tests the model on zones "
                "that it did not see.\n\n"
                "It needs at least 20 zones with a count. A count of 0 is learned from like any "
                "other. The report sets the scores beside plain rules."
            ),
            tr("population, random forest, train, cross-validation, census"),
        )

    def define(self) -> list[p.Definition]:
        return [
            p.source("INPUT", tr("Zones"), tr("Zones with counts and features."), p.POLYGONS),
            p.figures_field(
                "POPULATION_FIELD",
                tr("Count field"),
                tr("People counted; NULL if unknown."),
                usual="pop",
            ),
            p.field(
                "FEATURES",
                tr("Features"),
                tr("Left empty, all the night-light, POI and building fields are used."),
                optional=True,
                several=True,
            ),
            _parameters.zero_is_missing(),
            p.name_field(),
            *p.advanced(
                _parameters.method(),
                _parameters.pool_field(),
                *_parameters.training_options(),
                p.overwrite_fields(),
            ),
            p.sink(
                "OUTPUT",
                tr("Held-out estimates"),
                tr(
                    "Gains pop_est, made without the zone's own count, its error pop_err, pop_lo, "
                    "pop_hi, in_range, pop_final, pop_source and pop_km2."
                ),
                p.POLYGONS,
            ),
            *_parameters.training_outputs(),
        ]
