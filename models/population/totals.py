"""Adds up the people of buildings, by polygon or on a grid."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import shapely

from ..arrays import Floats, Ints, Mask, Shapes, sum_by, sum_known_by
from ..progress import SILENT, Progress
from ..spatial.geometry import centroids
from ..spatial.grid import Grid, grid_over
from ..spatial.membership import catchments
from ..spatial.nesting import Nesting, find_nesting
from ..spatial.zonal import coverage


@dataclass(frozen=True)
class PolygonSums:
    people: Floats  # 0 without buildings, and NaN where all their people are unknown
    unknown: Floats  # how many buildings have unknown people
    is_unplaced: Mask  # for each row of the buildings: it is peopled, and in no polygon
    unplaced: float  # the people in no polygon
    in_several: float  # the people in more than one
    nesting: Nesting
    building: Ints  # with `polygon`, each building's row and a polygon that it counts in
    polygon: Ints

    def add_up(self, amounts: Floats) -> Floats:
        """Another column of the buildings, summed as their people are."""
        own = self.nesting.summed(amounts)[self.building]
        return sum_known_by(self.polygon, own, len(self.people))


def sum_people(
    shapes: Shapes, people: Floats, polygons: Shapes, progress: Progress = SILENT
) -> PolygonSums:
    """The people of the buildings that lie mostly in each polygon. Polygons may overlap.

    `shapes` are valid footprints or points, in the same metres as `polygons`, and `people` has
    one value for each, NaN where unknown. Repeats and parts go with their building.
    """
    nesting = find_nesting(shapes, progress.part(0, 0.3))
    hosts = np.flatnonzero(nesting.is_host)
    member, polygon = catchments(shapes[hosts], polygons, progress.part(0.3, 1))
    building = hosts[member]
    residents = nesting.summed(people)[building]
    total = sum_known_by(polygon, residents, len(polygons))
    times_counted = np.bincount(building, minlength=len(shapes))[nesting.host]
    is_unplaced = (times_counted == 0) & (people > 0)
    return PolygonSums(
        people=total,
        unknown=sum_by(polygon, np.isnan(residents), len(polygons)),
        is_unplaced=is_unplaced,
        unplaced=float(people[is_unplaced].sum()),
        in_several=float(np.nansum(people[times_counted > 1])),
        nesting=nesting,
        building=building,
        polygon=polygon,
    )


def people_grid(
    shapes: Shapes, people: Floats, cell: float, progress: Progress = SILENT
) -> tuple[Grid, Floats]:
    """People in square cells of `cell` metres, from footprints or points in metres.

    A footprint's people are shared by area among its cells, and a point's go to its cell. A cell
    that holds only buildings with unknown people is NaN. Empty shapes are left out.
    """
    grid = grid_over(shapes, cell)
    has_area = shapely.area(shapes) > 0
    is_point = ~has_area & ~shapely.is_empty(shapes)
    cover = coverage(grid.place(shapes[has_area]), grid.shape, progress)
    cells = cover.spread(np.nan_to_num(people[has_area]), grid.shape).ravel()
    point_cell = _cell_of(shapes[is_point], grid)
    np.add.at(cells, point_cell, np.nan_to_num(people[is_point]))

    footprint, footprint_cell, _ = cover.cells()
    touched = np.concatenate([footprint_cell, point_cell])
    is_known = np.isfinite(np.concatenate([people[has_area][footprint], people[is_point]]))
    cells[np.setdiff1d(touched[~is_known], touched[is_known])] = np.nan
    return grid, cells.reshape(grid.shape)


def _cell_of(points: Shapes, grid: Grid) -> Ints:
    column, row = np.floor(grid.to_cells(centroids(points))).astype(int).T
    return np.asarray(np.ravel_multi_index((row, column), grid.shape, mode="clip"))
