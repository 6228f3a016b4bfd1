"""The region's elevation."""

from __future__ import annotations

from ...messages import tr
from ...progress import Progress
from .. import region
from ..city import City
from ..content import Raster


def build(city: City, progress: Progress) -> Raster:
    cells, heights = region.heights(city)
    about = tr("The counties' elevation in metres.")
    return Raster(about, heights, cells.west, cells.north, cells.cell)
