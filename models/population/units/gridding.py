"""Lays out the population grid, and says which shapes its people come from."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import shapely

from ...arrays import Floats, Ints, Mask, Shapes, sum_by
from ...features.buildings import Buildings
from ...spatial.geometry import valid_polygons
from ...spatial.window import Lattice

_POINT_M = 0.25  # an address point becomes a square twice this wide
# A raster with more cells, such as one of the world, lends its cells but not its extent.
_MOST_BORROWED_CELLS = 10_000_000


@dataclass(frozen=True)
class PeopledShapes:
    shapes: Shapes
    people: Floats
    zone: Ints  # whose cells the cell model weighs; -1 for a shape that is spread evenly


def peopled_shapes(
    zones: Shapes,
    open_ground: Shapes,
    people: Floats,
    buildings: Buildings | None,
    in_buildings: Floats | None,
    is_incomplete: Mask,
) -> PeopledShapes:
    """Buildings hold a zone's people, unless it has none or too few. Then its open ground does.

    The zones themselves come too, with nobody, so that their empty cells are 0 and not unknown.
    """
    homes = zones[:0]
    residents = people[:0]
    on_ground = people > 0
    if buildings is not None and in_buildings is not None:
        rows = np.flatnonzero((in_buildings > 0) & ~is_incomplete[buildings.zone])
        homes = _within(buildings.shapes[rows], zones[buildings.zone[rows]])
        residents = in_buildings[rows]
        on_ground &= sum_by(buildings.zone[rows], residents, len(zones)) == 0
    ground = np.where(shapely.area(open_ground) > 0, open_ground, zones)[on_ground]
    known = zones[np.isfinite(people)]
    return PeopledShapes(
        np.concatenate([ground, homes, known]),
        np.concatenate([people[on_ground], residents, np.zeros(len(known))]),
        np.concatenate([np.flatnonzero(on_ground), np.full(len(homes) + len(known), -1)]),
    )


def square_lattice(zones: Shapes, cell: float) -> Lattice:
    """Cells of `cell` metres over the zones, with their lines at multiples of it."""
    corner = Lattice(np.array([[0, cell, 0], [0, 0, -cell]], float), np.zeros(2, int), False)
    return _cut_to(corner, *_span(corner, zones))


def lattice_like(other: Lattice, zones: Shapes) -> Lattice:
    """The cells of another raster, carried on where the zones reach beyond it."""
    first, last = _span(other, zones)
    whole_first = np.minimum(first, 0)
    whole_last = np.maximum(last, other.size)
    if np.prod(whole_last - whole_first, dtype=float) <= _MOST_BORROWED_CELLS:
        return _cut_to(other, whole_first, whole_last)
    return _cut_to(other, first, last)


def _span(lattice: Lattice, zones: Shapes) -> tuple[Ints, Ints]:
    # Rounded, so that zones which end on a line add no empty row of cells beyond it.
    bounds = lattice.place(zones, np.zeros(2, int)).bounds().round(4)
    first = np.floor(np.nanmin(bounds[:, :2], axis=0)).astype(np.int64)
    last = np.ceil(np.nanmax(bounds[:, 2:], axis=0)).astype(np.int64)
    return first, np.maximum(last, first + 1)


def _cut_to(lattice: Lattice, first: Ints, last: Ints) -> Lattice:
    to_map = lattice.to_map.copy()
    to_map[:, 0] = lattice.map_xy(first)
    return Lattice(to_map, last - first, lattice.is_geographic)


def _within(buildings: Shapes, zones: Shapes) -> Shapes:
    """Each building's part in its zone, so that none of its people cross into another."""
    shapes = buildings.copy()
    points = np.flatnonzero(shapely.area(shapes) == 0)
    shapes[points] = shapely.buffer(shapes[points], _POINT_M, cap_style="square")
    shapely.prepare(zones)
    crossing = np.flatnonzero(~shapely.contains_properly(zones, shapes))
    parts, _ = valid_polygons(shapely.intersection(shapes[crossing], zones[crossing]))
    shapes[crossing] = np.where(shapely.is_empty(parts), shapes[crossing], parts)
    return shapes
