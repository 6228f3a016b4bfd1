"""The city's river and those of the counties, as lines."""

from __future__ import annotations

import numpy as np
import shapely

from ...arrays import objects
from ...messages import tr
from ...progress import Progress
from .. import region
from ..city import City
from ..content import Vector
from ..ground import RIVER_WIDTH, Ground


def build(city: City, progress: Progress) -> Vector:
    others = region.rivers(city)
    widths = np.array([RIVER_WIDTH] * 3 + [40.0] * (len(others) - 2))
    return Vector(
        tr("The middle lines of the rivers, with their width in metres. The city's is first."),
        objects([course(city.ground), *others]),
        {
            "name": objects("示例河" if w == RIVER_WIDTH else "支流" for w in widths),
            "width": widths,
        },
        "width",
        "#ff3182bd",
    )


def course(ground: Ground) -> shapely.Geometry:
    east = np.arange(ground.nodes.real.min(), ground.nodes.real.max(), 60)
    return shapely.linestrings(east, ground.river_north(east))
