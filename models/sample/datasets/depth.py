"""The depth of the flood in the city."""

from __future__ import annotations

import numpy as np

from ...messages import tr
from ...progress import Progress
from .. import region
from ..city import City
from ..content import Raster


def build(city: City, progress: Progress) -> Raster:
    nodes, cell = city.ground.nodes, max(20.0, float(round(city.ground.size.width / 1500)))
    west, top = np.floor(nodes.real.min() - 200), np.ceil(nodes.imag.max() + 200)
    east = np.arange(west + cell / 2, nodes.real.max() + 200, cell)
    north = np.arange(top - cell / 2, nodes.imag.min() - 200, -cell)[:, np.newaxis]
    inland = np.abs(north - city.ground.river_north(east)) / region.flood_reach(city, east)
    depths = np.round(3.5 * np.maximum(1 - inland, 0), 2).astype(np.float32)
    about = tr("The depth of that flood in metres. 0 is dry.")
    return Raster(about, depths, float(west), float(top), cell, is_water=True)
