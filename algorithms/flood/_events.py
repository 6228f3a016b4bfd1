"""Turns units into one row a unit and event, with the damage reported."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from qgis.core import QgsFeature

from ...models.arrays import objects
from ...models.flood import dates, events
from ...models.flood.events import Events
from ...models.messages import InhabitError, listed, tr
from ...models.tables.table import resolve_field
from ..framework.job import Job
from ..io.layer import Column, Layer


def read_events(job: Job, units: Layer, taken: Sequence[str]) -> tuple[Events, list[Column]]:
    """The events, and the columns that they add. `taken` are the run's other new fields."""
    table = job.layer("EVENTS", all_fields=True).table
    name, start, end = (job.text(name) for name in ("EVENT_FIELD", "START_FIELD", "END_FIELD"))
    found = events.read_events(table, name, start, end, dates.Order(job.choice("DATE_ORDER")))
    events.check_size(len(units), len(found.names))
    columns = [
        Column(field, alias, np.tile(objects(values), len(units)), str)
        for field, alias, values in (
            ("event", tr("Event"), found.names),
            ("start_date", tr("First day"), (dates.as_text(p.first) for p in found.periods)),
            ("end_date", tr("Last day"), (dates.as_text(p.last) for p in found.periods)),
        )
    ]
    unit_field, extra = job.text("UNIT_FIELD"), {}
    key = job.text("DAMAGE_UNIT_FIELD") or unit_field
    # The units and the events may both be told by a field “name”.
    holds_damage = key.lower() in (f.lower() for f in table.columns if f not in found.fields)
    if job.given("DAMAGE") or holds_damage:
        if not unit_field:
            raise InhabitError(tr("Damage is joined to the units by name or code. Set UNIT_FIELD."))
        damage = job.layer("DAMAGE", all_fields=True).table if job.given("DAMAGE") else table
        key = resolve_field(key, list(damage.columns), damage.name)
        rows, event = events.damage_rows(
            damage, key, units.table.text(unit_field), found, job.progress
        )
        extra = {
            f: events.picked(v, rows) for f, v in damage.columns.items() if f not in (key, event)
        }
    elif len(table) > len(found.names):
        job.progress.warn(
            tr(
                "{table} has several rows an event, and gives only the dates. To join its other "
                "fields to the units, set UNIT_FIELD.",
                table=table.name,
            )
        )
    if len(table) == len(found.names) and not holds_damage:
        extra = {
            **{f: np.tile(v[found.rows], len(units)) for f, v in table.columns.items()},
            **extra,
        }
    used = {field.lower() for field in (*taken, *units.fields.names(), *(c.name for c in columns))}
    extra = {f: v for f, v in extra.items() if f not in (*found.fields, "fid")}
    if clashing := [field for field in extra if field.lower() in used]:
        job.progress.warn(
            tr(
                "Fields of the events or the damage that are left out, as the result has others "
                "of the same name: {fields}.",
                fields=listed(clashing, 20),
            )
        )
    return found, columns + [Column(f, "", v) for f, v in extra.items() if f not in clashing]


def repeated(layer: Layer, times: int) -> Layer:
    """Each feature `times` in a row."""

    def features() -> Iterator[QgsFeature]:
        return (QgsFeature(feature) for feature in layer.features() for _ in range(times))

    table = replace(layer.table, columns={}, rows=np.repeat(layer.table.rows, times))
    return replace(layer, table=table, geometry=np.repeat(layer.geometry, times), features=features)
