"""Measure building shape and context."""

from __future__ import annotations

from dataclasses import dataclass

from ...display import styles
from ...io.context import Context, Output
from ...io.layer import columns_of
from ...io.sinks import reserve_fields, write_layer
from .buildings import BuildingOptions, PoiCategoryOptions, in_metres, measure_with_pois, read_input


@dataclass(frozen=True)
class Options(BuildingOptions, PoiCategoryOptions):
    output: Output


def run(options: Options, context: Context) -> None:
    progress = context.progress
    layer = read_input(context, options)
    reserve_fields(options.output, layer, ["shp_area"])
    buildings = in_metres(context, options, layer, progress.part(0, 0.2))
    features = measure_with_pois(context, options, buildings, progress.part(0.2, 1))
    buildings.thin()

    footprint = features[0]
    style = styles.sequential(footprint.name, footprint.values, styles.PURPLE)
    write_layer(context, options.output, layer, columns_of(features), style)
