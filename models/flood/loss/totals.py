"""Estimates added up by province or any other group, beside what was reported."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ...arrays import Floats, Ints, Texts, ratio, sum_by, sum_known_by


@dataclass(frozen=True)
class LossTotals:
    first_row: Ints  # of each group
    units: Floats
    unknown: Floats  # units without an estimate
    loss: Floats
    reported: Floats  # this and `compared` sum the units that have both figures
    compared: Floats

    @property
    def error_percent(self) -> Floats:
        return 100 * (ratio(self.compared, self.reported) - 1)


def group_numbers(count: int, *labels: Texts | None) -> Ints:
    """A number for each combination of labels, in their alphabetical order. NULL is a label too."""
    group = np.zeros(count, int)
    for column in labels:
        if column is not None:
            names, own = np.unique([label or "" for label in column], return_inverse=True)
            group = np.unique(group * len(names) + own, return_inverse=True)[1]
    return group


def add_up(group: Ints, mean: Floats, reported: Floats) -> LossTotals:
    """Only means add up: summed medians or interval ends are no median or interval of a total."""
    first = np.unique(group, return_index=True)[1]
    has_both = np.isfinite(mean) & np.isfinite(reported)
    return LossTotals(
        first_row=first,
        units=np.bincount(group),
        unknown=sum_by(group, np.isnan(mean), len(first)),
        loss=sum_known_by(group, mean, len(first)),
        reported=sum_known_by(group, np.where(has_both, reported, np.nan), len(first)),
        compared=sum_known_by(group, np.where(has_both, mean, np.nan), len(first)),
    )
