"""Sum people by polygon."""

from __future__ import annotations

from dataclasses import dataclass

from ....models.census.people import read_people
from ....models.features.buildings import no_building_in_zones, report_peopled_repeats
from ....models.messages import tr
from ....models.population.totals import PolygonSums, sum_people
from ....models.progress import Progress
from ....models.spatial.geometry import extents_meet
from ...display import styles
from ...inputs.read.buildings import with_addresses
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
    buildings = with_addresses(context, read_layer(context, options.buildings))
    reserve_fields(options.output, layer, ["people"])
    frame = Frame(context, layer)
    people = read_people(buildings.table, options.population_field, progress)
    polygons = frame.polygons(layer)
    places = frame.places(buildings)
    if not extents_meet(polygons, places):
        raise no_building_in_zones(buildings.name)

    sums = sum_people(places, people, polygons, progress)
    report_peopled_repeats(sums.nesting, people, buildings.name, progress)
    _report(sums, progress)

    columns = [
        Column("people", tr("People"), sums.people),
        Column("people_km2", tr("People per km²"), sums.density),
        Column("unknown_n", tr("Buildings with unknown people"), sums.unknown, int),
    ]
    style = styles.sequential("people_km2", sums.density)
    write_layer(context, options.output, layer, columns, style)
    style = styles.sequential(options.population_field, people[sums.is_unplaced], styles.PURPLE)
    write_layer(context, options.output_unplaced, buildings, style=style, rows=sums.is_unplaced)
    context.results["UNPLACED"] = sums.unplaced
    context.results["IN_SEVERAL"] = sums.in_several


def _report(sums: PolygonSums, progress: Progress) -> None:
    if sums.unplaced:
        progress.warn(
            tr(
                "{people:,.0f} people live outside every polygon. Their buildings are in the "
                "output of unplaced people, OUTPUT_UNPLACED.",
                people=sums.unplaced,
            )
        )
    if sums.in_several:
        progress.warn(
            tr(
                "{people:,.0f} people live in several polygons, which overlap. They count in each, "
                "so do not add the polygons' people up.",
                people=sums.in_several,
            )
        )
    if sums.unknown.any():
        progress.warn(
            tr(
                "Polygons with buildings whose people are NULL, and whose sum is therefore NULL "
                "or too low: {count}.",
                count=int((sums.unknown > 0).sum()),
            )
        )
