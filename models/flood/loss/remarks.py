"""What users are told about a loss model and its estimates."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ...arrays import Floats
from ...features.feature import FeatureInfo
from ...messages import InhabitError, listed, tr
from ...progress import Progress
from .model import Estimates


def doubts(scores: dict[str, float], unbeaten: Sequence[str]) -> list[str]:
    """Why not to trust a model, in training and whenever it is used."""
    texts = {
        "mean": tr(
            "The model does not beat the mean: its held-out R² is {r2:.2f}, against {r2_mean:.2f} "
            "for the same figure everywhere. Do not quote a unit's count without its interval.",
            **scores,
        ),
        "median": tr(
            "The model does not beat the median: its held-out mean error is {mae:,.1f} houses, "
            "against {mae_median:,.1f}.",
            **scores,
        ),
        "rain": tr(
            "The model does not beat ranking by rainfall beyond chance: its held-out rank "
            "correlation is {forest:.2f}, against {rain:.2f}.",
            forest=scores["rank_forest"],
            rain=scores.get("rank_rain", np.nan),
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


def report_limits(estimates: Estimates, stock: Floats | None, progress: Progress) -> None:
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
                "{count} of {total} rows are unlike any that the model learned from (in_range is "
                "0). It cannot foresee a loss greater than those it has seen.",
                count=outside,
                total=len(estimates.mean),
            )
        )
