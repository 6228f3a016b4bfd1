from __future__ import annotations

from typing import TYPE_CHECKING

from ...models.messages import tr
from ..framework import dependencies
from ..framework import parameters as p
from ..framework.base import About, Algorithm
from . import _inputs

if TYPE_CHECKING:
    from ..framework.job import Job


class SummarisePopulation(Algorithm):
    NAME = "summarisepopulation"
    NEEDS = dependencies.REPORTING

    def about(self) -> About:
        return About(
            tr("Sum people by polygon"),
            tr(
                "Adds up the people of buildings in school districts, planning units or any other "
                "polygons.\n\n"
                "Each building counts once, in the polygon that holds most of it. Buildings "
                "outside every polygon go to an output of their own, so the total is kept."
            ),
            tr("population, sum, aggregate, catchment, district"),
        )

    def define(self) -> list[p.Definition]:
        return [
            p.source("INPUT", tr("Polygons"), tr("The areas to sum by."), p.POLYGONS),
            p.source("BUILDINGS", tr("Buildings"), tr("Footprints or points."), p.SHAPES),
            _inputs.people_field("BUILDINGS"),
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
            *_inputs.unplaced_outputs(tr("The peopled buildings outside every polygon.")),
        ]

    def compute(self, job: Job) -> None:
        from ...models.census.people import read_people
        from ...models.population.totals import sum_people
        from ..display import styles
        from ..io.layer import Column
        from ._steps import read_zones

        layer, buildings = job.layer("INPUT"), job.layer("BUILDINGS")
        job.reserve(layer, ["people"])
        frame = job.frame(layer)
        values = read_people(buildings.table, job.text("POPULATION_FIELD"), job.progress)
        zones = read_zones(job, layer, frame)
        sums = sum_people(frame.places(buildings), values, zones, buildings.name, job.progress)
        columns = [
            Column("people", tr("People"), sums.people),
            Column("people_km2", tr("People per km²"), sums.density),
            Column("unknown_n", tr("Buildings with unknown people"), sums.unknown, int),
        ]
        job.write("OUTPUT", layer, columns, styles.sequential("people_km2", sums.density))
        style = styles.sequential(job.text("POPULATION_FIELD"), values[sums.outside], styles.PURPLE)
        job.write("OUTPUT_UNPLACED", buildings, style=style, rows=sums.outside)
        job.results["UNPLACED"] = sums.unplaced
