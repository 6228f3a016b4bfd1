"""What rain from rasters and rain from gauges share."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from ....models.arrays import Ints
from ....models.features.feature import Feature
from ....models.flood import dates
from ....models.flood.rain import Daily, Period, bands
from ....models.messages import InhabitError, tr
from ....models.progress import Progress


class UnitRain(NamedTuple):
    daily: Daily
    periods: list[Period]
    quality: list[Feature]  # how well the source covers each unit


@dataclass(frozen=True)
class RainOptions:
    start_date: str
    end_date: str
    date_order: int
    rain_unit: int
    max_gaps: int

    def day(self, text: str, parameter: str) -> int | None:
        """The day that was typed into a parameter."""
        if not text:
            return None
        return int(dates.read_days([text], parameter, dates.Order(self.date_order))[0])

    def period(self, days: Ints) -> Period:
        """From START_DATE to END_DATE. An end left open is that of `days`."""
        start = self.day(self.start_date, "START_DATE")
        end = self.day(self.end_date, "END_DATE")
        if start and end and end < start:
            raise InhabitError(tr("END_DATE lies before START_DATE. Swap them."))
        return Period(start or int(days.min()), end or int(days.max()))

    def factor(self, unit: str, name: str, progress: Progress) -> float:
        if self.rain_unit:
            return bands.UNIT_FACTORS[self.rain_unit - 1]
        factor = bands.to_millimetres(unit, name)
        if factor != 1:
            progress.note(
                tr(
                    "Rain in “{unit}” is multiplied by {factor:g} to give mm.",
                    unit=unit,
                    factor=factor,
                )
            )
        return factor
