from __future__ import annotations

from typing import TYPE_CHECKING

from ...models.messages import InhabitError, tr
from ..framework import dependencies
from ..framework import parameters as p
from ..framework.base import About, Algorithm

if TYPE_CHECKING:
    from ...models.flood.training import Records
    from ..framework.job import Job
    from ..io.layer import Layer

_PAPER_PREDICTORS = ("rain_total", "rain_max", "terrain", "river")


class TrainFlood(Algorithm):
    NAME = "trainflood"
    NEEDS = dependencies.LEARNING

    def about(self) -> About:
        return About(
            tr("Train a flood loss model"),
            tr(
                "Learns houses lost from the rain, terrain and rivers of past events, and tests "
                "the model on events that it did not see.\n\n"
                "It needs 30 rows and three events. The report sets the scores beside the mean, "
                "the median and a ranking by rainfall, and says where the model does not beat them."
            ),
            tr("flood, damage, houses, loss, random forest, train, disaster"),
        )

    def define(self) -> list[p.Definition]:
        return [
            p.source(
                "INPUT",
                tr("Past events"),
                tr("A layer or table with a row a unit and event."),
                p.TABLE,
            ),
            p.figures_field(
                "LOSS_FIELD",
                tr("Houses lost field"),
                tr("NULL where nothing was reported."),
                usual="lost",
            ),
            p.field(
                "FEATURES",
                tr("Predictors"),
                tr(
                    "Any numbers, such as housing stock or wind. Left empty, they are rain_total, "
                    "rain_max, terrain and river."
                ),
                optional=True,
                several=True,
            ),
            p.field(
                "EVENT_FIELD",
                tr("Event field"),
                tr("Whole events are held out for the test. Left empty, a field “event” is used."),
                optional=True,
            ),
            *p.advanced(
                p.field(
                    "STOCK_FIELD",
                    tr("Housing stock field"),
                    tr("Caps the estimates. To learn from it too, add it to the predictors."),
                    optional=True,
                ),
                p.field(
                    "RAIN_FIELD",
                    tr("Rainfall field"),
                    tr("For the ranking to beat. Left empty, it is found among the predictors."),
                    optional=True,
                ),
                p.choice(
                    "DROP",
                    tr("Drop weak predictors"),
                    tr("By importance over its standard error, judged anew in every fold."),
                    [tr("None"), tr("The weakest, as in the paper"), tr("All that score under 2")],
                ),
                p.class_field(),
                p.seed(),
                p.overwrite_fields(),
            ),
            p.sink(
                "OUTPUT",
                tr("Held-out estimates"),
                tr("Gains the estimates made without each row's event, and their error loss_err."),
                p.TABLE,
                optional=True,
                made=False,
            ),
            p.model_output(),
            p.report_output(),
            p.number_output("R2", tr("Held-out R²")),
            p.number_output("MAE", tr("Held-out mean absolute error")),
            p.number_output("OOB_R2", tr("Out-of-bag R²")),
            p.number_output("COVERAGE", tr("Share of held-out losses within the 90% interval")),
            p.number_output("RANK_CORRELATION", tr("Held-out rank correlation within events")),
        ]

    def compute(self, job: Job) -> None:
        from dataclasses import astuple

        from ...models.flood.model import Drop, Estimates
        from ...models.flood.ranking import ranks
        from ...models.flood.training import train
        from ..display import styles
        from ..io.layer import Column
        from ..reports.flood import training_report
        from . import _loss

        layer, seed = job.layer("INPUT", all_fields=True), job.integer("SEED")
        if job.given("OUTPUT"):
            job.reserve(layer, [*_loss.ESTIMATE_FIELDS, "loss_err"])
        records, rain = _records(job, layer)
        training = train(records, Drop(job.choice("DROP")), seed, job.progress)
        forest = training.skills["forest"]
        job.results.update(
            R2=forest.r2,
            MAE=forest.mae,
            OOB_R2=training.out_of_bag_r2,
            COVERAGE=training.covered,
            RANK_CORRELATION=forest.correlation,
        )
        if job.given("OUTPUT_MODEL"):
            settings = {
                "seed": seed,
                "drop": job.choice("DROP"),
                "loss_field": job.text("LOSS_FIELD"),
                "stock_field": job.text("STOCK_FIELD"),
                "rain_field": rain,
                "ranking": training.best_ranking,
                "unbeaten": training.unbeaten(),
            }
            saved = training.fit.model.to_file(settings, training.summary())
            saved.save(job.output_file("OUTPUT_MODEL"))
        held_out = Estimates(*(training.spread(v, len(layer)) for v in astuple(training.held_out)))
        rank = training.spread(ranks(training.held_out.mean, training.event), len(layer))
        error = Column("loss_err", tr("Estimate minus reported loss"), held_out.mean - records.loss)
        columns = [*_loss.estimate_columns(held_out, rank), error]
        style = styles.diverging("loss_err", error.values, "in_range")
        job.write("OUTPUT", layer, columns, style, page_by=job.text("EVENT_FIELD") or "event")
        classes = layer.table.text(job.text("CLASS_FIELD")) if job.given("CLASS_FIELD") else None
        job.report(
            lambda: training_report(
                training,
                _loss.to_draw(job, layer, error.values),
                classes,
                seed,
                job.progress.quiet(),
            )
        )


def _records(job: Job, layer: Layer) -> tuple[Records, str]:
    """The rows to learn from, and the field of their rainfall."""
    from ...models.flood.training import Records, rain_field
    from ..inputs.read.model_features import chosen_features
    from . import _loss

    names = job.fields("FEATURES") or [name for name in _PAPER_PREDICTORS if layer.has(name)]
    if not names:
        raise InhabitError(
            tr(
                "{layer} has no predictors. Choose FEATURES, or run “Build flood predictors”.",
                layer=layer.name,
            )
        )
    loss_field = job.text("LOSS_FIELD")
    features = chosen_features(layer, names, [loss_field, *_loss.ESTIMATE_FIELDS, "loss_err"])
    rain = job.text("RAIN_FIELD") or rain_field([feature.name for feature in features])
    if rain:
        job.progress.note(tr("The ranking by rainfall uses the field “{field}”.", field=rain))
    else:
        job.progress.warn(
            tr("No predictor is named like rainfall. Set RAIN_FIELD to compare with its ranking.")
        )
    records = Records(
        layer.name,
        features,
        layer.table.not_negative(loss_field),
        _loss.read_event(job, layer),
        layer.table.numbers(rain) if rain else None,
        _loss.houses(layer, job.text("STOCK_FIELD")),
    )
    return records, rain
