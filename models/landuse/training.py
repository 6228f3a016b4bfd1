"""Trains a classifier, and tests it and its rivals on labels that they did not see."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import product

import numpy as np

from ..arrays import Floats, Ints, Mask
from ..features.feature import Feature
from ..learning.validation import held_out
from ..progress import SILENT, Progress
from . import remarks
from .correction import Predictions
from .features import for_learner, with_likely_floors
from .labels import MOST_LABELS, Classes, Examples, examples_of
from .model import Fit, LandUseModel, Method, fit, likeliest
from .scores import Scores, majority, partitions
from .sites import Sites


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

    def predictions(self, examples: Examples, rows: Ints, progress: Progress) -> Predictions:
        """Of `rows`, by a model that knows only `examples`."""
        return predictions_of(self.model(examples, progress), self.fields, rows, progress)


def predictions_of(
    model: LandUseModel, fields: Sequence[Feature], rows: Ints, progress: Progress = SILENT
) -> Predictions:
    """The classes and probabilities that `model` gives `rows`, in the form that `correct` takes."""
    probabilities = model.predict(fields, rows, progress)
    return Predictions(rows, likeliest(probabilities), probabilities, len(model.classes))


@dataclass(frozen=True)
class Training:
    """A fitted classifier, and how it and its rivals did on hidden labels."""

    learner: Learner
    fit: Fit
    examples: Examples
    predicted: Ints  # for each example, under random folds
    own: Scores
    rivals: dict[Method, Scores]
    majority: Scores

    def summary(self) -> dict[str, float]:
        """The scores that a model file keeps."""
        return {
            "accuracy": self.own.random.accuracy,
            "kappa": self.own.random.kappa,
            "macro_f1": self.own.random.macro_f1,
            "accuracy_majority": self.majority.random.accuracy,
        }


def train_classifier(
    features: Sequence[Feature],
    labels: Ints,
    classes: Classes,
    sites: Sites,
    *,
    method: Method = Method.CONTEXT,
    seed: int = 21,
    takes_all: bool = False,
    in_full: bool = False,
    layer_name: str = "",
    progress: Progress = SILENT,
) -> Training:
    """Fit a classifier on the labelled buildings, and score it on labels hidden a fifth at a time.

    Parameters
    ----------
    features : a value of each for every building, as `describe` gives them.
    labels : each building's class, as an index into `classes`; -1 where it is unknown.
    sites : from `find_sites`. The buildings of one site always fall in one fold.
    takes_all : use every feature, and not only those that suit `method`.
    in_full : also score under spatial folds, and score the other methods.
    layer_name : how messages name the buildings.
    """
    examples = examples_of(labels, sites, [feature.values for feature in features])
    remarks.check_examples(examples, classes, layer_name, progress)
    examples = examples[examples.at_most(MOST_LABELS, seed)]
    remarks.check_floors(sites, examples, layer_name, progress)
    features = with_likely_floors(features, sites)
    usable = [each for each in features if np.isfinite(each.values[examples.row]).any()]
    remarks.check_features(features, usable, layer_name, progress)
    learner = Learner(usable, classes, method, seed, takes_all)
    return _train(learner, examples, sites, in_full, progress)


def _train(
    learner: Learner, examples: Examples, sites: Sites, in_full: bool, progress: Progress
) -> Training:
    folds = partitions(examples, sites, learner.seed, in_full)
    count = len(learner.classes)
    learners = [learner]
    if in_full:
        # A stack holds the three single models, so they need no fits of their own.
        others = {Method.CONTEXT, Method.STACK} - {learner.method}
        learners += [replace(learner, method=method) for method in sorted(others)]
    guesses: dict[Method, list[Ints]] = {}
    steps = len(learners) * len(folds) + 1
    for step, (each, fold) in enumerate(product(learners, folds)):
        methods = [each.method]
        if each.method == Method.STACK and in_full:
            methods += [m for m in (Method.FOREST, Method.SVM, Method.TREE) if m != learner.method]
        part = progress.part(step / steps, (step + 1) / steps)
        for method, guess in zip(methods, _held_out(each, methods, examples, fold, part).T):
            guesses.setdefault(method, []).append(guess.astype(int))
    scores = {method: Scores.of(examples, guesses[method], count) for method in sorted(guesses)}
    own = scores.pop(learner.method)
    return Training(
        learner,
        learner.fit(examples, progress.part(1 - 1 / steps, 1)),
        examples,
        predicted=guesses[learner.method][0],
        own=own,
        rivals=scores,
        majority=majority(examples, folds, count),
    )


def _held_out(
    learner: Learner, methods: Sequence[Method], examples: Examples, fold: Ints, progress: Progress
) -> Floats:
    """Examples × methods: the class that each gets while its fold is hidden."""

    def predict(hidden: Mask, quiet: Progress) -> Floats:
        model = learner.model(examples[~hidden], quiet)
        rows = examples.row[hidden]
        each = [replace(model, method=m).predict(learner.fields, rows, quiet) for m in methods]
        return np.argmax(each, axis=2).T

    return held_out(fold, predict, progress)
