"""One parcel for each block that has buildings."""

from __future__ import annotations

import numpy as np
import shapely

from ...arrays import objects
from ...messages import tr
from ...progress import Progress
from ..blocks import trait
from ..city import City
from ..construction import VERGE
from ..content import Vector
from ..ground import BLOCK, RIVER_WIDTH, xy
from .rivers import course


def build(city: City, progress: Progress) -> Vector:
    built = np.unique(city.buildings.block)
    cell = city.blocks.cell[built]
    low, high = 0.8 * VERGE, 1 - 0.8 * VERGE
    corners = city.ground.place(
        cell[:, np.newaxis], np.array([low, high, high, low]), np.array([low, low, high, high])
    )
    shapes = shapely.polygons(xy(corners))
    water = shapely.buffer(course(city.ground), 0.7 * RIVER_WIDTH)
    for row in np.flatnonzero(city.ground.from_river(city.ground.place(cell)) < 2 * BLOCK):
        progress.check()
        parts = shapely.get_parts(shapely.difference(shapes[row], water))
        shapes[row] = parts[np.argmax(shapely.area(parts))]
    columns = {
        "parcel": np.arange(1, len(built) + 1),
        "true_use": objects(trait("use", city.blocks.kind[built]).tolist()),
    }
    about = tr("Blocks between the roads. true_use is the use that each was planned for.")
    return Vector(about, shapes, columns, "parcel", "#28808080")
