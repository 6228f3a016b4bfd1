"""Map land use: measure, train, classify and correct."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ....models.landuse.checking import Corrector, check_and_tune
from ....models.landuse.correction import Correction, correct
from ....models.landuse.features import source_of
from ....models.landuse.graph import build_graph
from ....models.landuse.labels import read_classes
from ....models.landuse.training import predictions_of
from ....models.messages import tr
from ...display import styles
from ...inputs.read.model_features import chosen_features
from ...io.context import Context, Output
from ...io.sinks import reserve_fields, write_layer
from ...reports import landuse as pages
from ...reports.page import Report, write_report
from . import results
from .buildings import PoiCategoryOptions, in_metres, measure_with_pois, read_input
from .links import LinkOptions, set_correction_scores, write_links
from .training import TrainingOptions, joined, train_and_save


@dataclass(frozen=True)
class Options(TrainingOptions, LinkOptions, PoiCategoryOptions):
    correction: int
    output: Output


def run(options: Options, context: Context) -> None:
    progress = context.progress
    layer = read_input(context, options)
    reserve_fields(options.output, layer, [*results.USE_FIELDS, *results.GROUP_FIELDS])
    classes, (labels,) = read_classes(layer.table, [options.label_field], progress)
    answers = [options.label_field, *results.ANSWER_FIELDS]
    features = chosen_features(layer, options.features, answers, source_of)
    buildings = in_metres(context, options, layer, progress.part(0, 0.1))
    features = joined(
        features, measure_with_pois(context, options, buildings, progress.part(0.1, 0.4))
    )
    buildings.thin()

    training = train_and_save(
        context, options, buildings, features, classes, labels, progress.part(0.4, 0.6)
    )
    del features  # the learner keeps those that it uses
    learner = training.learner

    graph = build_graph(buildings.sites, options.limits, progress.part(0.6, 0.7))
    method = Correction(options.correction)
    corrector = Corrector(
        graph, method, learner.predictions, labels, training.examples, len(classes), options.seed
    )
    graph, scores = check_and_tune(
        corrector, options.tune, options.output_report.is_wanted, progress.part(0.7, 0.8)
    )
    set_correction_scores(context, scores)
    all_rows = np.arange(len(layer))
    before = predictions_of(training.fit.model, learner.fields, all_rows, progress.part(0.8, 0.95))
    after = correct(graph, before, labels, method, progress.part(0.95, 1))

    use = results.use_column("use", tr("Use"), classes, after.use)
    columns = [
        use,
        results.probability_column(after.support),
        results.seen_column(labels >= 0),
        *results.group_columns(graph, before.use, after.use),
    ]
    style = styles.categories("use", use.values)
    write_layer(context, options.output, layer, columns, style)
    write_links(context, options.output_edges, buildings, graph)

    def report() -> Report:
        drawn = pages.use_map(buildings.shapes, use.values[:: buildings.step], style)
        outcome = pages.Outcome(classes, labels, before.use, after.use, graph, scores)
        return pages.whole_report(training, outcome, drawn, progress.quiet())

    write_report(context, options.output_report, report)
