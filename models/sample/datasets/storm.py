"""The daily rain of a new event."""

from __future__ import annotations

from ...messages import tr
from ...progress import Progress
from .. import region
from ..city import City
from ..content import Raster


def build(city: City, progress: Progress) -> Raster:
    storm, cells = region.storm(city, region.EVENTS), region.grid(city, 50)
    about = tr("Millimetres of rain on each day of a new event, whose loss is to be estimated.")
    return Raster(about, storm.rain, cells.west, cells.north, cells.cell, storm.days, is_water=True)
