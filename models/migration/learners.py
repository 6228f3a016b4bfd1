"""The three learners: PDTR (principal components and a regression tree), SVR and a forest."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from functools import partial
from typing import Any

import numpy as np

from ..arrays import Floats, Ints, Mask, ratio
from ..learning.growing import TreeSettings, grow
from ..learning.validation import random_folds
from ..messages import tr
from ..progress import Progress

LEAST_ROWS = 8
_DEPTHS = tuple(range(1, 21))
_LEAF_WEIGHTS = (0.0, 0.005, 0.01, 0.02, 0.03, 0.05, 0.1, 0.2)
_FOREST = TreeSettings(trees=60, max_features=0.5, min_samples_leaf=3)


class Method(IntEnum):
    BEST = 0
    PDTR = 1
    SVR = 2
    FOREST = 3
    DAMPED = 4

    @property
    def label(self) -> str:
        labels = (tr("Best by backtest"), "PDTR", "SVR", tr("Forest"), tr("Damped persistence"))
        return labels[self]


LEARNERS = (Method.PDTR, Method.SVR, Method.FOREST)


@dataclass(frozen=True)
class Settings:
    """A tree setting that is None is found by a sweep."""

    components: int = 24
    depth: int | None = None
    leaf_weight: float | None = None
    seed: int = 21


@dataclass(frozen=True)
class Standardiser:
    """Fills gaps with the mean, then scales. An input that does not vary becomes 0."""

    mean: Floats
    weight: Floats

    def __call__(self, rows: Floats) -> Floats:
        return np.nan_to_num((rows - self.mean) * self.weight)


@dataclass(frozen=True)
class Components:
    standardise: Standardiser
    loadings: Floats  # components × inputs
    explained: Floats  # each component's share of the variance

    def __call__(self, rows: Floats) -> Floats:
        return self.standardise(rows) @ self.loadings.T


@dataclass(frozen=True)
class Sweep:
    """The mean squared error on held-out training rows, for each value of a setting."""

    values: tuple[float, ...]
    errors: Floats
    chosen: float


@dataclass(frozen=True)
class Anatomy:
    """What a report shows of a PDTR."""

    components: Components
    depth: Sweep
    leaf_weight: Sweep


@dataclass(frozen=True)
class Fitted:
    predict: Callable[[Floats], Floats]
    anatomy: Anatomy | None = None


def fit(
    method: Method, rows: Floats, target: Floats, year: Ints, settings: Settings, progress: Progress
) -> Fitted:
    """Everything is fitted on these rows alone."""
    if method is Method.FOREST:
        standardise = fit_standardiser(rows)
        forest = grow(standardise(rows), target, _FOREST, settings.seed, progress).forest
        return Fitted(lambda new: forest.predict(standardise(new))[:, 0])
    components = fit_components(rows, settings.components)
    if method is Method.SVR:
        from sklearn.svm import SVR

        # The margin and the penalty are in the target's unit, so that is standardised too.
        middle, spread = target.mean(), target.std() or 1.0
        svr = SVR().fit(components(rows), (target - middle) / spread)
        return Fitted(lambda new: svr.predict(components(new)) * spread + middle)
    depth, leaf_weight = _sweeps(rows, target, year, settings, progress)
    tree = _tree(components(rows), target, settings.seed, depth.chosen, leaf_weight.chosen)
    return Fitted(
        lambda new: tree.predict(components(new)), Anatomy(components, depth, leaf_weight)
    )


def fit_standardiser(rows: Floats) -> Standardiser:
    mean = ratio(np.nansum(rows, axis=0), np.isfinite(rows).sum(axis=0), 0.0)
    spread = np.nan_to_num(rows - mean).std(axis=0)
    varies = spread > 1e-12 * np.abs(mean)
    return Standardiser(mean, ratio(1.0, spread * varies, 0.0))


def fit_components(rows: Floats, most: int) -> Components:
    """At most rows − 1 components, and none that is only rounding noise."""
    standardise = fit_standardiser(rows)
    _, sizes, axes = np.linalg.svd(standardise(rows), full_matrices=False)
    count = max(1, min(most, len(rows) - 1, int(np.sum(sizes > 1e-8 * sizes[0]))))
    axes = axes[:count]
    # An axis has no direction of its own; point each along its largest loading.
    signs = np.sign(axes[np.arange(count), np.abs(axes).round(9).argmax(axis=1)])
    explained = ratio(sizes[:count] ** 2, np.sum(sizes**2), 0.0)
    return Components(standardise, axes * signs[:, None], explained)


def _tree(scores: Floats, target: Floats, seed: int, depth: float, leaf_weight: float) -> Any:
    from sklearn.tree import DecisionTreeRegressor

    tree = DecisionTreeRegressor(
        max_depth=int(depth), min_weight_fraction_leaf=leaf_weight, random_state=seed
    )
    return tree.fit(scores.astype(np.float32), target, check_input=False)


def _sweeps(
    rows: Floats, target: Floats, year: Ints, settings: Settings, progress: Progress
) -> tuple[Sweep, Sweep]:
    """The depth first, and then the leaf weight at that depth, as in the paper."""
    folds = []
    for hidden in _hidden_rows(year, settings.seed):
        scores = fit_components(rows[~hidden], settings.components)(rows).astype(np.float32)
        folds.append((scores, hidden))

    def error(depth: float, leaf_weight: float) -> float:
        misses = []
        for scores, hidden in folds:
            progress.check()
            tree = _tree(scores[~hidden], target[~hidden], settings.seed, depth, leaf_weight)
            misses.append(tree.predict(scores[hidden], check_input=False) - target[hidden])
        return float(np.mean(np.concatenate(misses) ** 2))

    by_depth = partial(error, leaf_weight=settings.leaf_weight or 0.0)
    depth = _sweep(_DEPTHS, by_depth, settings.depth)
    return depth, _sweep(_LEAF_WEIGHTS, partial(error, depth.chosen), settings.leaf_weight)


def _sweep(
    values: tuple[float, ...], error: Callable[[float], float], given: float | None
) -> Sweep:
    errors = np.array([error(value) for value in values])
    return Sweep(values, errors, values[int(errors.argmin())] if given is None else given)


def _hidden_rows(year: Ints, seed: int) -> list[Mask]:
    """The latest year or years, or where there are too few, five folds."""
    latest = year >= np.sort(year)[-min(len(year), LEAST_ROWS)]
    if np.sum(~latest) >= LEAST_ROWS:
        return [latest]
    fold = random_folds(len(year), seed)
    return [fold == number for number in np.unique(fold)]
