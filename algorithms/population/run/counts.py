"""Reads zones with their counts and pools."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ....models.arrays import Mask, Shapes
from ....models.census.people import read_people
from ....models.messages import InhabitError, tr
from ....models.population.counts import Counts, pooled, unpooled
from ....models.spatial.overlaps import check_overlaps
from ...io.context import Context
from ...io.frame import Frame
from ...io.layer import Layer


@dataclass(frozen=True)
class CountOptions:
    population_field: str
    pool_field: str
    zero_is_missing: bool


def read_zones(context: Context, layer: Layer, frame: Frame) -> Shapes:
    shapes = frame.polygons(layer)
    check_overlaps(shapes, layer.table.rows, layer.name, context.progress.part(0, 0.02))
    return shapes


def read_real_counts(context: Context, layer: Layer, options: CountOptions) -> Counts:
    """The counts to learn from."""
    field = options.population_field
    if field and not is_real_count(layer, field).all():
        raise InhabitError(
            tr(
                "{layer}: “{field}” holds a model's figures, which must not be learned from as "
                "counts. Choose the field of census counts.",
                layer=layer.name,
                field=field,
            )
        )
    return read_counts(context, layer, field, options.pool_field, options.zero_is_missing)


def is_real_count(layer: Layer, field: str) -> Mask:
    """False for the rows that an earlier run has marked as split or estimated."""
    if field.lower() != "pop_final" or not layer.has("pop_source"):
        return np.ones(len(layer), bool)
    source = layer.table.text("pop_source")
    return (source != "split") & (source != "estimated")


def read_counts(
    context: Context, layer: Layer, field: str, pool_field: str, zero_is_missing: bool = False
) -> Counts:
    """Like `counts_in`, and tells of any pools. Without a `field`, no zone has a count."""
    if not field:
        return unpooled(np.full(len(layer), np.nan))
    counts = counts_in(context, layer, field, pool_field, zero_is_missing)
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


def counts_in(
    context: Context, layer: Layer, field: str, pool_field: str, zero_is_missing: bool = False
) -> Counts:
    own = read_people(layer.table, field, context.progress)
    if zero_is_missing:
        own = np.where(own == 0, np.nan, own)
    if not (pool_field or layer.has("pool")):
        return unpooled(own)
    keys = layer.table.text(pool_field or "pool")
    # Found by its name alone, `pool` yields to a figure that every zone has, such as pop_final.
    return pooled(own, keys, only_gaps=not pool_field, table_name=layer.name)
