"""Reads zones with their counts and pools."""

from __future__ import annotations

import numpy as np

from ....models.arrays import Shapes
from ....models.census.people import read_people
from ....models.messages import tr
from ....models.population.counts import Counts, pooled, unpooled
from ....models.spatial.overlaps import check_overlaps
from ...io.context import Context
from ...io.frame import Frame
from ...io.layer import Layer


def read_zones(context: Context, layer: Layer, frame: Frame) -> Shapes:
    shapes = frame.polygons(layer)
    check_overlaps(shapes, layer.table.rows, layer.name, context.progress.part(0, 0.02))
    return shapes


def read_counts(context: Context, layer: Layer, field: str, pool_field: str) -> Counts:
    """Like `counts_in`, and tells of any pools. Without a `field`, no zone has a count."""
    if not field:
        return unpooled(np.full(len(layer), np.nan))
    counts = counts_in(context, layer, field, pool_field)
    if shared := int(counts.is_shared().sum()):
        text = tr(
            "{layer}: zones that share a total with others, by the field “{field}”: {count}.",
            layer=layer.name,
            field=pool_field or "pool",
            count=shared,
        )
        # Matching pools one counted zone with those carved from it; anything else is worth a look.
        if pool_field or counts.add_up(counts.own > 0).max() <= 1:
            context.progress.note(text)
        else:
            context.progress.warn(text)
    return counts


def counts_in(context: Context, layer: Layer, field: str, pool_field: str) -> Counts:
    own = read_people(layer.table, field, context.progress)
    if not (pool_field or layer.has("pool")):
        return unpooled(own)
    keys = layer.table.text(pool_field or "pool")
    # Found by its name alone, `pool` yields to a figure that every zone has, such as pop_final.
    return pooled(own, keys, only_gaps=not pool_field, table_name=layer.name)
