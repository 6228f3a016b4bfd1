"""Rasters and point densities, read at any points."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_matrix

from ..arrays import Floats, Ints, ratio
from ..progress import Progress
from ..spatial.density import kernel_density
from ..spatial.grid import Grid

_CELLS_A_RADIUS = 3
_BLOCK_CELLS = 1500  # along a side
_LEAST_KNOWN = 1e-3  # of a box; less is rounding


def blocks(xy: Floats, side: float) -> list[Ints]:
    """The points in each square of a lattice, so that work on them needs little memory."""
    if not len(xy):
        return []
    column, row = ((xy - xy.min(axis=0)) // side).astype(np.int64).T
    square = row * (column.max() + 1) + column
    if not square.any():
        return [np.arange(len(xy))]
    order = np.argsort(square, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(square[order])) + 1)


class Boxes:
    """Rectangles on a raster. A mean over one weighs each cell by the part that it covers."""

    def __init__(self, centres: Floats, sides: Floats, shape: tuple[int, int]) -> None:
        """`centres` and `sides` are in columns and rows."""
        self._least_area = _LEAST_KNOWN * sides.prod()
        corners = (shape[0] + 1, shape[1] + 1)
        # A box's sum is that of all before its corners, added and subtracted in turn.
        self._corners = [
            (x * y, _bilinear(centres + sides * (x, y) / 2, corners))
            for x in (-1, 1)
            for y in (-1, 1)
        ]

    def means(self, layers: Sequence[Floats]) -> list[Floats]:
        """Of rasters that have their gaps in the same cells. NaN for a box without data."""
        is_known = np.isfinite(layers[0])
        area = self._sums(is_known)
        area[area < self._least_area] = 0
        means = []
        for values in layers:
            least = np.min(values, initial=np.inf, where=is_known)
            # Clipped and rounded, as differences of large sums leave noise on an empty place.
            above = self._sums(np.where(is_known, values - least, 0))
            noise = 1e-7 * np.max(above, initial=0)
            means.append(least + ratio(np.where(above > noise, above, 0), area))
        return means

    def _sums(self, values: Floats) -> Floats:
        before = np.zeros((values.shape[0] + 1, values.shape[1] + 1))
        np.cumsum(np.cumsum(values, axis=0, dtype=float), axis=1, out=before[1:, 1:])
        return np.sum([sign * (read @ before.ravel()) for sign, read in self._corners], axis=0)


def densities_at(
    xy: Floats, groups: Sequence[Floats], radius: float, progress: Progress
) -> list[Floats]:
    """The kernel density per km² of each group of points, at `xy`. All are in metres.

    It is interpolated from a coarse grid, which flattens a lone peak by up to a tenth.
    """
    cell = radius / _CELLS_A_RADIUS
    densities = np.zeros((len(groups), len(xy)))
    for rows in blocks(xy, _BLOCK_CELLS * cell):
        west, south = np.floor(xy[rows].min(axis=0) / cell) - 1
        east, north = np.ceil(xy[rows].max(axis=0) / cell) + 1
        grid = Grid(west * cell, north * cell, cell, int(north - south), int(east - west))
        read = _bilinear(grid.to_cells(xy[rows]) - 0.5, grid.shape)
        for density, points in zip(densities, groups):
            progress.check()
            density[rows] = read @ kernel_density(points, grid, radius, progress.quiet()).ravel()
    return list(densities)


def _bilinear(places: Floats, shape: tuple[int, int]) -> csr_matrix:
    """The matrix that reads a flattened array at fractional columns and rows, held to its edges."""
    rows, columns = shape
    x = np.clip(places[:, 0], 0, columns - 1)
    y = np.clip(places[:, 1], 0, rows - 1)
    column = np.minimum(x.astype(np.int32), columns - 2)
    row = np.minimum(y.astype(np.int32), rows - 2)
    right = x - column
    down = y - row
    shares = [(1 - right) * (1 - down), right * (1 - down), (1 - right) * down, right * down]
    nodes = np.add.outer(row * columns + column, np.array([0, 1, columns, columns + 1], np.int32))
    starts = np.arange(len(places) + 1, dtype=np.int32) * 4
    return csr_matrix(
        (np.column_stack(shares).ravel(), nodes.ravel(), starts), (len(places), rows * columns)
    )
