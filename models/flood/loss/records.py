"""The table of past events that a loss model learns from, and what it must hold."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...arrays import Floats, Ints, Texts
from ...features.feature import Feature
from ...messages import InhabitError, listed, tr
from ...progress import Progress
from ...words import words

LEAST_ROWS = 30
_LEAST_EVENTS = 3


@dataclass(frozen=True)
class Records:
    """One row a unit and event."""

    name: str  # of the table, for messages
    features: Sequence[Feature]
    loss: Floats  # houses; NaN without a report
    event: Texts | None = None
    rain: Floats | None = None  # for the plain rule that ranks by rainfall
    stock: Floats | None = None  # the houses that stand, which cap the estimates


def rain_field(names: Sequence[str]) -> str:
    """The predictor most likely to be the event's rainfall, or ""."""
    rains = [name for name in names if _is_named_like(name, "rain predictor")]
    totals = [name for name in rains if _is_named_like(name, "total predictor")]
    return next(iter(totals or rains), "")


def _is_named_like(name: str, role: str) -> bool:
    return any(re.search(word, name.lower()) for word in words("flood_fields", role=role))


def learnable_rows(records: Records, values: Floats, progress: Progress) -> Ints:
    """The rows with a loss, an event and every predictor. The others are reported."""
    reported = np.isfinite(records.loss)
    complete = np.isfinite(values).all(axis=1)
    if not reported.all():
        progress.note(
            tr("Rows without a reported loss, left out: {count}.", count=int(np.sum(~reported)))
        )
    gappy = [f.name for f in records.features if np.isnan(f.values[reported]).any()]
    if gappy:
        progress.warn(
            tr(
                "Rows that lack a predictor ({names}), left out: {count}.",
                names=listed(gappy),
                count=int(np.sum(reported & ~complete)),
            )
        )
    usable = reported & complete
    if records.event is not None and (nameless := usable & ~records.event.astype(bool)).any():
        progress.warn(tr("Rows without an event, left out: {count}.", count=int(nameless.sum())))
        usable &= ~nameless
    if usable.sum() < LEAST_ROWS:
        raise InhabitError(
            tr(
                "{layer} has {count} rows with a loss and every predictor, and training needs "
                "{least}. Add past events, or leave out predictors with gaps ({names}).",
                layer=records.name,
                count=int(usable.sum()),
                least=LEAST_ROWS,
                names=listed(gappy) or "–",
            )
        )
    if records.rain is not None and np.isnan(records.rain[usable]).all():
        raise InhabitError(
            tr("{layer}: the rainfall field is empty. Check RAIN_FIELD.", layer=records.name)
        )
    if not np.ptp(records.loss[usable]):
        raise InhabitError(
            tr(
                "{layer}: every row has the same loss, so there is nothing to learn. Check "
                "LOSS_FIELD.",
                layer=records.name,
            )
        )
    if records.stock is not None and (over := int(np.sum(usable & (records.loss > records.stock)))):
        progress.warn(tr("Rows that report more houses lost than exist: {count}.", count=over))
    return np.flatnonzero(usable)


def check_event_count(count: int, table_name: str) -> None:
    if count < _LEAST_EVENTS:
        raise InhabitError(
            tr(
                "{layer} has {count} usable events, and holding events out needs {least}. Add "
                "events. For a weaker test on random rows, leave EVENT_FIELD empty and rename "
                "any field “event”.",
                layer=table_name,
                count=count,
                least=_LEAST_EVENTS,
            )
        )
