"""Plans a test that stands for the unlabelled buildings, however the labels were chosen.

Clustered labels get folds by nearest-neighbour distance matching, the idea of kNNDM in the R
package CAST.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import IntEnum

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial import cKDTree
from scipy.stats import mannwhitneyu

from ...arrays import Floats, Ints, Mask
from ...learning.validation import FOLDS
from ...messages import tr
from ...progress import SILENT, Progress
from ...spatial.geometry import compact_blocks
from ..labels import LEAST_LABELS, Examples
from ..sites import Sites

_ENOUGH_RANDOM = 50
# The distance from unlabelled buildings to a label, over that between labels. A random draw gives
# 0.9 to 1.2, and labels along streets 4 or more.
_CLUSTERED_RATIO = 1.5
_BY_CHANCE = 0.001
_OUT_OF_REACH_RATIO = 2
_MOST_TARGETS = 5000
_MOST_CLUSTERED = 1500  # the time and memory of clustering grow with the square
_CLUSTER_COUNTS = 20
_QUANTILES = np.linspace(0.025, 0.975, 20)
_COST_OF_TOO_NEAR = 2  # over that of too far, as it flatters the classifier
_DISTRICTS = 12


class Origin(IntEnum):
    """Why a building was labelled."""

    UNKNOWN = 0
    RANDOM = 1
    DOUBT = 2


@dataclass(frozen=True)
class Plan:
    """Each array has a value for every example. Those that are not scored still teach."""

    fold: Ints
    is_scored: Mask
    group: Ints  # examples that tend to be right or wrong together
    unlabelled: int  # the sites that the test stands for
    second_fold: Ints | None = None  # spatial blocks or, for clustered labels, random folds
    is_clustered: bool = False

    @property
    def partitions(self) -> list[Ints]:
        return [self.fold] if self.second_fold is None else [self.fold, self.second_fold]

    def main_test_of(self, kept: Ints) -> Plan:
        """For some of the examples, without the second test."""
        return replace(
            self,
            fold=self.fold[kept],
            is_scored=self.is_scored[kept],
            group=self.group[kept],
            second_fold=None,
        )


def plan_test(
    examples: Examples,
    sites: Sites,
    seed: int,
    origin: Ints | None = None,
    in_full: bool = False,
    progress: Progress = SILENT,
) -> Plan:
    """Choose the folds and the labels to score on, and tell the user of what is unusual.

    `origin` is each site's `Origin`, where known. `in_full` adds a second test for comparison.
    """
    is_scored = np.ones(len(examples), bool)
    if origin is not None:
        is_scored = _fair(origin[examples.site], progress)
    random_fold = examples.random_folds(seed)
    labelled, place = np.unique(examples.site, return_inverse=True)
    xy = np.round(sites.xy[labelled], 3)
    tree = cKDTree(xy)
    unlabelled = np.delete(sites.xy, labelled, axis=0)
    to_label = tree.query(unlabelled[:: len(unlabelled) // _MOST_TARGETS + 1].round(3))[0]
    between_labels = tree.query(xy[place[is_scored]], 2)[0][:, 1]
    if not _are_clustered(to_label, between_labels):
        blocks = examples.spatial_folds(sites) if in_full else None
        return Plan(random_fold, is_scored, examples.site, len(unlabelled), blocks)

    fold = _matched_folds(xy, to_label, progress)
    _warn_of_clusters(to_label, between_labels, _to_other_folds(xy, fold), progress)
    district = compact_blocks(xy, _DISTRICTS)
    second_fold = random_fold if in_full else None
    return Plan(
        fold[place], is_scored, district[place], len(unlabelled), second_fold, is_clustered=True
    )


def _fair(origin: Ints, progress: Progress) -> Mask:
    """Buildings that were asked for in doubt are the hard cases, and would score too low."""
    is_fair = origin == Origin.RANDOM
    if is_fair.sum() < _ENOUGH_RANDOM:
        is_fair = origin != Origin.DOUBT
    if is_fair.all():
        return is_fair
    if is_fair.sum() < LEAST_LABELS:
        progress.warn(
            tr(
                "Nearly all labels are of doubtful buildings, so the scores are too low. Label "
                "the buildings whose ask_how is “random” as well."
            )
        )
        return np.ones(len(origin), bool)
    progress.note(
        tr(
            "All {count:,} labels teach, but only {fair:,} are scored on: the others may be "
            "harder or easier than the usual building.",
            count=len(origin),
            fair=int(is_fair.sum()),
        )
    )
    return is_fair


def _are_clustered(to_label: Floats, between_labels: Floats) -> bool:
    if len(to_label) < LEAST_LABELS:
        return False
    is_farther = np.median(to_label) > _CLUSTERED_RATIO * np.median(between_labels)
    chance = mannwhitneyu(to_label, between_labels, alternative="greater").pvalue
    return bool(is_farther and chance < _BY_CHANCE)


def _matched_folds(xy: Floats, to_label: Floats, progress: Progress) -> Ints:
    """Folds of whole clusters, in which a hidden label lies as far from the visible ones as an
    unlabelled building does from any."""
    anchors = xy[:: len(xy) // _MOST_CLUSTERED + 1]
    anchor = cKDTree(anchors).query(xy)[1]
    hierarchy = linkage(anchors, "ward")
    candidates = [compact_blocks(xy, FOLDS)]
    for count in np.unique(np.geomspace(FOLDS, len(anchors) / 2, _CLUSTER_COUNTS).astype(int)):
        fold = _dealt_out(fcluster(hierarchy, count, "maxclust")[anchor] - 1)
        if np.bincount(fold).max() <= len(xy) / 2:
            candidates.append(fold)

    wanted = np.quantile(to_label, _QUANTILES)

    def mismatch(fold: Ints) -> float:
        progress.check()
        shortfall = np.log1p(wanted) - np.log1p(np.quantile(_to_other_folds(xy, fold), _QUANTILES))
        return round(float(np.maximum(_COST_OF_TOO_NEAR * shortfall, -shortfall).mean()), 3)

    return min(candidates, key=mismatch)


def _dealt_out(cluster: Ints) -> Ints:
    """Each cluster in turn, from the largest, joins the smallest fold."""
    sizes = np.bincount(cluster)
    fold = np.zeros(len(sizes), int)
    load = np.zeros(FOLDS)
    for each in np.argsort(-sizes, kind="stable"):
        fold[each] = load.argmin()
        load[fold[each]] += sizes[each]
    return fold[cluster]


def _to_other_folds(xy: Floats, fold: Ints) -> Floats:
    """The distance from each point to the nearest in another fold, fold by fold."""
    return np.concatenate(
        [cKDTree(xy[fold != each]).query(xy[fold == each])[0] for each in np.unique(fold)]
    )


def _warn_of_clusters(
    to_label: Floats, between_labels: Floats, in_test: Floats, progress: Progress
) -> None:
    progress.warn(
        tr(
            "The labels are clustered: they lie about {between:,.0f} m apart, but the other "
            "buildings about {far:,.0f} m from a label. The accuracy is tested with whole "
            "clusters hidden. “Suggest buildings to label” would spread the next labels.",
            between=np.median(between_labels),
            far=np.median(to_label),
        )
    )
    if np.median(to_label) > _OUT_OF_REACH_RATIO * np.median(in_test):
        progress.warn(
            tr(
                "Most buildings lie farther from the labels than any test can reach, so the true "
                "accuracy may be well below the one given. Label other parts of the town."
            )
        )
