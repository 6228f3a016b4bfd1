"""Train a population model."""

from __future__ import annotations

from dataclasses import dataclass

from ....models.population.training import usable
from ....models.population.zones import (
    describe,
    own_features,
    paper_features,
    source_of,
    with_own_spelling,
)
from ...display import styles
from ...inputs.read.model_features import chosen_features
from ...io.context import Context, Input, Output
from ...io.frame import Frame
from ...io.sinks import reserve_fields, write_layer
from ...io.sources import read_layer
from ...reports import population as pages
from ...reports.page import write_report
from .counts import read_counts, read_zones
from .estimates import COUNT_FIELDS, ESTIMATE_FIELDS, estimate_columns
from .learning import TrainingOptions, check_packages, train_and_save, training_sections


@dataclass(frozen=True)
class Options(TrainingOptions):
    input: Input
    features: list[str]
    output: Output


def run(options: Options, context: Context) -> None:
    progress = context.progress
    check_packages(options)
    layer = read_layer(context, options.input, all_fields=True)
    added = [*ESTIMATE_FIELDS, *COUNT_FIELDS]
    reserve_fields(options.output, layer, added)
    counts = read_counts(context, layer, options.population_field, options.pool_field)
    names = options.features or own_features(layer.fields.names())
    features = chosen_features(layer, names, [options.population_field, *added], source_of)
    features = with_own_spelling(features)
    if options.is_paper and not options.features:
        features = paper_features(features)
    frame = Frame(context, layer)
    shapes = read_zones(context, layer, frame)
    zones = describe(shapes, usable(features, layer.name, progress), not options.is_paper)

    training = train_and_save(context, options, layer, frame, zones, counts, None, progress)

    estimates = training.estimates
    columns = estimate_columns(estimates, counts, zones.area, progress)
    errors = columns["pop_err"].values
    style = styles.diverging("pop_err", errors, "in_range")
    write_layer(context, options.output, layer, list(columns.values()), style)

    def report() -> pages.Report:
        sections = [
            pages.error_map(shapes, errors, style, estimates.in_range),
            pages.balance(counts, columns["pop_final"].values, None),
            *training_sections(options, layer, training, progress.quiet()),
        ]
        return pages.estimate_report(counts, estimates, training, None, sections)

    write_report(context, options.output_report, report)
