"""Convert GCJ-02 or BD-09 to WGS 84."""

from __future__ import annotations

from dataclasses import dataclass

from ....models.messages import tr
from ....models.spatial.datum import Datum
from ...inputs.read.points import PointOptions, located
from ...io.context import Context, Input, Output
from ...io.frame import reproject
from ...io.layer import with_geometry
from ...io.sinks import write_layer
from ...io.sources import read_layer


@dataclass(frozen=True)
class Options(PointOptions):
    input: Input
    output: Output


def run(options: Options, context: Context) -> None:
    layer = read_layer(context, options.input)
    moved = located(context, layer, options)
    if options.point_datum == Datum.LAYER:
        context.progress.warn(tr("Nothing was moved: set POINT_DATUM to GCJ-02 or BD-09."))
    if layer.is_spatial and moved.crs != layer.crs:
        geometry = reproject(moved, layer.crs, context.qgis, context.progress)
        moved = with_geometry(layer, geometry, layer.crs, moved.wkb_type)
    write_layer(context, options.output, moved)
