"""Train a land-use classifier."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ....models.landuse.features import source_of
from ....models.landuse.labels import read_classes
from ....models.messages import tr
from ...display import styles
from ...inputs.read.model_features import chosen_features
from ...io.context import Context, Output
from ...io.layer import Column
from ...io.sinks import reserve_fields, write_layer
from ...reports import landuse as pages
from ...reports.page import Report, write_report
from .buildings import in_metres, measure, read_input
from .results import ANSWER_FIELDS, use_column
from .training import TrainingOptions, joined, train_and_save


@dataclass(frozen=True)
class Options(TrainingOptions):
    output: Output


def run(options: Options, context: Context) -> None:
    progress = context.progress
    layer = read_input(context, options, also=source_of)
    reserve_fields(options.output, layer, ["use_test", "use_right"])
    classes, (labels,) = read_classes(layer.table, [options.label_field], progress)
    buildings = in_metres(context, options, layer, progress.part(0, 0.1))

    are_picked = bool(options.features)
    names = options.features or [name for name in layer.fields.names() if source_of(name)]
    features = chosen_features(layer, names, [options.label_field, *ANSWER_FIELDS], source_of)
    has_new_inputs = options.floors_field or options.height_field or options.parcels
    if not are_picked and (has_new_inputs or not layer.has("shp_area")):
        features = joined(features, measure(buildings, progress.part(0.1, 0.4)))
    buildings.thin()

    training = train_and_save(
        context, options, buildings, features, classes, labels, progress.part(0.4, 1), are_picked
    )

    held_out_use = np.full(len(layer), -1)
    held_out_use[training.examples.row] = training.predicted
    is_tested = held_out_use >= 0
    is_right = np.where(is_tested, held_out_use == labels, np.nan)
    columns = [
        use_column("use_test", tr("Held-out use"), classes, held_out_use),
        Column("use_right", tr("Agrees with the label"), is_right, int),
    ]
    style = styles.named("use_right", {1: (tr("Right"), "#1f6f8b"), 0: (tr("Wrong"), "#d1495b")})
    write_layer(context, options.output, layer, columns, style, is_tested)

    def report() -> Report:
        caption = tr("Whether each labelled building came out right while its label was hidden.")
        drawn = pages.use_map(buildings.shapes, is_right[:: buildings.step], style, caption)
        return pages.training_report(training, drawn, progress.quiet())

    write_report(context, options.output_report, report)
