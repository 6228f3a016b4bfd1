"""Shares people among buildings, for the single step and the whole job alike."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ....models.arrays import Mask, Texts
from ....models.census.people import name_in_persons
from ....models.features.buildings import Buildings
from ....models.messages import tr
from ....models.population.allocation import Allocation, habitable, share_of
from ....models.population.counts import Counts
from ....models.text import split_list
from ...display import styles
from ...inputs.read.buildings import FloorOptions
from ...io.context import Context, Output
from ...io.layer import Column, Layer
from ...io.sinks import write_layer
from .counts import counts_in


@dataclass(frozen=True)
class SharingOptions(FloorOptions):
    use_field: str
    exclude_uses: str
    share_fields: list[str]
    whole_people: bool
    pool_field: str
    output_unplaced: Output


def read_uses(
    layer: Layer, buildings: Buildings, options: SharingOptions
) -> tuple[Texts | None, Mask]:
    """Each building's use, if there is a field for it, and whether anyone may live in it."""
    use = layer.table.text(options.use_field) if options.use_field else None
    lived_in = habitable(use, split_list(options.exclude_uses), len(layer), layer.name)
    return use, buildings.nesting.any_row(lived_in)


def write_allocation(
    context: Context,
    options: SharingOptions,
    output: Output,
    buildings: Layer,
    zones: Layer,
    counts: Counts,
    allocation: Allocation,
) -> None:
    """`counts` are those that the age and sex fields are parts of."""
    people = allocation.people
    columns = [Column("people", tr("People"), people)]
    for field in options.share_fields:
        parts = counts_in(context, zones, field, options.pool_field)
        share = share_of(counts, parts, field, zones.table)
        columns.append(Column(name_in_persons(field), "", people * share[allocation.zone]))
    write_layer(context, output, buildings, columns, styles.sequential("people", people))

    has_unplaced = allocation.unplaced > 0
    column = Column("unplaced", tr("People in no building"), allocation.unplaced)
    style = styles.sequential("unplaced", allocation.unplaced[has_unplaced], styles.PURPLE)
    write_layer(context, options.output_unplaced, zones, [column], style, rows=has_unplaced)
    context.results["UNPLACED"] = float(np.nansum(allocation.unplaced))
