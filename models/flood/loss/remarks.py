"""What users are told about a loss model and its estimates."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ...arrays import Floats
from ...features.feature import FeatureInfo
from ...messages import InhabitError, listed, tr
from ...progress import Progress
from .evidence import ReportOrder
from .model import LossEstimates


def doubts(scores: dict[str, float], unbeaten: Sequence[str]) -> list[str]:
    """Why not to trust a model, in training and whenever it is used."""
    texts = {
        "mean": tr(
            "The model does not beat the mean: in past events, its counts were no better than the "
            "same figure everywhere. Do not quote a place's count without its range."
        ),
        "median": tr(
            "The model does not beat the median: on average, its figure for a place was no closer "
            "than the middle figure of past losses."
        ),
        "rain": tr(
            "The model does not beat ranking by rainfall: it put the places of past events in no "
            "clearly better order."
        ),
    }
    found = [texts[rule] for rule in unbeaten]
    if not scores["events"]:
        found.append(
            tr(
                "The model was tested on random rows and not on whole events, so its scores "
                "overstate its skill in a new event. Train with EVENT_FIELD set."
            )
        )
    return found


def report_dropped(
    offered: Sequence[FeatureInfo], kept: Sequence[FeatureInfo], progress: Progress
) -> None:
    if dropped := [info.name for info in offered if info not in kept]:
        progress.note(tr("Weak predictors, dropped: {names}.", names=listed(dropped)))


def report_incomplete(
    features: Sequence[FeatureInfo], rows: Floats, layer_name: str, progress: Progress
) -> None:
    """Warns of rows that lack a predictor, and raises if all do."""
    is_missing = ~np.isfinite(rows)
    count = int(is_missing.any(axis=1).sum())
    if not count:
        return
    message = tr(
        "{layer}: rows that lack a predictor ({names}), and so have no estimate and count in "
        "no total: {count}.",
        layer=layer_name,
        names=listed(info.name for info, gaps in zip(features, is_missing.T) if gaps.any()),
        count=count,
    )
    if count == len(rows):
        raise InhabitError(message)
    progress.warn(message)


def report_limits(estimates: LossEstimates, stock: Floats | None, progress: Progress) -> None:
    if stock is not None:
        if capped := int(np.sum(estimates.high == stock)):
            progress.note(
                tr("Rows whose figures are capped by the housing stock: {count}.", count=capped)
            )
        if unknown := int(np.isnan(stock).sum()):
            progress.note(tr("Rows with no housing stock to cap them: {count}.", count=unknown))
    if outside := int(np.sum(estimates.in_range == 0)):
        progress.warn(
            tr(
                "Places unlike any that the model learned from: {count} of {total}. It cannot "
                "foresee a loss greater than those it has seen.",
                count=outside,
                total=len(estimates.mean),
            )
        )


def reported_only() -> str:
    return tr(
        "The model seems to have learned only from places that reported. Its totals cover places "
        "like those, and overstate the loss if they include places that the event passed by."
    )


def report_silent(count: int, counts_as_zero: bool, progress: Progress) -> None:
    if count and counts_as_zero:
        progress.note(tr("Rows without a report, counted as no loss: {count}.", count=count))
    elif count:
        progress.note(tr("Rows without a reported loss, left out: {count}.", count=count))


def report_silent_events(names: Sequence[str], progress: Progress) -> None:
    if names:
        progress.warn(
            tr(
                "Events without any report, learned as harmless everywhere: {names}. If their "
                "reports are missing or still to come, take them out of the table.",
                names=listed(names),
            )
        )


def report_left_out(
    gappy: Sequence[str], incomplete: int, without_event: int, progress: Progress
) -> None:
    if incomplete:
        progress.warn(
            tr(
                "Rows that lack a predictor ({names}), left out: {count}.",
                names=listed(gappy),
                count=incomplete,
            )
        )
    if without_event:
        progress.warn(tr("Rows without an event, left out: {count}.", count=without_event))


def report_over_stock(count: int, progress: Progress) -> None:
    if count:
        progress.warn(tr("Rows that report more houses lost than exist: {count}.", count=count))


def report_no_rain(field: str, layer_name: str, progress: Progress) -> None:
    progress.warn(
        tr(
            "{layer} has no field “{field}”. Rainfall gave the best order of need in training; "
            "without it, priority follows the estimates.",
            layer=layer_name,
            field=field,
        )
    )


def report_reports(reports: int, silent: int, unplaced: int, progress: Progress) -> None:
    if not reports:
        progress.warn(tr("No unit has a report yet, so the estimates rest on the model alone."))
    elif not silent:
        progress.warn(
            tr(
                "Every unit has a report, so nothing is left to estimate. If 0 stands for “no "
                "report yet”, empty those cells: 0 is read as a report that nothing was lost."
            )
        )
    if unplaced:
        progress.warn(
            tr(
                "Units without a position, which share only in the event's overall severity: "
                "{count}.",
                count=unplaced,
            )
        )


def contradiction(order: ReportOrder) -> str:
    if order == ReportOrder.WORST_FIRST:
        return tr(
            "The worst-hit places were said to have reported first, but several reports are of "
            "little or no loss. If places reported whatever their damage, these figures are far "
            "too low: run again with the other answer (REPORT_ORDER 0)."
        )
    return tr(
        "Places were said to have reported whatever their damage, but every report is worse than "
        "is expected of many silent places. If the worst-hit reported first, these figures are "
        "far too high: run again with the other answer (REPORT_ORDER 1)."
    )
