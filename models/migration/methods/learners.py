"""The methods of a forecast, and the three that learn: PDTR, SVR and a forest."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any, Protocol

import numpy as np

from ...arrays import Floats, Ints
from ...learning.forest import Forest
from ...learning.growing import TreeSettings, grow
from ...messages import tr
from ...progress import Progress
from .components import Components, fit_components, fit_scaler
from .pdtr import LearnerSettings, fit_pdtr

_FOREST = TreeSettings(trees=60, max_features=0.5, min_samples_leaf=3)
_THRIFTY_FOREST = replace(_FOREST, most_rows=700)


class Method(IntEnum):
    BEST = 0
    PDTR = 1
    SVR = 2
    FOREST = 3
    DAMPED = 4

    @property
    def output_name(self) -> str:
        """The same in every language, so that scripts and styles can rely on it."""
        return ("Best by backtest", "PDTR", "SVR", "Forest", "Damped persistence")[self]

    @property
    def label(self) -> str:
        labels = (tr("Best by backtest"), "PDTR", "SVR", tr("Forest"), tr("Damped persistence"))
        return labels[self]


LEARNERS = (Method.PDTR, Method.SVR, Method.FOREST)


class Learner(Protocol):
    def predict(self, rows: Floats) -> Floats: ...


@dataclass(frozen=True)
class _Svr:
    components: Components
    regressor: Any

    def predict(self, rows: Floats) -> Floats:
        return np.asarray(self.regressor.predict(self.components.scores(rows)))


@dataclass(frozen=True)
class _ScaledForest:
    scaler: Any
    forest: Forest

    def predict(self, rows: Floats) -> Floats:
        return self.forest.predict(self.scaler.transform(rows))[:, 0]


def fit_learner(
    method: Method,
    rows: Floats,
    target: Floats,
    year: Ints,
    settings: LearnerSettings,
    progress: Progress,
) -> Learner:
    """Everything is fitted on these rows alone. `year` tells the sweeps which to hold out."""
    if method is Method.PDTR:
        return fit_pdtr(rows, target, year, settings, progress)
    if method is Method.SVR:
        return _fit_svr(rows, target, settings)
    scaler = fit_scaler(rows)
    trees = _THRIFTY_FOREST if settings.is_thrifty else _FOREST
    grown = grow(scaler.transform(rows), target, trees, settings.seed, progress)
    return _ScaledForest(scaler, grown.forest)


def _fit_svr(rows: Floats, target: Floats, settings: LearnerSettings) -> _Svr:
    from sklearn import compose, preprocessing, svm

    components = fit_components(rows, settings.components)
    # The margin and the penalty are in the target's unit, so that is standardised too.
    regressor = compose.TransformedTargetRegressor(
        svm.SVR(), transformer=preprocessing.StandardScaler(), check_inverse=False
    )
    return _Svr(components, regressor.fit(components.scores(rows), target))
