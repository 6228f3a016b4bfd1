"""The fields that hold a model's estimates."""

from __future__ import annotations

import numpy as np

from ....models.arrays import Floats, ratio
from ....models.messages import tr
from ....models.population.counts import Counts
from ....models.population.zone_model import Estimates
from ....models.progress import Progress
from ...display import styles
from ...io.layer import Column

ESTIMATE_FIELDS = ("pop_est", "pop_lo", "pop_hi", "in_range", "pop_km2")
COUNT_FIELDS = ("pop_err", "pop_final")


def estimate_columns(
    estimates: Estimates, counts: Counts, area_km2: Floats, progress: Progress
) -> dict[str, Column]:
    _warn_of_doubtful(estimates, progress)
    final = counts.final(estimates.people)
    error = np.where(counts.is_counted(), estimates.people - final, np.nan)
    columns = [
        Column("pop_est", tr("Estimated people"), estimates.people),
        Column("pop_lo", tr("90% interval, low"), estimates.low),
        Column("pop_hi", tr("90% interval, high"), estimates.high),
        Column("in_range", tr("Within the model's range"), estimates.in_range, int),
        Column("pop_err", tr("Estimate minus count"), error),
        Column("pop_final", tr("People"), final),
        Column("pop_km2", tr("People per km²"), ratio(final, area_km2)),
    ]
    return {column.name: column for column in columns}


def density_style(columns: dict[str, Column]) -> styles.Style:
    return styles.sequential("pop_km2", columns["pop_km2"].values, range_field="in_range")


def _warn_of_doubtful(estimates: Estimates, progress: Progress) -> None:
    if unknown := int(np.isnan(estimates.people).sum()):
        progress.warn(
            tr("Zones without area or features, whose estimate is NULL: {count}.", count=unknown)
        )
    outside = int(np.sum(estimates.in_range == 0))
    if outside > len(estimates.people) / 5:
        progress.warn(
            tr(
                "{count} of {total} zones are unlike any that the model learned from (in_range is "
                "0). Its scores and intervals do not hold for them.",
                count=outside,
                total=len(estimates.people),
            )
        )
