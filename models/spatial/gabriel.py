"""The Gabriel graph: a–b is an edge unless some other point c has |ab|² ≥ |ac|² + |bc|².

Such a c sees a–b under a right or obtuse angle. Every edge is one of a Delaunay triangulation,
where the two corners opposite it see it under the widest angles, so they alone decide.
"""

from __future__ import annotations

import numpy as np
from scipy.spatial import Delaunay, cKDTree

from ..arrays import Floats, Ints, Mask, batches
from ..progress import SILENT, Progress
from .geometry import compact_blocks

_TILE = 15_000  # points triangulated at once, which bounds memory and the wait for a cancel
_FEW = 16  # up to here, testing every triple beats a triangulation
# In extents from the middle: outside every circle on two points, so they block no edge, while
# they give collinear points a triangulation.
_GUARDS = np.array([[-3.1, -2.3], [3.3, -2.1], [0.2, 3.7]])
_NO_EDGES = np.empty((0, 2), np.intp)


def gabriel_edges(
    xy: Floats, groups: Ints | None = None, slack: float = 0.0, progress: Progress = SILENT
) -> Ints:
    """Sorted pairs of rows of the (n, 2) array `xy`, the lower row first.

    Equal points are one node, which their first row stands for. Each of `groups` has a graph of
    its own. An angle whose cosine is within `slack` of 0 counts as a right one.
    """
    xy = np.asarray(xy, float).reshape(-1, 2)
    groups = np.zeros(len(xy), int) if groups is None else groups
    rows = np.lexsort((xy[:, 1], xy[:, 0], groups))
    is_new = np.ones(len(rows), bool)
    is_new[1:] = np.diff(xy[rows], axis=0).any(axis=1) | (np.diff(groups[rows]) != 0)
    rows = rows[is_new]
    points = xy[rows]
    _, starts, sizes = np.unique(groups[rows], return_index=True, return_counts=True)
    found = [_NO_EDGES]
    for size in range(2, _FEW + 1):
        members = starts[sizes == size, None] + np.arange(size)
        for batch in batches(len(members), 500_000 // size**3):
            progress.check()
            found.append(_by_definition(points, members[batch], slack))
    for start, size in zip(starts[sizes > _FEW], sizes[sizes > _FEW]):
        part = progress.part(start / len(rows), (start + size) / len(rows))
        part(0)
        found.append(start + _by_tiles(points[start : start + size], slack, part))
    return _distinct(rows[np.concatenate(found)], len(xy))


def _blocks(a: Floats, b: Floats, c: Floats, slack: float) -> Mask:
    ax, ay = np.moveaxis(a - c, -1, 0)
    bx, by = np.moveaxis(b - c, -1, 0)
    return ax * bx + ay * by <= slack * np.abs(ax * by - ay * bx)


def _distinct(pairs: Ints, count: int) -> Ints:
    keys = np.sort(np.minimum(*pairs.T) * np.int64(count) + np.maximum(*pairs.T))
    return np.column_stack(np.divmod(keys[np.diff(keys, prepend=-1) > 0], max(count, 1)))


def _by_definition(points: Floats, members: Ints, slack: float) -> Ints:
    """`members` holds groups of one size, one a row."""
    a, b = np.triu_indices(members.shape[1], 1)
    own = points[members]
    blocked = _blocks(own[:, a, None], own[:, b, None], own[:, None], slack)
    group, pair = np.nonzero(blocked.sum(axis=2) == 2)  # by its own two ends alone
    return np.column_stack([members[group, a[pair]], members[group, b[pair]]])


def _by_tiles(points: Floats, slack: float, progress: Progress) -> Ints:
    """A tile settles the edges of its inner points. The others are triangulated together."""
    if len(points) <= _TILE:
        return _triangulated(points, slack)[0]

    def settle(rows: Ints) -> tuple[Ints, Ints]:
        edges, triangles = _triangulated(points[rows], slack)
        is_inner = _inner(points[rows], triangles)
        return rows[edges[is_inner[edges].any(axis=1)]], rows[~is_inner]

    tile = compact_blocks(points, len(points) // _TILE + 1)
    tiles = np.split(np.argsort(tile, kind="stable"), np.cumsum(np.bincount(tile))[:-1])
    edges, rims = zip(*progress.map(settle, tiles))
    seam = np.concatenate(rims)
    if len(seam) < len(points) / 2:
        across = _by_tiles(points[seam], slack, progress.quiet())
    else:
        across = _triangulated(points[seam], slack)[0]
    return np.concatenate([*edges, _unblocked(points, seam[across], slack)])


def _triangulated(points: Floats, slack: float) -> tuple[Ints, Ints]:
    """The edges, and the triangles, in which corners past the last point are guards."""
    low = points.min(axis=0)
    high = points.max(axis=0)
    count = len(points)
    middle = (low + high) / 2
    guards = _GUARDS * (high - low).max()
    mesh = Delaunay(np.concatenate([points - middle, guards]))
    triangles = mesh.simplices.astype(np.intp)
    corners = np.concatenate([points, guards + middle])
    # Each side a–b of each triangle, and the corner c opposite it.
    a = np.roll(triangles, -1, axis=1).ravel()
    b = np.roll(triangles, -2, axis=1).ravel()
    c = triangles.ravel()
    is_open = ~_blocks(corners[a], corners[b], corners[c], slack) & (a < count) & (b < count)
    keys = np.sort((np.minimum(a, b) * count + np.maximum(a, b))[is_open])
    edges = np.column_stack(np.divmod(keys[1:][keys[1:] == keys[:-1]], count))  # open on both sides
    if len(mesh.coplanar):
        # Qhull leaves out a point that it cannot tell from another.
        lost = mesh.coplanar[mesh.coplanar[:, 0] < count, 0]
        near = cKDTree(points).query(points[lost], min(count, 65))[1][:, 1:]
        tried = np.column_stack([np.repeat(lost, near.shape[1]), near.ravel()])
        return _unblocked(points, np.concatenate([edges, tried]), slack), triangles[:0]
    return edges, triangles


def _inner(points: Floats, triangles: Ints) -> Mask:
    """Points whose triangles' circles all lie within the tile, out of any other tile's reach."""
    is_inner = np.full(len(points) + len(_GUARDS), len(triangles) > 0)
    is_real = (triangles < len(points)).all(axis=1)
    is_inner[triangles[~is_real]] = False
    a, b, c = (points[:, 0] + 1j * points[:, 1])[triangles[is_real].T]
    b = b - a
    c = c - a
    with np.errstate(all="ignore"):  # a flat triangle has no circle, and so is not within
        to_centre = (abs(b) ** 2 * c - abs(c) ** 2 * b) / (2j * (b.conj() * c).imag)
        centre = np.column_stack([(a + to_centre).real, (a + to_centre).imag])
        room = np.minimum(centre - points.min(axis=0), points.max(axis=0) - centre).min(axis=1)
        is_inner[triangles[is_real][~(room > 1.001 * abs(to_centre))]] = False
    return is_inner[: len(points)]


def _unblocked(points: Floats, edges: Ints, slack: float) -> Ints:
    """If any point blocks an edge, then one of those nearest to its middle does."""
    ends = points[edges]
    near = cKDTree(points, balanced_tree=False).query(ends.mean(axis=1), 4)[1]
    is_other = (near != edges[:, :1]) & (near != edges[:, 1:])
    return edges[~(_blocks(ends[:, :1], ends[:, 1:], points[near], slack) & is_other).any(axis=1)]
