from __future__ import annotations

from ...models.messages import tr
from ..framework import dependencies
from ..framework import parameters as p
from ..framework.base import About, Algorithm
from . import _parameters


class SummarisePopulation(Algorithm):
    NAME = "summarisepopulation"
    NEEDS = dependencies.REPORTING

    def about(self) -> About:
        return About(
            tr("Sum people by polygon"),
            tr(
                "Adds up the people of buildings in school districts, planning units or any other "
                "polygons.\n\n"
                "A building counts whole, where most of it lies. Catchments that overlap each get "
                "all who live in them; polygons that share only a sliver, under 5% of the smaller, "
                "count a building once. Buildings outside every polygon go to an output of their "
                "own, so nobody is lost."
            ),
            tr("population, sum, aggregate, catchment, district"),
        )

    def define(self) -> list[p.Definition]:
        return [
            p.source("INPUT", tr("Polygons"), tr("The areas to sum by."), p.POLYGONS),
            p.source("BUILDINGS", tr("Buildings"), tr("Footprints or points."), p.SHAPES),
            _parameters.people_field("BUILDINGS"),
            *p.advanced(p.overwrite_fields()),
            p.sink(
                "OUTPUT",
                tr("People by polygon"),
                tr(
                    "Gains people, people_km2, and unknown_n, the buildings whose people are "
                    "NULL. Where all are, people is NULL too."
                ),
                p.POLYGONS,
            ),
            *_parameters.unplaced_outputs(tr("The peopled buildings outside every polygon.")),
            p.number_output("IN_SEVERAL", tr("People in several polygons")),
        ]
