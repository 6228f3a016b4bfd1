"""Flood damage by building, from depth-damage curves.

- `jrc_curve` and `read_curves` give curves, and `assign_curves` gives each building its own.
- `flood_damage` applies them to one flood, and `totals_by` adds the damage up.
- `expected_annual_damage` joins the floods of several return periods.
"""

from .annual import expected_annual_damage, return_periods
from .buildings import Assets, DamageTotals, Flood, Study, flood_damage, totals_by
from .curves import REGIONS, Curve, assign_curves, jrc_curve, read_curves

__all__ = [
    "REGIONS",
    "Assets",
    "Curve",
    "DamageTotals",
    "Flood",
    "Study",
    "assign_curves",
    "expected_annual_damage",
    "flood_damage",
    "jrc_curve",
    "read_curves",
    "return_periods",
    "totals_by",
]
