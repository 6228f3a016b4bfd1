"""Tests the correction on hidden labels, and tunes its cuts on visible ones."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Floats, Ints, Mask
from ..learning.validation import held_out
from ..messages import tr
from ..progress import Progress
from .correction import Beliefs, Correction, correct, reach
from .graph import Cuts, Graph
from .labels import Confusion, Examples
from .stack import INNER_FOLDS
from .training import Trial, majority, partitions

_FACTORS = (0.5, 2, 0.25, 4)
_LEAST_GAIN = 0.005  # of kappa; less is noise


@dataclass(frozen=True)
class Check:
    before: Trial
    after: Trial
    majority: Trial


@dataclass(frozen=True)
class Corrector:
    """`believe` gives what is held of some rows when only some examples are known."""

    graph: Graph
    method: Correction
    believe: Callable[[Examples, Ints, Progress], Beliefs]
    labels: Ints  # of every building
    examples: Examples  # the labels that are fit to test on
    classes: int
    seed: int

    def without(self, hidden: Mask) -> Corrector:
        """As if nothing on the sites of these examples had been labelled."""
        is_hidden = np.isin(self.graph.sites.of_row, self.examples.site[hidden])
        labels = np.where(is_hidden, -1, self.labels)
        return replace(self, labels=labels, examples=self.examples[~hidden])

    def beliefs_around(self, targets: Examples, graph: Graph, progress: Progress) -> Beliefs:
        rows = np.flatnonzero(reach(graph, self.method, targets.site))
        return self.believe(self.examples, rows, progress)

    def guesses(self, targets: Examples, graph: Graph, beliefs: Beliefs) -> Ints:
        """Targets × 2: their classes before and after."""
        at = np.searchsorted(beliefs.rows, targets.row)
        after = correct(graph, beliefs, self.labels, self.method).use
        return np.column_stack([beliefs.use[at], after[at]])

    def tuned(self, progress: Progress) -> Graph:
        """Each cut in turn moves to the multiple of itself with the best held-out kappa."""
        if self.method == Correction.NONE:
            return self.graph
        fold = self.examples.random_folds(self.seed, INNER_FOLDS)
        widest = replace(self.graph, cuts=Cuts(*np.multiply(self.graph.cuts, max(_FACTORS))))
        rounds = []
        for number in np.unique(fold):
            rest, targets = self.without(fold == number), self.examples[fold == number]
            rounds.append((rest, targets, rest.beliefs_around(targets, widest, progress.quiet())))
        truth = np.concatenate([targets.use for _, targets, _ in rounds])

        def kappa(graph: Graph) -> float:
            guesses = []
            for rest, targets, beliefs in rounds:
                progress.check()
                guesses.append(rest.guesses(targets, graph, beliefs)[:, 1])
            return Confusion.of(truth, np.concatenate(guesses), self.classes).kappa

        best, best_kappa = self.graph, kappa(self.graph)
        for done, (name, given) in enumerate(self.graph.cuts._asdict().items()):
            progress(done / len(best.cuts))
            for factor in _FACTORS:
                tried = replace(best, cuts=best.cuts._replace(**{name: given * factor}))
                if (score := kappa(tried)) > best_kappa + _LEAST_GAIN:
                    best, best_kappa = tried, score
        return best

    def check(self, tune: bool, in_full: bool, progress: Progress) -> Check:
        """Hidden labels reach neither the classifier, nor the neighbours, nor the tuning."""

        # Labels that are no examples would otherwise stay in sight inside a hidden district.
        is_example = np.isin(self.graph.sites.of_row, self.examples.site)
        tested = replace(self, labels=np.where(is_example, self.labels, -1))

        def predict(hidden: Mask, quiet: Progress) -> Floats:
            rest, targets = tested.without(hidden), self.examples[hidden]
            graph = rest.tuned(quiet) if tune else self.graph
            return rest.guesses(targets, graph, rest.beliefs_around(targets, graph, quiet))

        if self.method == Correction.SMOOTHING:
            _ = self.graph.mixing  # built once here, and not by each fold's thread at a time
        folds = partitions(self.examples, self.graph.sites, self.seed, in_full)
        guesses = [
            held_out(fold, predict, progress.part(at / len(folds), (at + 1) / len(folds)))
            for at, fold in enumerate(folds)
        ]
        before, after = (
            [Confusion.of(self.examples.use, g[:, side].astype(int), self.classes) for g in guesses]
            for side in (0, 1)
        )
        return Check(
            Trial(tr("Before the correction"), *before),
            Trial(tr("After the correction"), *after),
            majority(self.examples, folds, self.classes),
        )
