"""Rain between the gauges."""

from __future__ import annotations

import numpy as np
from scipy.spatial import cKDTree

from ...arrays import Floats, Ints, Mask, Shapes, batches, ratio, sum_by
from ...features.feature import Feature
from ...messages import tr
from ...progress import SILENT, Progress
from ..indices import sample_points
from . import remarks
from .totals import Daily

_NEAREST = 6


def interpolate(
    gauges: Daily, xy: Floats, units: Shapes, reach: float, progress: Progress = SILENT
) -> tuple[Daily, Feature]:
    """Inverse squared distance to the nearest gauges that reported, averaged over each unit.

    `xy` (a row a gauge), the polygons `units` and `reach` are in the same metres. Gives the
    units' daily rain, and their mean distance to a gauge in km.
    """
    owner, points = sample_points(units, progress)
    count = np.bincount(owner, minlength=len(units))
    placed = np.isfinite(xy[:, 0])
    working = placed & np.isfinite(gauges.rain).any(axis=0)
    if not working.any():
        raise remarks.no_working_gauge(gauges.name)

    def neighbours(among: Mask, at: Floats) -> tuple[Floats, Ints]:
        tree = cKDTree(xy[among])
        ranks = range(1, min(_NEAREST, among.sum()) + 1)
        found = progress.quiet().map(
            lambda rows: tree.query(at[rows], ranks), batches(len(at), 50_000)
        )
        distance, nearest = map(np.concatenate, zip(*found))
        return distance, np.flatnonzero(among)[nearest]

    def weighted(rain: Floats, distance: Floats, nearest: Ints) -> Floats:
        weights = np.where(distance <= reach, 1 / np.maximum(distance, 1) ** 2, 0)
        sums = np.where(weights > 0, weights * rain[nearest], 0).sum(axis=1)
        return ratio(sums, weights.sum(axis=1))

    distance, nearest = neighbours(working, points)
    reached = np.bincount(owner, distance[:, 0] <= reach, len(units))
    remarks.report_out_of_reach(int(np.sum((count > 0) & (reached == 0))), reach, progress)

    def one_day(rain: Floats) -> Floats:
        at_points = weighted(rain, distance, nearest)
        reporting = working & np.isfinite(rain)
        # A silent gauge gives its place among the nearest to the next that reported.
        again = np.isnan(at_points) & (distance[:, 0] <= reach)
        if again.any() and reporting.any():
            at_points[again] = weighted(rain, *neighbours(reporting, points[again]))
        known = sum_by(owner, np.isfinite(at_points), len(units))
        return ratio(sum_by(owner, np.nan_to_num(at_points), len(units)), known)

    daily = Daily(gauges.name, gauges.days, np.array(progress.map(one_day, gauges.rain)))
    away = ratio(np.bincount(owner, distance[:, 0], len(units)), count) / 1000
    return daily, Feature("gauge_km", tr("Mean distance to a gauge"), away, "km")
