from __future__ import annotations

from ...models.messages import tr
from ..framework import dependencies
from ..framework import parameters as p
from ..framework.base import About, Algorithm
from ._loss_parameters import totals_output, unit_fields


class EstimateFloodLoss(Algorithm):
    NAME = "estimatefloodloss"
    NEEDS = dependencies.REPORTING

    def about(self) -> About:
        return About(
            tr("Estimate flood loss"),
            tr(
                "Estimates the houses lost in each unit in a new event, with a 90% interval, and "
                "puts the units in order of need.\n\n"
                "loss_rank follows the estimate. priority follows the mean log loss, a trend or "
                "rainfall alone, whichever did best on past events. Add up loss_est only, "
                "never medians or interval ends. A unit that lacks a predictor gets NULL."
            ),
            tr("flood, damage, houses, loss, predict, disaster, relief"),
        )

    def define(self) -> list[p.Definition]:
        return [
            p.source(
                "INPUT", tr("Units"), tr("A layer or table with the model's predictors."), p.TABLE
            ),
            p.model_input(),
            *unit_fields(),
            p.field(
                "EVENT_FIELD",
                tr("Event field"),
                tr("Ranks and totals are by event. Left empty, a field “event” is used."),
                optional=True,
            ),
            p.field(
                "REPORTED_FIELD",
                tr("Reported loss field, as a check"),
                tr(
                    "The estimates are compared with it, and do not change. To learn from reports, "
                    "run “Update flood loss from reports”."
                ),
                optional=True,
            ),
            *p.advanced(p.overwrite_fields()),
            p.sink(
                "OUTPUT",
                tr("Flood loss"),
                tr(
                    "Gains loss_est, loss_med, loss_lo, loss_hi, loss_rank, in_range and priority, "
                    "and loss_err where a loss is reported."
                ),
                p.TABLE,
            ),
            totals_output(tr("One row a group and event.")),
            p.report_output(),
            p.number_output("TOTAL", tr("Houses lost in all")),
        ]
