"""Classify land use with a model."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from ....models.landuse import saving
from ....models.landuse.model import likeliest
from ....models.messages import tr
from ...display import styles
from ...io.context import Context, Output
from ...io.layer import Column
from ...io.sinks import reserve_fields, write_layer
from .buildings import BuildingOptions, in_metres, learned_from, model_fields, read_input
from .results import USE_FIELDS, probability_column, seen_column, use_column


@dataclass(frozen=True)
class Options(BuildingOptions):
    model: Path
    output: Output


def run(options: Options, context: Context) -> None:
    progress = context.progress
    saved = saving.load(options.model)
    model = saved.model
    class_fields = model.classes.field_names()
    layer = read_input(context, options, saved)
    reserve_fields(options.output, layer, [*USE_FIELDS, *class_fields])
    buildings = in_metres(context, options, layer, progress.part(0, 0.1), saved)
    fields = model_fields(buildings, model, progress.part(0.1, 0.6))
    buildings.thin()

    probabilities = model.predict(fields, progress=progress.part(0.6, 1))

    use = use_column("use", tr("Use"), model.classes, likeliest(probabilities))
    columns = [use, probability_column(probabilities.max(axis=1))]
    for field, name, values in zip(class_fields, model.classes.names, probabilities.T):
        columns.append(Column(field, tr("Probability of “{use}”", use=name), values))
    columns.append(seen_column(learned_from(buildings, model, fields, progress)))
    write_layer(context, options.output, layer, columns, styles.categories("use", use.values))
