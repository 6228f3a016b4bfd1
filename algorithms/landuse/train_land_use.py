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


class TrainLandUse(Algorithm):
    NAME = "trainlanduse"
    NEEDS = dependencies.LEARNING

    def about(self) -> About:
        return About(
            tr("Train a land-use classifier"),
            tr(
                "Learns building use from a few hundred labelled buildings, and tests the model "
                "on labels that it did not see.\n\n"
                "It uses the fields of “Measure building shape and context”, and measures them "
                "itself if the layer has none. Give all the buildings, labelled or not. The "
                "report sets every classifier beside the commonest class."
            ),
            tr("land use, building function, train, random forest, SVM, stacking"),
        )

    def define(self) -> list[p.Definition]:
        return [
            _inputs.buildings(),
            _inputs.label_field(),
            buildings.floors_field("INPUT"),
            *p.advanced(
                _inputs.method(),
                p.field(
                    "FEATURES",
                    tr("Features"),
                    tr("Left empty, the shape, context and POI fields that suit the classifier."),
                    optional=True,
                    several=True,
                ),
                *buildings.height_options("INPUT"),
                _inputs.parcels(),
                p.seed(),
                p.overwrite_fields(),
            ),
            p.sink(
                "OUTPUT",
                tr("Held-out classes"),
                tr(
                    "The labelled buildings, with use_test, predicted without their own label, "
                    "and use_right. Mistakes in the labels show up here."
                ),
                p.POLYGONS,
                optional=True,
            ),
            p.model_output(),
            p.report_output(),
            *_inputs.scores(),
        ]

    def compute(self, job: Job) -> None:
        import numpy as np

        from ...models.landuse.features import source_of
        from ...models.landuse.labels import read_classes
        from ..display import styles
        from ..inputs.read.model_features import chosen_features
        from ..io.layer import Column
        from ..reports import landuse as pages
        from . import _steps as steps
        from ._buildings import measured, read_buildings, read_stock

        layer, label_field = read_buildings(job, source_of), job.text("LABEL_FIELD")
        job.reserve(layer, ["use_test", "use_right"] if job.given("OUTPUT") else [])
        classes, (labels,) = read_classes(layer.table, [label_field], job.progress)
        stock, picked = read_stock(job, layer, job.progress.part(0, 0.1)), job.fields("FEATURES")
        names = picked or [name for name in layer.fields.names() if source_of(name)]
        features = chosen_features(layer, names, [label_field, *steps.ANSWERS], source_of)
        is_told_more = any(map(job.given, ("FLOORS_FIELD", "HEIGHT_FIELD", "PARCELS")))
        if not picked and (is_told_more or not layer.has("shp_area")):
            fresh = measured(job, stock, job.progress.part(0.1, 0.4))
            features = list({f.name: f for f in (*features, *fresh)}.values())
        stock.thin()
        learner, training = steps.train_and_save(
            job, stock, features, classes, labels, job.progress.part(0.4, 1), bool(picked)
        )
        guess = np.full(len(layer), -1)
        guess[training.examples.row] = training.predicted
        is_right = np.where(guess >= 0, guess == labels, np.nan)
        columns = [
            steps.use_column("use_test", tr("Held-out use"), classes, guess),
            Column("use_right", tr("Agrees with the label"), is_right, int),
        ]
        looks = {1: (tr("Right"), "#1f6f8b"), 0: (tr("Wrong"), "#d1495b")}
        style = styles.named("use_right", looks)
        job.write("OUTPUT", layer, columns, style, guess >= 0)

        def report() -> pages.Report:
            caption = tr(
                "Whether each labelled building came out right while its label was hidden."
            )
            drawn = pages.use_map(stock.shapes, is_right[:: stock.step], style, caption)
            return pages.training_report(learner, training, drawn, job.progress.quiet())

        job.report(report)
