"""How many people a building holds, by its size, height, shape, neighbourhood and use."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_matrix

from ...arrays import Floats, Ints, batches, sum_by
from ...progress import SILENT, Progress
from .homes import OWN_TRAITS, Coding, Homes
from .rates import FREE, Prior, TwoRules, deviance, exponential, fit_rates

# Overlapping bumps over log footprint and log floors let each type of building have its own rate.
_AREA_NODES = np.log(10) + np.arange(8)
_FLOOR_STEP = 0.7
_FLOOR_NODES = _FLOOR_STEP * np.arange(6)
_BUMPS = len(_AREA_NODES) * len(_FLOOR_NODES)
_TYPICAL_LOG_AREA = 5.0
_TYPICAL_LOG_FLOORS = 1.0


@dataclass(frozen=True)
class Spreads:
    """The prior's standard deviation for each kind of term."""

    bumps: float
    shape: float
    neighbourhood: float
    size: float = 0.3
    covariates: float = 0.15
    uses: float = 1.5


FOR_ESTIMATING = Spreads(bumps=0.7, shape=0.3, neighbourhood=0.15)
# What holds between zones need not hold between the buildings of one, so this is more cautious.
FOR_SHARING = Spreads(bumps=0.5, shape=0.2, neighbourhood=0.1)


@dataclass(frozen=True)
class BuildingModel:
    """Its first rule is the learned rate, and its second goes by wall area alone."""

    coefficients: Floats  # the constant, size, height, traits, uses, and then the bumps
    people_a_wall: float
    learned_share: float

    def check(self, feature_count: int) -> None:
        if self.coefficients.shape != (feature_count,) or not 0 <= self.learned_share <= 1:
            raise ValueError("the building model is misshapen")


def term_count(coding: Coding) -> int:
    return 3 + len(coding.centre) + len(coding.uses) + _BUMPS


class BuildingLearner:
    """Fits building models to the totals of pools, and applies them to the same buildings."""

    def __init__(self, homes: Homes, pool: Ints) -> None:
        """`pool` has one value a zone, numbered from 0."""
        self.homes = homes
        self._pool = pool[homes.zone]
        self._by_area = _bumps(homes.log_area, _AREA_NODES, 1.0)
        self._by_floors = _bumps(homes.log_floors, _FLOOR_NODES, _FLOOR_STEP)
        self._group_buildings()

    def rates(
        self, totals: Floats, spreads: Spreads, progress: Progress = SILENT
    ) -> tuple[Floats, Floats]:
        """The coefficients, and each pool's people as if its own total were unknown."""
        coding = self.homes.coding
        spread = np.concatenate(
            [
                [FREE, spreads.size, spreads.size, spreads.shape],
                np.full(OWN_TRAITS - 1, spreads.neighbourhood),
                np.full(len(coding.covariates), spreads.covariates),
                np.full(len(coding.uses), spreads.uses),
                np.full(_BUMPS, spreads.bumps),
            ]
        )
        prior = Prior(np.zeros(len(spread)), spread)
        rates = fit_rates(self._terms, self._weight, self._owner, totals, prior, progress)
        sums = sum_by(self._pool, self.learned(rates.coefficients), len(totals))
        return rates.coefficients, sums * rates.left_out

    def fit(self, totals: Floats, progress: Progress = SILENT) -> BuildingModel:
        """A model for sharing people out. `totals` has one value a pool, NaN where unknown."""
        coefficients, left_out = self.rates(totals, FOR_SHARING, progress)
        wall = sum_by(self._pool, self.homes.wall, len(totals))
        is_known = np.isfinite(totals) & (wall > 0)
        observed = totals[is_known]
        if not observed.any():
            return BuildingModel(coefficients, 1.0, 0.5)
        people_a_wall = observed.sum() / wall[is_known].sum()
        learned_misfit = deviance(observed, left_out[is_known]).sum()
        wall_misfit = deviance(observed, wall[is_known] * people_a_wall).sum()
        # Half each, unless many totals show the learned rule to be far better.
        has_evidence = np.count_nonzero(observed) >= 20
        share = max(1 - 3 * learned_misfit / wall_misfit, 0.5) if has_evidence else 0.5
        return BuildingModel(coefficients, float(people_a_wall), float(share))

    def people(self, model: BuildingModel) -> TwoRules:
        by_wall = self.homes.wall * model.people_a_wall
        learned = self.learned(model.coefficients)
        return TwoRules(self.homes.zone, learned, by_wall, model.learned_share)

    def learned(self, coefficients: Floats) -> Floats:
        """Each building's people. The table of all terms would not fit a large city in memory."""
        homes = self.homes
        constant, size, height = coefficients[:3]
        ends = np.cumsum([homes.traits.shape[1], len(homes.coding.uses)])
        traits, uses, bumps = np.split(coefficients[3:], ends)
        log_rate = constant + homes.traits @ traits
        log_rate += size * (homes.log_area - _TYPICAL_LOG_AREA)
        log_rate += height * (homes.log_floors - _TYPICAL_LOG_FLOORS)
        log_rate += np.append(uses, 0)[homes.use]
        by_area = self._by_area @ bumps.reshape(len(_AREA_NODES), -1)
        log_rate += np.einsum("ij,ij->i", by_area, self._by_floors)
        return homes.weight * exponential(log_rate)

    def _group_buildings(self) -> None:
        """Like buildings of one pool are fitted as one row, with their mean terms."""
        homes = self.homes
        # Odd offsets, so that no round footprint or number of floors lies on a class's edge.
        size = np.clip(homes.log_area / 0.7 + 0.37, 0, 19).astype(np.int64)
        height = np.clip(homes.log_floors / 0.5 + 0.5, 0, 19).astype(np.int64)
        kind = ((self._pool * 20 + size) * 20 + height) * (len(homes.coding.uses) + 1) + homes.use
        _, first, group = np.unique(kind, return_index=True, return_inverse=True)
        self._owner = self._pool[first]
        self._weight = sum_by(group, homes.weight, len(first))
        averaging = csr_matrix(
            (homes.weight / self._weight[group], (group, np.arange(len(group)))),
            shape=(len(first), len(group)),
        )
        self._terms = np.empty((len(first), term_count(homes.coding)), np.float32)
        for rows in batches(len(first), 50_000):
            mean = averaging[rows]
            bumps = (mean @ self._by_area)[:, :, None] * (mean @ self._by_floors)[:, None, :]
            self._terms[rows] = np.column_stack(
                [
                    np.ones(len(bumps)),
                    mean @ homes.log_area - _TYPICAL_LOG_AREA,
                    mean @ homes.log_floors - _TYPICAL_LOG_FLOORS,
                    mean @ homes.traits,
                    homes.use[first[rows], None] == np.arange(len(homes.coding.uses)),
                    bumps.reshape(len(bumps), -1),
                ]
            )


def _bumps(values: Floats, nodes: Floats, step: float) -> Floats:
    """Values × nodes, each row of unit length. Beyond the outer nodes nothing changes."""
    bumps = np.exp(-(((np.clip(values, nodes[0], nodes[-1])[:, None] - nodes) / step) ** 2))
    return bumps / np.linalg.norm(bumps, axis=1, keepdims=True)
