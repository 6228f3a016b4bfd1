"""The fields that hold a model's estimates, and what is told of a saved model's."""

from __future__ import annotations

import numpy as np

from ....models.arrays import Floats, ratio
from ....models.messages import tr
from ....models.population import remarks
from ....models.population.applying import Application
from ....models.population.counts import Counts
from ....models.population.model import Population
from ....models.population.saving import SavedModel
from ...display import styles
from ...io.context import Context
from ...io.layer import Column

ESTIMATE_FIELDS = ("pop_est", "pop_km2", "pop_lo", "pop_hi", "in_range")
COUNT_FIELDS = ("pop_final", "pop_source", "pop_err")


def population_columns(population: Population, area_km2: Floats) -> dict[str, Column]:
    """The figure to use comes first."""
    estimates = population.estimates
    columns = [
        Column("pop_final", tr("People"), population.final),
        Column("pop_source", tr("Counted, split or estimated"), population.source, str),
        Column("pop_km2", tr("People per km²"), ratio(population.final, area_km2)),
        Column("pop_est", tr("Estimated people"), estimates.people),
        Column("pop_lo", tr("90% interval, low"), estimates.low),
        Column("pop_hi", tr("90% interval, high"), estimates.high),
        Column("pop_err", tr("Estimate minus count"), population.error),
        Column("in_range", tr("Within the model's range"), estimates.in_range, int),
    ]
    return {column.name: column for column in columns}


def density_style(columns: dict[str, Column], population: Population) -> styles.Style:
    """Marks what is not counted, unless that is every zone: the mark would only hide the map."""
    style = styles.sequential("pop_km2", columns["pop_km2"].values).with_unit(tr("people/km²"))
    sources = set(population.source) - {None}
    if sources == {"estimated"}:
        style = style.with_note(tr("A model's estimates, not counts."))
        if (population.estimates.in_range == 0).any():
            style = style.hatched("in_range", [0], tr("Outside the model's range"))
        return style
    if sources == {"split"}:
        return style.with_note(tr("Census counts of larger areas, split by a model."))
    if sources == {"counted"}:
        return style.with_note(tr("Census counts."))
    for source, label in (("estimated", tr("Estimated")), ("split", tr("Split by the model"))):
        if source in sources:
            style = style.hatched("pop_source", [source], label)
    return style.with_note(tr("Census counts. Marked zones have no count of their own."))


def tell_of_application(
    context: Context, saved: SavedModel, application: Application, counts: Counts
) -> None:
    if application.validation:
        scores = application.validation.model.random
        context.results.update(R2=scores.r2, MAE=scores.mae)
    is_counted = counts.is_counted()
    is_redrawn = application.is_seen & ~application.is_carried & ~is_counted
    remarks.tell_of_known_ground(
        seen=int(np.sum(application.is_seen & is_counted)),
        carried=int(application.is_carried.sum()),
        not_carried=int(is_redrawn.sum()),
        holds_figures=saved.zones is not None,
        progress=context.progress,
    )
