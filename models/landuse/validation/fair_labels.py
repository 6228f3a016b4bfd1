"""Which labels may test the correction of a classification that comes in a layer's fields.

A label that went into the classification would pass it too easily. It serves only if the
classifier can be fitted again without it.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ...arrays import Ints, Texts
from ...features.feature import Feature
from ...messages import InhabitError, tr
from ...progress import Progress
from ..correction import Predictions
from ..labels import LEAST_LABELS, MOST_LABELS, Examples, examples_of
from ..model import LandUseModel, likeliest
from ..sites import Sites
from ..training import LandUseLearner
from .checking import Predictor

# No classifier of buildings gets this many unseen labels right.
_SUSPECT_AGREEMENT = 0.99
_LEAST_AGREEMENT_WITH_MODEL = 0.98
_MOST_COMPARED = 5000


def candidates(labels: Ints, use: Ints, sites: Sites, seed: int) -> Examples:
    """The labelled buildings that have a class to compare with."""
    examples = examples_of(np.where(use >= 0, labels, -1), sites, [use])
    return examples[examples.at_most(MOST_LABELS, seed)]


def without_refitting(
    examples: Examples, use: Ints, learned_sites: Ints, is_corrected: bool, progress: Progress
) -> Examples:
    """Those of `examples` that can test `use` as it stands. The user is told of the rest.

    `learned_sites` are those that the classifier was trained on, and `is_corrected` says that
    `use` is the result of an earlier correction.
    """
    nothing = examples[np.zeros(len(examples), bool)]
    if len(examples) and is_corrected:
        progress.warn(
            tr(
                "use_corr repeats the labels of an earlier correction, so labels cannot test it. "
                "For scores, correct the field that it was made from."
            )
        )
        return nothing
    was_learned = np.isin(examples.site, learned_sites)
    if was_learned.any():
        progress.warn(
            tr(
                "Labels that the classifier learned from, which cannot test it: {count}. To score "
                "on them too, use “Map land use”, or set MODEL after “Classify land use”.",
                count=int(was_learned.sum()),
            )
        )
    unseen = examples[~was_learned]
    if len(unseen) >= LEAST_LABELS and np.mean(use[unseen.row] == unseen.use) >= _SUSPECT_AGREEMENT:
        progress.warn(
            tr(
                "The class field agrees with nearly every label, so it was probably made from "
                "them, and they cannot test it. No scores are given."
            )
        )
        return nothing
    return unseen


def predictor(given: Predictions, learner: LandUseLearner | None) -> Predictor:
    """What a test corrects: `given` as it is, or what `learner` makes of the visible labels."""

    def predict(visible: Examples, rows: Ints, progress: Progress) -> Predictions:
        if learner is None:
            return given.of(rows)
        refitted = learner.predictions(visible, rows, progress)
        if given.probabilities is None:
            return replace(refitted, probabilities=None)
        return refitted

    return predict


def require_same_classes(use: Ints, labels: Ints, layer_name: str) -> None:
    labelled_classes = np.unique(labels[labels >= 0])
    if len(labelled_classes) > 1 and not np.isin(labelled_classes, use).any():
        raise InhabitError(
            tr(
                "{layer}: no value of the label field occurs in the class field. Name the classes "
                "alike in both.",
                layer=layer_name,
            )
        )


def require_classes_of(
    model: LandUseModel,
    fields: Sequence[Feature],
    sites: Sites,
    use: Texts,
    layer_name: str,
    progress: Progress,
) -> None:
    """Refitting a model says nothing of classes that it did not give."""
    rows = sites.lead[use[sites.lead].astype(bool)]
    rows = rows[:: len(rows) // _MOST_COMPARED + 1]
    by_model = likeliest(model.predict(fields, rows, progress.quiet()))
    differs = by_model != model.classes.codes(use[rows])
    if differs.sum() > (1 - _LEAST_AGREEMENT_WITH_MODEL) * len(rows):
        raise InhabitError(
            tr(
                "{layer}: the class field differs from what the model gives for {share:.0%} of the "
                "buildings. Correct the field use of “Classify land use”, with the same floors and "
                "parcels, or leave MODEL empty.",
                layer=layer_name,
                share=differs.mean(),
            )
        )
