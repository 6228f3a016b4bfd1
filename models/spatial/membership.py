"""Which zones a building belongs to: those where most of it lies."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import shapely

from ..arrays import Floats, Ints, Mask, Shapes, batches, ratio, sum_by
from ..progress import SILENT, Progress
from .overlaps import find_overlaps, precedence

_HALF = 0.5


@dataclass(frozen=True)
class _Meetings:
    """Each shape and zone that meet, by shape, and for one shape from the best zone down."""

    shape: Ints
    zone: Ints
    share: Floats  # of the shape's area; 1 for a point

    @property
    def starts(self) -> Ints:
        """Where each shape's meetings begin."""
        return np.flatnonzero(np.diff(self.shape, prepend=-1))


def home_zones(shapes: Shapes, zones: Shapes, progress: Progress = SILENT) -> Ints:
    """The one zone that holds most of each shape, or -1 if most of it is outside all zones.

    Both are valid and in the same metres. Ties go to the smaller zone and then the south-western
    one, never by row order.
    """
    met = _meetings(shapes, zones, progress)
    best = met.starts
    is_inside = met.share[best] >= _HALF
    in_all = sum_by(met.shape, met.share, len(shapes))[met.shape[best]]
    ends = np.append(best[1:], len(met.shape))
    # Zones that overlap may hold the same piece of a shape, so their shares do not add up.
    for row in np.flatnonzero(~is_inside & (np.round(in_all, 3) >= _HALF)):
        progress.check()
        shape = shapes[met.shape[best[row]]]
        pieces = shapely.intersection(shape, zones[met.zone[best[row] : ends[row]]])
        is_inside[row] = round(shapely.union_all(pieces).area / shape.area, 4) >= _HALF
    home = np.full(len(shapes), -1)
    home[met.shape[best[is_inside]]] = met.zone[best[is_inside]]
    return home


def catchments(shapes: Shapes, zones: Shapes, progress: Progress = SILENT) -> tuple[Ints, Ints]:
    """Each shape and zone that it belongs to, as two arrays of rows, where zones may overlap.

    Zones that overlap each get the shapes that lie mostly in them. Neighbours, which share only a
    sliver, divide the shapes between them as in `home_zones`.
    """
    overlapping = _overlapping(zones, progress.part(0, 0.2))
    if not any(overlapping):
        home = home_zones(shapes, zones, progress.part(0.2, 1))
        return np.flatnonzero(home >= 0), home[home >= 0]

    @lru_cache(maxsize=100_000)  # buildings side by side meet the same zones
    def choose(candidates: tuple[int, ...], shares: tuple[float, ...]) -> list[bool]:
        chosen: set[int] = set()
        for zone, share in zip(candidates, shares):
            others = overlapping[zone]
            if share > 0 and chosen <= others:
                held = share
                if share < _HALF:
                    held = sum(part for each, part in zip(candidates, shares) if each not in others)
                if round(held, 3) >= _HALF:
                    chosen.add(zone)
        return [zone in chosen for zone in candidates]

    met = _meetings(shapes, zones, progress.part(0.2, 0.8))
    belongs = met.share >= _HALF
    starts = met.starts
    ends = np.append(starts[1:], len(met.shape))
    is_contested = ends - starts > 1
    for start, end in zip(starts[is_contested].tolist(), ends[is_contested].tolist()):
        progress.check()
        candidates = tuple(met.zone[start:end].tolist())
        belongs[start:end] = choose(candidates, tuple(met.share[start:end].tolist()))
    return met.shape[belongs], met.zone[belongs]


def _overlapping(zones: Shapes, progress: Progress) -> list[set[int]]:
    """For each zone, those with which it shares more than a sliver."""
    overlaps = find_overlaps(zones, progress)
    pairs = np.column_stack([overlaps.larger, overlaps.smaller])[~overlaps.is_sliver]
    others: list[set[int]] = [set() for _ in zones]
    for first, second in pairs.tolist():
        others[first].add(second)
        others[second].add(first)
    return others


def _meetings(shapes: Shapes, zones: Shapes, progress: Progress) -> _Meetings:
    tree = shapely.STRtree(shapes)
    bounds = shapely.bounds(shapes)
    middles = (bounds[:, :2] + bounds[:, 2:]) / 2
    found = []
    for rows in batches(len(zones), 20):
        progress(0.6 * rows.start / len(zones))
        zone, shape, is_whole = _meet(tree, middles, zones[rows])
        found.append((zone + rows.start, shape, is_whole))
    zone, shape, is_whole = map(np.concatenate, zip(*found))

    share = np.ones(len(shape))
    cut = np.flatnonzero(~is_whole)
    for rows in batches(len(cut), 2000):
        progress(0.6 + 0.4 * rows.start / len(cut))
        these = shapes[shape[cut[rows]]]
        inside = shapely.area(shapely.intersection(these, zones[zone[cut[rows]]]))
        share[cut[rows]] = np.round(ratio(inside, shapely.area(these), 1.0), 4)

    order = np.lexsort((precedence(zones)[zone], -share, shape))
    return _Meetings(shape[order], zone[order], share[order])


def _meet(tree: shapely.STRtree, middles: Floats, zones: Shapes) -> tuple[Ints, Ints, Mask]:
    """The zones and the tree's shapes that meet, and whether the shape lies wholly inside.

    A shape whose box is clear of a zone's outline is in or out as a whole, so one point decides.
    """
    zone, shape = tree.query(zones)
    xy, owner = shapely.get_coordinates(zones, return_index=True)
    edges = np.flatnonzero(np.diff(owner) == 0)
    near_edge = tree.query(shapely.linestrings(np.stack([xy[edges], xy[edges + 1]], axis=1)))[1]
    is_near = np.isin(shape, near_edge)

    shapely.prepare(zones)
    meets = shapely.intersects_xy(zones[zone], *middles[shape].T)
    meets[is_near] = shapely.intersects(zones[zone[is_near]], tree.geometries[shape[is_near]])
    is_whole = meets.copy()
    doubtful = meets & is_near
    is_whole[doubtful] = shapely.contains_properly(
        zones[zone[doubtful]], tree.geometries[shape[doubtful]]
    )
    shapely.destroy_prepared(zones)
    return zone[meets], shape[meets], is_whole[meets]
