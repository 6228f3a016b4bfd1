"""The daily rain of past floods."""

from __future__ import annotations

import numpy as np

from ...messages import tr
from ...progress import Progress
from .. import region
from ..city import City
from ..content import Raster


def build(city: City, progress: Progress) -> Raster:
    storms, cells = [region.storm(city, n) for n in range(region.EVENTS)], region.grid(city, 50)
    about = tr("Millimetres of rain on each day of the past floods. Bands are named by date.")
    values, days = np.concatenate([s.rain for s in storms]), [d for s in storms for d in s.days]
    return Raster(about, values, cells.west, cells.north, cells.cell, days, is_water=True)
