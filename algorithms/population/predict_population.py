from __future__ import annotations

from typing import TYPE_CHECKING

from ...models.messages import tr
from ..framework import dependencies
from ..framework import parameters as p
from ..framework.base import About, Algorithm

if TYPE_CHECKING:
    from ..framework.job import Job


class PredictPopulation(Algorithm):
    NAME = "predictpopulation"
    NEEDS = dependencies.REPORTING

    def about(self) -> About:
        return About(
            tr("Predict population with a model"),
            tr(
                "Estimates the people of zones that have a saved model's feature fields.\n\n"
                "Build the features with the settings used in training. To have them rebuilt for "
                "you, give the model to “Estimate population” instead."
            ),
            tr("population, predict, apply, model, interval"),
        )

    def define(self) -> list[p.Definition]:
        return [
            p.source("INPUT", tr("Zones"), tr("Zones with the model's features."), p.POLYGONS),
            p.model_input(),
            *p.advanced(p.overwrite_fields()),
            p.sink(
                "OUTPUT",
                tr("Predicted population"),
                tr(
                    "Gains pop_est, its 90% interval pop_lo to pop_hi, pop_km2, and in_range, "
                    "which is 0 for a zone unlike those that the model learned from."
                ),
                p.POLYGONS,
            ),
        ]

    def compute(self, job: Job) -> None:
        from ..inputs.read.model_features import saved_features
        from . import _steps as steps

        model = steps.load_model(job)
        layer = job.layer("INPUT", all_fields=True)
        job.reserve(layer, steps.ESTIMATE_FIELDS)
        zones = model.describe(
            job.frame(layer).polygons(layer), saved_features(layer, model.fields)
        )
        estimates = model.predict(zones, job.progress)
        columns = steps.estimate_columns(job, zones, steps.read_counts(job, layer), estimates)
        columns = [column for column in columns if column.name in steps.ESTIMATE_FIELDS]
        job.write("OUTPUT", layer, columns, steps.density_style(columns[-1]))
