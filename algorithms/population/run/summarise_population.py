"""Sum people by polygon."""

from __future__ import annotations

from dataclasses import dataclass

from ....models.census.people import read_people
from ....models.messages import tr
from ....models.population.totals import sum_people
from ....models.spatial.overlaps import check_overlaps
from ...display import styles
from ...io.context import Context, Input, Output
from ...io.frame import Frame
from ...io.layer import Column
from ...io.sinks import reserve_fields, write_layer
from ...io.sources import read_layer


@dataclass(frozen=True)
class Options:
    input: Input
    buildings: Input
    population_field: str
    output: Output
    output_unplaced: Output


def run(options: Options, context: Context) -> None:
    progress = context.progress
    layer = read_layer(context, options.input)
    buildings = read_layer(context, options.buildings)
    reserve_fields(options.output, layer, ["people"])
    frame = Frame(context, layer)
    people = read_people(buildings.table, options.population_field, progress)
    polygons = frame.polygons(layer)
    check_overlaps(polygons, layer.table.rows, layer.name, progress.part(0, 0.02))

    sums = sum_people(frame.places(buildings), people, polygons, buildings.name, progress)

    columns = [
        Column("people", tr("People"), sums.people),
        Column("people_km2", tr("People per km²"), sums.density),
        Column("unknown_n", tr("Buildings with unknown people"), sums.unknown, int),
    ]
    style = styles.sequential("people_km2", sums.density)
    write_layer(context, options.output, layer, columns, style)
    style = styles.sequential(options.population_field, people[sums.outside], styles.PURPLE)
    write_layer(context, options.output_unplaced, buildings, style=style, rows=sums.outside)
    context.results["UNPLACED"] = sums.unplaced
