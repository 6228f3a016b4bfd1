"""Decision trees as plain arrays, which predict the same under any scikit-learn."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_matrix

from ..arrays import Floats, Ints, Mask, batches
from ..progress import SILENT, Progress

# Pairs of a row and a tree that descend together; more would fall out of the processor's cache.
_PAIRS = 60_000


@dataclass(frozen=True)
class Forest:
    """All trees' nodes in one list. A child comes after its parent; a leaf is its own child."""

    roots: Ints
    children: Ints  # nodes × 2; a row takes the second where its value is over the threshold
    feature: Ints
    threshold: Floats
    value: Floats  # nodes × outputs: one mean, or each class's share

    def __len__(self) -> int:
        return len(self.roots)

    @cached_property
    def is_leaf(self) -> Mask:
        return self.children[:, 0] == np.arange(len(self.children))

    @cached_property
    def _by_branch(self) -> tuple[Ints, Floats, Ints, Mask]:
        """Feature, threshold, next node and leaf flag, indexed by 2 × node + branch.

        scikit-learn splits on single-precision values. A threshold rounded down to that precision
        sorts them the same way, and compares faster.
        """
        single = self.threshold.astype(np.float32)
        single = np.where(single > self.threshold, np.nextafter(single, np.float32("-inf")), single)
        return (
            self.feature.repeat(2),
            single.repeat(2),
            2 * self.children.ravel(),
            self.is_leaf.repeat(2),
        )

    def descend(self, rows: Floats, row: Ints, node: Ints) -> Ints:
        """The leaf that each `rows[row]` reaches from its `node`."""
        feature, threshold, following, is_leaf = self._by_branch
        cells = np.ascontiguousarray(rows, np.float32).ravel()
        start = row * rows.shape[1]
        leaves = np.empty(len(node), np.intp)
        active = np.arange(len(node))
        at = 2 * node
        while len(active):
            for _ in range(4):
                # Every index is in range, and "wrap" is the quickest mode.
                cell = feature.take(at, mode="wrap")
                cell += start
                goes_right = cells.take(cell, mode="wrap") > threshold.take(at, mode="wrap")
                at += goes_right  # a node's two children stand side by side in `following`
                at = following.take(at, mode="wrap")
            leaves[active] = at
            going = np.flatnonzero(~is_leaf.take(at))
            active = active.take(going)
            at = at.take(going)
            start = start.take(going)
        return leaves >> 1

    def leaves(self, rows: Floats) -> Ints:
        """Trees × rows."""
        rows = np.ascontiguousarray(rows, np.float32)
        leaves = np.empty((len(self), len(rows)), np.intp)
        for trees in batches(len(self), max(1, _PAIRS // max(len(rows), 1))):
            roots = self.roots[trees]
            row = np.tile(np.arange(len(rows)), len(roots))
            node = np.repeat(roots, len(rows))
            leaves[trees] = self.descend(rows, row, node).reshape(len(roots), -1)
        return leaves

    def reached(self, rows: Floats) -> csr_matrix:
        """Rows × nodes, with 1 at each tree's leaf."""
        leaves = self.leaves(rows).T.ravel()
        starts = np.arange(0, len(leaves) + 1, len(self))
        return csr_matrix((np.ones(len(leaves)), leaves, starts), (len(rows), len(self.value)))

    def each_tree(self, rows: Floats) -> Floats:
        """A regression forest's predictions, trees × rows."""
        return self.value[:, 0][self.leaves(rows)]

    def predict(self, rows: Floats, progress: Progress = SILENT) -> Floats:
        """The mean over trees, rows × outputs."""

        def mean(batch: slice) -> Floats:
            return self.value.take(self.leaves(rows[batch]), axis=0).mean(axis=0)

        parts = progress.map(mean, batches(len(rows), 5000))
        return np.concatenate([np.empty((0, self.value.shape[1])), *parts])

    def check(self, feature_count: int) -> None:
        """Raise ValueError unless every descent ends, within the arrays."""
        count = len(self.threshold)
        shapes = (self.children.shape, self.feature.shape, self.value.shape[:-1], self.roots.ndim)
        if shapes != ((count, 2), (count,), (count,), 1) or not len(self.roots):
            raise ValueError("the trees' arrays differ in length")
        own = np.arange(count)[:, None]
        is_split = (self.children > own).all(axis=1)
        if not (is_split | (self.children == own).all(axis=1)).all():
            raise ValueError("a tree's nodes loop")
        reached = np.sort(np.concatenate([self.roots, self.children[is_split].ravel()]))
        if not np.array_equal(reached, own[:, 0]):
            raise ValueError("the nodes do not form trees")
        if self.feature.min() < 0 or self.feature.max() >= feature_count:
            raise ValueError("a tree splits on an unknown feature")
