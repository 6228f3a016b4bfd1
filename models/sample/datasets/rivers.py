"""The river, as a line."""

from __future__ import annotations

import numpy as np
import shapely

from ...arrays import objects
from ...messages import tr
from ...progress import Progress
from ..city import City
from ..content import Vector
from ..ground import RIVER_WIDTH, Ground


def build(city: City, progress: Progress) -> Vector:
    return Vector(
        tr("The middle line of the river, with its width in metres."),
        objects([course(city.ground)]),
        {"name": objects(["示例河"]), "width": np.array([RIVER_WIDTH])},
        "width",
        "#ff3182bd",
    )


def course(ground: Ground) -> shapely.Geometry:
    east = np.arange(ground.nodes.real.min(), ground.nodes.real.max(), 60)
    return shapely.linestrings(east, ground.river_north(east))
