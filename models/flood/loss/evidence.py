"""What reports, and silence, say of each unit's score.

The evidence of all units is combined by expectation propagation (Minka, 2001): each unit's is
replaced by the normal evidence that moves the mean and variance as it does, until they all agree.
"""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from scipy.optimize import brentq
from scipy.special import exprel, ndtr

from ...arrays import Floats, Ints, Mask, batches
from ...progress import Progress
from .severity import Severity

STEP = 0.1
#: The values that a score may take. The grid is wide, so that its ends distort no mean.
SCORES = np.linspace(-6, 6, 121)
#: The quantile of the forest's distribution that each score stands for.
LEVELS = ndtr(np.clip(SCORES, -3.5, 3.5))
BATCH = 2000
_STEEPNESS = 1.5  # 1 would let too many great losses stay silent
_RAREST = 3.1  # the score of a report beyond all that the forest expects: one in a thousand
_MOST_ROUNDS = 40
_DAMPING = 0.7
_SETTLED = 0.003


class ReportOrder(IntEnum):
    """How it came about that these units have reported, and not others."""

    REGARDLESS = 0
    WORST_FIRST = 1


@dataclass(frozen=True)
class Posterior:
    severity: Severity
    chances: Floats  # units × SCORES


def weigh(
    losses: Floats,
    reported: Floats,
    order: ReportOrder,
    prior: Severity,
    progress: Progress,
    other_reports: Floats | None = None,
) -> Posterior:
    """The units' scores, given the reports.

    Args:
        losses: Units × SCORES, the loss that each score stands for.
        reported: NaN for a silent unit.
        other_reports: Of units without predictors. They still show how great a loss gets reported.
    """
    has_report = np.isfinite(reported)
    reports = np.append(reported[has_report], [] if other_reports is None else other_reports)
    silence_tells = order == ReportOrder.WORST_FIRST and len(reports) > 0 and not has_report.all()
    units = np.arange(len(losses))
    telling = units if silence_tells else units[has_report]
    precision = np.zeros(len(losses))
    pull = np.zeros(len(losses))
    noise = prior.noise
    severity = prior
    rate = 1 / _urge(np.median(reports)) if silence_tells else 0.0

    def chances(rows: Ints, mean: Floats, variance: Floats) -> Floats:
        log_chance = -((SCORES - mean[rows, None]) ** 2) / (2 * (variance + noise)[rows, None])
        own = losses[rows]
        told = has_report[rows]
        log_chance[~told] -= rate * _urge(own[~told])
        log_chance[told] += np.where(_fitting(own[told], reported[rows][told]), 0, -np.inf)
        chance = np.exp(log_chance - log_chance.max(axis=1, keepdims=True))
        return chance / chance.sum(axis=1, keepdims=True)

    for done in range(_MOST_ROUNDS):
        progress(done / _MOST_ROUNDS)
        mean, variance = _from_the_others(severity, precision, pull)
        silent_urge = 0.0
        for batch in batches(len(telling), BATCH):
            progress.check()
            rows = telling[batch]
            chance = chances(rows, mean, variance)
            new_precision, new_pull = _as_normal(chance, mean[rows], variance[rows], noise[rows])
            precision[rows] += _DAMPING * (new_precision - precision[rows])
            pull[rows] += _DAMPING * (new_pull - pull[rows])
            silent_urge += np.sum((chance * _urge(losses[rows]))[~has_report[rows]])
        earlier_mean = severity.unit_mean
        severity = prior.given(precision, pull)
        change = np.abs(severity.unit_mean - earlier_mean).max()
        if silence_tells:
            earlier_rate = rate
            rate = _reporting_rate(reports, silent_urge)
            change = max(change, abs(np.log(rate / earlier_rate)))
        if change < _SETTLED:
            break
    mean, variance = _from_the_others(severity, precision, pull)
    parts = [chances(units[batch], mean, variance) for batch in batches(len(units), BATCH)]
    return Posterior(severity, np.concatenate(parts))


def contradicts(losses: Floats, chances: Floats, reported: Floats, order: ReportOrder) -> bool:
    """Whether the reports plainly did not arise in that order, even by its own estimates."""
    is_silent = np.isnan(reported)
    reports = np.sort(reported[~is_silent])
    if len(reports) < 2 or not is_silent.any():
        return False

    def silent_share_reaching(loss: float) -> float:
        return float(np.sum(chances[is_silent], where=losses[is_silent] >= loss) / is_silent.sum())

    if order == ReportOrder.WORST_FIRST:
        # A fifth of the reports, and two at least, are no worse than many a silent unit.
        return silent_share_reaching(reports[max(len(reports) // 5, 2) - 1]) > 0.3
    # Among reports that came by chance, one would hardly fail to be of a milder unit.
    share = silent_share_reaching(reports[0])
    return share < 0.6 and share ** len(reports) < 0.002


def _urge(loss: Floats) -> Floats:
    """Where the worst report first, a unit has reported with the chance 1 − exp(−rate × urge)."""
    return (loss + 0.5) ** _STEEPNESS


def _fitting(losses: Floats, reported: Floats) -> Mask:
    """The scores whose loss rounds to the report, or failing that the nearest one."""
    fits = np.abs(losses - reported[:, None]) <= 0.5
    below = np.sum(losses < reported[:, None], axis=1)
    nearest = np.clip(below, *np.searchsorted(SCORES, (-_RAREST, _RAREST)))
    lacking = ~fits.any(axis=1)
    fits[lacking, nearest[lacking]] = True
    return fits


def _from_the_others(severity: Severity, precision: Floats, pull: Floats) -> tuple[Floats, Floats]:
    """The mean and variance of each unit's shared part, without its own evidence."""
    with_own = severity.unit_variance
    variance = 1 / (1 / with_own - precision)
    return variance * (severity.unit_mean / with_own - pull), variance


def _as_normal(
    chance: Floats, mean: Floats, variance: Floats, noise: Floats
) -> tuple[Floats, Floats]:
    """The precision and pull that move the shared part as far as the score's `chance` has moved."""
    score_mean = chance @ SCORES
    score_variance = chance @ SCORES**2 - score_mean**2
    gain = variance / (variance + noise)
    new_mean = mean + gain * (score_mean - mean)
    # Evidence that would widen the distribution only shifts it, which keeps the rounds stable.
    new_variance = np.minimum(gain * noise + gain**2 * score_variance, variance)
    return 1 / new_variance - 1 / variance, new_mean / new_variance - mean / variance


def _reporting_rate(reports: Floats, silent_urge: float) -> float:
    """The likeliest rate, given the urge that is expected of all silent units together."""

    def slope(log_rate: float) -> float:
        rate = np.exp(log_rate)
        return float(np.sum(1 / exprel(rate * _urge(reports))) - rate * silent_urge)

    return float(np.exp(brentq(slope, -100, 15)))
