"""Joins the parts of buildings."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import shapely

from ..arrays import (
    Floats,
    Ints,
    Mask,
    Shapes,
    Texts,
    batches,
    objects,
    ratio,
    sum_by,
    sum_known_by,
)
from ..features.shape_walls import shared_walls
from ..graphs import linked_groups
from ..progress import SILENT, Progress
from ..spatial.geometry import centroids
from ..spatial.nesting import Nesting, find_nesting

_LEAST_OVERLAP_M2 = 0.01
_LEAST_GAP_M = 0.001  # closes what rounding leaves between parts
_LEAST_HOUSE_M2 = 30
_LEAST_IN_A_TERRACE = 4


@dataclass(frozen=True)
class MergedBuildings:
    """Whole buildings, in the order of their largest parts' rows."""

    of_part: Ints
    by_size: Ints  # the parts, the largest first
    lead: Ints  # each building's largest part
    shapes: Shapes
    floor_area: Floats  # NaN where the floors on some of its ground are unknown
    most_floors: Floats
    repeated_parts: int  # drawn twice or inside another, and so counted once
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

    def is_terrace(self, part_areas: Floats) -> Mask:
        """The buildings that look like a row of houses: several parts of a house's size, of which
        none is the main one."""
        houses = np.bincount(self.of_part, part_areas >= _LEAST_HOUSE_M2)
        return (houses >= _LEAST_IN_A_TERRACE) & (part_areas[self.lead] < self.footprint / 2)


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
    return linked_groups(a[is_joined], b[is_joined], len(shapes))


def merge_parts(
    shapes: Shapes, floors: Floats, group: Ints, gap: float = 0.05, progress: Progress = SILENT
) -> MergedBuildings:
    """Join the parts of each building into one outline, and sum their floor area.

    Args:
        shapes: Valid polygons in metres.
        floors: Each part's storeys; NaN where unknown.
        group: The same number for the parts of one building, from `by_id` or `by_touching`.
        gap: The widest gap between parts that is closed, in metres.
    """
    area = np.round(shapely.area(shapes), 4)
    x, y = np.round(centroids(shapes), 3).T
    progress.check()
    by_size = np.lexsort((-floors, y, x, -area))
    _, first = np.unique(group[by_size], return_index=True)
    lead = np.sort(by_size[first])
    number = np.empty(group.max() + 1, int)
    number[group[lead]] = np.arange(len(lead))
    of_part = number[group]

    sizes = np.bincount(of_part)
    order = by_size[np.argsort(of_part[by_size], kind="stable")]
    progress.check()
    members = np.split(order, np.cumsum(sizes)[:-1])
    progress.check()
    is_outermost, own_floors = _outermost(shapes, floors, of_part, members, progress.part(0, 0.4))
    counted = np.where(is_outermost & (area > 0), of_part, -1)

    joined = np.flatnonzero(sizes > 1)
    outlines = shapes[lead]

    def join(batch: slice) -> None:
        parts = [shapes[members[each]] for each in joined[batch]]
        outlines[joined[batch]] = objects(_outline(each, max(gap, _LEAST_GAP_M)) for each in parts)

    progress.part(0.4, 1).map(join, batches(len(joined), 200))
    has_overlap = sum_by(counted, area, len(lead)) > 1.01 * shapely.area(outlines)
    floor_area = sum_by(counted, shapely.area(shapes) * own_floors, len(lead))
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
        repeated_parts=int(np.sum(~is_outermost)),
        with_overlaps=int(has_overlap.sum()),
    )


def _outermost(
    shapes: Shapes, floors: Floats, of_part: Ints, members: list[Ints], progress: Progress
) -> tuple[Mask, Floats]:
    """The parts inside no other of their building, and their floors with what they carry."""
    is_outermost = np.ones(len(shapes), bool)
    own_floors = floors.copy()

    def settle(rows: Ints, nesting: Nesting) -> None:
        is_outermost[rows] = nesting.is_host
        own_floors[rows] = nesting.floors(floors[rows])

    rows = np.flatnonzero(np.bincount(of_part)[of_part] > 1)
    nesting = find_nesting(shapes[rows], progress)
    settle(rows, nesting)
    # Buildings that their ids keep apart, although one lies in the other, are settled one by one.
    building = of_part[rows]
    is_mixed = nesting.any_row(building[nesting.host] != building)
    for each in np.unique(building[is_mixed]):
        progress.check()
        settle(members[each], find_nesting(shapes[members[each]]))
    return is_outermost, own_floors


def _outline(parts: Shapes, gap: float) -> shapely.Geometry:
    """Grown, joined and shrunk again, as a sliver between parts would count twice as outline."""
    style = {"join_style": "mitre", "mitre_limit": 50}
    grown = shapely.union_all(shapely.buffer(parts, gap / 2, **style))
    return shapely.simplify(shapely.buffer(grown, -gap / 2, **style), _LEAST_GAP_M / 10)
