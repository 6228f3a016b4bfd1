"""The audit table of a matching, and the same table read back as overrides."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..arrays import Floats, Texts, objects
from ..messages import InhabitError, listed, tr
from ..tables.table import Table, field_key
from .matching_types import Matching, MatchKind, Places
from .names import code_key, parse_name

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
            "rule": placement.rule.value,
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


@dataclass(frozen=True)
class Overrides:
    """A user's decisions."""

    # For a census row, its zones and their weights. No zone leaves the row out.
    weights: dict[int, dict[int, float]] = field(default_factory=dict)
    # For a zone without a row, the zone it was carved from; -1 if it was never counted.
    carved_from: dict[int, int] = field(default_factory=dict)


def read_overrides(table: Table, zones: Places, census: Places) -> Overrides:
    """Read an edited audit table, or any table with `name` and `zone`."""
    present = set(map(field_key, table.columns))

    def optional(name: str) -> Texts:
        return table.text(name) if name in present else np.full(len(table), None)

    targets, donors = table.text("zone"), optional("carved_of")
    names = optional("name") if "carved_of" in present else table.text("name")
    parents, codes, numbers = optional("parent"), optional("code"), optional("row")
    placed = table.numbers("placed") if "placed" in present else np.full(len(table), np.nan)
    zone_index, row_index = _index(zones), _index(census)
    zone_of_label = {label: zone for zone, label in enumerate(zones.labels)}

    def find_zone(label: str, line: int) -> int:
        if label in zone_of_label:
            return zone_of_label[label]
        return _only(zone_index.get(parse_name(label).whole, []), label, zones, table, line)

    def find_row(line: int) -> int:
        # Rows go by name, so that overrides outlive a re-sorted census. The rest breaks ties.
        found = row_index.get(parse_name(names[line]).whole, [])
        parent, code = parse_name(parents[line]).whole, code_key(codes[line])
        found = [r for r in found if not parent or census.parsed_parents[r].whole in (parent, "")]
        found = [r for r in found if code and census.code_keys[r] == code] or found
        found = [r for r in found if str(census.rows[r]) == numbers[line]] or found
        return _only(found, names[line] or numbers[line] or codes[line], census, table, line)

    overrides = Overrides()
    for line, target in enumerate(targets):
        if names[line] or numbers[line] or codes[line]:
            weights = overrides.weights.setdefault(find_row(line), {})
            if target:
                zone = find_zone(target, line)
                weights[zone] = weights.get(zone, 0.0) + placed[line]
        elif target:
            donor = find_zone(donors[line], line) if donors[line] else -1
            overrides.carved_from[find_zone(target, line)] = donor
    return overrides


def _index(places: Places) -> dict[str, list[int]]:
    index = defaultdict(list)
    for at, name in enumerate(places.parsed):
        index[name.whole].append(at)
    return index


def _only(found: list[int], name: str, places: Places, table: Table, line: int) -> int:
    if len(found) == 1:
        return found[0]
    where = {"table": table.name, "row": table.rows[line], "name": name, "layer": places.table}
    if found:
        raise InhabitError(
            tr(
                "{table}, row {row}: “{name}” could be any of {choices} in {layer}. Write a zone "
                "as it is listed here; for a census row, fill in the “parent” or “row” field.",
                choices=listed(places.labels[at] for at in found),
                **where,
            )
        )
    raise InhabitError(
        tr("{table}, row {row}: {layer} has no “{name}”. Correct or delete that line.", **where)
    )
