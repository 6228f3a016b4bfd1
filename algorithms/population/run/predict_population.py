"""Predict population with a model."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from ....models.population import saving
from ...inputs.read.model_features import saved_features
from ...io.context import Context, Input, Output
from ...io.frame import Frame
from ...io.sinks import reserve_fields, write_layer
from ...io.sources import read_layer
from .counts import read_counts
from .estimates import ESTIMATE_FIELDS, density_style, estimate_columns


@dataclass(frozen=True)
class Options:
    input: Input
    model: Path
    output: Output


def run(options: Options, context: Context) -> None:
    progress = context.progress
    model = saving.load(options.model).model
    layer = read_layer(context, options.input, all_fields=True)
    reserve_fields(options.output, layer, ESTIMATE_FIELDS)
    shapes = Frame(context, layer).polygons(layer)
    zones = model.describe(shapes, saved_features(layer, model.fields, progress))

    estimates = model.predict(zones, progress)

    no_counts = read_counts(context, layer, "", "")
    columns = estimate_columns(estimates, no_counts, zones.area, progress)
    wanted = [columns[name] for name in ESTIMATE_FIELDS]
    write_layer(context, options.output, layer, wanted, density_style(columns))
