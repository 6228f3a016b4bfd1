"""Zones that lie on top of one another."""

from __future__ import annotations

import numpy as np
import shapely

from ..arrays import Ints, Shapes, batches
from ..messages import InhabitError, tr
from ..progress import Progress


def check_overlaps(shapes: Shapes, rows: Ints, layer_name: str, progress: Progress) -> None:
    """Refuse a zone that lies on top of others, whose people would be counted twice."""
    area, tree = shapely.area(shapes), shapely.STRtree(shapes)
    overlapping = 0
    for batch in batches(len(shapes), 50):
        progress(batch.start / len(shapes))
        zone, other = tree.query(shapes[batch], predicate="intersects")
        zone += batch.start
        # Each pair once, from its larger side; equal zones count from both.
        smaller = (zone != other) & (area[other] <= area[zone] * 1.001)
        zone, other = zone[smaller], other[smaller]
        shared = shapely.area(shapely.intersection(shapes[zone], shapes[other]))
        overlapping += int(np.sum(shared > 0.2 * area[other]))
        covered = np.bincount(zone, shared / area[zone])
        if (covered > 0.95).any():
            worst = np.argmax(covered)
            raise InhabitError(
                tr(
                    "{layer}: feature {first} covers the same ground as feature {second} (or it "
                    "and others), so people would be counted twice. Delete the repeated zone, or "
                    "keep one level of zones.",
                    layer=layer_name,
                    first=rows[worst],
                    second=rows[other[np.argmax(shared * (zone == worst))]],
                )
            )
    if overlapping:
        progress.warn(
            tr(
                "{layer}: pairs of zones that overlap by over a fifth: {count}. Check that their "
                "counts do not hold the same people.",
                layer=layer_name,
                count=overlapping,
            )
        )
