"""Joins the parts of buildings."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import shapely

from ..arrays import Floats, Ints, Shapes, Texts, batches, objects, ratio, sum_by, sum_known_by
from ..features.shape_walls import shared_walls
from ..progress import SILENT, Progress
from .sites import components, find_sites

_LEAST_OVERLAP_M2 = 0.01
_LEAST_GAP_M = 0.001  # closes what rounding leaves between parts


@dataclass(frozen=True)
class MergedBuildings:
    """Whole buildings, in the order of their largest parts' rows."""

    of_part: Ints
    by_size: Ints  # the parts, the largest first
    lead: Ints  # each building's largest part
    shapes: Shapes
    floor_area: Floats  # NaN where any part's floors are unknown
    most_floors: Floats
    repeated_parts: int  # drawn twice, and counted once
    with_overlaps: int  # buildings whose parts cover each other

    @property
    def parts(self) -> Ints:
        return np.bincount(self.of_part)

    def total(self, values: Floats) -> Floats:
        """NaN where no part has a value."""
        return sum_known_by(self.of_part, values, len(self.lead))

    @property
    def footprint(self) -> Floats:
        return np.where(shapely.is_empty(self.shapes), np.nan, shapely.area(self.shapes))

    @property
    def perimeter(self) -> Floats:
        return np.where(self.footprint > 0, shapely.length(self.shapes), np.nan)

    @property
    def mean_floors(self) -> Floats:
        """Those that give the floor area on the footprint."""
        return ratio(self.floor_area, self.footprint)


def by_id(ids: Texts) -> Ints:
    """A part without an id is a building of its own."""
    first: dict[object, int] = {}
    keys = [row if text is None else text for row, text in enumerate(ids)]
    return np.array([first.setdefault(key, row) for row, key in enumerate(keys)])


def by_touching(shapes: Shapes, gap: float, progress: Progress) -> Ints:
    """Parts that share a wall or overlap. Corners that meet do not count."""
    gap = max(gap, _LEAST_GAP_M)
    a, b, wall = shared_walls(shapes, gap, progress.part(0, 0.7))
    is_joined = wall > 2.5 * gap
    rest = np.flatnonzero(~is_joined)

    def overlap(batch: slice) -> None:
        common = shapely.intersection(shapes[a[rest[batch]]], shapes[b[rest[batch]]])
        is_joined[rest[batch]] = shapely.area(common) > _LEAST_OVERLAP_M2

    progress.part(0.7, 1).map(overlap, batches(len(rest), 5000))
    return components(a[is_joined], b[is_joined], len(shapes))


def merge_parts(
    shapes: Shapes, floors: Floats, group: Ints, gap: float = 0.05, progress: Progress = SILENT
) -> MergedBuildings:
    """Join the parts of each building into one outline, and sum their floor area.

    Parameters
    ----------
    shapes : valid polygons in metres.
    floors : each part's storeys; NaN where unknown.
    group : the same number for the parts of one building, from `by_id` or `by_touching`.
    gap : the widest gap between parts that is closed, in metres.
    """
    area = np.round(shapely.area(shapes), 4)
    site = find_sites(shapes, floors).of_row
    by_size = np.lexsort((-floors, site, -area))
    _, first = np.unique(group[by_size], return_index=True)
    lead = np.sort(by_size[first])
    number = np.empty(group.max() + 1, int)
    number[group[lead]] = np.arange(len(lead))
    of_part = number[group]

    # A part drawn twice counts once, with the most floors that it is given.
    order = by_size[np.argsort(of_part[by_size], kind="stable")]
    is_repeat = np.zeros(len(shapes), bool)
    is_repeat[order[1:]] = ~np.diff([of_part[order], site[order], area[order]]).any(axis=0)
    counted = np.where(is_repeat | (area == 0), -1, of_part)

    sizes = np.bincount(of_part)
    members = np.split(order, np.cumsum(sizes)[:-1])
    joined = np.flatnonzero(sizes > 1)
    outlines = shapes[lead]

    def join(batch: slice) -> None:
        parts = [shapes[members[each]] for each in joined[batch]]
        outlines[joined[batch]] = objects(_outline(each, max(gap, _LEAST_GAP_M)) for each in parts)

    progress.map(join, batches(len(joined), 200))
    has_overlap = sum_by(counted, area, len(lead)) > 1.01 * shapely.area(outlines)
    floor_area = sum_by(counted, shapely.area(shapes) * floors, len(lead))
    floor_area[shapely.is_empty(outlines)] = np.nan
    most_floors = np.full(len(lead), np.nan)
    np.fmax.at(most_floors, of_part, np.where(area > 0, floors, np.nan))
    return MergedBuildings(
        of_part,
        by_size,
        lead,
        outlines,
        floor_area,
        most_floors,
        repeated_parts=int(np.sum(is_repeat & (area > 0))),
        with_overlaps=int(has_overlap.sum()),
    )


def _outline(parts: Shapes, gap: float) -> shapely.Geometry:
    """Grown, joined and shrunk again, as a sliver between parts would count twice as outline."""
    style = {"join_style": "mitre", "mitre_limit": 50}
    grown = shapely.union_all(shapely.buffer(parts, gap / 2, **style))
    return shapely.simplify(shapely.buffer(grown, -gap / 2, **style), _LEAST_GAP_M / 10)
