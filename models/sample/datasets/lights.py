"""Night lights on Luojia-1's cell size."""

from __future__ import annotations

import numpy as np
from scipy.ndimage import gaussian_filter

from ...messages import tr
from ...progress import Progress
from ..blocks import USES
from ..city import City
from ..content import Raster

CELL = 130.0
_MARGIN = 5 * CELL
# Shops and works outshine homes, so light is an imperfect sign of people.
_GLOW = {
    "residential": 1.0,
    "commercial": 2.4,
    "office": 1.5,
    "industrial": 1.8,
    "education": 0.8,
    "medical": 1.3,
}


def build(city: City, progress: Progress) -> Raster:
    rng, nodes, buildings = city.random("lights"), city.ground.nodes, city.buildings
    west, north = np.floor(nodes.real.min() - _MARGIN), np.ceil(nodes.imag.max() + _MARGIN)
    columns = int((nodes.real.max() + _MARGIN - west) / CELL)
    rows = int((north - nodes.imag.min() + _MARGIN) / CELL)
    row = ((north - buildings.place.imag) / CELL).astype(int)
    column = ((buildings.place.real - west) / CELL).astype(int)

    light = 0.012 * buildings.floor_area**0.7 * np.array([_GLOW[u] for u in USES])[buildings.use]
    lamps = (0.6 + city.blocks.centrality) * rng.lognormal(0, 0.4, len(city.blocks.cell))
    emitted = np.bincount(row * columns + column, light * lamps[buildings.block], rows * columns)
    emitted = emitted.reshape(rows, columns)
    progress(0.3)
    radiance = 0.75 * gaussian_filter(emitted, 0.7) + 0.25 * gaussian_filter(emitted, 3)
    progress(0.7)
    radiance *= rng.lognormal(0, 0.1, radiance.shape)
    radiance[radiance < 0.05] = 0
    about = tr("Radiance in nW/(cm²·sr) on 130 m cells. It needs no calibration, and 0 means dark.")
    return Raster(about, radiance.astype(np.float32), float(west), float(north), CELL)
