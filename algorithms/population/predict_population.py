from __future__ import annotations

from ...models.messages import tr
from ..framework import dependencies
from ..framework import parameters as p
from ..framework.base import About, Algorithm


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
                    "which is 0 for a zone unlike those that the model learned from. A model "
                    "of zones alone also gives pop_final, which carries its counts forward."
                ),
                p.POLYGONS,
            ),
        ]
