"""Corrects each building's class by its neighbours'. Known labels never change."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from scipy.sparse import csr_matrix

from ..arrays import Floats, Ints, Mask, ratio
from ..progress import SILENT, Progress
from .graph import Graph

_ROUNDS = 10
_PRIOR_POWER = 0.25
_NEIGHBOURS_SHARE = 0.5
# A bare class has all its weight in one place, and at a half could never be outweighed.
_NEIGHBOURS_SHARE_OF_BARE = 0.8
_WORTH_OF_USUAL = 50  # labels
_TIE = 1e-9


class Correction(IntEnum):
    SMOOTHING = 0
    VOTE = 1
    NONE = 2


@dataclass(frozen=True)
class Beliefs:
    """What is held of some buildings before the correction."""

    rows: Ints
    use: Ints  # -1 where there is none
    probabilities: Floats | None  # rows × classes, or None for bare classes
    classes: int
    usual: Floats | float = 0.0  # each class's share of all buildings, for where labels are few

    def of(self, kept: Ints) -> Beliefs:
        probabilities = None if self.probabilities is None else self.probabilities[kept]
        return Beliefs(self.rows[kept], self.use[kept], probabilities, self.classes, self.usual)


@dataclass(frozen=True)
class Corrected:
    use: Ints
    support: Floats  # the smoothed probability of that use, or its share of the vote


def reach(graph: Graph, method: Correction, sites: Ints) -> Mask:
    """The buildings that have a say in the result at `sites`."""
    reached = np.zeros(len(graph.sites), bool)
    reached[sites] = True
    if method == Correction.VOTE:
        reached = np.isin(graph.cluster, graph.cluster[sites])
    elif method == Correction.SMOOTHING:
        for _ in range(_ROUNDS):
            sites = np.unique(graph.mixing[sites].indices)
            sites = sites[~reached[sites]]
            reached[sites] = True
    return np.append(reached, False)[graph.sites.of_row]


def correct(
    graph: Graph, beliefs: Beliefs, labels: Ints, method: Correction, progress: Progress = SILENT
) -> Corrected:
    """The result for `beliefs.rows`. `labels` covers all buildings, with -1 for unknown.

    A building without a class gets none, and one without a shape keeps its own.
    """
    label, site = labels[beliefs.rows], graph.sites.of_row[beliefs.rows]
    use, one_hot = np.where(label >= 0, label, beliefs.use), np.eye(beliefs.classes)
    support = np.where(use >= 0, 1.0, np.nan)
    if beliefs.probabilities is not None:
        support = np.where(label >= 0, 1, beliefs.probabilities[np.arange(len(use)), use] * support)
    placed = np.flatnonzero((site >= 0) & (use >= 0))
    if method == Correction.NONE or not len(placed):
        return Corrected(use, support)

    nodes, node = np.unique(site[placed], return_inverse=True)
    is_known = label[placed] >= 0
    is_fixed = np.bincount(node, is_known) > 0
    held = one_hot[use[placed]]
    if method == Correction.SMOOTHING and beliefs.probabilities is not None:
        held[~is_known] = beliefs.probabilities[placed[~is_known]]
    # A site has one voice, which its labelled buildings speak with if it has any.
    speaks = is_known | ~is_fixed[node]
    start = _sums(node, held, speaks / np.bincount(node, speaks)[node])
    del held
    if method == Correction.VOTE:
        cluster = graph.cluster[nodes]
        shares = _sums(cluster, start, np.ones(len(nodes)))[cluster]
        shares[is_fixed] = start[is_fixed]
        scores = shares
    elif beliefs.probabilities is None:
        scores = shares = _smooth(
            graph, nodes, start, is_fixed, _NEIGHBOURS_SHARE_OF_BARE, progress
        )
    else:
        shares = _smooth(graph, nodes, start, is_fixed, _NEIGHBOURS_SHARE, progress)
        scores = shares / _prior(graph, labels, beliefs) ** _PRIOR_POWER
    is_tied = np.sum(scores >= scores.max(axis=1, keepdims=True) - _TIE, axis=1) > 1
    rows, node = placed[~is_known], node[~is_known]
    use[rows] = np.where(is_tied[node], use[rows], scores.argmax(axis=1)[node])
    support[rows] = ratio(shares[node, use[rows]], shares.sum(axis=1)[node])
    return Corrected(use, support)


def _sums(group: Ints, values: Floats, weights: Floats) -> Floats:
    return csr_matrix((weights, (group, np.arange(len(group))))) @ values


def _smooth(
    graph: Graph, nodes: Ints, start: Floats, is_fixed: Mask, share: float, progress: Progress
) -> Floats:
    mixing = graph.mixing if len(nodes) == len(graph.sites) else graph.mixing[nodes][:, nodes]
    current = start
    for done in range(_ROUNDS):
        progress(done / _ROUNDS)
        current = mixing @ current
        current *= share
        current += (1 - share) * start
        current[is_fixed] = start[is_fixed]
    return current


def _prior(graph: Graph, labels: Ints, beliefs: Beliefs) -> Floats:
    """How common each class is. Dividing by it keeps small ones from being averaged away."""
    known = np.flatnonzero((labels >= 0) & (graph.sites.of_row >= 0))
    distinct = np.unique(graph.sites.of_row[known] * beliefs.classes + labels[known])
    counts = np.bincount(distinct % beliefs.classes, minlength=beliefs.classes)
    return counts + 1.0 + _WORTH_OF_USUAL * beliefs.usual
