"""Which cells of a raster lie under some zones."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import shapely

from ..arrays import Floats, Ints, Shapes
from . import antimeridian
from .grid import Placed

_ROUND_THE_GLOBE = 350  # degrees; zones may meet a raster this wide at both its ends


@dataclass(frozen=True)
class Stretch:
    """Consecutive columns, or rows, of a raster."""

    start: int
    place: slice  # in the window

    @property
    def count(self) -> int:
        return int(self.place.stop - self.place.start)


@dataclass(frozen=True)
class Lattice:
    """How a raster's cells lie on the map. Pairs are in the order (columns, rows)."""

    to_map: Floats  # 2 × 3: x and y from (1, column, row)
    size: Ints
    is_geographic: bool

    @property
    def period(self) -> Ints:
        """The cells in one turn of the globe, along an axis that goes round it, or else 0."""
        period = np.zeros(2, int)
        steps = np.abs(self.to_map[0, 1:])
        axis = np.argmax(steps)
        is_upright = steps.min() == 0
        if self.is_geographic and is_upright and np.ptp(self._sides) > _ROUND_THE_GLOBE:
            period[axis] = round(360 / steps[axis])
        return period

    def aligned(self, shapes: Shapes) -> Shapes:
        """Shapes in the raster's CRS, in one piece and with longitudes that suit the raster's."""
        if not self.is_geographic:
            return shapes
        shapes, _ = antimeridian.joined(shapes)
        if not self.period.any():
            return antimeridian.near_longitude(shapes, self._sides.mean())
        middle = antimeridian.middle_longitude(shapely.bounds(shapes)[:, 0])
        shapes = antimeridian.near_longitude(shapes, middle)
        # Where cells do not divide 360°, a turn of whole cells is a little more or less.
        excess = self.period @ np.abs(self.to_map[0, 1:]) - 360
        west = self._sides.min()
        bounds = shapely.bounds(shapes)
        beyond = (bounds[:, 0] < west) | (bounds[:, 2] > west + 360)
        xy = shapely.get_coordinates(shapes[beyond])
        xy[:, 0] += excess * np.floor((xy[:, 0] - west) / 360)
        shapes[beyond] = shapely.set_coordinates(shapes[beyond], xy)
        return shapes

    def near(self, shapes: Shapes) -> Shapes:
        """Shapes in the raster's CRS, side by side and as near to it as whole turns bring them."""
        if not self.is_geographic:
            return shapes
        middle = antimeridian.middle_longitude(shapely.bounds(shapes)[:, 0])
        middle += 360 * round((self._sides.mean() - middle) / 360)
        return antimeridian.near_longitude(shapes, middle)

    def span(self, shapes: Shapes) -> tuple[Ints, Ints] | None:
        """The first cell and the number of cells under `shapes`, with a margin of one.

        None if they miss the raster. Round the globe, a span may run past either end.
        """
        lowest = np.where(self.period > 0, -np.inf, 0)
        highest = np.where(self.period > 0, np.inf, self.size)
        bounds = self.place(shapes, np.zeros(2, int)).bounds()
        bounds = bounds[((bounds[:, 2:] > lowest) & (bounds[:, :2] < highest)).all(axis=1)]
        if not len(bounds):
            return None
        first = np.maximum(np.floor(bounds[:, :2].min(axis=0)) - 1, lowest).astype(int)
        last = np.minimum(np.ceil(bounds[:, 2:].max(axis=0)) + 1, highest).astype(int)
        return first, last - first

    def place(self, shapes: Shapes, first: Ints) -> Placed:
        """The shapes on a window that begins at the cell `first`."""
        return Placed(shapes, self.to_map @ (1, *first), np.linalg.inv(self.to_map[:, 1:]))

    def stretches(self, axis: int, first: int, count: int) -> list[Stretch]:
        """Where a window's columns (axis 0) or rows (axis 1) are in the raster."""
        period = int(self.period[axis])
        if not period:
            return [Stretch(first, slice(0, count))]
        found = []
        for origin in range(first - first % period, first + count, period):
            start = max(first, origin)
            stop = min(first + count, origin + min(period, int(self.size[axis])))
            if stop > start:
                found.append(Stretch(start - origin, slice(start - first, stop - first)))
        return found

    def map_xy(self, cells: Floats) -> Floats:
        return cells @ self.to_map[:, 1:].T + self.to_map[:, 0]

    @property
    def _sides(self) -> Floats:
        """The x of the first cell's corner and of the opposite one."""
        return self.map_xy(np.array([(0, 0), self.size]))[:, 0]
