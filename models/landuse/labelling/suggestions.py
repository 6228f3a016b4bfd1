"""Chooses the buildings that are worth labelling next."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy.spatial import cKDTree

from ...arrays import Floats, Ints, Mask
from ..sites import Sites
from ..validation.plan import Origin

_LEAST_TO_DOUBT = 30  # labels
_ONE_RANDOM_IN = 6
_NEIGHBOURS_SKIPPED = 5


@dataclass(frozen=True)
class Suggestions:
    """In the order in which to label them."""

    site: Ints
    origin: Ints


def can_doubt(sites: Sites, labels: Ints) -> bool:
    """Whether the labels are enough for a classifier to say where it is unsure."""
    of_site = sites.highest(labels + 1)
    known = of_site[of_site > 0]
    return len(known) >= _LEAST_TO_DOUBT and len(np.unique(known)) > 1


def suggest(
    count: int,
    sites: Sites,
    labels: Ints,
    margin: Floats | None = None,
    seed: int = 21,
    is_avoided: Mask | None = None,
) -> Suggestions:
    """Up to `count` unlabelled sites: the most doubtful, with a random one in every six.

    Args:
        labels: Each building's known class, or -1.
        margin: By how much each building's likeliest use leads the next. Without it, all are
            random.
        is_avoided: The sites to ask for only when no others are left.
    """
    is_labelled = sites.highest(labels + 1) > 0
    if is_avoided is None:
        is_avoided = np.zeros(len(sites), bool)
    rng = np.random.default_rng([seed, int(is_labelled.sum())])
    shuffled = rng.permutation(np.flatnonzero(~is_labelled))
    shuffled = shuffled[np.argsort(is_avoided[shuffled], kind="stable")]
    count = min(count, len(shuffled))
    origin = np.full(count, Origin.RANDOM)
    if margin is None:
        return Suggestions(shuffled[:count], origin)

    # The random ones are drawn first, so that a doubtful building has its fair chance to be one.
    is_random = np.arange(count) % _ONE_RANDOM_IN == _ONE_RANDOM_IN // 2
    drawn, others = np.split(shuffled, [is_random.sum()])
    by_doubt = others[np.lexsort((margin[sites.lead[others]].round(9), is_avoided[others]))]
    site = np.empty(count, int)
    site[is_random] = drawn
    site[~is_random] = _spread_out(by_doubt, count - len(drawn), drawn, sites, is_avoided)
    origin[~is_random] = Origin.DOUBT
    return Suggestions(site, origin)


def _spread_out(ranked: Ints, count: int, taken: Ints, sites: Sites, is_avoided: Mask) -> Ints:
    """The first `count`, less those next to one that is taken: they would teach the same."""
    tree = cKDTree(np.round(sites.xy, 3), balanced_tree=False)
    # The tree names a missing neighbour by the index past the last.
    is_blocked = np.append(is_avoided, True)

    def block_around(chosen: Ints) -> None:
        is_blocked[tree.query(tree.data[chosen], _NEIGHBOURS_SKIPPED + 1)[1]] = True

    block_around(taken)
    picks: list[int] = []
    for at, site in enumerate(ranked):
        if len(picks) == count:
            break
        if not is_blocked[site]:
            picks.append(at)
            block_around(site)
    return np.concatenate([ranked[picks], np.delete(ranked, picks)])[:count]
