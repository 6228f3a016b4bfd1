"""Population grid."""

from __future__ import annotations

from dataclasses import dataclass

from ....models.census.people import read_people
from ....models.messages import tr
from ....models.population.totals import people_grid
from ...display import styles
from ...io.context import Context, Input, Output
from ...io.frame import Frame
from ...io.raster_outputs import write_raster
from ...io.sources import read_layer


@dataclass(frozen=True)
class Options:
    input: Input
    population_field: str
    cell_size: float
    output: Output


def run(options: Options, context: Context) -> None:
    progress = context.progress
    layer = read_layer(context, options.input)
    frame = Frame(context, layer)
    people = read_people(layer.table, options.population_field, progress)

    grid, cells = people_grid(frame.places(layer), people, options.cell_size, layer.name, progress)

    style = styles.sequential("", cells[cells > 0])
    write_raster(context, options.output, grid, frame.crs, {tr("People"): cells}, style)
