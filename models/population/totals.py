"""Adds up the people of buildings, by polygon or on a grid."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import shapely

from ..arrays import Floats, Mask, Shapes, ratio, sum_by, sum_known_by
from ..features.buildings import place_buildings
from ..messages import InhabitError, tr
from ..progress import Progress
from ..spatial.geometry import centroids
from ..spatial.grid import Grid, grid_over
from ..spatial.zonal import coverage


@dataclass(frozen=True)
class Sums:
    people: Floats  # 0 without buildings, and NaN where all their people are unknown
    density: Floats
    unknown: Floats  # how many buildings have unknown people
    outside: Mask  # the peopled buildings in no zone
    unplaced: float


def sum_people(
    shapes: Shapes, people: Floats, zones: Shapes, layer_name: str, progress: Progress
) -> Sums:
    zone = place_buildings(shapes, np.full(len(shapes), np.nan), zones, layer_name, progress).zone
    total, unknown = (
        sum_known_by(zone, people, len(zones)),
        sum_by(zone, np.isnan(people), len(zones)),
    )
    outside = (zone < 0) & (people > 0)
    if outside.any():
        progress.warn(
            tr(
                "{people:,.0f} people live outside every polygon. Their buildings are in the "
                "output of unplaced people, OUTPUT_UNPLACED.",
                people=people[outside].sum(),
            )
        )
    if unknown.any():
        progress.warn(
            tr(
                "Polygons with buildings whose people are NULL, and whose sum is therefore NULL "
                "or too low: {count}.",
                count=int(np.sum(unknown > 0)),
            )
        )
    density = ratio(total, shapely.area(zones) / 1e6)
    return Sums(total, density, unknown, outside, float(people[outside].sum()))


def people_grid(
    shapes: Shapes, people: Floats, cell: float, layer_name: str, progress: Progress
) -> tuple[Grid, Floats]:
    """A polygon's people are shared by area among its cells, and a point's go to its cell.

    A cell that holds only buildings with unknown people is NaN.
    """
    if (nowhere := shapely.is_empty(shapes) & (people > 0)).any():
        raise InhabitError(
            tr(
                "{layer}: {people:,.0f} people are in features without a shape, and would be lost "
                "from the grid. Give those features a shape, or filter them out.",
                layer=layer_name,
                people=people[nowhere].sum(),
            )
        )
    grid = grid_over(shapes, cell)
    has_area = shapely.area(shapes) > 0
    cover = coverage(grid.place(shapes[has_area]), grid.shape, progress)
    cells = cover.spread(np.nan_to_num(people[has_area]), grid.shape).ravel()
    is_point = ~has_area & ~shapely.is_empty(shapes)
    place = np.floor(grid.to_cells(centroids(shapes[is_point]))).astype(int)
    point_cell = np.ravel_multi_index(tuple(place.T[::-1]), grid.shape, mode="clip")
    np.add.at(cells, point_cell, np.nan_to_num(people[is_point]))
    building, building_cell, _ = cover.cells()
    touched = np.concatenate([building_cell, point_cell])
    is_known = np.isfinite(np.concatenate([people[has_area][building], people[is_point]]))
    if unknown := int(np.isnan(people).sum()):
        progress.warn(
            tr(
                "Buildings whose people are NULL, and whose cells are therefore empty or too low: "
                "{count}.",
                count=unknown,
            )
        )
    cells[np.setdiff1d(touched[~is_known], touched[is_known])] = np.nan
    return grid, cells.reshape(grid.shape)
