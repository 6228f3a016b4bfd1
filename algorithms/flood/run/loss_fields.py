"""The fields that training and estimating both read and write."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
import shapely

from ....models.arrays import Floats, Shapes, Texts, ratio, sum_by
from ....models.flood.fields import one_spelling
from ....models.flood.loss.model import Estimates
from ....models.messages import InhabitError, tr
from ....models.progress import Progress
from ...io.context import Context
from ...io.frame import Frame
from ...io.layer import Column, Layer

ESTIMATE_FIELDS = ("loss_est", "loss_med", "loss_lo", "loss_hi", "loss_rank", "in_range")


def read_houses(layer: Layer, field: str) -> Floats | None:
    """A field of counts, none negative."""
    return layer.table.not_negative(field) if field else None


def read_labels(layer: Layer, field: str) -> Texts | None:
    return layer.table.text(field) if field else None


def read_event(layer: Layer, field: str, progress: Progress) -> Texts | None:
    if not field and layer.has("event"):
        field = "event"
        progress.note(tr("The field “event” is taken as the event of each row."))
    # An event under two spellings would be tested on its own rows.
    return one_spelling(layer.table.text(field)) if field else None


def estimate_columns(estimates: Estimates, rank: Floats) -> list[Column]:
    return [
        Column("loss_est", tr("Houses lost, mean estimate"), estimates.mean),
        Column("loss_med", tr("Houses lost, median"), estimates.median),
        Column("loss_lo", tr("90% interval, low"), estimates.low),
        Column("loss_hi", tr("90% interval, high"), estimates.high),
        Column("loss_rank", tr("Rank by estimate (1 is the worst)"), rank, int),
        Column("in_range", tr("Within the model's range"), estimates.in_range, int),
    ]


def error_column(error: Floats) -> Column:
    return Column("loss_err", tr("Estimate minus reported loss"), error)


def mean_by_shape(context: Context, layer: Layer, values: Floats) -> tuple[Shapes, Floats] | None:
    """Each distinct shape in metres with the mean of its rows' values; None if there is no map."""
    bounds = np.nan_to_num(shapely.bounds(layer.geometry))
    _, first, unit = np.unique(bounds, axis=0, return_index=True, return_inverse=True)
    distinct = replace(layer, geometry=layer.geometry[first])
    try:
        shapes = Frame(context, distinct).shapes(distinct)
    except InhabitError:  # a table, or no CRS: the figures need neither
        return None
    sums = sum_by(unit.ravel(), np.nan_to_num(values), len(first))
    counts = sum_by(unit.ravel(), np.isfinite(values), len(first))
    return shapes, ratio(sums, counts)
