"""What the last round of labelling left, and whether it still helped."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ...arrays import Floats, Ints, Mask, Texts
from ...learning.validation import held_out
from ...messages import tr
from ...progress import Progress
from ...text import folded
from ..labels import LEAST_LABELS
from ..sites import Sites
from ..training import Training
from ..validation.plan import Origin

#: The values of the field ask_how.
ORIGIN_WORDS = {Origin.RANDOM: "random", Origin.DOUBT: "doubt"}
_MOST_COMPARED = 5000
# On real towns, a round that changed less than this gained under a point of accuracy.
_LEAST_CHANGE = 0.03
# One that changed more than this gained two to five points, which a small test often misses.
_LARGE_CHANGE = 0.09


def origins(ask_how: Texts, sites: Sites) -> Ints:
    """Each site's `Origin`."""
    by_word = {word: int(origin) for origin, word in ORIGIN_WORDS.items()}
    number = {text: by_word.get(folded(text or ""), 0) for text in set(ask_how)}
    return sites.highest(np.fromiter(map(number.__getitem__, ask_how), int, len(ask_how)))


def passed_over(rank: Ints, is_labelled: Mask) -> Mask:
    """The sites that were asked for and left empty, though a later one was answered."""
    return (rank > 0) & ~is_labelled & (rank < rank[is_labelled].max(initial=0))


@dataclass(frozen=True)
class Effect:
    """Of the labels of one round."""

    labels: int
    changed: float  # the share of the unlabelled buildings that they gave another use
    accuracy_before: float
    accuracy_after: float
    beats_guessing: bool

    @property
    def gain(self) -> float:
        return self.accuracy_after - self.accuracy_before

    def told(self) -> str:
        finding = tr(
            "The last round's {count:,} labels changed the use of {changed:.1%} of the other "
            "buildings, and took the accuracy from {before:.1%} to {after:.1%}.",
            count=self.labels,
            changed=self.changed,
            before=self.accuracy_before,
            after=self.accuracy_after,
        )
        if self.changed < _LEAST_CHANGE:
            advice = tr("It hardly helped any more. You can stop, and run “Map land use”.")
        elif self.gain > 0:
            advice = tr("It still helped. Another round is worth while.")
        elif self.changed > _LARGE_CHANGE and self.beats_guessing:
            advice = tr(
                "So large a change probably helped, though the test is too small to show it. "
                "Another round is worth while."
            )
        else:
            advice = tr(
                "The test shows no gain, though it is too small to show a slight one. If the next "
                "round shows none either, stop."
            )
        return f"{finding} {advice}"


def effect_of_round(
    training: Training, sites: Sites, was_asked: Mask, progress: Progress
) -> Effect | None:
    """The classifier with and without the sites that were asked for, on the same hidden labels.

    None where there was no such round, or too little before it.
    """
    learner = training.learner
    examples = training.examples
    is_earlier = ~was_asked[examples.site]
    if is_earlier.all() or examples[is_earlier].site_count < LEAST_LABELS:
        return None
    plan = training.plan
    if len(np.unique(plan.fold[is_earlier])) < 2:
        return None

    def earlier_guess(hidden: Mask, quiet: Progress) -> Floats:
        return learner.predictions(examples[is_earlier & ~hidden], examples.row[hidden], quiet).use

    is_right = held_out(plan.fold, earlier_guess, progress) == examples.use
    rows = np.delete(sites.lead, examples.site)
    rows = rows[:: len(rows) // _MOST_COMPARED + 1]
    earlier = learner.fit(examples[is_earlier], progress.quiet()).model
    before, after = (
        model.predict(learner.fields, rows, progress.quiet()).argmax(axis=1)
        for model in (earlier, training.fit.model)
    )
    return Effect(
        labels=int((~is_earlier).sum()),
        changed=float(np.mean(before != after)),
        accuracy_before=float(is_right[plan.is_scored].mean()),
        accuracy_after=training.own.main.accuracy,
        beats_guessing=not training.own.is_weak(training.majority),
    )
