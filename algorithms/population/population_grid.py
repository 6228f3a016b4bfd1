from __future__ import annotations

from typing import TYPE_CHECKING

from ...models.messages import tr
from ..framework import parameters as p
from ..framework.base import About, Algorithm
from . import _inputs

if TYPE_CHECKING:
    from ..framework.job import Job


class PopulationGrid(Algorithm):
    NAME = "populationgrid"

    def about(self) -> About:
        return About(
            tr("Population grid"),
            tr(
                "Makes a raster of people a cell, whose cells add up to the total.\n\n"
                "A building across cells is shared by area. The cells are true squares in a local "
                "equal-area projection. One that holds only buildings with NULL has no data."
            ),
            tr("population, grid, raster, rasterize, density"),
        )

    def define(self) -> list[p.Definition]:
        return [
            p.source("INPUT", tr("Buildings"), tr("Footprints or points."), p.SHAPES),
            _inputs.people_field("INPUT"),
            p.number("CELL_SIZE", tr("Cell size (m)"), tr("The side of a cell."), 100, 0.1),
            p.raster_output("OUTPUT", tr("People a cell"), tr("A GeoTIFF.")),
        ]

    def compute(self, job: Job) -> None:
        from ...models.census.people import read_people
        from ...models.population.totals import people_grid
        from ..display import styles
        from ..io.raster_outputs import write_raster

        layer = job.layer("INPUT")
        frame = job.frame(layer)
        values = read_people(layer.table, job.text("POPULATION_FIELD"), job.progress)
        grid, cells = people_grid(
            frame.places(layer), values, job.number("CELL_SIZE"), layer.name, job.progress
        )
        style = styles.sequential("", cells[cells > 0])
        write_raster(job, job.option("OUTPUT"), grid, frame.crs, {tr("People"): cells}, style)
