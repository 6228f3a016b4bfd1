"""Corrects classes that come in a layer's fields."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from ...models.arrays import Ints, Texts
from ...models.features.feature import Feature
from ...models.landuse.checking import Corrector
from ...models.landuse.correction import Beliefs, Correction, correct
from ...models.landuse.labels import LEAST_LABELS, MOST_LABELS, Examples, examples_of, read_classes
from ...models.landuse.model import LandUseModel, likeliest
from ...models.landuse.probabilities import given_beliefs, own_fields
from ...models.landuse.training import Learner
from ...models.messages import InhabitError, tr
from ...models.progress import Progress
from ..display import styles
from ..framework import dependencies
from ..io.layer import Layer
from ..reports import landuse as pages
from . import _steps as steps
from ._buildings import Stock, model_fields, read_for_model, read_stock

if TYPE_CHECKING:
    from ..framework.job import Job

_SUSPECT_AGREEMENT = 0.99
_LEAST_AGREEMENT_WITH_MODEL, _MOST_COMPARED = 0.98, 5000


def run(job: Job) -> None:
    progress, seed = job.progress, job.integer("SEED")
    model, settings = steps.load_model(job) if job.given("MODEL") else (None, {})
    layer = read_for_model(job, model.features if model else [], settings, with_results=True)
    job.reserve(layer, ["use_corr", *steps.GROUP_FIELDS])
    fields = [field for field in map(job.text, ("CLASS_FIELD", "LABEL_FIELD")) if field]
    classes, (use, *rest) = read_classes(layer.table, fields, progress)
    labels = rest[0] if rest else np.full(len(layer), -1)
    _require_same_classes(layer, use, labels)
    is_ours = fields[0].lower() == "use" and layer.has("use_seen")
    names = job.fields("PROBABILITY_FIELDS") or (
        own_fields(layer.fields.names()) if is_ours else []
    )
    columns = {name: layer.table.numbers(name) for name in names}
    given = given_beliefs(use, classes, columns, layer.name, progress)

    stock = read_stock(job, layer, progress.part(0, 0.1), settings)
    examples = examples_of(np.where(use >= 0, labels, -1), stock.sites, [use])
    examples = examples[examples.at_most(MOST_LABELS, seed)]
    seen = np.zeros(len(layer), bool)
    if is_ours or (layer.has("use_seen") and not layer.has("use")):  # use may have been renamed
        seen = layer.table.numbers("use_seen") == 1
    learner = None
    if model:
        features = model_fields(job, stock, model.features, progress.part(0.1, 0.3))
        _require_classes_of(model, features, stock, layer.table.text(fields[0]), progress)
        seen |= steps.learned_from(model, features, stock, progress)
        if seen[examples.row].any():
            if fault := dependencies.fault(dependencies.LEARNING):
                raise InhabitError(fault)
            learner = Learner(features, classes, model.method, settings["seed"], takes_all=True)
    if learner is None and len(examples) and fields[0].lower() == "use_corr":
        progress.warn(
            tr(
                "use_corr repeats the labels of an earlier correction, so labels cannot test it. "
                "For scores, correct the field that it was made from."
            )
        )
        examples = examples[np.zeros(len(examples), bool)]
    elif learner is None:
        examples = _unseen(examples, np.isin(examples.site, stock.sites.of_row[seen]), progress)
        examples = _unless_copied(examples, use, progress)
    stock.thin()

    def believe(known: Examples, rows: Ints, quiet: Progress) -> Beliefs:
        if learner is None:
            return given.of(rows)
        beliefs = learner.beliefs(known, rows, quiet)
        return beliefs if columns else replace(beliefs, probabilities=None)

    graph, method = (
        steps.read_graph(job, stock, progress.part(0.3, 0.5)),
        Correction(job.choice("METHOD")),
    )
    corrector = Corrector(graph, method, believe, labels, examples, len(classes), seed)
    graph, check = steps.check_and_tune(job, corrector, progress.part(0.5, 0.9))
    result = correct(graph, given, labels, method, progress.part(0.9, 1))
    column = steps.use_column("use_corr", tr("Corrected use"), classes, result.use)
    style = styles.categories(column.name, column.values)
    job.write("OUTPUT", layer, [column, *steps.group_columns(graph, use, result.use)], style)
    steps.write_edges(job, stock, graph)

    def report() -> pages.Report:
        drawn = pages.use_map(stock.shapes, column.values[:: stock.step], style)
        outcome = pages.Outcome(classes, labels, use, result.use, graph, check)
        return pages.correction_report(outcome, drawn)

    job.report(report)


def _require_same_classes(layer: Layer, use: Ints, labels: Ints) -> None:
    if len(set(labels) - {-1}) > 1 and not np.isin(labels[labels >= 0], use).any():
        raise InhabitError(
            tr(
                "{layer}: no value of the label field occurs in the class field. Name the classes "
                "alike in both.",
                layer=layer.name,
            )
        )


def _require_classes_of(
    model: LandUseModel, features: Sequence[Feature], stock: Stock, use: Texts, progress: Progress
) -> None:
    """Refitting a model says nothing of classes that it did not give."""
    rows = stock.sites.lead[use[stock.sites.lead].astype(bool)]
    rows = rows[:: len(rows) // _MOST_COMPARED + 1]
    differ = likeliest(model.predict(features, rows, progress.quiet())) != model.classes.codes(
        use[rows]
    )
    if differ.sum() > (1 - _LEAST_AGREEMENT_WITH_MODEL) * len(rows):
        raise InhabitError(
            tr(
                "{layer}: the class field differs from what the model gives for {share:.0%} of the "
                "buildings. Correct the field use of “Classify land use”, with the same floors and "
                "parcels, or leave MODEL empty.",
                layer=stock.layer.name,
                share=differ.mean(),
            )
        )


def _unseen(examples: Examples, is_seen: Ints, progress: Progress) -> Examples:
    if is_seen.any():
        progress.warn(
            tr(
                "Labels that the classifier learned from, which cannot test it: {count}. To score "
                "on them too, use “Map land use”, or set MODEL after “Classify land use”.",
                count=int(is_seen.sum()),
            )
        )
    return examples[~is_seen]


def _unless_copied(examples: Examples, use: Ints, progress: Progress) -> Examples:
    """No classifier of buildings gets nearly every unseen label right."""
    is_right = use[examples.row] == examples.use
    if len(examples) < LEAST_LABELS or is_right.mean() < _SUSPECT_AGREEMENT:
        return examples
    progress.warn(
        tr(
            "The class field agrees with nearly every label, so it was probably made from them, "
            "and they cannot test it. No scores are given."
        )
    )
    return examples[np.zeros(len(examples), bool)]
