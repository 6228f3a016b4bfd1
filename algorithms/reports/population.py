"""The reports of the population workflow."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ...models.arrays import Floats, Ints, Shapes
from ...models.learning.validation import Scores
from ...models.messages import tr
from ...models.population.allocation import Allocation, Weights
from ...models.population.counts import Counts
from ...models.population.training import Interaction, Training, verdict
from ...models.population.zone_model import Estimates, Scale
from ..display import styles
from ..display.styles import figure
from .charts import observed_against_predicted
from .maps import draw_map
from .page import Block, Figures, Report, Section, percent, score


def estimate_report(
    counts: Counts,
    estimates: Estimates,
    training: Training | None,
    allocation: Allocation | None,
    sections: Sequence[Section],
) -> Report:
    final = counts.final(estimates.people)
    counted = float(np.nansum(counts.own))
    uncounted = ~counts.is_counted()
    sentences = [
        tr(
            "{total:,.0f} people: {counted:,.0f} counted, and {estimated:,.0f} estimated where "
            "there is no count (zones: {zones}).",
            total=np.nansum(final),
            counted=counted,
            estimated=np.nansum(final[uncounted]),
            zones=int(uncounted.sum()),
        )
    ]
    outside = int(np.sum(estimates.in_range[uncounted] == 0))
    if training is not None:
        sentences.append(verdict(training))
    else:
        sentences.append(tr("The estimates come from a saved model."))
    if outside:
        sentences.append(
            tr(
                "Estimated zones unlike any that the model learned from, for which its scores and "
                "intervals do not hold: {count}.",
                count=outside,
            )
        )
    if allocation is not None:
        sentences.append(_not_counts())
    in_doubt = outside > uncounted.sum() / 2 or (training is not None and training.adds_nothing)
    return Report(tr("Population estimate"), sentences, sections, in_doubt)


def allocation_report(allocation: Allocation, sections: Sequence[Section]) -> Report:
    unplaced = np.nansum(allocation.unplaced)
    placed = tr(
        "{placed:,.0f} people are placed in buildings, and {unplaced:,.0f} are not.",
        placed=np.nansum(allocation.people),
        unplaced=unplaced,
    )
    return Report(tr("People in buildings"), [placed, _not_counts()], sections, unplaced > 0)


def people_map(
    shapes: Shapes, values: Floats, caption: str, in_range: Floats | None = None
) -> Section:
    style = styles.sequential("", values)
    return Section(tr("Map"), [draw_map(shapes, values, style, caption, in_range)])


def error_map(shapes: Shapes, errors: Floats, style: styles.Style, in_range: Floats) -> Section:
    caption = tr("The held-out estimate minus the count, in people.")
    return Section(tr("Map"), [draw_map(shapes, errors, style, caption, in_range)])


def balance(counts: Counts, final: Floats | None, allocation: Allocation | None) -> Section:
    given = tr("In: given for the zones") if final is None else tr("In: counted in the zones")
    rows = [(given, np.nansum(counts.own))]
    if final is not None:
        uncounted = ~counts.is_counted()
        rows.append((tr("In: estimated where there is no count"), np.nansum(final[uncounted])))
        rows.append((tr("Out: in the zones (pop_final)"), np.nansum(final)))
    if allocation is not None:
        rows.append((tr("Out: in buildings (people)"), np.nansum(allocation.people)))
        rows.append((tr("Out: in no building (unplaced)"), np.nansum(allocation.unplaced)))
    table = Figures(["", tr("People")], [(what, f"{people:,.0f}") for what, people in rows])
    return Section(tr("People in against people out"), [table])


def skill(training: Training) -> Section:
    header = [
        tr("Method"),
        tr("R², random folds"),
        tr("MAE, random folds"),
        tr("R², spatial folds"),
        tr("MAE, spatial folds"),
    ]
    rows = [
        (method.label, *_pair(method.random), *_pair(method.spatial))
        for method in (training.model, *training.rivals)
    ]
    blocks: list[Block] = [
        tr(
            "{count} counted zones were hidden a fifth at a time, and estimated by a model that "
            "was tuned and fitted without them. Random folds tell how well a gap among counted "
            "zones is filled; spatial folds, how well a whole uncounted district is. MAE is the "
            "mean absolute error in people.",
            count=len(training.observed),
        ),
        Figures(header, rows, strong_row=0),
        tr(
            "The 90% intervals held {covered} of the hidden counts. Out-of-bag R² is {oob}. One "
            "8:2 split gives R² {split}, which rests on few zones and swings with the seed.",
            covered=percent(training.covered),
            oob=score(training.out_of_bag.r2),
            split=score(training.one_split.r2),
        ),
        observed_against_predicted(
            training.observed, training.predicted, tr("People in each hidden zone.")
        ),
    ]
    if training.fit.model.target.scale == Scale.PEOPLE:
        chosen = training.fit.settings
        blocks.append(
            tr(
                "The grid search chose {trees} trees, {share} of the features at each split, and "
                "leaves of at least {leaf}.",
                trees=chosen.trees,
                share=percent(float(chosen.max_features)),
                leaf=chosen.min_samples_leaf,
            )
        )
    return Section(tr("How good the estimates are"), blocks)


def saved_skill(at_training: dict[str, float], here: dict[str, Scores]) -> Section:
    blocks: list[Block] = [
        tr(
            "Where it was trained, the model's held-out R² was {r2}, against {rival} for the best "
            "plain rule. In another place or year it is usually lower.",
            r2=score(at_training.get("r2", np.nan)),
            rival=score(at_training.get("r2_best_rival", np.nan)),
        )
    ]
    if here:
        blocks += [tr("Against the counts given here:"), _score_table(here)]
    return Section(tr("How good the estimates are"), blocks)


def weights_skill(weights: Weights) -> list[Section]:
    if not weights.held_out:
        return []
    meaning = tr(
        "How well each rule predicts the totals of zones that it did not see. Nothing here checks "
        "a single building."
    )
    return [Section(tr("How people are shared out"), [meaning, _score_table(weights.held_out)])]


def interactions(found: Sequence[Interaction], row_numbers: Ints, scale: str) -> Section:
    header = [
        tr("Row"),
        tr("Features together"),
        tr("Observed"),
        tr("Predicted"),
        tr("Contribution"),
    ]
    rows = [
        (
            row_numbers[each.zone],
            " × ".join(each.features),
            *map(figure, (each.observed, each.predicted, each.contribution)),
        )
        for each in found
    ]
    meaning = tr(
        "The forest's strongest joint contributions in the zones with the largest held-out "
        "errors, in this scale: {scale}.",
        scale=scale,
    )
    return Section(tr("Interactions in the worst zones"), [meaning, Figures(header, rows, 2)])


def _score_table(scores: dict[str, Scores]) -> Figures:
    rows = [(label, *_pair(each)) for label, each in scores.items()]
    return Figures([tr("Method"), "R²", tr("Mean absolute error")], rows, strong_row=0)


def _pair(scores: Scores) -> tuple[str, str]:
    return score(scores.r2), figure(scores.mae)


def _not_counts() -> str:
    return tr(
        "A building's figure is a share of its zone's total, not a count: add up many buildings "
        "before relying on it."
    )
