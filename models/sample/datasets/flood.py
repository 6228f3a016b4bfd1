"""The extent of a flood in the city."""

from __future__ import annotations

import numpy as np
import shapely

from ...arrays import objects
from ...messages import tr
from ...progress import Progress
from .. import region
from ..city import City
from ..content import Vector


def build(city: City, progress: Progress) -> Vector:
    east = np.arange(city.ground.nodes.real.min() - 200, city.ground.nodes.real.max() + 200, 30)
    middle, reach = city.ground.river_north(east), region.flood_reach(city, east)
    north = np.append(middle - reach, (middle + reach)[::-1])
    outline = shapely.polygons(np.column_stack([np.append(east, east[::-1]), north]))
    about = tr("The land under water along the city's river.")
    return Vector(about, objects([outline]), {"flooded": np.array([1])}, "flooded", "#403182bd")
