"""From the shifted datums of Chinese web maps to WGS 84.

The shifts have no closed inverse, so each is undone by fixed-point iteration, to a millimetre.
Every array holds a longitude and a latitude in each row.
"""

from __future__ import annotations

from collections.abc import Callable
from enum import IntEnum

import numpy as np
from numpy import cos, pi, sin

from ..arrays import Floats, Mask

# GCJ-02 is defined on the Krasovsky ellipsoid.
_RADIUS = 6378245.0
_ECCENTRICITY_SQUARED = 0.00669342162296594323
_CHINA_SOUTH_WEST = (72.004, 0.8293)
_CHINA_NORTH_EAST = (137.8347, 55.8271)


class Datum(IntEnum):
    LAYER = 0  # no shift
    GCJ02 = 1  # Amap and Tencent
    BD09 = 2  # Baidu


def in_china(lon_lat: Floats) -> Mask:
    """Within the bounding box in which web maps apply their shifts."""
    return np.all((lon_lat >= _CHINA_SOUTH_WEST) & (lon_lat <= _CHINA_NORTH_EAST), axis=1)


def to_wgs84(lon_lat: Floats, datum: Datum) -> Floats:
    """The true place of points on `datum`. Each row is a longitude and a latitude in degrees.

    Points outside China's bounding box were never shifted, and stay.
    """
    inside = in_china(lon_lat)
    moved = lon_lat.copy()
    if datum == Datum.BD09:
        moved[inside] = _undo(gcj02_to_bd09, moved[inside])
    if datum != Datum.LAYER:
        moved[inside] = _undo(wgs84_to_gcj02, moved[inside])
    return moved


def wgs84_to_gcj02(lon_lat: Floats) -> Floats:
    x, y = (lon_lat - (105, 35)).T
    ripple = 20 * sin(6 * pi * x) + 20 * sin(2 * pi * x)
    east_waves = 20 * sin(pi * x) + 40 * sin(pi * x / 3)
    east_waves += 150 * sin(pi * x / 12) + 300 * sin(pi * x / 30)
    north_waves = 20 * sin(pi * y) + 40 * sin(pi * y / 3)
    north_waves += 160 * sin(pi * y / 12) + 320 * sin(pi * y / 30)
    shared = 0.1 * x * y + (2 / 3) * ripple
    root = np.sqrt(np.abs(x))
    east = 300 + x + 2 * y + 0.1 * x**2 + 0.1 * root + shared + (2 / 3) * east_waves
    north = -100 + 2 * x + 3 * y + 0.2 * y**2 + 0.2 * root + shared + (2 / 3) * north_waves
    latitude = np.radians(lon_lat[:, 1])
    flattening = 1 - _ECCENTRICITY_SQUARED * sin(latitude) ** 2
    parallel = _RADIUS * cos(latitude) / np.sqrt(flattening)
    meridian = _RADIUS * (1 - _ECCENTRICITY_SQUARED) / flattening**1.5
    return lon_lat + np.degrees(np.column_stack([east / parallel, north / meridian]))


def gcj02_to_bd09(lon_lat: Floats) -> Floats:
    x, y = lon_lat.T
    frequency = pi * 3000 / 180
    length = np.hypot(x, y) + 0.00002 * sin(y * frequency)
    angle = np.arctan2(y, x) + 0.000003 * cos(x * frequency)
    return np.column_stack([length * cos(angle) + 0.0065, length * sin(angle) + 0.006])


def _undo(shift: Callable[[Floats], Floats], shifted: Floats) -> Floats:
    guess = shifted.copy()
    for _ in range(4):
        guess -= shift(guess) - shifted
    return guess
