"""The exact share of every cell that each polygon covers, and statistics weighed by it.

Edges are cut at the grid lines. By Green's theorem a piece adds the area to its right within its
own cell, and its whole height to each cell further along the row. So a building and a province
take the same path, in bulk, and no cell is sampled by its centre.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import shapely

from ..arrays import Floats, Ints, ranges, ratio, sum_by
from ..progress import SILENT, Progress
from .grid import Placed

_BATCH_COST = 1_000_000
# A smaller share is rounding, from an edge that runs along a grid line.
_LEAST_SHARE = 1e-6


@dataclass(frozen=True)
class ZonalStats:
    """NaN where a zone has no cell with data."""

    min: Floats
    mean: Floats
    max: Floats
    covered: Floats  # the share of the zone that has data


@dataclass(frozen=True)
class Coverage:
    """One entry for each zone and cell that meet, sorted by zone."""

    zone: Ints
    cell: Ints  # into the flattened grid
    share: Floats
    zone_area: Floats  # in cells, on the grid or off it

    @cached_property
    def _starts(self) -> Ints:
        starts = np.searchsorted(self.zone, np.arange(len(self.zone_area) + 1, dtype=np.int32))
        return starts[:-1][np.diff(starts) > 0]

    def stats(self, values: Floats) -> ZonalStats:
        """The mean weighs cells by the share covered; min and max take all touched cells."""
        found, starts = values.ravel().take(self.cell), self._starts
        known = ~np.isnan(found)
        share, amounts = (
            (self.share, found) if known.all() else (self.share * known, np.nan_to_num(found))
        )

        def each_zone(operation: np.ufunc, entries: Floats, otherwise: float) -> Floats:
            result = np.full(len(self.zone_area), otherwise)
            if len(starts):
                result[self.zone[starts]] = operation.reduceat(entries, starts)
            return result

        weight = each_zone(np.add, share, 0.0)
        total = each_zone(np.add, share * amounts, 0.0)
        least, most = each_zone(np.fmin, found, np.nan), each_zone(np.fmax, found, np.nan)
        covered = np.minimum(np.round(ratio(weight, self.zone_area), 6), 1)
        return ZonalStats(least, np.clip(ratio(total, weight), least, most), most, covered)

    def spread(self, amounts: Floats, shape: tuple[int, int]) -> Floats:
        """A grid that shares out each zone's amount by area."""
        on_grid = sum_by(self.zone, self.share, len(self.zone_area))
        parts = amounts[self.zone] * self.share / on_grid[self.zone]
        return sum_by(self.cell, parts, shape[0] * shape[1]).reshape(shape)


def coverage(placed: Placed, shape: tuple[int, int], progress: Progress = SILENT) -> Coverage:
    """On a grid of `shape`; parts off the grid are ignored."""
    polygons, size = placed.shapes, np.array(shape[::-1])
    bounds = np.nan_to_num(placed.bounds())
    first = np.clip(np.floor(bounds[:, :2]), 0, size).astype(np.int64)
    extent = np.clip(np.ceil(bounds[:, 2:]), 0, size).astype(np.int64) - first
    area = shapely.area(polygons) * abs(np.linalg.det(placed.matrix))
    cost = extent.prod(axis=1) + 10 * shapely.get_num_coordinates(polygons)

    def cover(zones: Ints) -> tuple[Ints, Ints, Floats]:
        shares = _shares_in_boxes(
            replace(placed, shapes=polygons[zones]), first[zones], extent[zones]
        )
        cells_in_box = extent[zones].prod(axis=1)
        least = _LEAST_SHARE * np.minimum(area[zones], 1)
        met = np.flatnonzero(shares > np.repeat(least, cells_in_box))
        ends = np.cumsum(cells_in_box)
        # Along one row of a box, a cell's place in the grid is a fixed step from that in the box.
        owner, row = ranges(extent[zones, 1])
        zone = zones[owner]
        row_start = (ends - cells_in_box)[owner] + row * extent[zone, 0]
        step = (row + first[zone, 1]) * shape[1] + first[zone, 0] - row_start
        in_row = np.diff(np.searchsorted(met, row_start), append=len(met))
        cell = (met + np.repeat(step, in_row)).astype(np.int32)
        return np.repeat(zone.astype(np.int32), in_row), cell, shares.take(met)

    parts = progress.map(cover, _batches(np.flatnonzero(extent.all(axis=1)), cost))
    parts.append((np.empty(0, np.int32), np.empty(0, np.int32), np.empty(0)))
    zone, cell, share = (np.concatenate(column) for column in zip(*parts))
    return Coverage(zone, cell, share, area)


def _batches(zones: Ints, cost: Ints) -> Iterator[Ints]:
    batch = np.cumsum(cost[zones]) // _BATCH_COST
    return (part for part in np.split(zones, np.flatnonzero(np.diff(batch)) + 1) if len(part))


def _shares_in_boxes(placed: Placed, first: Ints, extent: Ints) -> Floats:
    """The covered share of each cell of each polygon's box, box after box and row after row."""
    owner, start, end, sign = _edges(placed)
    start, end = start - first[owner], end - first[owner]
    for axis in (1, 0):
        edge, start, end = _cut(start, end, axis, extent[owner, axis])
        owner, sign = owner[edge], sign[edge]
    # Pieces off the box are pressed onto its sides, where they still open or close the row.
    box = extent[owner]
    start, end = np.clip(start, 0, box), np.clip(end, 0, box)
    middle = (start + end) / 2
    column, row = np.minimum(middle.astype(np.int64), box - 1).T
    rise = (start[:, 1] - end[:, 1]) * sign
    cells_in_box = extent.prod(axis=1)
    index = (np.cumsum(cells_in_box) - cells_in_box)[owner] + row * box[:, 0] + column
    # A ring's rises cancel within every row, so one running sum serves all rows and boxes.
    shares = np.cumsum(np.bincount(index, rise, cells_in_box.sum()))
    shares -= np.bincount(index, rise * (middle[:, 0] - column), len(shares))
    return np.minimum(shares, 1, out=shares)


def _edges(placed: Placed) -> tuple[Ints, Floats, Floats, Floats]:
    """Each edge's polygon and ends, and the sign that makes shells add and holes subtract."""
    polygons = placed.shapes
    # Taking shapes apart is slow, and most buildings are a single ring.
    lone, is_multi = polygons.copy(), shapely.get_type_id(polygons) != shapely.GeometryType.POLYGON
    lone[is_multi] = shapely.get_geometry(polygons[is_multi], 0)
    is_plain = shapely.get_num_geometries(polygons) + shapely.get_num_interior_rings(lone) == 1
    plain, composite = np.flatnonzero(is_plain), np.flatnonzero(~is_plain)
    parts, part_owner = shapely.get_parts(polygons[composite], return_index=True)
    rings, ring_part = shapely.get_rings(parts, return_index=True)
    ring_owner = np.concatenate([plain, composite[part_owner[ring_part]]])
    is_shell = np.concatenate([np.ones(len(plain), bool), np.diff(ring_part, prepend=-1) > 0])
    xy, ring = shapely.get_coordinates(np.concatenate([polygons[plain], rings]), return_index=True)
    xy = placed.to_cells(xy)
    joined = np.flatnonzero(ring[:-1] == ring[1:])
    start, end, ring = xy[joined], xy[joined + 1], ring[joined]
    turning = sum_by(ring, (end[:, 1] - start[:, 1]) * (end[:, 0] + start[:, 0]), len(ring_owner))
    return ring_owner[ring], start, end, (np.sign(turning) * np.where(is_shell, 1, -1))[ring]


def _cut(start: Floats, end: Floats, axis: int, last_line: Ints) -> tuple[Ints, Floats, Floats]:
    """Cut edges where they cross the lines 0 to `last_line` of one axis."""
    low, high = np.minimum(start[:, axis], end[:, axis]), np.maximum(start[:, axis], end[:, axis])
    lowest, highest = np.maximum(np.floor(low) + 1, 0), np.minimum(np.ceil(high) - 1, last_line)
    crossings = np.maximum(highest - lowest + 1, 0).astype(np.int64)
    edge, step = ranges(crossings + 1)
    piece_start, piece_end = start[edge], end[edge]
    inner = np.flatnonzero(step < crossings[edge])
    cut, step = edge[inner], step[inner]
    run = end[cut] - start[cut]
    line = np.where(run[:, axis] > 0, lowest[cut] + step, highest[cut] - step)
    point = start[cut] + run * ((line - start[cut, axis]) / run[:, axis])[:, None]
    point[:, axis] = line
    piece_end[inner], piece_start[inner + 1] = point, point
    return edge, piece_start, piece_end
