"""Building statistics by zone."""

from __future__ import annotations

from dataclasses import dataclass

from ....models.features.buildings import building_features
from ....models.spatial.overlaps import check_overlaps
from ...display import styles
from ...inputs.read.buildings import FloorOptions, read_buildings
from ...io.context import Context, Input, Output
from ...io.frame import Frame
from ...io.layer import columns_of
from ...io.sinks import reserve_fields, write_layer
from ...io.sources import read_layer


@dataclass(frozen=True)
class Options(FloorOptions):
    input: Input
    buildings: Input
    output: Output


def run(options: Options, context: Context) -> None:
    progress = context.progress
    layer = read_layer(context, options.input)
    reserve_fields(options.output, layer, ["bld_n"])
    frame = Frame(context, layer)
    zones = frame.polygons(layer)
    check_overlaps(zones, layer.table.rows, layer.name, progress.part(0, 0.1))

    footprints = read_layer(context, options.buildings)
    buildings = read_buildings(context, footprints, frame, zones, options, progress.part(0.1, 1))
    features = building_features(buildings, len(zones))

    style = styles.sequential("bld_foot", features[1].values, styles.WATER).with_unit("m²")
    write_layer(context, options.output, layer, columns_of(features), style)
