"""The report of a flood loss estimate."""

from __future__ import annotations

import numpy as np

from ...models.arrays import Floats, Shapes, Texts
from ...models.flood.loss.assessment import Assessment, ReportCheck, TrainedModel
from ...models.flood.loss.totals import Totals
from ...models.messages import tr
from ..display.styles import Style, figure
from .charts import observed_against_predicted
from .flood import rule_name, signed
from .maps import draw_map
from .page import Block, Figures, Report, Section, percent, score

_MOST_UNITS = 20
_MOST_GROUPS = 60


def estimate_report(
    saved: TrainedModel,
    found: Assessment,
    totals: Totals,
    labels: dict[str, Texts],
    names: Texts,
    to_draw: tuple[Shapes, Floats] | None,
    style: Style,
) -> Report:
    """`labels` are the fields that the totals are by, and `names` those of the units."""
    mean = found.estimates.mean
    scores = saved.scores
    total = np.nansum(mean)
    known = int(np.isfinite(mean).sum())
    verdict = [
        tr(
            "About {total:,.0f} houses are estimated lost, in {known:,} of {rows:,} rows.",
            total=total,
            known=known,
            rows=len(mean),
        )
    ]
    if np.isfinite(scores["total_high"]) and not found.event.any():
        verdict.append(
            tr(
                "In eight of ten past events, the reported total was {low} to {high} times the "
                "held-out estimate. Here that would be {least:,.0f} to {most:,.0f} houses.",
                low=f"{scores['total_low']:.2g}",
                high=f"{scores['total_high']:.2g}",
                least=total * scores["total_low"],
                most=total * scores["total_high"],
            )
        )
    sections = []
    if to_draw is not None:
        caption = tr("Houses lost, mean estimate. A unit in several events shows their mean.")
        sections.append(Section(tr("Map"), [draw_map(*to_draw, style, caption)]))
    sections.append(_first_in_need(saved, found, names, labels))
    if labels:
        sections.append(_totals(totals, labels, found.check is not None))
    if found.check is not None:
        sections.append(_check(found, found.check))
    past = tr(
        "In training, the model's held-out R² was {r2}. Its 90% intervals held {covered} of the "
        "hidden losses, and {worst} of the greatest tenth. It learned only from units that "
        "reported, so it overstates the loss of units that the event passed by, unless such "
        "units were in the training data with a loss of 0.",
        r2=score(scores["r2"]),
        covered=percent(scores["covered"]),
        worst=percent(scores["worst_covered"]),
    )
    sections.append(Section(tr("How good the estimates are"), [past]))
    in_doubt = bool(saved.doubts) or np.sum(found.estimates.in_range == 0) > known / 2
    return Report(tr("Flood loss estimate"), [*verdict, *saved.doubts], sections, bool(in_doubt))


def _first_in_need(
    saved: TrainedModel, found: Assessment, names: Texts, labels: dict[str, Texts]
) -> Section:
    each = found.estimates
    first = np.lexsort((-each.mean, found.priority))[:_MOST_UNITS]
    header = [
        tr("Priority"),
        tr("Unit or row"),
        *labels,
        tr("Mean"),
        tr("Median"),
        tr("90% interval"),
        tr("In range"),
    ]
    rows = [
        (
            int(found.priority[at]),
            names[at] or "–",
            *(values[at] or "–" for values in labels.values()),
            figure(each.mean[at]),
            figure(each.median[at]),
            tr("{low} to {high}", low=figure(each.low[at]), high=figure(each.high[at])),
            tr("Yes") if each.in_range[at] else tr("No"),
        )
        for at in first[np.isfinite(found.priority[first])]
    ]
    # Without the rainfall field, the order falls back on the forest.
    scored = "priority" if found.ranking == saved.ranking else found.ranking
    meaning = tr(
        "The order follows the ranking that did best on held-out data: “{rule}”. Choosing so gave "
        "a rank correlation of {rank}, where 1 is perfect and 0 is chance.",
        rule=rule_name(found.ranking),
        rank=score(saved.scores.get(f"rank_{scored}", np.nan)),
    )
    return Section(tr("Where to look first"), [meaning, Figures(header, rows, 2 + len(labels))])


def _totals(totals: Totals, labels: dict[str, Texts], has_reports: bool) -> Section:
    header = [*labels, tr("Units"), tr("Without an estimate"), tr("Estimated")]
    if has_reports:
        header += [tr("Reported"), tr("Error where reported")]
    errors = totals.error_percent / 100
    rows = []
    for at in np.argsort(-totals.loss, kind="stable")[:_MOST_GROUPS]:
        row = [values[totals.first_row[at]] or "–" for values in labels.values()]
        row += [figure(totals.units[at]), figure(totals.unknown[at]), figure(totals.loss[at])]
        if has_reports:
            row += [figure(totals.reported[at]), signed(errors[at])]
        rows.append(row)
    meaning = tr(
        "Sums of the mean estimates, the worst group first and at most {most}.",
        most=_MOST_GROUPS,
    )
    return Section(tr("Totals"), [meaning, Figures(header, rows, len(labels))])


def _check(found: Assessment, check: ReportCheck) -> Section:
    header = [tr("Method"), "R²", tr("MAE"), tr("Rank correlation"), tr("Error of the total")]
    rows = [
        (rule_name(rule), score(s.r2), figure(s.mae), score(s.correlation), signed(s.bias))
        for rule, s in (("forest", check.forest), ("mean", check.past_mean))
    ]
    rows.append((tr("Priority"), "–", "–", score(check.priority.correlation), "–"))
    both = np.isfinite(found.reported + found.estimates.mean)
    blocks: list[Block] = [
        tr(
            "{units:,} units have reported, and the 90% intervals hold {covered} of their figures. "
            "This is a fair test only if the model did not learn from this event.",
            units=check.units,
            covered=percent(check.covered),
        ),
        Figures(header, rows, strong_row=0),
        observed_against_predicted(
            found.reported[both], found.estimates.mean[both], tr("Houses lost in each unit.")
        ),
    ]
    return Section(tr("Against the reported figures"), blocks)
