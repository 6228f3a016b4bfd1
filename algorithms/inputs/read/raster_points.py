"""Reads a raster around points, a block at a time, so that its size does not matter."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import shapely
from qgis.core import QgsRasterLayer, QgsUnitTypes

from ....models.arrays import Floats, Shapes, objects
from ....models.features.surfaces import BoxMeans, blocks, corners_of
from ...io.context import Context
from ...io.frame import Frame
from ...io.layer import Layer
from ...io.rasters import OffRaster, Window

_BLOCK_CELLS = 2000  # along a side


@dataclass(frozen=True)
class StudyArea:
    """The zones of a run."""

    context: Context
    layer: Layer
    frame: Frame
    shapes: Shapes  # in the frame's metres


def means_around(
    study_area: StudyArea,
    raster: QgsRasterLayer,
    read: Callable[[Window], Sequence[Floats]],
    count: int,
    xy: Floats,
    sides: Sequence[float],
) -> Floats:
    """Sides × layers × points: the means in squares of `sides` metres. NaN off the raster.

    `read` makes `count` layers from a window.
    """
    context = study_area.context
    crs = study_area.frame.crs
    means = np.full((len(sides), count, len(xy)), np.nan)
    in_metres = QgsUnitTypes.fromUnitToUnitFactor(raster.crs().mapUnits(), crs.mapUnits())
    margin = max(sides)
    block = max(_BLOCK_CELLS * raster.rasterUnitsPerPixelY() * in_metres, margin)
    for rows in blocks(xy, block):
        context.progress.check()
        places = xy.take(rows, axis=0)
        least, most = corners_of(places)
        box = shapely.box(*(least - margin), *(most + margin))
        try:
            window = Window(
                context, raster, replace(study_area.layer, geometry=objects([box]), crs=crs)
            )
        except OffRaster:
            continue
        boxes = BoxMeans(read(window))
        centres = window.cells_at(places, crs)
        cell = np.median(window.cell_sizes(), axis=1)
        for number, side in enumerate(sides):
            means[number][:, rows] = boxes.around(centres, side / cell, context.progress.part(0, 0))
    return means
