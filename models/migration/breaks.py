"""Breaks in a population series, which the residual method would count as migration.

A census, a new boundary or a change of revision moves the population in one step. The migration
rate then jumps far more than it usually does. A year is judged by the years before it, so that a
backtest knows no more than was known then. Only the first few, which have no past, are judged
together.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Mask

_OPENING_YEARS = 6
# Jumps are multiples of the usual change in the rate from one year to the next. The least jumps
# are shares of the population, so that a quiet series is not flagged for a ripple.
_COMMON_JUMP = 3
_LEAST_COMMON_JUMP = 0.003
_LEAST_SHARE = 0.2  # of the regions, for a jump to be common
_LONE_JUMP = 8
_LEAST_LONE_JUMP = 0.01
_LEAST_LONE_SHARE = 0.1  # of the regions, for their lone jumps to be one census
_PANEL_WEIGHT = 2  # in years: how much the other regions say about one region's usual change


@dataclass(frozen=True)
class Breaks:
    years: Mask  # in which many regions jump at once
    lone: Mask  # regions × years: one region's jump in another year


def find_breaks(rates: Floats) -> Breaks:
    """`rates` is net migration over population, as regions × years."""
    years = np.zeros(rates.shape[1], bool)
    lone = np.zeros(rates.shape, bool)
    filled = np.flatnonzero(np.isfinite(rates).any(axis=0))
    rates = rates[:, filled]
    changes = np.full(rates.shape, np.nan)  # from year to year, without the breaks found so far
    changes[:, 1:] = np.abs(np.diff(rates, axis=1))
    last_sound = np.full(len(rates), np.nan)
    follows_break = np.zeros(len(rates), bool)
    for at, year in enumerate(filled):
        rate = rates[:, at]
        neighbours = _neighbours(rates, at, last_sound)
        usual = _other_changes(changes, at)
        if neighbours and np.isfinite(usual).any():
            jumped = _lone_jumps(rate, neighbours, usual) & ~follows_break
            share = jumped.sum() / np.isfinite(rate).sum()
            are_many = jumped.sum() > 2 and share >= _LEAST_LONE_SHARE
            years[year] = are_many or _is_common(rate, neighbours, usual)
            lone[:, year] = jumped & ~years[year]
        follows_break = years[year] | lone[:, year]
        is_sound = np.isfinite(rate) & ~follows_break
        changes[:, at] = np.where(is_sound, np.abs(rate - last_sound), np.nan)
        last_sound = np.where(is_sound, rate, last_sound)
    return Breaks(years, lone)


def _neighbours(rates: Floats, at: int, last_sound: Floats) -> list[Floats]:
    """The years to measure a jump from: the last sound one and the one before, or the next two.

    The nearer counts. So the fall back after a break is no jump, and a lasting shift is flagged
    only once.
    """
    has_past = np.isfinite(last_sound).any()
    years = [last_sound, rates[:, at - 1]] if has_past else list(rates.T[at + 1 : at + 3])
    return [other for other in years if np.isfinite(other + rates[:, at]).any()]


def _other_changes(changes: Floats, at: int) -> Floats:
    """Those of the years before. An opening year also takes later ones, after its fall back."""
    return np.hstack([changes[:, :at], changes[:, at + 2 : _OPENING_YEARS]])


def _is_common(rate: Floats, neighbours: list[Floats], usual: Floats) -> bool:
    jumps = min((np.abs(rate - other) for other in neighbours), key=np.nanmean)
    jumps = jumps[np.isfinite(jumps)]
    yearly_means = np.nanmean(usual[:, np.isfinite(usual).any(axis=0)], axis=0)
    # The mean of a few regions is noisy, so they must jump further.
    factor = _COMMON_JUMP * (1 + 2 / len(jumps))
    limit = max(factor * float(np.median(yearly_means)), _LEAST_COMMON_JUMP)
    jumped = jumps > limit
    return bool(jumps.mean() > limit and jumped.sum() > 1 and jumped.mean() >= _LEAST_SHARE)


def _lone_jumps(rate: Floats, neighbours: list[Floats], usual: Floats) -> Mask:
    total = np.nansum(usual, axis=1) + _PANEL_WEIGHT * np.nanmedian(usual)
    own_change = total / (np.isfinite(usual).sum(axis=1) + _PANEL_WEIGHT)
    limit = np.maximum(_LONE_JUMP * own_change, _LEAST_LONE_JUMP)
    jumps = np.fmin.reduce(np.abs(rate - neighbours))
    # A rate that drops towards 0 is the end of a boom, not a step in the population.
    has_grown = np.abs(rate) > np.fmin.reduce(np.abs(neighbours))
    return np.asarray((jumps > limit) & has_grown)
