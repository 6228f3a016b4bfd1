"""Reads a flood's extent, or its depths."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
import shapely
from qgis.core import QgsRasterLayer, QgsUnitTypes

from ....models.arrays import Shapes, batches
from ....models.flood import depth
from ....models.flood.extent import Extent, extent_of
from ....models.flood.fields import find_field, is_named_as
from ....models.flood.units import stated_unit
from ....models.messages import InhabitError, tr
from ....models.progress import Progress
from ....models.spatial.zonal_tiles import Surface
from ...io.context import Context, Input
from ...io.frame import Frame
from ...io.layer import Layer
from ...io.rasters import Window
from ...io.sources import read_layer

_SHORES_AT_ONCE = 10_000


@dataclass(frozen=True)
class DepthOptions:
    depth_unit: int
    nodata_is_dry: bool


def read_extent(context: Context, chosen: Input, frame: Frame) -> tuple[Layer, Extent]:
    """The layer, with any field that tells its events, and its water in metres."""

    def is_needed(field: str) -> bool:
        return any(is_named_as(field, role) for role in ("event", "date", "mask value"))

    layer = read_layer(context, chosen, also=is_needed)
    _refuse_dry_polygons(layer)
    water = extent_of(layer.geometry, context.progress)
    if not len(water.shores):
        raise InhabitError(
            tr("{layer} holds no polygons. Choose a polygon layer.", layer=layer.name)
        )
    shores = [
        frame.shapes(replace(layer, geometry=water.shores[rows]))
        for rows in batches(len(water.shores), _SHORES_AT_ONCE)
    ]
    return layer, replace(water, shores=np.concatenate(shores))


def _refuse_dry_polygons(layer: Layer) -> None:
    """A mask that was turned into polygons has them for its dry land too."""
    field = find_field(layer.table, "mask value")
    values = set(layer.table.text(field)) - {None} if field else set()
    if "0" in values and len(values) > 1:
        raise InhabitError(
            tr(
                "{layer} has polygons with 0 in “{field}” and with other values, so it may hold "
                "dry land too. Filter it to the water.",
                layer=layer.name,
                field=field,
            )
        )


def coverable(buildings: Layer, shapes: Shapes, frame: Frame) -> Layer:
    """The layer in a form that cells can cover. `shapes` are its footprints and points."""
    if (shapely.get_dimensions(shapes) == 2).all():
        return buildings  # its own CRS is often the raster's
    return replace(buildings, geometry=depth.points_as_specks(shapes), crs=frame.crs)


def read_depths(
    raster: QgsRasterLayer, window: Window, options: DepthOptions, progress: Progress
) -> Surface:
    """The window's cells in metres."""
    if options.depth_unit:
        metres = depth.UNIT_CHOICES[options.depth_unit - 1]
    else:
        unit = window.unit() or stated_unit([raster.bandName(1).partition(": ")[2]])
        hints = [raster.name(), QgsUnitTypes.encodeUnit(raster.crs().mapUnits())]
        metres = depth.metres_per_unit(unit, hints, window.name, progress)
    if raster.bandCount() > 1:
        progress.warn(tr("{raster} has several bands. Only the first is read.", raster=window.name))
    return window.surface(progress).converted(lambda cells: cells * metres)
