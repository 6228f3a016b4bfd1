"""Rows that repeat people counted in other rows: totals above them, or parts below them."""

from __future__ import annotations

import re
from collections import Counter, defaultdict

import numpy as np
import shapely

from ..arrays import Floats, Ints
from .names import Level, PlaceName, parse_name
from .places import MatchKind, Placement, Places

_TOTAL = re.compile(
    r".*(?:[总合小共]计|總計|合計|总数|総数)|总人口|全[国省市区县州旗]|(?:grand|sub|national)?totals?|sum"
)
_TOTAL_IN_WORDS = re.compile(r"\b(?:sub)?total\b", re.IGNORECASE)
_ROUNDING = 0.002  # tables in units of 10,000 add up only this well


def says_total(name: str) -> bool:
    """Whether a name alone marks its row as a total, as 全国 and "Grand total" do."""
    return bool(_TOTAL.fullmatch(parse_name(name).whole) or _TOTAL_IN_WORDS.search(name))


def mark_totals(
    zones: Places,
    census: Places,
    counts: Floats,
    named: set[int],
    parents: list[PlaceName],
    placements: list[Placement],
) -> None:
    """Mark totals among the rows that name no zone. A subtotal becomes its rows' parent."""
    known_parents = {name.whole for name in zones.parsed_parents + census.parsed_parents} - {""}
    higher = ranks_above(zones, census)
    is_area, has_shape = shapely.area(census.shapes) > 0, ~shapely.is_empty(census.shapes)
    candidates = []
    for row, name in enumerate(census.parsed):
        if name.whole.startswith(("其中", "ofwhich")):
            placements[row].kind = MatchKind.PART
        elif _TOTAL.fullmatch(name.whole) and (row not in named or not name.whole.isascii()):
            placements[row].kind = MatchKind.TOTAL
        elif row not in named:
            if _TOTAL_IN_WORDS.search(census.names[row] or ""):
                placements[row].kind = MatchKind.TOTAL
            elif is_area[row]:
                continue
            elif name.whole in known_parents:
                placements[row].kind = MatchKind.TOTAL
                candidates.append(row)
            # A sum can be chance, so it does not overrule a township's suffix or a row's own point.
            elif higher[row] or not (name.level is Level.TOWNSHIP or has_shape[row]):
                candidates.append(row)
    _mark_covering(census, counts, np.flatnonzero(is_area), placements)
    # Heading rows are tried from the bottom up, and closing rows from the top down, so that
    # inner totals are known before the totals that span them.
    settled = set()
    for step in (1, -1):
        for row in candidates[::-step]:
            members = [] if row in settled else _run(row, step, counts, placements, higher[row])
            if len(members) > (0 if higher[row] else 1):
                placements[row].kind = MatchKind.TOTAL
                settled.add(row)
                for member in members:
                    if not parents[member].stem:
                        parents[member] = census.parsed[row]
    rest = [row for row, placement in enumerate(placements) if placement.kind is MatchKind.UNPLACED]
    half = np.nansum(counts[rest]) / 2
    for row in candidates:  # a grand total, wherever sorting has left it
        if len(rest) > 2 and half > 0 and abs(counts[row] - half) < 0.25:
            placements[row].kind = MatchKind.TOTAL


def _mark_covering(census: Places, counts: Floats, rows: Ints, placements: list[Placement]) -> None:
    """An old polygon is a total where the smaller ones inside it add up to it."""
    shapes = census.shapes[rows]
    areas = shapely.area(shapes)
    tree = shapely.STRtree(shapely.point_on_surface(shapes))
    for at in np.argsort(areas):
        inside = tree.query(shapes[at], predicate="contains")
        smaller = rows[inside[areas[inside] < areas[at]]]
        members = [row for row in smaller if placements[row].kind is MatchKind.UNPLACED]
        count = counts[rows[at]]
        if members and abs(np.nansum(counts[members]) - count) < _ROUNDING * count:
            placements[rows[at]].kind = MatchKind.TOTAL


def ranks_above(zones: Places, census: Places) -> list[bool]:
    """Which rows name a higher rank than the zones have, as a district does among streets."""
    usual = Counter(name.level for name in zones.parsed).most_common(1)[0][0]
    return [Level.UNSTATED < usual < name.level for name in census.parsed]


def _run(
    row: int, step: int, counts: Floats, placements: list[Placement], loose: bool
) -> list[int]:
    """The rows next to `row`, in one direction, that add up to it; none if no run does."""
    left, members = counts[row], []
    slack = _ROUNDING * left if loose else 1e-9 * left
    other = row + step
    while left > slack and 0 <= other < len(counts):
        if placements[other].kind not in (MatchKind.TOTAL, MatchKind.PART):
            members.append(other)
            left -= 0.0 if np.isnan(counts[other]) else counts[other]
        other += step
    return members if abs(left) <= slack else []


def mark_parts(counts: Floats, placements: list[Placement]) -> None:
    """Mark rows that only break down a matched row, as villages listed under their township."""
    located = defaultdict(list)
    for row, placement in enumerate(placements):
        if placement.kind is MatchKind.LOCATION:
            located[next(iter(placement.shares))].append(row)
    for row, placement in enumerate(placements):
        if placement.kind not in (MatchKind.CODE, MatchKind.NAME) or not counts[row] > 0:
            continue
        within = located[next(iter(placement.shares))]
        for members in (_run(row, 1, counts, placements, False), within):
            loose = all(m in within or placements[m].kind is MatchKind.UNPLACED for m in members)
            adds_up = abs(np.nansum(counts[members]) - counts[row]) < 0.5
            if len(members) > 1 and adds_up and loose:
                for member in members:
                    placements[member].put(MatchKind.PART, {})
