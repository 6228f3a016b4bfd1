"""Adds up the people of buildings, by polygon or on a grid."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import shapely

from ..arrays import Floats, Ints, Shapes, sum_by
from ..progress import Progress
from ..spatial.geometry import centroids
from ..spatial.grid import Grid, grid_over
from ..spatial.zonal import coverage


@dataclass(frozen=True)
class PeopleGrid:
    grid: Grid
    people: Floats  # NaN in a cell that holds only buildings whose people are unknown
    unplaced: float  # the people of features without a shape


def known_sum(zone: Ints, values: Floats, zone_count: int) -> Floats:
    """0 for a zone without buildings, and NaN for one whose buildings are all unknown."""
    total = sum_by(zone, np.nan_to_num(values), zone_count)
    unknown, known = (sum_by(zone, test(values), zone_count) for test in (np.isnan, np.isfinite))
    return np.where((unknown > 0) & (known == 0), np.nan, total)


def people_grid(shapes: Shapes, people: Floats, cell: float, progress: Progress) -> PeopleGrid:
    """A polygon's people are shared by area among its cells; any other shape's go to one cell."""
    grid = grid_over(shapes, cell)
    has_area = shapely.area(shapes) > 0
    cover = coverage(grid.place(shapes[has_area]), grid.shape, progress)
    cells = cover.spread(np.nan_to_num(people[has_area]), grid.shape).ravel()
    is_point = ~has_area & ~shapely.is_empty(shapes)
    place = np.floor(grid.to_cells(centroids(shapes[is_point]))).astype(int)
    point_cell = np.ravel_multi_index(tuple(place.T[::-1]), grid.shape, mode="clip")
    np.add.at(cells, point_cell, np.nan_to_num(people[is_point]))
    touched = np.concatenate([cover.cell, point_cell])
    is_known = np.isfinite(np.concatenate([people[has_area][cover.zone], people[is_point]]))
    cells[np.setdiff1d(touched[~is_known], touched[is_known])] = np.nan
    unplaced = float(np.nansum(people[shapely.is_empty(shapes)]))
    return PeopleGrid(grid, cells.reshape(grid.shape), unplaced)
