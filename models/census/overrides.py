"""A user's corrections to a matching, read from an edited table of matches."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field

import numpy as np

from ..arrays import Floats, Texts
from ..messages import InhabitError, listed, tr
from ..tables.table import Table, field_key
from .names import code_key, parse_name
from .places import MatchKind, Placement, Places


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

    targets = table.text("zone")
    donors = optional("carved_of")
    names = optional("name") if "carved_of" in present else table.text("name")
    parents = optional("parent")
    codes = optional("code")
    numbers = optional("row")
    placed = table.numbers("placed") if "placed" in present else np.full(len(table), np.nan)
    zone_index = _index(zones)
    row_index = _index(census)
    zone_of_label = {label: zone for zone, label in enumerate(zones.labels)}

    def find_zone(label: str, line: int) -> int:
        if label in zone_of_label:
            return zone_of_label[label]
        return _only(zone_index.get(parse_name(label).whole, []), label, zones, table, line)

    def find_row(line: int) -> int:
        # Rows go by name, so that overrides outlive a re-sorted census. The rest breaks ties.
        found = row_index.get(parse_name(names[line]).whole, [])
        parent = parse_name(parents[line]).whole
        code = code_key(codes[line])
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


def apply_overrides(
    overrides: Overrides, census: Places, counts: Floats, placements: list[Placement]
) -> None:
    """Lines that repeat what was found change nothing, so an unedited table is harmless."""
    for row, weights in overrides.weights.items():
        placement = placements[row]
        if _repeats(weights, placement, counts[row]):
            continue
        total = sum(weights.values())
        if len(weights) < 2 or not counts[row] > 0:
            shares = {zone: 1 / len(weights) for zone in weights}
        elif total > 0 and min(weights.values()) >= 0:
            shares = {zone: weight / total for zone, weight in weights.items()}
        else:
            raise InhabitError(
                tr(
                    "The overrides send {name} to several zones. Give each of its lines the number "
                    "of people that go there, in a “placed” field.",
                    name=census.labels[row],
                )
            )
        placement.put(MatchKind.OVERRIDE if shares else MatchKind.EXCLUDED, shares)
        placement.conflicts = []


def _repeats(weights: dict[int, float], placement: Placement, count: float) -> bool:
    if weights.keys() != placement.shares.keys():
        return False
    if len(weights) < 2 or not sum(weights.values()) > 0:
        return True
    return all(
        abs(weights[zone] - count * share) <= 0.5 for zone, share in placement.shares.items()
    )
