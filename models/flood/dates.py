"""Dates as spreadsheets and weather services write them. A day is its ordinal number."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from datetime import date
from enum import IntEnum

import numpy as np

from ..arrays import Ints
from ..messages import InhabitError, tr

_TIME = r"(?:[T\s]+\d{1,2}:\d\d.*)?"
_YEAR_FIRST = re.compile(r"(\d{4})\s*[-/._年]\s*(\d\d?)\s*[-/._月]\s*(\d\d?)\s*日?" + _TIME)
_COMPACT = re.compile(r"(\d{4})(\d\d)(\d\d)")
_YEAR_LAST = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.](\d{4})" + _TIME)
_DAY_AND_NAME = re.compile(r"(\d\d?)[- ]([A-Za-z]{3})[a-z]*[- ](\d{4})" + _TIME)
_SERIAL = re.compile(r"[1-6]\d{4}(?:\.\d+)?")  # 1927 to 2091
_IN_A_NAME = re.compile(r"(?<!\d)((?:19|20)\d\d)([-_./]?)(\d\d)\2(\d\d)(?!\d)")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_SERIAL_ZERO = date(1899, 12, 30).toordinal()


class Order(IntEnum):
    """How to read 03/04/2020."""

    UNKNOWN = 0
    DAY_FIRST = 1
    MONTH_FIRST = 2


def as_text(day: int) -> str:
    return date.fromordinal(int(day)).isoformat()


def is_date(value: object) -> bool:
    return any(_day(value, order) for order in (Order.DAY_FIRST, Order.MONTH_FIRST))


def day_in_name(name: str) -> int | None:
    """The one date in a name such as chirps-v2.0.2020.07.01."""
    days = {_ordinal(year, month, day) for year, _, month, day in _IN_A_NAME.findall(name)} - {None}
    return days.pop() if len(days) == 1 else None


def read_days(values: Sequence[object], where: str, order: Order = Order.UNKNOWN) -> Ints:
    """A column of dates. Day and month are told apart by the whole column, and never guessed."""
    distinct = list(dict.fromkeys(values))
    orders = [order] if order else [Order.DAY_FIRST, Order.MONTH_FIRST]
    readings = [{value: _day(value, each) for value in distinct} for each in orders]
    whole = [reading for reading in readings if all(reading.values())]
    if not whole:
        best = max(readings, key=lambda reading: sum(map(bool, reading.values())))
        fault = next(value for value in distinct if not best[value])
        raise InhabitError(
            tr(
                "{where}: “{value}” cannot be read as a date. Write every date in one way and "
                "with a four-digit year, such as 2020-07-31.",
                where=where,
                value="" if fault is None else fault,
            )
        )
    if whole[0] != whole[-1]:
        raise InhabitError(
            tr(
                "{where}: the date “{value}” could have the day or the month first. Set the order "
                "of dates (DATE_ORDER), or write the year first.",
                where=where,
                value=next(v for v in distinct if whole[0][v] != whole[-1][v]),
            )
        )
    return np.array([whole[0][value] for value in values], dtype=int)


def _day(value: object, order: Order) -> int | None:
    if isinstance(value, date):
        return value.toordinal()
    text = unicodedata.normalize("NFKC", str(value)).strip().removesuffix(".0")
    if found := _YEAR_FIRST.fullmatch(text) or _COMPACT.fullmatch(text):
        return _ordinal(*found.groups())
    if found := _YEAR_LAST.fullmatch(text):
        day, month = (found[1], found[2]) if order == Order.DAY_FIRST else (found[2], found[1])
        return _ordinal(found[3], month, day)
    if (found := _DAY_AND_NAME.fullmatch(text)) and found[2].lower() in _MONTHS:
        return _ordinal(found[3], str(_MONTHS.index(found[2].lower()) + 1), found[1])
    return _SERIAL_ZERO + int(float(text)) if _SERIAL.fullmatch(text) else None


def _ordinal(year: str, month: str, day: str) -> int | None:
    try:
        return (
            date(int(year), int(month), int(day)).toordinal() if 1800 < int(year) < 2300 else None
        )
    except ValueError:
        return None
