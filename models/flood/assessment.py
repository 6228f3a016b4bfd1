"""A saved model applied to a new event."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints
from ..learning.intervals import share_covered
from ..learning.model_file import ModelFile
from ..messages import InhabitError, listed, tr
from ..progress import Progress
from .model import Estimates, FloodModel
from .ranking import ranks
from .skill import Skill, skill
from .training import doubts

_SCORES = ("r2", "covered", "worst_covered", "total_low", "total_high", "events", "rank_trend")


@dataclass(frozen=True)
class SavedModel:
    """A model, with what its test showed."""

    model: FloodModel
    scores: dict[str, float]
    doubts: list[str]
    ranking: str  # the rule that put held-out units in the best order
    rain_field: str
    stock_field: str

    @classmethod
    def from_file(cls, saved: ModelFile) -> SavedModel:
        scores = {name: float(saved.scores[name]) for name in (*saved.scores, *_SCORES)}
        settings = saved.settings
        if settings["ranking"] not in ("forest", "trend", "rain"):
            raise ValueError("an unknown ranking")
        return cls(
            FloodModel.from_file(saved),
            scores,
            doubts(scores, settings["unbeaten"]),
            *(str(settings[name]) for name in ("ranking", "rain_field", "stock_field")),
        )


@dataclass(frozen=True)
class Check:
    """Against the units that have reported."""

    units: int
    forest: Skill
    past_mean: Skill
    priority: Skill
    covered: float


@dataclass(frozen=True)
class Assessment:
    estimates: Estimates
    event: Ints
    rank: Floats
    priority: Floats
    ranking: str
    reported: Floats
    check: Check | None


def assess(
    saved: SavedModel,
    rows: Floats,
    event: Ints,
    stock: Floats | None,
    rain: Floats | None,
    reported: Floats | None,
    layer_name: str,
    progress: Progress,
) -> Assessment:
    model = saved.model
    estimates = model.predict(rows, stock, progress)
    known = np.isfinite(estimates.mean)
    if not known.all():
        gappy = [
            info.name for info, column in zip(model.features, rows.T) if np.isnan(column).any()
        ]
        message = tr(
            "{layer}: rows that lack a predictor ({names}), and so have no estimate and count in "
            "no total: {count}.",
            layer=layer_name,
            names=listed(gappy),
            count=int(np.sum(~known)),
        )
        if not known.any():
            raise InhabitError(message)
        progress.warn(message)
    _report_limits(estimates, stock, progress)
    for text in saved.doubts:
        progress.warn(text)
    orders = {"forest": estimates.mean, "trend": estimates.trend}
    if rain is not None:
        orders["rain"] = np.where(known, rain, np.nan)
    ranking = saved.ranking if saved.ranking in orders else "forest"
    # Where no house stands, none needs help, however hard it rains.
    need = (
        orders[ranking]
        if stock is None
        else np.where(known & (stock == 0), -1e300, orders[ranking])
    )
    reported = np.full(len(rows), np.nan) if reported is None else reported
    check, both = None, np.isfinite(reported + need)
    if both.any():
        seen, plain = reported[both], np.full(len(rows), model.history.loss.mean())
        forest, mean, order = (
            skill(seen, v[both], event[both]) for v in (estimates.mean, plain, need)
        )
        covered = share_covered(seen, estimates.low[both], estimates.high[both])
        check = Check(int(both.sum()), forest, mean, order, covered)
    rank, priority = ranks(estimates.mean, event), ranks(need, event)
    return Assessment(estimates, event, rank, priority, ranking, reported, check)


def _report_limits(estimates: Estimates, stock: Floats | None, progress: Progress) -> None:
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
