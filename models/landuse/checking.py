"""Tests the correction on hidden labels, and tunes its limits on visible ones."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Floats, Ints, Mask
from ..learning.validation import held_out
from ..messages import InhabitError, tr
from ..progress import Progress
from .correction import Correction, Predictions, correct, reach
from .graph import Graph, LinkLimits
from .labels import LEAST_LABELS, Examples
from .scores import Confusion, Scores, majority, partitions
from .stack import INNER_FOLDS

_FACTORS = (0.5, 2, 0.25, 4)
_LEAST_GAIN = 0.005  # of kappa; less is noise
_LEAST_HARM = 0.01  # of kappa

# From the labels that are visible, and some rows, to the classification of those rows.
Predictor = Callable[[Examples, Ints, Progress], Predictions]


@dataclass(frozen=True)
class CorrectionScores:
    before: Scores
    after: Scores
    majority: Scores

    @property
    def does_harm(self) -> bool:
        return self.after.random.kappa < self.before.random.kappa - _LEAST_HARM


@dataclass(frozen=True)
class Corrector:
    """A correction with all that it takes to repeat it while some labels are hidden."""

    graph: Graph
    method: Correction
    predict: Predictor
    labels: Ints  # of every building
    examples: Examples  # the labels that are fit to test on
    classes: int
    seed: int

    def without(self, hidden: Mask) -> Corrector:
        """As if nothing on the sites of these examples had been labelled."""
        is_hidden = np.isin(self.graph.sites.of_row, self.examples.site[hidden])
        labels = np.where(is_hidden, -1, self.labels)
        return replace(self, labels=labels, examples=self.examples[~hidden])

    def predictions_around(
        self, targets: Examples, graph: Graph, progress: Progress
    ) -> Predictions:
        rows = np.flatnonzero(reach(graph, self.method, targets.site))
        return self.predict(self.examples, rows, progress)

    def guesses(self, targets: Examples, graph: Graph, predictions: Predictions) -> Ints:
        """Targets × 2: their classes before and after."""
        at = np.searchsorted(predictions.rows, targets.row)
        after = correct(graph, predictions, self.labels, self.method).use
        return np.column_stack([predictions.use[at], after[at]])

    def tuned(self, progress: Progress) -> Graph:
        """Each cut in turn moves to the multiple of itself with the best held-out kappa."""
        if self.method == Correction.NONE:
            return self.graph
        fold = self.examples.random_folds(self.seed, INNER_FOLDS)
        widest = replace(
            self.graph, limits=LinkLimits(*np.multiply(self.graph.limits, max(_FACTORS)))
        )
        rounds = []
        for number in np.unique(fold):
            rest = self.without(fold == number)
            targets = self.examples[fold == number]
            rounds.append(
                (rest, targets, rest.predictions_around(targets, widest, progress.quiet()))
            )
        truth = np.concatenate([targets.use for _, targets, _ in rounds])

        def kappa(graph: Graph) -> float:
            guesses = []
            for rest, targets, predictions in rounds:
                progress.check()
                guesses.append(rest.guesses(targets, graph, predictions)[:, 1])
            return Confusion.of(truth, np.concatenate(guesses), self.classes).kappa

        best = self.graph
        best_kappa = kappa(best)
        for done, (name, given) in enumerate(self.graph.limits._asdict().items()):
            progress(done / len(best.limits))
            for factor in _FACTORS:
                tried = replace(best, limits=best.limits._replace(**{name: given * factor}))
                score = kappa(tried)
                if score > best_kappa + _LEAST_GAIN:
                    best = tried
                    best_kappa = score
        return best

    def check(self, tune: bool, in_full: bool, progress: Progress) -> CorrectionScores:
        """Hidden labels reach neither the classifier, nor the neighbours, nor the tuning."""

        # Labels that are no examples would otherwise stay in sight inside a hidden district.
        is_example = np.isin(self.graph.sites.of_row, self.examples.site)
        tested = replace(self, labels=np.where(is_example, self.labels, -1))

        def guess(hidden: Mask, quiet: Progress) -> Floats:
            rest = tested.without(hidden)
            targets = self.examples[hidden]
            graph = rest.tuned(quiet) if tune else self.graph
            return rest.guesses(targets, graph, rest.predictions_around(targets, graph, quiet))

        if self.method == Correction.SMOOTHING:
            _ = self.graph.mixing  # built once here, and not by each fold's thread at a time
        folds = partitions(self.examples, self.graph.sites, self.seed, in_full)
        guesses = [
            held_out(fold, guess, progress.part(at / len(folds), (at + 1) / len(folds))).astype(int)
            for at, fold in enumerate(folds)
        ]
        return CorrectionScores(
            before=Scores.of(self.examples, [pairs[:, 0] for pairs in guesses], self.classes),
            after=Scores.of(self.examples, [pairs[:, 1] for pairs in guesses], self.classes),
            majority=majority(self.examples, folds, self.classes),
        )


def check_and_tune(
    corrector: Corrector, tune: bool, in_full: bool, progress: Progress
) -> tuple[Graph, CorrectionScores | None]:
    """The graph to correct on, and the held-out scores where there are labels enough.

    With `tune` the graph has the limits that suit the labels best. `in_full` adds spatial folds.
    """
    count = corrector.examples.site_count
    if count < LEAST_LABELS:
        if tune:
            raise _too_few_to_tune(count)
        return corrector.graph, None
    scores = corrector.check(tune, in_full, progress.part(0, 0.85))
    if not tune:
        return corrector.graph, scores
    graph = corrector.tuned(progress.part(0.85, 1))
    progress.note(_tuned_limits(graph.limits))
    return graph, scores


def _too_few_to_tune(count: int) -> InhabitError:
    return InhabitError(
        tr(
            "Tuning needs at least {least} labelled buildings that the classifier did not "
            "learn from, and there are {count}. Set LABEL_FIELD and MODEL, or untick TUNE.",
            least=LEAST_LABELS,
            count=count,
        )
    )


def _tuned_limits(limits: LinkLimits) -> str:
    return tr(
        "Tuned limits: {distance:g} m, {floors:g} floors, {footprint:g} m² of footprint "
        "and {floor_area:g} m² of floor area.",
        **limits._asdict(),
    )
