"""What a report tells of a grown forest."""

from __future__ import annotations

import importlib
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints
from ..features.feature import FeatureInfo
from ..progress import SILENT, Progress
from .explanation import Importance, contributions, permutation_importance
from .growing import Grown

_MOST_ROWS = 1000


@dataclass(frozen=True)
class Insight:
    features: Sequence[FeatureInfo]
    by_feature: Importance
    sources: list[str]
    by_source: Importance
    impurity: Floats
    rows: Ints  # the training rows that `values` and `contributions` show
    values: Floats
    contributions: Floats


def study(
    grown: Grown,
    features: Sequence[FeatureInfo],
    values: Floats,
    seed: int,
    progress: Progress = SILENT,
    explain: Callable[[Ints], Floats] | None = None,
) -> Insight:
    """`values` are the training rows as users know them, before any scaling.

    `explain` gives the contributions of some of them, where they are not the forest's own.
    """
    sources = list(dict.fromkeys(feature.source for feature in features))
    groups = [[i for i, f in enumerate(features) if f.source == source] for source in sources]
    rows = np.arange(0, len(values), math.ceil(len(values) / _MOST_ROWS))
    return Insight(
        features,
        permutation_importance(grown, seed, None, progress.part(0, 0.7)),
        sources,
        permutation_importance(grown, seed, groups, progress.part(0.7, 0.9)),
        grown.impurity_importance,
        rows,
        values[rows],
        explain(rows) if explain else contributions(grown.forest, grown.rows[rows])[1],
    )


def joint_contributions(
    grown: Grown, rows: Floats, progress: Progress = SILENT
) -> list[dict[tuple[int, ...], float]]:
    """For each row, what each set of features contributes together, by treeinterpreter."""
    interpreter = importlib.import_module("treeinterpreter.treeinterpreter")  # optional
    totals: list[dict[tuple[int, ...], float]] = [{} for _ in rows]
    for done, tree in enumerate(grown.estimators):
        progress(done / len(grown.estimators))
        _, _, joint = interpreter.predict(tree, rows, joint_contribution=True)
        for total, parts in zip(totals, joint):
            for features, value in parts.items():
                total[features] = total.get(features, 0) + value.item() / len(grown.estimators)
    return totals
