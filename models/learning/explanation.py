"""Why a forest predicts what it does: importance, and each row's decision paths."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints, Texts, batches, objects, ratio, sum_by
from ..progress import SILENT, Progress
from .forest import Forest
from .growing import Grown

_MOST_PAIRS = 100_000


@dataclass(frozen=True)
class Importance:
    """The rise in out-of-bag squared error when features are shuffled, over the trees."""

    rise: Floats
    standard_error: Floats

    @property
    def score(self) -> Floats:
        return ratio(self.rise, self.standard_error, 0.0)


def permutation_importance(
    grown: Grown,
    seed: int,
    groups: Sequence[Sequence[int]] | None = None,
    progress: Progress = SILENT,
) -> Importance:
    """How much the out-of-bag error grows when a feature's values are shuffled.

    `grown` comes from `grow`. `groups` lists columns that are shuffled together; by default each
    stands alone.
    """
    forest = grown.forest
    rng = np.random.default_rng(seed)
    tree, row = np.nonzero(grown.in_bag == 0)
    kept = rng.random(len(tree)) < _MOST_PAIRS / max(len(tree), 1)
    tree = tree[kept]
    row = row[kept]
    # Another out-of-bag row of the same tree.
    donor = row[np.lexsort((rng.random(len(row)), tree))]
    pairs = np.bincount(tree, minlength=len(forest))

    def error_by_tree(shuffled: Sequence[int]) -> Floats:
        rows = grown.rows[row]
        columns = list(shuffled)
        rows[:, columns] = grown.rows[:, columns][donor]
        leaves = forest.descend(rows, np.arange(len(rows)), forest.roots[tree])
        squared = ((forest.value[leaves] - grown.target[row]) ** 2).sum(axis=1)
        return sum_by(tree, squared, len(forest))[pairs > 0] / pairs[pairs > 0]

    groups = groups or [[column] for column in range(grown.rows.shape[1])]
    rises = np.array(progress.map(error_by_tree, groups)) - error_by_tree([])
    return Importance(rises.mean(axis=1), rises.std(axis=1, ddof=1) / np.sqrt(rises.shape[1]))


def contributions(
    forest: Forest, rows: Floats, output: int = 0, progress: Progress = SILENT
) -> tuple[float, Floats]:
    """The bias, and rows × features of changes along the paths. They sum to the prediction."""
    value = forest.value[:, output]
    table = _path_sums(forest, value, rows.shape[1], progress)

    def explain(batch: slice) -> Floats:
        return forest.reached(rows[batch]) @ table / len(forest)

    parts = progress.map(explain, batches(len(rows), 2500))
    bias = float(value[forest.roots].mean())
    return bias, np.concatenate([np.empty((0, rows.shape[1])), *parts])


def strongest(parts: Floats, names: Sequence[str]) -> Texts:
    """The feature with the largest contribution, up or down; None where nothing contributes."""
    sizes = np.nan_to_num(np.abs(parts))
    return np.where(sizes.any(axis=1), objects(names)[sizes.argmax(axis=1)], np.array(None))


def strongest_group(parts: Floats, groups: Sequence[str]) -> Texts:
    """Like `strongest`, with the contributions of each group of features added up."""
    names = list(dict.fromkeys(groups))
    return strongest(parts @ np.equal.outer(objects(groups), objects(names)).astype(float), names)


def _path_sums(forest: Forest, value: Floats, feature_count: int, progress: Progress) -> Floats:
    """Nodes × features: what each feature's splits have changed on the way to each node."""
    table = np.zeros((len(value), feature_count))
    parents: Ints = forest.roots
    while len(parents := parents[~forest.is_leaf[parents]]):
        progress.check()
        children = forest.children[parents].ravel()
        parents = np.repeat(parents, 2)
        table[children] = table[parents]
        table[children, forest.feature[parents]] += value[children] - value[parents]
        parents = children
    return table
