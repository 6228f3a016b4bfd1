"""The report of a flood loss model's training."""

from __future__ import annotations

import numpy as np

from ...models.arrays import Floats, Shapes, Texts
from ...models.flood.loss.ranking import LEAST_UNITS
from ...models.flood.loss.remarks import doubts
from ...models.flood.loss.training import Training
from ...models.learning.insight import study
from ...models.messages import tr
from ...models.progress import Progress
from ..display import styles
from ..display.styles import figure
from .charts import observed_against_predicted
from .drivers import drivers
from .maps import draw_map
from .page import Block, Figures, Report, Section, percent, score

_MOST_EVENTS = 60


def rule_name(rule: str) -> str:
    return {
        "forest": tr("The forest"),
        "mean": tr("The mean of past losses"),
        "median": tr("The median of past losses"),
        "trend": tr("The trend within events"),
        "rain": tr("Rainfall alone"),
    }[rule]


def signed(share: float) -> str:
    rounded = round(share, 2) + 0  # adding 0 turns −0 into 0
    return f"{rounded:+,.0%}" if np.isfinite(share) else "–"


def training_report(
    training: Training,
    errors: tuple[Shapes, Floats] | None,
    classes: Texts | None,
    progress: Progress,
) -> Report:
    forest = training.skills["forest"]
    fit = training.fit
    figures = {"r2": score(forest.r2), "mae": figure(forest.mae), "rank": score(forest.correlation)}
    if training.event_names:
        opening = tr(
            "On events that it did not see, the model has R² {r2}, a mean error of {mae} houses "
            "and a rank correlation of {rank}. An event's total was typically off by {total}.",
            total=percent(forest.typical_total_error),
            **figures,
        )
    else:
        opening = tr(
            "On rows that it did not see, the model has R² {r2}, a mean error of {mae} houses and "
            "a rank correlation of {rank}.",
            **figures,
        )
    against = doubts(training.summary(), training.unbeaten())
    verdict = [opening, *(against or [tr("It beats the plain rules in the table below.")])]
    verdict.append(
        tr(
            "The field priority will follow “{rule}”, which put the units in the best order. "
            "Choosing so gave a rank correlation of {rank}.",
            rule=rule_name(training.best_ranking),
            rank=score(training.priority_correlation),
        )
    )
    sections = []
    if errors is not None:
        caption = tr(
            "The held-out estimate minus the reported loss, as each unit's mean in houses."
        )
        drawn = draw_map(*errors, styles.diverging("", errors[1]), caption)
        sections.append(Section(tr("Map"), [drawn]))
    sections.append(_skill(training))
    if training.event_names:
        sections.append(_events(training))
    insight = study(fit.with_all, training.offered, training.values, training.seed, progress)
    classes = None if classes is None else classes[training.used]
    sections.append(drivers(insight, fit.model.scale_name(), classes, by_score=True))
    return Report(tr("Flood loss model"), verdict, sections, bool(against))


def _skill(training: Training) -> Section:
    header = [
        tr("Method"),
        "R²",
        tr("MAE"),
        tr("Rank correlation"),
        tr("Worst tenth found"),
        tr("Typical error of a total"),
        tr("Error of all totals together"),
    ]
    rows = []
    for rule, each in training.skills.items():
        counts = [score(each.r2), figure(each.mae)]
        totals = [percent(each.typical_total_error), signed(each.bias)]
        if rule == "trend":  # it gives an order, and no counts
            counts = ["–", "–"]
            totals = ["–", "–"]
        rows.append(
            [rule_name(rule), *counts, score(each.correlation), percent(each.recall), *totals]
        )
    if training.event_names:
        method = tr(
            "{rows:,} rows of {events} events were hidden, whole events at a time, and estimated "
            "by a model fitted without them. Rank correlation (Spearman's) and the share of "
            "the worst-hit tenth found are means over the events with {least} units or more.",
            rows=len(training.observed),
            events=len(training.event_names),
            least=LEAST_UNITS,
        )
    else:
        method = tr(
            "{rows:,} rows were hidden a random fifth at a time, and estimated by a model fitted "
            "without them.",
            rows=len(training.observed),
        )
    blocks: list[Block] = [
        method,
        Figures(header, rows, strong_row=0),
        tr(
            "MAE is the mean absolute error in houses. Rainfall alone shares out losses in "
            "proportion to rain. The error of all totals together shows only bias, as single "
            "events' errors cancel in it."
        ),
        tr(
            "The 90% intervals held {covered} of the hidden losses, and {worst} of the greatest "
            "tenth. Their median width is {width} of that of an interval from past losses alone.",
            covered=percent(training.covered),
            worst=percent(training.worst_covered),
            width=percent(training.relative_width),
        ),
        tr(
            "Out-of-bag R², the published method's score, is {oob}. It lets the model see other "
            "units of the same event, so it is no guide to a new event.",
            oob=score(training.out_of_bag_r2),
        ),
        observed_against_predicted(
            training.observed, training.held_out.mean, tr("Houses lost in each hidden row.")
        ),
    ]
    return Section(tr("How good the estimates are"), blocks)


def _events(training: Training) -> Section:
    forest = training.skills["forest"]
    rain = training.skills.get("rain")
    header = [
        tr("Event"),
        tr("Units"),
        tr("Reported"),
        tr("Estimated"),
        tr("Error"),
        tr("Rank correlation"),
        tr("Worst tenth found"),
    ]
    compared = [forest, rain] if rain else [forest]
    units = np.bincount(training.event)
    errors = forest.total_errors
    rows = [
        (
            training.event_names[at],
            units[at],
            figure(forest.reported[at]),
            figure(forest.totals[at]),
            signed(errors[at]),
            "\u00a0/\u00a0".join(score(each.correlations[at]) for each in compared),
            "\u00a0/\u00a0".join(percent(each.recalls[at]) for each in compared),
        )
        for at in np.argsort(-forest.reported, kind="stable")[:_MOST_EVENTS]
    ]
    meaning = tr(
        "Houses lost in the units that reported, the worst event first and at most {most}. A score "
        "after a slash is that of rainfall alone.",
        most=_MOST_EVENTS,
    )
    return Section(tr("Event by event"), [meaning, Figures(header, rows)])
