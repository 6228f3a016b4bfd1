"""Return periods, and the damage to expect in an average year."""

from __future__ import annotations

import re
from collections.abc import Sequence

import numpy as np

from ...arrays import Floats
from ...progress import Progress
from ...text import folded
from . import remarks

_LONGEST_YEARS = 100_000
_SEPARATORS = r"[;、\s]+|,(?!0)"  # the comma of 1,000 is none


def return_periods(text: str, rasters: Sequence[str], progress: Progress) -> list[float]:
    """The years of each raster, from a list such as "50; 100". Empty for a single flood.

    A dialog lists rasters in an order of its own, so names that hold the years overrule the order.
    """
    try:
        years = [float(part) for part in re.split(_SEPARATORS, folded(text)) if part]
    except ValueError:
        raise remarks.no_return_periods(text) from None
    if len(set(years)) < len(years) or not all(1 <= each <= _LONGEST_YEARS for each in years):
        raise remarks.no_return_periods(text)
    if not years and len(rasters) == 1:
        return []
    if len(years) != len(rasters):
        raise remarks.periods_do_not_fit(len(rasters), len(years))
    in_names = [set(map(float, re.findall(r"\d+(?:\.\d+)?", name))) for name in rasters]
    shared = set.intersection(*in_names)  # such as the 1 of 1in50 and 1in100
    named = [found & set(years) - shared for found in in_names]
    if all(len(found) == 1 for found in named) and set.union(*named) == set(years):
        years = [found.pop() for found in named]
    remarks.report_periods(rasters, years, progress)
    return years


def expected_annual_damage(damage: Floats, years: Sequence[float]) -> Floats:
    """The integral of damage over annual probability, for each building.

    `damage` has a row for each of the rising return periods `years`. Between them it is linear in
    log(years); it is nothing below the shortest, and constant beyond the longest.
    """
    chance = 1 / np.array(years)
    between = np.diff(chance) / np.diff(np.log(chance))  # the logarithmic mean of two neighbours
    weights = np.append(chance[0], between) - np.append(between, 0)
    return np.sum(weights[:, np.newaxis] * damage, axis=0)
