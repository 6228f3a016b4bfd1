from __future__ import annotations

from typing import TYPE_CHECKING

from ...models.messages import tr
from ..framework import dependencies
from ..framework import parameters as p
from ..framework.base import About, Algorithm
from ..inputs import buildings
from . import _inputs

if TYPE_CHECKING:
    from ..framework.job import Job


class ClassifyLandUse(Algorithm):
    NAME = "classifylanduse"
    NEEDS = dependencies.REPORTING

    def about(self) -> About:
        return About(
            tr("Classify land use with a model"),
            tr(
                "Gives every building its likeliest use, and the probability of each.\n\n"
                "Shape and context fields that the layer lacks are measured here. A model's "
                "scores hold for the town that it was trained in; elsewhere, expect less."
            ),
            tr("land use, building function, classify, predict, model"),
        )

    def define(self) -> list[p.Definition]:
        return [
            _inputs.buildings(),
            p.model_input(),
            *p.advanced(
                buildings.floors_field("INPUT"),
                *buildings.height_options("INPUT"),
                _inputs.parcels(),
                p.overwrite_fields(),
            ),
            p.sink(
                "OUTPUT",
                tr("Classified buildings"),
                tr(
                    "Gains use, use_prob, a field p_… for each class, and use_seen, which is 1 "
                    "where the model learned from the building."
                ),
                p.POLYGONS,
            ),
        ]

    def compute(self, job: Job) -> None:
        from ...models.landuse.model import likeliest
        from ..display import styles
        from ..io.layer import Column
        from . import _steps as steps
        from ._buildings import model_fields, read_for_model, read_stock

        model, settings = steps.load_model(job)
        layer, names = read_for_model(job, model.features, settings), model.classes.field_names()
        job.reserve(layer, ["use", "use_prob", "use_seen", *names])
        stock = read_stock(job, layer, job.progress.part(0, 0.1), settings)
        fields = model_fields(job, stock, model.features, job.progress.part(0.1, 0.6))
        stock.thin()
        probabilities = model.predict(fields, None, job.progress.part(0.6, 1))
        use = steps.use_column("use", tr("Use"), model.classes, likeliest(probabilities))
        columns = [use, Column("use_prob", tr("Probability of the use"), probabilities.max(axis=1))]
        columns += [
            Column(name, tr("Probability of “{use}”", use=each), values)
            for name, each, values in zip(names, model.classes.names, probabilities.T)
        ]
        columns.append(steps.seen_column(steps.learned_from(model, fields, stock, job.progress)))
        job.write("OUTPUT", layer, columns, styles.categories("use", use.values))
