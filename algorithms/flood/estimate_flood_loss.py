from __future__ import annotations

from ...models.messages import tr
from ..framework import dependencies
from ..framework import parameters as p
from ..framework.base import About, Algorithm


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
