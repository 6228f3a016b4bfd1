"""Correct land use by neighbours."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ....models.arrays import Ints, Mask
from ....models.landuse import fair_labels, saving
from ....models.landuse.checking import Corrector, check_and_tune
from ....models.landuse.correction import Correction, Predictions, correct
from ....models.landuse.graph import build_graph
from ....models.landuse.labels import Classes, read_classes
from ....models.landuse.probabilities import given_predictions, own_fields
from ....models.landuse.training import Learner
from ....models.messages import InhabitError, tr
from ....models.progress import Progress
from ...display import styles
from ...framework import dependencies
from ...io.context import Context, Output
from ...io.layer import Layer
from ...io.sinks import reserve_fields, write_layer
from ...reports import landuse as pages
from ...reports.page import Report, write_report
from .buildings import BuildingOptions, in_metres, learned_from, model_fields, read_input
from .links import LinkOptions, set_correction_scores, write_links
from .results import GROUP_FIELDS, group_columns, use_column


@dataclass(frozen=True)
class Options(BuildingOptions, LinkOptions):
    class_field: str
    label_field: str
    method: int
    probability_fields: list[str]
    model: Path | None
    seed: int
    output: Output
    output_report: Output


def run(options: Options, context: Context) -> None:
    progress = context.progress
    saved = saving.load(options.model) if options.model else None
    layer = read_input(context, options, saved, also=_is_classifier_result)
    reserve_fields(options.output, layer, ["use_corr", *GROUP_FIELDS])
    classes, before, labels = _read_classes(options, layer, progress)
    buildings = in_metres(context, options, layer, progress.part(0, 0.1), saved)
    sites = buildings.sites

    examples = fair_labels.candidates(labels, before.use, sites, options.seed)
    was_learned_from = _marked_as_seen(options, layer)
    learner = None
    if saved:
        fields = model_fields(buildings, saved.model, progress.part(0.1, 0.3))
        uses = layer.table.text(options.class_field)
        fair_labels.require_classes_of(saved.model, fields, sites, uses, layer.name, progress)
        was_learned_from |= learned_from(buildings, saved.model, fields, progress)
        if was_learned_from[examples.row].any():
            if fault := dependencies.fault(dependencies.LEARNING):
                raise InhabitError(fault)
            learner = Learner(fields, classes, saved.model.method, saved.seed, takes_all=True)
    if learner is None:
        is_corrected = options.class_field.lower() == "use_corr"
        examples = fair_labels.without_refitting(
            examples, before.use, sites.of_row[was_learned_from], is_corrected, progress
        )
    buildings.thin()

    graph = build_graph(sites, options.limits, progress.part(0.3, 0.5))
    method = Correction(options.method)
    predict = fair_labels.predictor(before, learner)
    corrector = Corrector(graph, method, predict, labels, examples, len(classes), options.seed)
    graph, scores = check_and_tune(
        corrector, options.tune, options.output_report.is_wanted, progress.part(0.5, 0.9)
    )
    set_correction_scores(context, scores)
    after = correct(graph, before, labels, method, progress.part(0.9, 1))

    use = use_column("use_corr", tr("Corrected use"), classes, after.use)
    columns = [use, *group_columns(graph, before.use, after.use)]
    style = styles.categories(use.name, use.values)
    write_layer(context, options.output, layer, columns, style)
    write_links(context, options.output_edges, buildings, graph)

    def report() -> Report:
        drawn = pages.use_map(buildings.shapes, use.values[:: buildings.step], style)
        outcome = pages.Outcome(classes, labels, before.use, after.use, graph, scores)
        return pages.correction_report(outcome, drawn)

    write_report(context, options.output_report, report)


def _read_classes(
    options: Options, layer: Layer, progress: Progress
) -> tuple[Classes, Predictions, Ints]:
    """The classes, the classification to correct, and the labels."""
    if options.label_field:
        fields = [options.class_field, options.label_field]
        classes, (use, labels) = read_classes(layer.table, fields, progress)
        fair_labels.require_same_classes(use, labels, layer.name)
    else:
        classes, (use,) = read_classes(layer.table, [options.class_field], progress)
        labels = np.full(len(layer), -1)
    names = options.probability_fields
    if not names and _corrects_own_result(options, layer):
        names = own_fields(layer.fields.names())
    probabilities = {name: layer.table.numbers(name) for name in names}
    return classes, given_predictions(use, classes, probabilities, layer.name, progress), labels


def _is_classifier_result(field: str) -> bool:
    return field.lower() == "use_seen" or bool(own_fields([field]))


def _corrects_own_result(options: Options, layer: Layer) -> bool:
    return options.class_field.lower() == "use" and layer.has("use_seen")


def _marked_as_seen(options: Options, layer: Layer) -> Mask:
    use_was_renamed = layer.has("use_seen") and not layer.has("use")
    if _corrects_own_result(options, layer) or use_was_renamed:
        return layer.table.numbers("use_seen") == 1
    return np.zeros(len(layer), bool)
