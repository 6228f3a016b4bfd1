"""Each building's damage in a flood, and the totals."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...arrays import Floats, Ints, Mask, sum_by, sum_known_by
from ...spatial.nesting import Nesting
from ..depth import Wetness
from .annual import expected_annual_damage
from .curves import Curve


@dataclass(frozen=True)
class Assets:
    """What stands in the water's way. One value for each row of a layer."""

    value: Floats  # on the row that stands for the building; 0 on its repeats and parts
    floor_level: Floats  # in metres above the ground
    curve: Ints  # into `curves`
    curves: Sequence[Curve]
    nesting: Nesting


@dataclass(frozen=True)
class Flood:
    """One value a row; NaN where the depth is unknown."""

    depth: Floats  # in metres above the ground
    share: Floats  # of the building's value
    damage: Floats


def flood_damage(water: Wetness, assets: Assets) -> Flood:
    """Delft-FIAT's rule: curve(mean wet depth − floor level) × share of wet cells × value.

    Args:
        water: Each building's depth in metres and share of wet cells, from `depth.wetness`.
        assets: The same buildings' values and curves. The damage is in the values' currency.
    """
    above_floor = np.round(water.depth - assets.floor_level, 6)
    share = np.zeros(len(above_floor))
    for number, curve in enumerate(assets.curves):
        rows = assets.curve == number
        share[rows] = curve.share(above_floor[rows])
    host = assets.nesting.host
    share = (share * water.wet_share)[host]
    # What is dry loses nothing, even if its value is unknown.
    damage = np.where(share == 0, 0, share * assets.value)
    return Flood(water.depth[host], share, damage)


@dataclass(frozen=True)
class Study:
    """One flood, or one for each of the rising return periods `years`."""

    assets: Assets
    floods: Sequence[Flood]
    years: list[float]

    @cached_property
    def damage(self) -> Floats:
        """The figure to use: the one flood's damage, or the expected annual damage."""
        if not self.years:
            return self.floods[0].damage
        return expected_annual_damage(np.array([each.damage for each in self.floods]), self.years)

    @property
    def is_flooded(self) -> Mask:
        """In any of the floods."""
        return np.any([flood.depth > 0 for flood in self.floods], axis=0)


@dataclass(frozen=True)
class DamageTotals:
    """One value a group. A sum is NaN if it is unknown for all the group's buildings."""

    damage: Floats  # as in `Study.damage`
    by_flood: list[Floats]
    buildings: Floats
    flooded: Floats
    unknown: Floats  # the buildings whose damage is NaN


def totals_by(study: Study, group: Ints, groups: int) -> DamageTotals:
    """The damage and the buildings of each group. A building counts once.

    `group` has a number below `groups` for each row, or -1 to leave it out.
    """
    group = np.where(study.assets.nesting.is_host, group, -1)
    has_depth = np.any([np.isfinite(flood.depth) for flood in study.floods], axis=0)
    return DamageTotals(
        damage=sum_known_by(group, study.damage, groups),
        by_flood=[sum_known_by(group, flood.damage, groups) for flood in study.floods],
        buildings=sum_by(group, np.ones(len(group)), groups),
        flooded=sum_known_by(group, np.where(has_depth, study.is_flooded, np.nan), groups),
        unknown=sum_by(group, np.isnan(study.damage), groups),
    )
