"""Zones that lie on top of one another."""

from __future__ import annotations

import numpy as np
import shapely

from ..arrays import Floats, Ints, Shapes, batches, objects, sum_by
from ..messages import InhabitError, tr
from ..progress import SILENT, Progress

_COVERED = 0.95  # of a zone, by others that are no larger
_NOTABLE = 0.2  # of the smaller of two zones


def shared_ground(zones: Shapes, progress: Progress = SILENT) -> tuple[Ints, Ints, Floats]:
    """The larger zone, the smaller one and the area that they share, for each pair that meets.

    Zones of the same size are listed both ways round.
    """
    tree = shapely.STRtree(zones)
    area = shapely.area(zones)
    found = [_shared(tree, area, batch, progress) for batch in batches(len(zones), 50)]
    larger, smaller, shared = map(np.concatenate, zip(*found))
    return larger, smaller, shared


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
