"""Zones that lie on top of one another."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import shapely

from ..arrays import Floats, Ints, Mask, Shapes, batches, objects, ratio, sum_by
from ..messages import InhabitError, tr
from ..progress import SILENT, Progress
from .geometry import centroids

_COVERED = 0.95  # of a zone, by others that are no larger
_NOTABLE = 0.2  # of the smaller of two zones
_SLIVER = 0.05  # polygons that share less of the smaller one are neighbours, badly drawn
# A layer divides its ground if few of its borders are worse than that, on little of its area.
_MOST_BAD_BORDERS = 0.2
_MOST_SHARED = 0.03
_LAID_ON_TOP = 0.5  # of a polygon; with more of it in others, it is no part of such a division


@dataclass(frozen=True)
class Overlaps:
    """Each pair of polygons that share ground, once."""

    larger: Ints
    smaller: Ints
    is_sliver: Mask  # they are neighbours with a badly drawn border, and nobody lives in both
    is_partition: bool  # the layer divides its ground, as a census does


def find_overlaps(zones: Shapes, progress: Progress = SILENT) -> Overlaps:
    """Tell neighbours from catchments that truly overlap."""
    tree = shapely.STRtree(zones)
    area = shapely.area(zones)
    found = [_shared(tree, area, batch, progress) for batch in batches(len(zones), 50)]
    first, second, shared = map(np.concatenate, zip(*found))
    # Zones of about the same size were found both ways round.
    rank = precedence(zones)
    is_once = rank[first] > rank[second]
    larger = first[is_once]
    smaller = second[is_once]
    shared = shared[is_once]

    share = np.round(ratio(shared, area[smaller]), 4)
    is_sliver = share < _SLIVER
    has_good_borders = np.sum(~is_sliver) <= _MOST_BAD_BORDERS * len(share)
    is_partition = bool(has_good_borders and shared.sum() <= _MOST_SHARED * area.sum())
    if is_partition:
        is_sliver |= sum_by(smaller, share, len(zones))[smaller] < _LAID_ON_TOP
    has_area = shared > 0
    return Overlaps(larger[has_area], smaller[has_area], is_sliver[has_area], is_partition)


def precedence(zones: Shapes) -> Ints:
    """Each zone's rank in a tie: the smaller first, then the south-western, never by row order."""
    x, y = np.round(centroids(zones), 1).T
    return np.argsort(np.lexsort((y, x, np.round(shapely.area(zones)))))


def without_slivers(zones: Shapes, overlaps: Overlaps, progress: Progress = SILENT) -> Shapes:
    """The zones with each sliver left to the smaller of the two neighbours."""
    trimmed = zones.copy()
    pairs = np.column_stack([overlaps.larger, overlaps.smaller])[overlaps.is_sliver]
    for done, (larger, smaller) in enumerate(pairs):
        progress(done / len(pairs))
        trimmed[larger] = shapely.difference(trimmed[larger], zones[smaller])
    return trimmed


def repeated_ground(polygons: Shapes, progress: Progress = SILENT) -> Shapes:
    """Of each polygon that overlaps earlier ones, the part that they cover."""
    tree = shapely.STRtree(polygons)

    def repeated(row: int) -> shapely.Geometry:
        polygon = polygons[row]
        near = tree.query(polygon)
        shared = shapely.intersection(polygon, polygons[near[near < row]])
        parts = shapely.get_parts(shared)
        return shapely.union_all(parts[shapely.area(parts) > 0])

    found = objects(progress.map(repeated, range(len(polygons))))
    return found[~shapely.is_empty(found)]


def check_overlaps(shapes: Shapes, rows: Ints, layer_name: str, progress: Progress) -> None:
    """Refuse a zone that lies on top of others, whose people would be counted twice."""
    tree = shapely.STRtree(shapes)
    area = shapely.area(shapes)
    notable = 0
    # Batch by batch, so that a layer of many repeats is refused before all are compared.
    for batch in batches(len(shapes), 50):
        larger, smaller, shared = _shared(tree, area, batch, progress)
        notable += int(np.sum(shared > _NOTABLE * area[smaller]))
        covered = sum_by(larger, shared / area[larger], batch.stop)
        worst = np.argmax(covered)
        if covered[worst] > _COVERED:
            beneath = smaller[np.argmax(np.where(larger == worst, shared, 0))]
            raise InhabitError(
                tr(
                    "{layer}: feature {first} covers the same ground as feature {second} (or it "
                    "and others), so people would be counted twice. Delete the repeated zone, or "
                    "keep one level of zones.",
                    layer=layer_name,
                    first=rows[worst],
                    second=rows[beneath],
                )
            )
    if notable:
        progress.warn(
            tr(
                "{layer}: pairs of zones that overlap by over a fifth: {count}. Check that their "
                "counts do not hold the same people.",
                layer=layer_name,
                count=notable,
            )
        )


def _shared(
    tree: shapely.STRtree, area: Floats, batch: slice, progress: Progress
) -> tuple[Ints, Ints, Floats]:
    zones = tree.geometries
    progress(batch.start / len(zones))
    zone, other = tree.query(zones[batch], predicate="intersects")
    zone += batch.start
    is_smaller = (zone != other) & (area[other] <= area[zone] * 1.001)
    larger = zone[is_smaller]
    smaller = other[is_smaller]
    return larger, smaller, shapely.area(shapely.intersection(zones[larger], zones[smaller]))
