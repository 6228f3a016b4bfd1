from __future__ import annotations

from ...models.messages import tr
from ..framework import dependencies
from ..framework import parameters as p
from ..framework.base import About, Algorithm
from . import _parameters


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
            _parameters.buildings(),
            _parameters.label_field(),
            _parameters.unknown_values(),
            *_parameters.floors(),
            *_parameters.survey_points(),
            *p.advanced(
                _parameters.method(),
                p.field(
                    "FEATURES",
                    tr("Features"),
                    tr("Left empty, the shape, context and POI fields that suit the classifier."),
                    optional=True,
                    several=True,
                ),
                _parameters.floor_height(),
                _parameters.parcels(),
                p.name_field(),
                p.seed(),
                p.overwrite_fields(),
            ),
            p.sink(
                "OUTPUT",
                tr("Held-out classes"),
                tr(
                    "The labelled buildings, with use_test, predicted without their own label, "
                    "use_2 and use_right. Mistakes in the labels show up here."
                ),
                p.POLYGONS,
                optional=True,
            ),
            _parameters.totals_output(),
            p.model_output(),
            p.report_output(),
            *_parameters.scores(),
        ]
