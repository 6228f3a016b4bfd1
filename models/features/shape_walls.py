"""The walls that polygons share."""

from __future__ import annotations

import numpy as np
import shapely

from ..arrays import Floats, Ints, Shapes, batches, ranges, sum_by
from ..progress import SILENT, Progress
from .shape import walls_of

_WALL_PAIRS = 300_000


def shared_walls(
    shapes: Shapes, gap: float, progress: Progress = SILENT
) -> tuple[Ints, Ints, Floats]:
    """Each pair whose boxes come within `gap`, once, and how far their walls run within it.

    Walls are compared as numbers: an overlay would lose a wall to the least rounding.
    """
    tree, boxes = shapely.STRtree(shapes), shapely.bounds(shapes) + (-gap, -gap, gap, gap)

    def lengths(batch: slice) -> tuple[Ints, Ints, Floats]:
        a, b = tree.query(shapely.box(*boxes[batch].T))
        a, b = (side[a + batch.start < b] for side in (a + batch.start, b))
        involved, place = np.unique(np.concatenate([a, b]), return_inverse=True)
        start, end, owner = walls_of(shapes[involved])
        counts = np.bincount(owner, minlength=len(involved))

        def facing(own: Ints, other: Ints) -> tuple[Ints, Ints]:
            """The pair and the wall, for walls that reach the other shape's box."""
            pair, step = ranges(counts[own])
            wall = (np.cumsum(counts) - counts)[own][pair] + step
            p, q, (west, south, east, north) = start[wall], end[wall], boxes[other[pair]].T
            near = (np.maximum(p.real, q.real) >= west) & (np.minimum(p.real, q.real) <= east)
            near &= (np.maximum(p.imag, q.imag) >= south) & (np.minimum(p.imag, q.imag) <= north)
            return pair[near], wall[near]

        pair, mine = facing(place[: len(a)], b)
        their_pair, theirs = facing(place[len(a) :], a)
        per_pair, total = np.bincount(their_pair, minlength=len(a)), np.zeros(len(a))
        cuts = np.flatnonzero(np.diff(np.cumsum(per_pair[pair]) // _WALL_PAIRS)) + 1
        for pairs, walls in zip(np.split(pair, cuts), np.split(mine, cuts)):
            progress.check()
            at, step = ranges(per_pair[pairs])
            i, j = walls[at], theirs[(np.cumsum(per_pair) - per_pair)[pairs][at] + step]
            total += sum_by(pairs[at], _alongside(start[i], end[i], start[j], end[j], gap), len(a))
        return a, b, total

    a, b, length = map(np.concatenate, zip(*progress.map(lengths, batches(len(shapes), 5000))))
    return a, b, length


def _alongside(start: Floats, end: Floats, p: Floats, q: Floats, gap: float) -> Floats:
    """The stretch of start–end that p–q runs beside, nearly parallel and within `gap`."""
    length = np.abs(end - start)
    turn = (end - start).conj() / length
    p, q = (p - start) * turn, (q - start) * turn
    run, rise = (q - p).real, (q - p).imag
    is_beside = np.abs(rise) < 0.2 * np.abs(run)
    slope, ends = rise / np.where(is_beside, run, 1), np.clip([p.real, q.real], 0, length)
    is_beside &= (np.abs(p.imag + slope * (ends - p.real)) <= gap).all(axis=0)
    return np.abs(ends[1] - ends[0]) * is_beside
