"""Pools: zones that share one count, because no census row says how it divides among them."""

from __future__ import annotations

from collections import Counter, defaultdict

import numpy as np
import shapely

from ..arrays import Floats, Ints, sum_by
from ..graphs import linked_groups
from ..messages import tr
from ..progress import Progress
from .places import MatchKind, PlaceList, Placement

# Of the smaller of two pools. Less ground on the wrong side of their border is put up with.
_MOST_MISPLACED = 0.2
_MOSTLY = 0.5


def keep_polygons_whole(
    zones: PlaceList,
    census: PlaceList,
    counts: Floats,
    placements: list[Placement],
    progress: Progress,
) -> None:
    """Turn shares by area into whole counts, each on one zone or on a pool of them.

    A zone goes with the polygon that holds most of it, and a polygon with the zone that holds most
    of it. Where that misplaces much ground, the neighbours are pooled too.
    """
    pieces = [
        (row, zone, round(placement.ground[zone]))
        for row, placement in enumerate(placements)
        if placement.kind is MatchKind.OVERLAP and np.isfinite(counts[row])
        for zone in placement.shares
    ]
    # The largest first. Names break ties, so that the order of rows and the CRS do not.
    pieces.sort(key=lambda p: (-float(f"{p[2]:.4g}"), census.labels[p[0]], zones.labels[p[1]]))
    if not pieces:
        return
    row, zone, area = np.array(pieces).T
    row_node = row + len(zones)
    node_count = len(zones) + len(census)
    is_link = np.zeros(len(pieces), bool)
    for ends in (row, zone):
        is_link[np.unique(ends, return_index=True)[1]] = True
    while True:
        progress.check()
        group = linked_groups(zone[is_link], row_node[is_link], node_count)
        joining = _joining_pieces(group[zone], group[row_node], area)
        if not joining:
            break
        is_link[joining] = True

    members = defaultdict(list)
    is_inner = group[zone] == group[row_node]
    for each_row, each_zone in zip(row[is_inner].tolist(), zone[is_inner].tolist()):
        members[each_row].append(each_zone)
    for each_row, reached in members.items():
        _place_whole(placements[each_row], sorted(reached))


def _place_whole(placement: Placement, reached: list[int]) -> None:
    by_area = placement.shares
    placement.put_in_pool(MatchKind.POOLED if len(reached) > 1 else MatchKind.OVERLAP, reached)
    placement.shares_by_area = by_area
    elsewhere = sum(share for zone, share in by_area.items() if zone not in reached)
    if elsewhere > _MOST_MISPLACED:
        placement.conflicts.append(
            tr("{percent}% of its polygon lies in other zones.", percent=round(100 * elsewhere))
        )


def _joining_pieces(zone_group: Ints, row_group: Ints, area: Floats) -> list[int]:
    """A piece for each two groups to join. A group joins one other at a time, to stay small."""
    size = sum_by(zone_group, area, zone_group.max() + 1)
    misplaced: Counter[tuple[int, int]] = Counter()
    largest_piece: dict[tuple[int, int], int] = {}
    for piece in np.flatnonzero(zone_group != row_group).tolist():
        first, second = sorted((zone_group[piece], row_group[piece]))
        misplaced[first, second] += area[piece] / min(size[first], size[second])
        largest_piece.setdefault((first, second), piece)
    joining = []
    joined: set[int] = set()
    for pair in sorted(misplaced, key=lambda pair: -round(misplaced[pair], 3)):
        if round(misplaced[pair], 3) > _MOST_MISPLACED and joined.isdisjoint(pair):
            joined.update(pair)
            joining.append(largest_piece[pair])
    return joining


def mostly_outside(placements: list[Placement]) -> list[int]:
    """The polygons of which under half is placed. A part of their count would be a guess."""
    return [
        row
        for row, placement in enumerate(placements)
        if placement.kind is MatchKind.OVERLAP and sum(placement.shares.values()) < _MOSTLY
    ]


def leave_out(zones: PlaceList, placement: Placement) -> None:
    """Unplace such a polygon. The zones that lie mostly in it are left without a figure."""
    by_area = placement.shares
    placement.put(MatchKind.OUTSIDE, {})
    placement.shares_by_area = by_area
    placement.suggestions = [
        zone for zone in by_area if placement.ground[zone] > _MOSTLY * zones.shapes[zone].area
    ]


def pool_heads(zones: PlaceList, placements: list[Placement]) -> Ints:
    """For every zone, the largest zone of its pool, on which the pool's count is to stand."""
    links = [(each.pool[0], zone) for each in placements for zone in each.pool]
    group = linked_groups([first for first, _ in links], [zone for _, zone in links], len(zones))
    area = [float(f"{each:.4g}") for each in shapely.area(zones.shapes)]
    order = np.array(sorted(range(len(zones)), key=lambda zone: (-area[zone], zones.labels[zone])))
    return np.asarray(order[np.unique(group[order], return_index=True)[1]][group])
