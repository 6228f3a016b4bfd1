"""Past events, and the damage reported for each unit in each."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..arrays import Ints, Mask, Texts, objects
from ..messages import InhabitError, listed, tr
from ..progress import Progress
from ..tables.table import Table
from .dates import Order, read_days
from .fields import find_field, keys, required
from .rain import Period

_EVENT = r"(event|storm|typhoon|flood)(_?(id|name))?|事件|过程|事件编号"
_START = r"(start|begin|from|first)(_?(date|day))?|(开始|起始)(日期|时间)?"
_END = r"(end|to|last)(_?(date|day))?|(结束|终止)(日期|时间)?"
MOST_ROWS = 2_000_000


@dataclass(frozen=True)
class Events:
    """In order of time."""

    names: Texts
    periods: list[Period]
    rows: Ints  # the first of each in its table
    fields: tuple[str, str, str]  # those that hold the name, the start and the end


def read_events(table: Table, name: str, start: str, end: str, order: Order) -> Events:
    """An event may fill several rows, as in a damage table, if they agree on its dates."""
    start = required(find_field(table, start, _START), table, "START_FIELD")
    end = required(find_field(table, end, _END), table, "END_FIELD")
    name = find_field(table, name, _EVENT) or find_field(table, "", "name|id")
    names = table.text(required(name, table, "EVENT_FIELD"))
    undated = ~(table.text(start).astype(bool) & table.text(end).astype(bool))
    _refuse(table, undated, tr("the event lacks its first or last day"))
    both = [*table.column(start), *table.column(end)]
    first, last = read_days(both, table.name, order).reshape(2, -1)
    _, rows, event = np.unique(keys(names), return_index=True, return_inverse=True)
    _refuse(table, ~names.astype(bool), tr("the event has no name"))
    _refuse(table, last < first, tr("the event ends before it starts"))
    differs = (first != first[rows][event]) | (last != last[rows][event])
    _refuse(table, differs, tr("an earlier row gives this event other dates"))
    rows = rows[np.argsort(first[rows], kind="stable")]
    periods = [Period(int(first[row]), int(last[row])) for row in rows]
    return Events(names[rows], periods, rows, (name, start, end))


def _refuse(table: Table, found: Mask, fault: str) -> None:
    if found.any():
        row = table.rows[np.argmax(found)]
        raise InhabitError(
            tr("{table}, row {row}: {fault}. Correct it.", table=table.name, row=row, fault=fault)
        )


def check_size(units: int, events: int) -> None:
    if units * events > MOST_ROWS:
        raise InhabitError(
            tr(
                "{units:,} units in {events:,} events make more than the limit of {limit:,} rows. "
                "Take fewer events at a time.",
                units=units,
                events=events,
                limit=MOST_ROWS,
            )
        )


def damage_rows(
    damage: Table, unit_field: str, units: Texts, events: Events, progress: Progress
) -> tuple[Ints, str]:
    """For each unit and event its row of `damage`, or -1; and the field that names the event."""
    own = events.fields[0] if events.fields[0] in set(damage.columns) - {unit_field} else ""
    event_field = required(find_field(damage, own, _EVENT), damage, "EVENT_FIELD")
    unit_keys = keys(units)
    unit_of = {key: number for number, key in enumerate(unit_keys) if key}
    shared = {key for number, key in enumerate(unit_keys) if key and unit_of[key] != number}
    event_of = {key: number for number, key in enumerate(keys(events.names))}
    unit_names, event_names = damage.text(unit_field), damage.text(event_field)
    found, lost = np.full((len(units), len(events.names)), -1), []
    for row, (unit, event) in enumerate(zip(keys(unit_names), keys(event_names))):
        label = f"{unit_names[row]} ({event_names[row]})"
        if unit not in unit_of or event not in event_of:
            lost.append(label)
        elif unit in shared or found[unit_of[unit], event_of[event]] >= 0:
            raise InhabitError(
                tr(
                    "{table}, row {row}: {record} occurs twice, or several units have that name. "
                    "Keep one row a unit and event, and join by a code that is unique.",
                    table=damage.name,
                    row=damage.rows[row],
                    record=label,
                )
            )
        else:
            found[unit_of[unit], event_of[event]] = row
    if lost:
        message = tr(
            "{table}: rows that match no unit or no event ({count}): {rows}. Check UNIT_FIELD and "
            "the spelling.",
            table=damage.name,
            count=len(lost),
            rows=listed(lost),
        )
        if len(lost) == len(damage):
            raise InhabitError(message)
        progress.warn(message)
    if silent := int(np.sum(found < 0)):
        progress.note(
            tr(
                "Rows without a damage report, whose damage is NULL and not 0: {count}.",
                count=silent,
            )
        )
    return found.ravel(), event_field


def picked(column: Texts, rows: Ints) -> Texts:
    """The column's values at `rows`, and None for -1."""
    return objects([*column, None])[rows]
