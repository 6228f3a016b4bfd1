"""Buildings, with their floors and their zones."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ....models.arrays import Floats, Shapes
from ....models.features.buildings import Buildings, place_buildings, storeys
from ....models.messages import InhabitError, tr
from ....models.progress import Progress
from ...io.context import Context
from ...io.frame import Frame
from ...io.layer import Layer


@dataclass(frozen=True)
class FloorOptions:
    floors_field: str
    height_field: str
    floor_height: float


def read_floors(context: Context, layer: Layer, options: FloorOptions) -> Floats:
    """From FLOORS_FIELD, or HEIGHT_FIELD and FLOOR_HEIGHT; NaN where unknown."""
    fields = [options.floors_field, options.height_field]
    given, heights = (
        layer.table.numbers(field, junk_is_missing=True) if field else np.full(len(layer), np.nan)
        for field in fields
    )
    floors = storeys(given, heights, options.floor_height)
    unknown = int(np.isnan(floors).sum())
    if any(fields) and unknown == len(layer):
        raise InhabitError(
            tr(
                "{layer}: “{field}” holds no plausible floors or heights. Choose another field.",
                layer=layer.name,
                field=fields[0] or fields[1],
            )
        )
    if any(fields) and unknown:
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
) -> Buildings:
    floors = read_floors(context, layer, options)
    return place_buildings(frame.polygons(layer), floors, zones, layer.name, progress)
