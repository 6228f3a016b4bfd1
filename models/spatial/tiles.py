"""Shares amounts among the cells of a large grid, one tile at a time."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints, Mask, Shapes, ratio, sum_by
from ..progress import SILENT, Progress
from .window import Lattice
from .zonal import Coverage, coverage

MOST_GRID_CELLS = 200_000_000
_TILE = 768


@dataclass(frozen=True)
class Weighing:
    """Says how a shape's amount is drawn to each of its cells, beyond the share that it covers."""

    is_weighed: Mask  # for each shape
    weights: Callable[[Ints, Floats, Progress], Floats]  # from shapes, and their cells' centres


@dataclass(frozen=True)
class _Tile:
    first: Ints  # column and row
    shape: tuple[int, int]
    members: Ints  # the shapes that may reach it
    cover: Coverage
    weights: Floats  # of the weighed among `cover.cells()`


def spread(
    shapes: Shapes,
    amounts: Floats,
    lattice: Lattice,
    weighing: Weighing | None = None,
    progress: Progress = SILENT,
) -> Floats:
    """Rows × columns, in which the cells of each polygon add up to its amount.

    `shapes` lie on the lattice, in its coordinates. A cell that none touches is NaN. A shape whose
    cells all weigh 0 is spread by area.
    """
    is_weighed = weighing.is_weighed if weighing else np.zeros(len(shapes), bool)
    bounds = lattice.place(shapes, np.zeros(2, int)).bounds()
    columns, rows = lattice.size.tolist()
    firsts = [np.array([x, y]) for y in range(0, rows, _TILE) for x in range(0, columns, _TILE)]
    area = np.zeros(len(shapes))
    weight = np.zeros(len(shapes))
    tiles = []
    for number, first in enumerate(firsts):
        step = progress.part(0.9 * number / len(firsts), 0.9 * (number + 1) / len(firsts))
        last = np.minimum(first + _TILE, lattice.size)
        members = np.flatnonzero(np.all((bounds[:, 2:] > first) & (bounds[:, :2] < last), axis=1))
        width, height = (last - first).tolist()
        cover = coverage(lattice.place(shapes[members], first), (height, width), step.part(0, 0.1))
        member, cell, share = cover.cells()
        weighed = is_weighed[members[member]]
        weights = np.empty(0, np.float32)
        if weighing and weighed.any():
            centres = np.column_stack([cell[weighed] % width, cell[weighed] // width]) + first + 0.5
            found = weighing.weights(members[member[weighed]], centres, step.part(0.1, 1))
            weights = found.astype(np.float32)
        area[members] += sum_by(member, share, len(members))
        weight[members] += sum_by(member[weighed], share[weighed] * weights, len(members))
        tiles.append(_Tile(first, (height, width), members, cover, weights))

    by_weight = ratio(amounts, weight, 0.0)
    by_area = np.where(weight > 0, 0, ratio(amounts, area, 0.0))
    grid = np.empty((rows, columns))
    while tiles:
        progress(1 - 0.1 * len(tiles) / len(firsts))
        tile = tiles.pop()
        member, cell, share = tile.cover.cells()
        owner = tile.members[member]
        weighed = is_weighed[owner]
        rate = by_area[owner]
        rate[weighed] += by_weight[owner[weighed]] * tile.weights
        height, width = tile.shape
        values = sum_by(cell, share * rate, height * width)
        values[np.bincount(cell, minlength=len(values)) == 0] = np.nan
        left, top = tile.first
        grid[top : top + height, left : left + width] = values.reshape(tile.shape)
    return grid
