from __future__ import annotations

from ...models.messages import tr
from ..framework import dependencies
from ..framework import parameters as p
from ..framework.base import About, Algorithm
from . import _parameters


class SuggestLabels(Algorithm):
    NAME = "suggestlabels"
    NEEDS = dependencies.LEARNING

    def about(self) -> About:
        return About(
            tr("Suggest buildings to label"),
            tr(
                "Picks the buildings whose use is most worth finding out, so that fewer labels "
                "give a better map.\n\n"
                "The first round is random. Fill in the uses from the top of the result's table, "
                "and run this again on that result. Later rounds ask for the doubtful buildings, "
                "with some random ones that keep the accuracy honest. The log says whether the "
                "last round still helped. Then run “Map land use”."
            ),
            tr("land use, labels, survey, sample, active learning, building function"),
        )

    def define(self) -> list[p.Definition]:
        return [
            _parameters.buildings(),
            p.field(
                "LABEL_FIELD",
                tr("Label field"),
                tr("It may be empty in every row. Without one, the field use_label is added."),
                optional=True,
            ),
            p.integer(
                "COUNT",
                tr("Buildings to ask for"),
                tr("You may stop anywhere in the list."),
                100,
                1,
                10_000,
            ),
            p.text(
                "CLASSES",
                tr("Uses to offer"),
                tr("Separated by semicolons. They join the uses of your labels in the drop-down."),
            ),
            *_parameters.floors(),
            *p.advanced(
                _parameters.unknown_values(),
                _parameters.floor_height(),
                _parameters.parcels(),
                p.seed(),
                p.overwrite_fields(),
            ),
            p.sink(
                "OUTPUT",
                tr("Buildings to label"),
                tr(
                    "Gains ask, the order in which to label, ask_how, and the coordinates of the "
                    "buildings asked for. Save it to a file, or your labels go when QGIS closes."
                ),
                p.POLYGONS,
            ),
            *_parameters.scores(),
            p.number_output("GAIN", tr("Accuracy gained by the last round")),
            p.number_output("CHANGED", tr("Share of uses changed by the last round")),
        ]
