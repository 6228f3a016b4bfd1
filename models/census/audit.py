"""The table of matches, in which a user reviews every row."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection
from typing import Any

import numpy as np

from ..arrays import objects
from ..messages import tr
from ..tables.table import Table
from .places import Matching, MatchKind, Placement, Places

AUDIT_FIELDS = {
    "review": str,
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


def audit_table(
    zones: Places, census: Places, matching: Matching, decided: Collection[int] = ()
) -> Table:
    """A line for each census row and zone that it feeds, and one for each zone without a row.

    Lines that need a decision come first, and `review` says which. The user has already said
    where the `decided` zones were carved from.
    """
    counts = matching.counts
    lines: list[dict[str, Any]] = []
    offered = defaultdict(list)
    for row, placement in enumerate(matching.placements):
        count = None if np.isnan(counts[row]) else float(counts[row])
        line = {
            "review": _question(placement, counts[row]),
            "row": int(census.rows[row]),
            "name": census.names[row],
            "parent": census.parents[row],
            "code": census.codes[row],
            "count": count,
            "rule": placement.kind.value,
            "conflict": " ".join(placement.conflicts),
            "suggestion": "; ".join(zones.labels[zone] for zone in placement.suggestions[:5]),
        }
        for zone in placement.zones:
            is_held = count is not None and zone in placement.shares
            placed = float(counts[row] * placement.shares[zone]) if is_held else None
            lines.append({**line, "zone": zones.labels[zone], "placed": placed})
            line["review"] = None  # once is enough for a pool of fifty zones
        if not placement.shares:
            lines.append(line)
        for zone in placement.suggestions[:5]:
            offered[zone].append(census.labels[row])
    for zone, status in enumerate(matching.status):
        if status in (MatchKind.CARVED, MatchKind.UNCOUNTED):
            parent = matching.carved_from[zone]
            question = tr("Check its parent") if parent >= 0 else tr("Check: never counted?")
            lines.append(
                {
                    "review": None if zone in decided else question,
                    "rule": status.value,
                    "zone": zones.labels[zone],
                    "carved_of": zones.labels[parent] if parent >= 0 else None,
                    "suggestion": "; ".join(offered[zone][:5]),
                }
            )
    # Rows without a zone lead, as placing one may settle a zone without a row.
    lines.sort(key=lambda line: (not line["review"], bool(line["review"] and line.get("zone"))))
    columns = {
        name: objects(None if line.get(name) == "" else line.get(name) for line in lines)
        for name in AUDIT_FIELDS
    }
    return Table("matches", columns, np.arange(1, len(lines) + 1))


def _question(placement: Placement, count: float) -> str | None:
    """What the user should do about a row, if anything."""
    if placement.kind in (MatchKind.UNPLACED, MatchKind.AMBIGUOUS):
        return tr("Choose its zone")
    if placement.conflicts and placement.kind is not MatchKind.EXCLUDED:
        return tr("Check the conflict")
    if placement.shares and count == 0:
        return tr("Empty the count if 0 means missing")
    return None
