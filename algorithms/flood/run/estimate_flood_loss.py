"""Estimate flood loss."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ....models.arrays import Floats, Texts
from ....models.features.feature import matrix
from ....models.flood import saving
from ....models.flood.loss import assess
from ....models.flood.loss.totals import Totals, add_up, group_numbers
from ....models.messages import tr
from ....models.progress import Progress
from ...display import styles
from ...inputs.read.model_features import saved_features
from ...io.context import Context, Input, Output
from ...io.layer import Column, Layer, from_columns
from ...io.sinks import reserve_fields, write_layer
from ...io.sources import read_layer
from ...reports.flood_estimate import estimate_report
from ...reports.page import Report, write_report
from .loss_fields import (
    ESTIMATE_FIELDS,
    error_column,
    estimate_columns,
    mean_by_shape,
    read_event,
    read_houses,
    read_labels,
)


@dataclass(frozen=True)
class Options:
    input: Input
    model: Path
    name_field: str
    group_field: str
    stock_field: str
    reported_field: str
    event_field: str
    output: Output
    output_totals: Output
    output_report: Output


def run(options: Options, context: Context) -> None:
    progress = context.progress
    saved = saving.load(options.model)
    layer = read_layer(context, options.input, all_fields=True)
    reserve_fields(options.output, layer, [*ESTIMATE_FIELDS, "priority"])
    stock = _read_stock(layer, options.stock_field, saved.stock_field, progress)
    names = layer.table.text(options.name_field) if options.name_field else layer.table.rows
    group = read_labels(layer, options.group_field)
    event = read_event(layer, options.event_field, progress)

    found = assess(
        saved,
        rows=matrix(saved_features(layer, saved.model.features)),
        event=group_numbers(len(layer), event),
        stock=stock,
        rain=layer.table.numbers(saved.rain_field) if layer.has(saved.rain_field) else None,
        reported=read_houses(layer, options.reported_field),
        layer_name=layer.name,
        progress=progress,
    )
    mean = found.estimates.mean
    columns = estimate_columns(found.estimates, found.rank)
    columns.append(Column("priority", tr("Order of need (1 is first)"), found.priority, int))
    if options.reported_field:
        columns.append(error_column(mean - found.reported))
    style = styles.sequential("loss_est", mean, range_field="in_range")
    page_by = options.event_field or "event"
    write_layer(context, options.output, layer, columns, style, page_by=page_by)

    totals = add_up(group_numbers(len(layer), event, group), mean, found.reported)
    labels: dict[str, Texts] = {}
    if event is not None:
        labels["event"] = event
    if group is not None:
        labels[options.group_field] = group
    table = _totals_table(totals, labels, has_reports=bool(options.reported_field))
    write_layer(context, options.output_totals, table)
    context.results["TOTAL"] = float(np.nansum(mean))

    def report() -> Report:
        drawn = mean_by_shape(context, layer, mean)
        return estimate_report(saved, found, totals, labels, names, drawn, style)

    write_report(context, options.output_report, report)


def _read_stock(layer: Layer, chosen: str, trained: str, progress: Progress) -> Floats | None:
    """The chosen field, or else the one that was set in training."""
    if chosen or not trained or layer.has(trained):
        return read_houses(layer, chosen or trained)
    progress.warn(
        tr(
            "{layer} has no field “{field}”, which capped the estimates in training. Set "
            "STOCK_FIELD to cap them here.",
            layer=layer.name,
            field=trained,
        )
    )
    return None


def _totals_table(totals: Totals, labels: dict[str, Texts], has_reports: bool) -> Layer:
    columns = [Column(field, "", values[totals.first_row], str) for field, values in labels.items()]
    columns += [
        Column("units_n", tr("Units"), totals.units, int),
        Column("unknown_n", tr("Units without an estimate"), totals.unknown, int),
        Column("loss_est", tr("Houses lost, mean estimate"), totals.loss),
    ]
    if has_reports:
        columns += [
            Column("loss_rep", tr("Houses reported lost"), totals.reported),
            Column("loss_comp", tr("Estimate for the units that reported"), totals.compared),
            Column("error_pct", tr("Error of that estimate (%)"), totals.error_percent),
        ]
    return from_columns("", columns)
