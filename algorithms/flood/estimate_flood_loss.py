from __future__ import annotations

from typing import TYPE_CHECKING

from ...models.messages import tr
from ..framework import dependencies
from ..framework import parameters as p
from ..framework.base import About, Algorithm

if TYPE_CHECKING:
    from ...models.arrays import Texts
    from ...models.flood.totals import Totals
    from ..framework.job import Job


class EstimateFloodLoss(Algorithm):
    NAME = "estimatefloodloss"
    NEEDS = dependencies.REPORTING

    def about(self) -> About:
        return About(
            tr("Estimate flood loss"),
            tr(
                "Estimates the houses lost in each unit in a new event, with a 90% interval, and "
                "puts the units in order of need.\n\n"
                "loss_rank follows the estimate. priority follows whichever ranking did best on "
                "past events: the forest, a trend or rainfall alone. Add up loss_est only, never "
                "medians or interval ends. A unit that lacks a predictor gets NULL."
            ),
            tr("flood, damage, houses, loss, predict, disaster, relief"),
        )

    def define(self) -> list[p.Definition]:
        def optional(name: str, label: str, help: str) -> p.Definition:
            return p.field(name, label, help, optional=True)

        return [
            p.source(
                "INPUT", tr("Units"), tr("A layer or table with the model's predictors."), p.TABLE
            ),
            p.model_input(),
            optional("NAME_FIELD", tr("Name field"), tr("Names the units in the report.")),
            optional("GROUP_FIELD", tr("Group field"), tr("A province, say, to give totals by.")),
            *p.advanced(
                optional(
                    "STOCK_FIELD",
                    tr("Housing stock field"),
                    tr("No figure exceeds it. Left empty, it is the field set in training."),
                ),
                optional(
                    "REPORTED_FIELD",
                    tr("Reported loss field"),
                    tr("Houses reported lost, where known, to check the estimates against."),
                ),
                optional(
                    "EVENT_FIELD",
                    tr("Event field"),
                    tr("Ranks and totals are by event. Left empty, a field “event” is used."),
                ),
                p.overwrite_fields(),
            ),
            p.sink(
                "OUTPUT",
                tr("Flood loss"),
                tr(
                    "Gains loss_est, loss_med, loss_lo, loss_hi, loss_rank, in_range and priority, "
                    "and loss_err where a loss is reported."
                ),
                p.TABLE,
            ),
            p.sink(
                "OUTPUT_TOTALS",
                tr("Flood loss totals"),
                tr("One row a group and event."),
                p.TABLE,
                optional=True,
            ),
            p.report_output(),
            p.number_output("TOTAL", tr("Houses lost in all")),
        ]

    def compute(self, job: Job) -> None:
        import numpy as np

        from ...models.features.feature import matrix
        from ...models.flood.assessment import SavedModel, assess
        from ...models.flood.model import KIND
        from ...models.flood.totals import add_up, numbered
        from ...models.learning import model_file
        from ..display import styles
        from ..inputs.read.model_features import saved_features
        from ..io.layer import Column
        from ..reports.flood_estimate import estimate_report
        from . import _loss

        with model_file.opened(job.input_file("MODEL"), [KIND]) as file:
            saved = SavedModel.from_file(file)
        layer = job.layer("INPUT", all_fields=True)
        job.reserve(layer, [*_loss.ESTIMATE_FIELDS, "priority"])
        stock = job.text("STOCK_FIELD") or saved.stock_field
        if stock and not (job.given("STOCK_FIELD") or layer.has(stock)):
            job.progress.warn(
                tr(
                    "{layer} has no field “{field}”, which capped the estimates in training. Set "
                    "STOCK_FIELD to cap them here.",
                    layer=layer.name,
                    field=stock,
                )
            )
            stock = ""
        name, group = (
            layer.table.text(job.text(field)) if job.given(field) else None
            for field in ("NAME_FIELD", "GROUP_FIELD")
        )
        event = _loss.read_event(job, layer)
        found = assess(
            saved,
            matrix(saved_features(layer, saved.model.features)),
            numbered(len(layer), event),
            _loss.houses(layer, stock),
            layer.table.numbers(saved.rain_field) if layer.has(saved.rain_field) else None,
            _loss.houses(layer, job.text("REPORTED_FIELD")),
            layer.name,
            job.progress,
        )
        mean = found.estimates.mean
        columns = _loss.estimate_columns(found.estimates, found.rank)
        columns.append(Column("priority", tr("Order of need (1 is first)"), found.priority, int))
        if job.given("REPORTED_FIELD"):
            error = mean - found.reported
            columns.append(Column("loss_err", tr("Estimate minus reported loss"), error))
        style = styles.sequential("loss_est", mean, range_field="in_range")
        job.write("OUTPUT", layer, columns, style, page_by=job.text("EVENT_FIELD") or "event")
        totals = add_up(numbered(len(layer), event, group), mean, found.reported)
        labels = {"event": event, job.text("GROUP_FIELD"): group}
        given = {field: values for field, values in labels.items() if values is not None}
        _write_totals(job, totals, given)
        job.results["TOTAL"] = float(np.nansum(mean))
        names = layer.table.rows if name is None else name
        job.report(
            lambda: estimate_report(
                saved, found, totals, given, names, _loss.to_draw(job, layer, mean), style
            )
        )


def _write_totals(job: Job, totals: Totals, labels: dict[str, Texts]) -> None:
    from ..io.layer import Column, from_columns

    columns = [
        Column("units_n", tr("Units"), totals.units, int),
        Column("unknown_n", tr("Units without an estimate"), totals.unknown, int),
        Column("loss_est", tr("Houses lost, mean estimate"), totals.loss),
    ]
    if job.given("REPORTED_FIELD"):
        columns += [
            Column("loss_rep", tr("Houses reported lost"), totals.reported),
            Column("loss_comp", tr("Estimate for the units that reported"), totals.compared),
            Column("error_pct", tr("Error of that estimate (%)"), totals.error_percent),
        ]
    named = [Column(field, "", values[totals.first_row], str) for field, values in labels.items()]
    job.write("OUTPUT_TOTALS", from_columns("", named + columns))
