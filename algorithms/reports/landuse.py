"""The reports of the land-use workflow."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...models.arrays import Ints, Shapes
from ...models.landuse.checking import CorrectionScores
from ...models.landuse.graph import Graph
from ...models.landuse.labels import Classes
from ...models.landuse.model import gather
from ...models.landuse.scores import Confusion, Scores
from ...models.landuse.training import Training
from ...models.learning.explanation import contributions
from ...models.learning.insight import study
from ...models.messages import listed, tr
from ...models.progress import Progress
from ..display.styles import Style
from .charts import chart, label, panels
from .drivers import drivers
from .maps import draw_map
from .page import Block, Chart, Figures, Report, Section, percent, score

_POOR_RECALL = 0.5
_MOST_CHARTED = 30


@dataclass(frozen=True)
class Outcome:
    """Each building's class before and after a correction."""

    classes: Classes
    labels: Ints
    before: Ints
    after: Ints
    graph: Graph
    scores: CorrectionScores | None

    def buildings_by_class(self, use: Ints) -> Ints:
        """Repeats and parts count once."""
        is_counted = self.graph.sites.nesting.is_host & (use >= 0)
        return np.bincount(use[is_counted], minlength=len(self.classes))


def status_names() -> list[str]:
    return [
        tr("Kept"),
        tr("Cut: too far apart"),
        tr("Cut: floors differ"),
        tr("Cut: footprints differ"),
        tr("Cut: floor areas differ"),
    ]


def use_map(shapes: Shapes, values: Any, style: Style, caption: str = "") -> Section:
    caption = caption or tr("The use of each building.")
    return Section(tr("Map"), [draw_map(shapes, values, style, caption)])


def training_report(training: Training, drawn: Section, progress: Progress) -> Report:
    classes = training.learner.classes
    sections = [
        drawn,
        _skill(_classifiers(training), _stack_weights(training)),
        _by_class(training.own, classes),
        *_drivers(training, progress),
    ]
    verdict = _verdict(training.own, training.majority, classes)
    in_doubt = training.own.is_weak(training.majority)
    return Report(tr("Land-use classifier"), verdict, sections, in_doubt)


def correction_report(outcome: Outcome, drawn: Section) -> Report:
    scores = outcome.scores
    sections = [drawn]
    verdict = _effect(outcome)
    in_doubt = False
    if scores:
        verdict += _verdict(scores.after, scores.majority, outcome.classes)
        methods = {
            tr("After the correction"): scores.after,
            tr("Before the correction"): scores.before,
            tr("Always the commonest class"): scores.majority,
        }
        sections += [_skill(methods), _by_class(scores.after, outcome.classes)]
        in_doubt = scores.does_harm or scores.after.is_weak(scores.majority)
    else:
        verdict.append(tr("There are too few held-out labels to tell whether that is better."))
    return Report(tr("Land-use correction"), verdict, [*sections, _changes(outcome)], in_doubt)


def whole_report(
    training: Training, outcome: Outcome, drawn: Section, progress: Progress
) -> Report:
    final = training.own
    methods = _classifiers(training)
    does_harm = False
    if outcome.scores:
        final = outcome.scores.after
        name = tr("{classifier}, corrected", classifier=training.learner.method.label)
        methods = {name: final, **methods}
        does_harm = outcome.scores.does_harm
    sections = [
        drawn,
        _skill(methods, _stack_weights(training)),
        _by_class(final, outcome.classes),
        _changes(outcome),
        *_drivers(training, progress),
    ]
    verdict = _verdict(final, training.majority, outcome.classes) + _effect(outcome)
    return Report(tr("Land use"), verdict, sections, does_harm or final.is_weak(training.majority))


def _classifiers(training: Training) -> dict[str, Scores]:
    """By name: the one that was trained, its rivals, and the baseline."""
    return {
        training.learner.method.label: training.own,
        **{method.label: scores for method, scores in training.rivals.items()},
        tr("Always the commonest class"): training.majority,
    }


def _verdict(scores: Scores, majority: Scores, classes: Classes) -> list[str]:
    result = scores.random
    sentences = [
        tr(
            "Of {count:,} hidden labels, {accuracy} came out right (kappa {kappa}), against "
            "{baseline} for always naming the commonest class.",
            count=int(result.counts.sum()),
            accuracy=percent(result.accuracy),
            kappa=score(result.kappa),
            baseline=percent(majority.random.accuracy),
        )
    ]
    if scores.spatial:
        sentences.append(
            tr(
                "In a district without labels, expect about {accuracy} (kappa {kappa}).",
                accuracy=percent(scores.spatial.accuracy),
                kappa=score(scores.spatial.kappa),
            )
        )
    missed = [f"“{classes.names[each]}”" for each in np.flatnonzero(result.recall < _POOR_RECALL)]
    if scores.is_weak(majority):
        sentences.append(tr("That is little better than guessing. Do not rely on these classes."))
    elif missed:
        sentences.append(
            tr("Most buildings of these classes are missed: {classes}.", classes=listed(missed))
        )
    return sentences


def _effect(outcome: Outcome) -> list[str]:
    nesting = outcome.graph.sites.nesting
    is_free = nesting.is_host & ~nesting.any_row(outcome.labels >= 0) & (outcome.after >= 0)
    changes = tr(
        "The correction changed {changed:,} of {count:,} buildings without a label.",
        changed=np.count_nonzero(is_free & (outcome.before != outcome.after)),
        count=np.count_nonzero(is_free),
    )
    if not outcome.scores:
        return [changes]
    gain = tr(
        "Held-out kappa went from {before} to {after}.",
        before=score(outcome.scores.before.random.kappa),
        after=score(outcome.scores.after.random.kappa),
    )
    sentences = [f"{changes} {gain}"]
    if outcome.scores.does_harm:
        sentences.append(tr("Here the correction does harm. Run again with it set to “None”."))
    return sentences


def _skill(methods: dict[str, Scores], more: Sequence[Block] = ()) -> Section:
    meaning = tr(
        "The labels were hidden a fifth at a time, repeated footprints together, and nothing was "
        "fitted, tuned or smoothed with the hidden ones. Random folds tell how well buildings "
        "among the labels are classed; spatial folds, how well a district without labels is. Kappa "
        "is 0 for guessing and 1 for no mistake. Macro-F1 weighs every class alike."
    )
    header = [tr("Method"), tr("Accuracy"), tr("Macro-F1"), tr("Kappa")]
    header += [tr("Accuracy, spatial"), tr("Macro-F1, spatial"), tr("Kappa, spatial")]
    rows = [(name, *_cells(each.random), *_cells(each.spatial)) for name, each in methods.items()]
    return Section(
        tr("How good the classes are"), [meaning, Figures(header, rows, strong_row=0), *more]
    )


def _cells(result: Confusion | None) -> list[str]:
    values = (
        (result.accuracy, result.macro_f1, result.kappa) if result else (np.nan, np.nan, np.nan)
    )
    return [score(value) for value in values]


def _stack_weights(training: Training) -> list[Block]:
    if "blend" not in training.fit.model.parts:
        return []
    tree, svm, forest = map(score, training.fit.model.parts["blend"].shares)
    return [
        tr(
            "The stack weighs the tree {tree}, the SVM {svm} and the forest {forest}.",
            tree=tree,
            svm=svm,
            forest=forest,
        )
    ]


def _by_class(scores: Scores, classes: Classes) -> Section:
    result = scores.random
    spatial = scores.spatial or scores.random
    labelled = result.counts.sum(axis=1)
    order = np.argsort(-labelled, kind="stable")
    header = [tr("Class"), tr("Labels"), tr("Recall"), tr("Precision"), tr("Recall, spatial")]
    shares = np.column_stack([result.recall, result.precision, spatial.recall])
    rows = [(classes.names[c], f"{labelled[c]:,}", *map(percent, shares[c])) for c in order]
    meaning = tr(
        "Recall is the share of a class's buildings that were found. Precision is the share of "
        "those given the class that really have it."
    )
    shown = order[:_MOST_CHARTED]
    matrices = _matrices([result, spatial], shown, [classes.names[c] for c in shown])
    return Section(tr("Class by class"), [meaning, Figures(header, rows), matrices])


def _matrices(results: Sequence[Confusion], shown: Ints, names: list[str]) -> Chart:
    count = len(shown)
    figure, axes = panels(1, 2, 3.9) if count <= 9 else panels(2, 1, 3 + 0.4 * count)
    names = [name[:24].replace("$", r"\$") for name in names]
    for ax, result, title in zip(axes, results, (tr("Random folds"), tr("Spatial folds"))):
        counts = result.counts[np.ix_(shown, shown)]
        shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
        edges = np.arange(count + 1) - 0.5
        ax.pcolormesh(edges, edges, shares, cmap="Blues", vmin=0, vmax=1)
        ax.invert_yaxis()
        for row, column in zip(*np.nonzero(counts)):
            colour = "white" if shares[row, column] > 0.55 else "black"
            ax.text(
                column, row, counts[row, column], ha="center", va="center", size=8, color=colour
            )
        ax.set_xticks(range(count), names, rotation=40, ha="right")
        ax.set_yticks(range(count), names)
        label(ax, tr("Predicted"), tr("Labelled"), title)
    return chart(figure, tr("Confusion matrices, shaded by the share of each row."))


def _changes(outcome: Outcome) -> Section:
    graph = outcome.graph
    before = outcome.buildings_by_class(outcome.before)
    after = outcome.buildings_by_class(outcome.after)
    order = np.argsort(-after, kind="stable")
    by_class = Figures(
        [tr("Class"), tr("Buildings before"), tr("Buildings after")],
        [(outcome.classes.names[c], f"{before[c]:,}", f"{after[c]:,}") for c in order],
        bars=after[order].tolist(),
    )
    links = np.bincount(graph.status, minlength=len(status_names()))
    limits = ["", *(f"{v:,g} {unit}" for v, unit in zip(graph.limits, ("m", "", "m²", "m²")))]
    rows = [(name, limit, f"{n:,}") for name, limit, n in zip(status_names(), limits, links)]
    sizes = np.bincount(graph.cluster)
    groups = tr(
        "The kept links make {groups:,} groups, of which the largest holds {share} of the "
        "buildings. The counts by class include the classifier's mistakes.",
        groups=len(sizes),
        share=percent(sizes.max() / sizes.sum()),
    )
    blocks: list[Block] = [
        by_class,
        Figures([tr("Links"), tr("Limit"), tr("Number")], rows),
        groups,
    ]
    return Section(tr("What the correction did"), blocks)


def _drivers(training: Training, progress: Progress) -> list[Section]:
    learner = training.learner
    examples = training.examples
    grown = training.fit.grown
    if grown is None:
        return []
    commonest = int(np.bincount(examples.use).argmax())
    insight = study(
        grown,
        training.fit.model.features,
        gather(learner.fields, examples.row),
        learner.seed,
        progress,
        lambda rows: contributions(grown.forest, grown.rows[rows], commonest)[1],
    )
    scale = tr("probability of “{use}”", use=learner.classes.names[commonest])
    return [drivers(insight, scale, learner.classes.values(examples.use))]
