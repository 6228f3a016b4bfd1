"""The names by which maps, tables and warnings call a layer's rows."""

from __future__ import annotations

from ....models.arrays import Texts, objects
from ....models.messages import tr
from ...io.layer import Layer


def place_names(layer: Layer, field: str) -> Texts:
    """None for a row without a name."""
    return layer.table.text(field) if field else objects([None] * len(layer))


def or_row_numbers(names: Texts, layer: Layer) -> Texts:
    pairs = zip(names, layer.table.rows)
    return objects(name or tr("row {row}", row=row) for name, row in pairs)
