"""Shapes in degrees where longitude jumps from 180 to -180."""

from __future__ import annotations

import numpy as np
import shapely

from ..arrays import Floats, Mask, Shapes
from .geometry import valid_polygons

_WIDEST = 90  # degrees; a shape that is larger either way round is taken as it is drawn
_SEAM = 1.1e-5  # publishers cut shapes at 179.99999 as well as at 180
_LAST = 180 - 1e-9  # a projection may send 180 itself to either side of its map


def widths(shapes: Shapes) -> Floats:
    """From west to east, in the shapes' own units; NaN for an empty one."""
    bounds = shapely.bounds(shapes)
    return bounds[:, 2] - bounds[:, 0]


def joined(shapes: Shapes) -> tuple[Shapes, Mask]:
    """The shapes in one piece, with longitudes that run on past 180, and which were changed.

    It mends both a ring that jumps across the antimeridian and a shape that was cut along it.
    """
    rows = np.flatnonzero(widths(shapes) > 180)
    xy, owner = shapely.get_coordinates(shapes[rows], return_index=True)
    longitude = np.where(np.abs(np.abs(xy[:, 0]) - 180) < _SEAM, 180, xy[:, 0])
    xy[:, 0] = _nearest_turn(longitude, longitude[np.searchsorted(owner, owner)])
    whole = shapely.set_coordinates(shapes[rows], xy)

    west, south, east, north = shapely.bounds(whole).T
    is_small = (east > west) & (east - west < _WIDEST) & (north - south < _WIDEST)
    is_area = is_small & (shapely.get_dimensions(whole) == 2)
    whole[is_area] = valid_polygons(whole[is_area])[0]  # dissolves the cut

    crosses = np.zeros(len(shapes), bool)
    crosses[rows[is_small]] = True
    shapes = shapes.copy()
    shapes[crosses] = whole[is_small]
    return shapes, crosses


def cut(polygons: Shapes) -> Shapes:
    """Polygons that `joined` has changed, as parts on either side of the antimeridian."""
    polygons = near_longitude(polygons, 180)
    before = shapely.intersection(polygons, shapely.box(0, -90, _LAST, 90))
    after = shapely.intersection(polygons, shapely.box(360 - _LAST, -90, 360, 90))
    return shapely.union(before, near_longitude(after, -180))


def near_longitude(shapes: Shapes, middle: float) -> Shapes:
    """Each shape moved in one piece, by whole turns, to lie nearest to the longitude `middle`."""
    bounds = shapely.bounds(shapes)
    turns = np.nan_to_num(np.round(((bounds[:, 0] + bounds[:, 2]) / 2 - middle) / 360))
    rows = np.flatnonzero(turns)
    xy, owner = shapely.get_coordinates(shapes[rows], return_index=True)
    xy[:, 0] -= 360 * turns[rows][owner]
    shapes = shapes.copy()
    shapes[rows] = shapely.set_coordinates(shapes[rows], xy)
    return shapes


def middle_longitude(longitudes: Floats) -> float:
    """Their median on the circle, from -180 to 180. NaN is left out."""
    known = longitudes[np.isfinite(longitudes)]
    if not len(known):
        return 0.0
    mean = np.angle(np.exp(1j * np.radians(known)).mean(), deg=True)
    return float(_nearest_turn(np.median(_nearest_turn(known, mean)), 0))


def _nearest_turn(longitudes: Floats, middle: Floats | float) -> Floats:
    return longitudes - 360 * np.round((longitudes - middle) / 360)
