"""Places in a form that does not depend on a map projection, as saved models need."""

from __future__ import annotations

import numpy as np

from ..arrays import Floats

_EARTH_M = 6_371_000


def in_space(lon_lat: Floats) -> Floats:
    """Metres from the Earth's centre, in which distances hold across any map's edge."""
    lon, lat = np.radians(lon_lat).T
    directions = [np.cos(lat) * np.cos(lon), np.cos(lat) * np.sin(lon), np.sin(lat)]
    return _EARTH_M * np.column_stack(directions)
