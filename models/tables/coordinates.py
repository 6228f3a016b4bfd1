"""Which fields of a table hold its coordinates."""

from __future__ import annotations

import re
from collections.abc import Iterable

from ..messages import InhabitError, listed, tr

# A pair's names differ only in these words: lng_wgs and lat_wgs, shopGlng and shopGlat.
_WORD_PAIRS = (
    ("longitude", "latitude"),
    ("long", "lat"),
    ("lon", "lat"),
    ("lng", "lat"),
    ("lng", "latitude"),
    ("lon", "latitude"),
    ("longitude", "lat"),
    ("经度", "纬度"),
    ("經度", "緯度"),
    ("経度", "緯度"),
    ("东经", "北纬"),
    ("横坐标", "纵坐标"),
    ("easting", "northing"),
)
# A bare letter counts only as a word of its own (POINT_X, x坐标), or in a known compound.
_LONE_X = re.compile(r"(?:(?<![a-z])|(?<=location)|(?<=point)|(?<=coord))x(?=coord|[^a-z]|$)")


def coordinate_pairs(names: Iterable[str]) -> list[tuple[str, str]]:
    """Every pair of fields that are named like x and y."""
    fields = {name.strip().lower(): name for name in names}
    pairs = []
    for key, name in fields.items():
        partners = [key.replace(x, y) for x, y in _WORD_PAIRS] + [_LONE_X.sub("y", key)]
        pairs += [(name, fields[y]) for y in dict.fromkeys(partners) if y != key and y in fields]
    return pairs


def coordinate_fields(names: Iterable[str]) -> tuple[str, str] | None:
    """The x and y fields, by their usual names; None if there is no such pair."""
    pairs = coordinate_pairs(names)
    if len(pairs) > 1:
        raise InhabitError(
            tr(
                "Several pairs of fields could hold the coordinates: {pairs}. Choose one with "
                "X_FIELD and Y_FIELD, and set POINT_DATUM to suit it.",
                pairs=listed(f"{x} / {y}" for x, y in pairs),
            )
        )
    return pairs[0] if pairs else None
