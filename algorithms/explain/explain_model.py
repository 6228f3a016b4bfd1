from __future__ import annotations

from typing import TYPE_CHECKING

from qgis.core import QgsProcessingOutputString

from ...models.messages import tr
from ..framework import dependencies
from ..framework import parameters as p
from ..framework.base import About, Algorithm

if TYPE_CHECKING:
    from ..framework.job import Job


class ExplainModel(Algorithm):
    NAME = "explainmodel"
    NEEDS = dependencies.REPORTING

    def about(self) -> About:
        return About(
            tr("Explain a model's predictions"),
            tr(
                "Splits each row's prediction into a bias and one contribution for each feature, "
                "as fields that you can map.\n\n"
                "It takes a population, land-use or flood model. The parts add up in the model's "
                "own scale, which the log states: for the default population model that is the "
                "logarithm of density. They tell what the model leans on, not what causes what."
            ),
            tr("explain, contribution, driver, interpret, treeinterpreter, importance"),
        )

    def define(self) -> list[p.Definition]:
        return [
            p.source(
                "INPUT",
                tr("Layer"),
                tr("Zones, buildings or units with the model's features."),
                p.TABLE,
            ),
            p.model_input(),
            *p.advanced(
                p.source(
                    "PARCELS",
                    tr("Parcels"),
                    tr("For a land-use model that was trained with parcels."),
                    p.POLYGONS,
                    optional=True,
                ),
                p.overwrite_fields(),
            ),
            p.sink(
                "OUTPUT",
                tr("Explained predictions"),
                tr(
                    "Gains bias, a field c_… for each feature, their sum c_sum, and driver, the "
                    "feature that moves the prediction most."
                ),
                p.TABLE,
            ),
            QgsProcessingOutputString("SCALE", tr("Scale of the contributions")),
        ]

    def compute(self, job: Job) -> None:
        from ...models.learning.explanation import strongest
        from ..display import styles
        from ..io.layer import Column
        from ._kinds import explain

        layer, features, bias, parts, scale = explain(job)
        driver = strongest(parts, [feature.name for feature in features])
        total = bias + parts.sum(axis=1)
        columns = [
            Column("bias", tr("Bias"), bias + 0 * total),
            *(
                Column(f"c_{f.name}", tr("Contribution: {feature}", feature=f.label), values)
                for f, values in zip(features, parts.T)
            ),
            Column("c_sum", tr("Prediction: {scale}", scale=scale), total),
            Column("driver", tr("Strongest driver"), driver, str),
        ]
        labels = {feature.name: feature.label for feature in features}
        looks = styles.categories("driver", driver).classes
        style = styles.named("driver", {c.value: (labels[c.value], c.colour) for c in looks})
        job.write("OUTPUT", layer, columns, style)
        job.results["SCALE"] = scale
        job.progress.note(tr("Bias and contributions add up in this scale: {scale}.", scale=scale))
