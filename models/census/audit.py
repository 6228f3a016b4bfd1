"""The table of matches, in which a user reviews every row."""

from __future__ import annotations

from collections import defaultdict
from typing import Any

import numpy as np

from ..arrays import Floats, objects
from ..tables.table import Table
from .places import Matching, MatchKind, Places

AUDIT_FIELDS = {
    "row": int,
    "name": str,
    "parent": str,
    "code": str,
    "count": float,
    "rule": str,
    "zone": str,
    "placed": float,
    "carved_of": str,
    "conflict": str,
    "suggestion": str,
}


def audit_table(zones: Places, census: Places, counts: Floats, matching: Matching) -> Table:
    """A line for each census row and zone that it feeds, then one for each zone without a row."""
    lines: list[dict[str, Any]] = []
    offered = defaultdict(list)
    for row, placement in enumerate(matching.placements):
        count = None if np.isnan(counts[row]) else float(counts[row])
        line = {
            "row": int(census.rows[row]),
            "name": census.names[row],
            "parent": census.parents[row],
            "code": census.codes[row],
            "count": count,
            "rule": placement.kind.value,
            "conflict": " ".join(placement.conflicts),
            "suggestion": "; ".join(zones.labels[zone] for zone in placement.suggestions[:5]),
        }
        for zone, share in placement.shares.items():
            placed = None if count is None else count * float(share)
            lines.append({**line, "zone": zones.labels[zone], "placed": placed})
        if not placement.shares:
            lines.append(line)
        for zone in placement.suggestions[:5]:
            offered[zone].append(census.labels[row])
    for zone, status in enumerate(matching.status):
        if status in (MatchKind.CARVED, MatchKind.UNCOUNTED):
            parent = matching.carved_from[zone]
            lines.append(
                {
                    "rule": status.value,
                    "zone": zones.labels[zone],
                    "carved_of": zones.labels[parent] if parent >= 0 else None,
                    "suggestion": "; ".join(offered[zone][:5]),
                }
            )
    columns = {
        name: objects(None if line.get(name) == "" else line.get(name) for line in lines)
        for name in AUDIT_FIELDS
    }
    return Table("matches", columns, np.arange(1, len(lines) + 1))
