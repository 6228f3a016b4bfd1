"""Trains a classifier, and tests it and its rivals on labels that they did not see."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from ..arrays import Floats, Ints, Mask
from ..features.feature import Feature
from ..learning.validation import held_out
from ..messages import InhabitError, listed, tr
from ..progress import Progress
from .correction import Beliefs
from .features import for_learner
from .labels import Classes, Confusion, Examples
from .model import Fit, LandUseModel, Method, fit, likeliest
from .sites import Sites

# Under this, agreement with the labels is little better than chance.
WEAK_KAPPA = 0.2
_UNEVEN_GAPS = 0.15


@dataclass(frozen=True)
class Learner:
    """A method with its features. It remembers its models, as several tests need the same."""

    features: Sequence[Feature]
    classes: Classes
    method: Method
    seed: int
    takes_all: bool = False  # features that the user picked are used whatever the method
    _models: dict[bytes, LandUseModel] = field(default_factory=dict, init=False)

    @property
    def fields(self) -> Sequence[Feature]:
        if self.takes_all:
            return self.features
        return for_learner(self.features, self.method == Method.CONTEXT) or self.features

    def fit(self, examples: Examples, progress: Progress) -> Fit:
        return fit(self.fields, examples, self.classes, self.method, self.seed, progress)

    def model(self, examples: Examples, progress: Progress) -> LandUseModel:
        key = examples.row.tobytes()
        if key not in self._models:
            self._models[key] = self.fit(examples, progress).model
        return self._models[key]

    def beliefs(self, examples: Examples, rows: Ints, progress: Progress) -> Beliefs:
        """Of `rows`, by a model that knows only `examples`."""
        return beliefs_of(self.model(examples, progress), self.fields, rows, progress)


def beliefs_of(
    model: LandUseModel, fields: Sequence[Feature], rows: Ints, progress: Progress
) -> Beliefs:
    probabilities = model.predict(fields, rows, progress)
    return Beliefs(rows, likeliest(probabilities), probabilities, len(model.classes))


@dataclass(frozen=True)
class Trial:
    """A method's held-out results."""

    label: str
    random: Confusion
    spatial: Confusion | None = None


@dataclass(frozen=True)
class Training:
    fit: Fit
    examples: Examples
    predicted: Ints  # for each example, under random folds
    own: Trial
    rivals: list[Trial]
    majority: Trial


def usable(
    features: Sequence[Feature], examples: Examples, layer_name: str, progress: Progress
) -> list[Feature]:
    """Those that some labelled building has a value for."""
    kept = [f for f in features if np.isfinite(f.values[examples.row]).any()]
    if not kept:
        raise InhabitError(
            tr(
                "{layer}: the features are empty for every labelled building. Choose others.",
                layer=layer_name,
            )
        )
    if dropped := sorted({f.name for f in features} - {f.name for f in kept}):
        progress.note(tr("Features without values, left out: {fields}.", fields=listed(dropped)))
    return kept


def warn_of_uneven_floors(
    sites: Sites, examples: Examples, layer_name: str, progress: Progress
) -> None:
    """Hidden labels cannot show how a model does on buildings unlike the labelled ones."""
    is_gap = np.isnan(sites.floors)
    labelled, everywhere = is_gap[examples.site].mean(), is_gap.mean()
    if everywhere - labelled > _UNEVEN_GAPS:
        progress.warn(
            tr(
                "{layer}: floors are unknown for {all:.0%} of the buildings, but for only "
                "{labelled:.0%} of the labelled ones, so the scores may not hold for the rest. "
                "Label more buildings without floors, or choose a fuller floors or height field.",
                layer=layer_name,
                all=everywhere,
                labelled=labelled,
            )
        )


def partitions(examples: Examples, sites: Sites, seed: int, in_full: bool) -> list[Ints]:
    """Random folds, and spatial ones too if `in_full`."""
    return [examples.random_folds(seed), *([examples.spatial_folds(sites)] if in_full else [])]


def majority(examples: Examples, folds: Sequence[Ints], classes: int) -> Trial:
    """The baseline: every hidden building gets the class that is commonest in the other folds."""
    results = []
    for fold in folds:
        counts = np.zeros((fold.max() + 1, classes))
        np.add.at(counts, (fold, examples.use), 1)
        guess = (counts.sum(axis=0) - counts).argmax(axis=1)[fold]
        results.append(Confusion.of(examples.use, guess, classes))
    return Trial(tr("Always the commonest class"), *results)


def train(
    learner: Learner, examples: Examples, sites: Sites, in_full: bool, progress: Progress
) -> Training:
    """`in_full` adds spatial folds and the other methods, which only a report shows."""
    folds, count = partitions(examples, sites, learner.seed, in_full), len(learner.classes)
    learners = [learner]
    if in_full:
        # A stack holds the three single models, so they need no fits of their own.
        others = {Method.CONTEXT, Method.STACK} - {learner.method}
        learners += [replace(learner, method=method) for method in sorted(others)]
    guesses: dict[Method, list[Ints]] = {}
    steps = len(learners) * len(folds) + 1
    for step, (each, fold) in enumerate((each, fold) for each in learners for fold in folds):
        methods = [each.method]
        if each.method == Method.STACK and in_full:
            methods += [m for m in (Method.FOREST, Method.SVM, Method.TREE) if m != learner.method]
        part = progress.part(step / steps, (step + 1) / steps)
        for method, guess in zip(methods, _held_out(each, methods, examples, fold, part).T):
            guesses.setdefault(method, []).append(guess.astype(int))
    trials = {
        method: Trial(method.label, *(Confusion.of(examples.use, g, count) for g in by_folds))
        for method, by_folds in sorted(guesses.items())
    }
    return Training(
        learner.fit(examples, progress.part(1 - 1 / steps, 1)),
        examples,
        guesses[learner.method][0],
        trials.pop(learner.method),
        list(trials.values()),
        majority(examples, folds, count),
    )


def _held_out(
    learner: Learner, methods: Sequence[Method], examples: Examples, fold: Ints, progress: Progress
) -> Floats:
    def predict(hidden: Mask, quiet: Progress) -> Floats:
        model, rows = learner.model(examples[~hidden], quiet), examples.row[hidden]
        each = [replace(model, method=m).predict(learner.fields, rows, quiet) for m in methods]
        return np.argmax(each, axis=2).T

    return held_out(fold, predict, progress)
