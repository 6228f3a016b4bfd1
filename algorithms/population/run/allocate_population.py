"""Allocate people to buildings."""

from __future__ import annotations

from dataclasses import dataclass

from ....models.census.people import read_people
from ....models.features.pois import density_at
from ....models.messages import InhabitError, tr
from ....models.population.allocation import (
    Weighting,
    allocate,
    floor_area,
    learned_weights,
    plain_weights,
)
from ...inputs.read.buildings import read_buildings
from ...inputs.read.pois import PoiPlaceOptions, read_pois
from ...io.context import Context, Input, Output
from ...io.frame import Frame
from ...io.sinks import reserve_fields
from ...io.sources import read_layer
from ...reports import population as pages
from ...reports.page import write_report
from .counts import read_counts, read_zones
from .sharing import SharingOptions, read_uses, write_allocation


@dataclass(frozen=True)
class Options(SharingOptions, PoiPlaceOptions):
    input: Input
    zones: Input
    population_field: str
    method: int
    weight_field: str
    output: Output
    output_report: Output


def run(options: Options, context: Context) -> None:
    progress = context.progress
    weighting = Weighting(options.method)
    if (weighting == Weighting.FIELD) != bool(options.weight_field):
        raise InhabitError(
            tr("Weights from a field need both WEIGHT_FIELD and METHOD 3 (a field).")
        )
    zone_layer = read_layer(context, options.zones, all_fields=True)
    layer = read_layer(context, options.input)
    reserve_fields(options.output, layer, ["people", *options.share_fields])
    counts = read_counts(context, zone_layer, options.population_field, options.pool_field)
    frame = Frame(context, zone_layer)
    zones = read_zones(context, zone_layer, frame)
    buildings = read_buildings(context, layer, frame, zones, options, progress.part(0, 0.4))
    use, lived_in = read_uses(layer, buildings, options)

    if weighting == Weighting.LEARNED:
        density = None
        if options.pois:
            xy = read_pois(context, options.pois, frame, zones, options).xy
            part = progress.part(0.4, 0.6)
            density = density_at(buildings.shapes, zones, xy, options.radius, part)
        weights = learned_weights(buildings, counts, lived_in, density, use, progress.part(0.6, 1))
    elif weighting == Weighting.FIELD:
        values = read_people(layer.table, options.weight_field, progress)
        weights = plain_weights(buildings.nesting.once(values), lived_in)
    elif weighting == Weighting.FLOOR_AREA:
        weights = plain_weights(floor_area(buildings, layer.name), lived_in)
    else:
        weights = plain_weights(buildings.footprint_filled(), lived_in)
    allocation = allocate(buildings, counts, weights.values, options.whole_people, progress)
    write_allocation(context, options, options.output, layer, zone_layer, counts, allocation)

    def report() -> pages.Report:
        hosts = buildings.nesting.is_host
        caption = tr("People in each building.")
        sections = [
            pages.people_map(buildings.shapes[hosts], allocation.people[hosts], caption),
            pages.balance(counts, None, allocation),
            *pages.weights_skill(weights),
        ]
        return pages.allocation_report(allocation, sections)

    write_report(context, options.output_report, report)
