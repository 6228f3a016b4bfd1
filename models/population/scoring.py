"""Held-out scores of the model, beside those of plain rules."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints
from ..learning.validation import Scores, in_proportion, scores
from ..messages import tr
from .zones import Zones

#: Fewer totals than this give no score worth showing.
LEAST_SCORED = 10
# R² moves by about this much with the folds' seed, so a smaller lead proves nothing.
_LEAST_LEAD = 0.02


@dataclass(frozen=True)
class MethodScores:
    """One way to estimate people, on zones hidden at random and in whole districts."""

    label: str
    random: Scores
    spatial: Scores | None = None


@dataclass(frozen=True)
class Validation:
    """Totals that were estimated without being seen."""

    observed: Floats
    predicted: Floats
    model: MethodScores
    rivals: list[MethodScores]
    covered: float = np.nan  # the share of the totals inside their 90% interval
    one_split: float = np.nan  # R² of the first fold alone, which is the paper's 8:2 test

    @property
    def best_rival(self) -> MethodScores:
        return max(self.rivals, key=lambda rival: np.nan_to_num(rival.random.r2))

    @property
    def adds_nothing(self) -> bool:
        return not self.model.random.r2 > self.best_rival.random.r2 + _LEAST_LEAD

    @property
    def typical_error(self) -> float:
        """The share of its count by which half of the peopled zones are missed, at most."""
        peopled = (self.observed > 0) & np.isfinite(self.predicted)
        if not peopled.any():
            return np.nan
        return float(np.median(np.abs(self.predicted[peopled] / self.observed[peopled] - 1)))

    def summary(self) -> dict[str, float]:
        """As a saved model remembers it."""
        return {
            "r2": self.model.random.r2,
            "mae": self.model.random.mae,
            "r2_spatial": self.model.spatial.r2 if self.model.spatial else np.nan,
            "r2_best_rival": self.best_rival.random.r2,
            "covered": self.covered,
            "typical_error": self.typical_error,
            "zones": len(self.observed),
        }


def plain_rules(
    units: Zones, observed: Floats, random: Ints, spatial: Ints | None = None
) -> list[MethodScores]:
    """People in proportion to one quantity, at the rate of the other folds."""
    quantities = {
        tr("The same in every zone"): np.ones(len(observed)),
        tr("Area only"): units.land,
        tr("Footprint only"): units.column("bld_foot"),
        tr("Floor area only"): units.column("bld_area"),
        tr("Building count only"): units.column("bld_n"),
    }

    def score(quantity: Floats, fold: Ints) -> Scores:
        return scores(observed, in_proportion(observed, np.nan_to_num(quantity), fold))

    return [
        MethodScores(
            label, score(quantity, random), None if spatial is None else score(quantity, spatial)
        )
        for label, quantity in quantities.items()
        if quantity is not None
    ]
