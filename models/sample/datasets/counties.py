"""The counties around the city."""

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
    shapes = region.counties(city)
    east, north = shapely.get_coordinates(shapely.centroid(shapes)).T
    quarter = (east > np.median(east)) + 2 * (north > np.median(north))
    columns = {
        "county": objects(region.county_names()),
        "province": objects(["西南省", "东南省", "西北省", "东北省"])[quarter],
        "houses": region.houses(city),
        "true_loss": region.losses(city, range(region.EVENTS, region.EVENTS + 1))[0],
    }
    about = tr(
        "The counties around the city, with their province and housing stock. true_loss is the "
        "number of houses lost to the rain of storm.tif."
    )
    return Vector(about, shapes, columns, "houses", "#00000000")
