"""Labels that were recorded as points, on or beside their buildings."""

from __future__ import annotations

import numpy as np
import shapely

from ...arrays import Floats, Ints, Shapes
from ...messages import InhabitError, tr
from ...progress import Progress
from ..sites import Sites

_REACH_M = 10  # a surveyor stands at the door, and a phone is a few metres off


def with_surveyed(
    labels: Ints,
    xy: Floats,
    surveyed: Ints,
    shapes: Shapes,
    sites: Sites,
    layer_name: str,
    progress: Progress,
) -> Ints:
    """`labels`, in which a building without one takes the commonest class of its points.

    `xy` and `surveyed` are the points' places and classes, and `shapes` the buildings.
    """
    has_use = surveyed >= 0
    site = _sites_at(xy[has_use], shapes[sites.lead])
    is_placed = site >= 0
    _report_strays(is_placed, layer_name, progress)

    visited, visit = np.unique(site[is_placed], return_inverse=True)
    votes = np.zeros((len(visited), surveyed.max() + 1), int)
    np.add.at(votes, (visit, surveyed[has_use][is_placed]), 1)
    is_tied = np.count_nonzero(votes == votes.max(axis=1, keepdims=True), axis=1) > 1
    own = sites.highest(labels + 1)[visited] - 1
    is_taken = ~is_tied & (own < 0)
    progress.note(
        tr(
            "{layer}: {points:,} points label {count:,} buildings.",
            layer=layer_name,
            points=int(is_placed.sum()),
            count=int(is_taken.sum()),
        )
    )
    if disputed := np.count_nonzero(np.where(own < 0, is_tied, own != votes.argmax(axis=1))):
        progress.warn(
            tr(
                "{layer}: buildings whose points disagree with each other or with the building's "
                "own label, and are not used: {count}.",
                layer=layer_name,
                count=disputed,
            )
        )
    of_site = np.full(len(sites) + 1, -1)
    of_site[visited[is_taken]] = votes.argmax(axis=1)[is_taken]
    return np.where(labels >= 0, labels, of_site[sites.of_row])


def _sites_at(xy: Floats, footprints: Shapes) -> Ints:
    """The footprint that each point is in or nearest to; -1 where none is within reach."""
    rows = np.flatnonzero(np.isfinite(xy).all(axis=1))
    tree = shapely.STRtree(footprints)
    point, found = tree.query_nearest(shapely.points(xy[rows]), max_distance=_REACH_M)
    site = np.full(len(xy), -1)
    np.maximum.at(site, rows[point], found)  # settles ties whatever the order of the rows
    return site


def _report_strays(is_placed: Ints, layer_name: str, progress: Progress) -> None:
    strays = int((~is_placed).sum())
    if not is_placed.any():
        raise InhabitError(
            tr(
                "No labelled point of {layer} lies within {reach} m of a building. Check both "
                "layers' CRS, and the datum of the points.",
                layer=layer_name,
                reach=_REACH_M,
            )
        )
    if strays:
        progress.warn(
            tr(
                "{layer}: points with no building within {reach} m, left out: {count:,} of "
                "{all:,}. If they are many, check the datum of the points.",
                layer=layer_name,
                reach=_REACH_M,
                count=strays,
                all=len(is_placed),
            )
        )
