"""Buildings, with their floors and their zones."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import shapely

from ....models.arrays import Floats, Shapes
from ....models.features.buildings import (
    Buildings,
    buildings_in_zones,
    no_building_in_zones,
    report_nesting,
    storeys,
)
from ....models.messages import InhabitError, tr
from ....models.progress import Progress
from ...io.context import Context
from ...io.frame import Frame
from ...io.layer import Layer
from .points import PointOptions, located


@dataclass(frozen=True)
class FloorOptions:
    floors_field: str
    height_field: str
    floor_height: float


def read_floors(
    context: Context, layer: Layer, options: FloorOptions, required: bool = True
) -> Floats:
    """From FLOORS_FIELD, or HEIGHT_FIELD and FLOOR_HEIGHT; NaN where unknown.

    Fields without any plausible value are refused, if they are `required`.
    """
    given = _numbers(layer, options.floors_field)
    heights = _numbers(layer, options.height_field)
    floors = storeys(given, heights, options.floor_height)
    field = options.floors_field or options.height_field
    unknown = int(np.isnan(floors).sum())
    if field and required and unknown == len(layer):
        raise InhabitError(
            tr(
                "{layer}: “{field}” holds no plausible floors or heights. Choose another field.",
                layer=layer.name,
                field=field,
            )
        )
    if field and unknown:
        context.progress.note(
            tr(
                "{layer}: buildings with missing or impossible floors, taken as unknown: {count}.",
                layer=layer.name,
                count=unknown,
            )
        )
    return floors


def read_buildings(
    context: Context,
    layer: Layer,
    frame: Frame,
    zones: Shapes,
    options: FloorOptions,
    progress: Progress,
    keep_flat: bool = False,
) -> Buildings:
    """Footprints or address points, each building once, in the zone where most of it lies.

    With `keep_flat`, a footprint without area stands as a point, so that its people stay.
    """
    floors = read_floors(context, layer, options)
    layer = with_addresses(context, layer)
    is_point = shapely.get_dimensions(layer.geometry) == 0
    if keep_flat or (is_point & ~shapely.is_empty(layer.geometry)).any():
        shapes = frame.places(layer)
    else:
        shapes = frame.polygons(layer)
    buildings = buildings_in_zones(shapes, floors, zones, progress)
    if (buildings.zone < 0).all():
        raise no_building_in_zones(layer.name)
    report_nesting(buildings.nesting, layer.name, progress)
    if outside := int(buildings.is_outside.sum()):
        progress.note(
            tr("{layer}: buildings outside every zone: {count}.", layer=layer.name, count=outside)
        )
    if not buildings.has_footprints:
        progress.note(
            tr(
                "{layer} holds points. Each counts as one building, of unknown footprint.",
                layer=layer.name,
            )
        )
    return buildings


def with_addresses(context: Context, layer: Layer) -> Layer:
    """A table with longitude and latitude as points. Any other layer stays as it is."""
    if layer.is_spatial:
        return layer
    return located(context, layer, PointOptions("", "", 0), required=False)


def _numbers(layer: Layer, field: str) -> Floats:
    if not field:
        return np.full(len(layer), np.nan)
    return layer.table.numbers(field, junk_is_missing=True)
