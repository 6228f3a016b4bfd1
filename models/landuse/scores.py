"""How well hidden labels came out, and the baseline that scores stand beside."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints, ratio
from .labels import Examples
from .sites import Sites

# Under this, agreement with the labels is little better than chance.
_WEAK_KAPPA = 0.2


@dataclass(frozen=True)
class Confusion:
    counts: Ints  # labelled class × predicted class

    @classmethod
    def of(cls, labelled: Ints, predicted: Ints, classes: int) -> Confusion:
        cells = np.bincount(labelled * classes + predicted, minlength=classes**2)
        return cls(cells.reshape(classes, classes))

    @property
    def accuracy(self) -> float:
        return float(ratio(np.trace(self.counts), self.counts.sum()))

    @property
    def kappa(self) -> float:
        chance = self.counts.sum(axis=0) @ self.counts.sum(axis=1) / self.counts.sum() ** 2
        return float(ratio(self.accuracy - chance, 1 - chance))

    @property
    def recall(self) -> Floats:
        return ratio(np.diag(self.counts), self.counts.sum(axis=1))

    @property
    def precision(self) -> Floats:
        return ratio(np.diag(self.counts), self.counts.sum(axis=0))

    @property
    def macro_f1(self) -> float:
        both = self.counts.sum(axis=0) + self.counts.sum(axis=1)
        return float(np.nanmean(ratio(2 * np.diag(self.counts), both)))


@dataclass(frozen=True)
class Scores:
    """One method's results on hidden labels, under random folds and perhaps spatial ones."""

    random: Confusion
    spatial: Confusion | None = None

    @classmethod
    def of(cls, examples: Examples, guesses: Sequence[Ints], classes: int) -> Scores:
        """`guesses` has the held-out classes under each of the `partitions`."""
        return cls(*(Confusion.of(examples.use, guess, classes) for guess in guesses))

    def is_weak(self, baseline: Scores) -> bool:
        """Whether it is little better than guessing."""
        beats_chance = self.random.kappa >= _WEAK_KAPPA
        return not beats_chance or self.random.accuracy <= baseline.random.accuracy


def partitions(examples: Examples, sites: Sites, seed: int, in_full: bool) -> list[Ints]:
    """Each example's fold: random folds, and spatial ones too if `in_full`."""
    folds = [examples.random_folds(seed)]
    if in_full:
        folds.append(examples.spatial_folds(sites))
    return folds


def majority(examples: Examples, folds: Sequence[Ints], classes: int) -> Scores:
    """The baseline: every hidden building gets the class that is commonest in the other folds."""
    guesses = []
    for fold in folds:
        counts = np.zeros((fold.max() + 1, classes))
        np.add.at(counts, (fold, examples.use), 1)
        in_other_folds = counts.sum(axis=0) - counts
        guesses.append(in_other_folds.argmax(axis=1)[fold])
    return Scores.of(examples, guesses, classes)
