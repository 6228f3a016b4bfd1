"""From each unit's daily rain to its total and wettest day in each event."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...arrays import Floats, Ints, Mask, ratio
from ...features.feature import Feature
from ...messages import InhabitError, listed, tr
from ...progress import Progress
from ..dates import as_text

# The world's record for a day is 1,825 mm, so more is a code such as 9999 or 32766.
_MOST_MM = 2000
_ROUNDING_MM = 0.05  # packed NetCDF values can fall just under 0
_LONGEST_EVENT = 60


@dataclass(frozen=True)
class Period:
    """Both ends count. Days are ordinals, or band numbers where bands have no dates."""

    first: int
    last: int

    def __len__(self) -> int:
        return self.last - self.first + 1

    def holds(self, days: Ints) -> Mask:
        return (self.first <= days) & (days <= self.last)


@dataclass(frozen=True)
class Daily:
    name: str
    days: Ints
    rain: Floats  # days × units, in mm
    is_dated: bool = True

    def day_name(self, day: int) -> str:
        return as_text(day) if self.is_dated else tr("band {number}", number=day)


def plausible(rain: Floats) -> tuple[Floats, int]:
    """The rain with codes for "missing" as NaN, and how many there were."""
    is_code = (rain < -_ROUNDING_MM) | (rain > _MOST_MM)
    return np.where(is_code, np.nan, np.maximum(rain, 0)), int(is_code.sum())


def report_codes(count: int, name: str, progress: Progress) -> None:
    if count:
        progress.warn(
            tr(
                "{data}: values that are negative or over {most:,} mm a day, taken as no data: "
                "{count}.",
                data=name,
                most=_MOST_MM,
                count=count,
            )
        )


def needed(days: Ints, periods: Sequence[Period], name: str) -> Mask:
    """The days that lie in any period."""
    wanted = np.any([period.holds(days) for period in periods], axis=0)
    if not wanted.any():
        raise InhabitError(
            tr(
                "{data} runs from {first} to {last}, and has none of the days asked for. Check "
                "the dates.",
                data=name,
                first=as_text(days.min()),
                last=as_text(days.max()),
            )
        )
    return wanted


def event_rain(
    daily: Daily, periods: Sequence[Period], most_gaps: int, progress: Progress
) -> list[Feature]:
    """One value a unit and period, unit by unit.

    With up to `most_gaps` days missing, those count as the mean of the rest. With more, the rain
    is unknown.
    """
    columns, lacking = [], set()
    for period in periods:
        progress.check()
        inside = period.holds(daily.days)
        rain = daily.rain[inside]
        known = np.isfinite(rain).sum(axis=0)
        gaps = len(period) - known
        blank = np.where((gaps <= most_gaps) & (known > 0), 0, np.nan)
        total = np.nansum(rain, axis=0) * ratio(len(period), known)
        wettest = np.nan_to_num(rain).max(axis=0, initial=0)
        columns.append([total + blank, wettest + blank, known, gaps])
        # A unit with no data at all is reported as such, and does not make every day a gap.
        whole = daily.days[inside][np.isfinite(rain[:, known > 0]).all(axis=1) & known.any()]
        lacking |= set(range(period.first, period.last + 1)) - set(whole.tolist())
    total, wettest, known, gaps = np.transpose(columns, (1, 2, 0)).reshape(4, -1)
    if not known.any():
        raise InhabitError(
            tr(
                "{data} has no rain figure for any unit on these days. Check its place and dates.",
                data=daily.name,
            )
        )
    _report(daily, periods, sorted(lacking), total, gaps, progress)
    return [
        Feature("rain_total", tr("Event rainfall"), total, "mm"),
        Feature("rain_max", tr("Greatest daily rainfall"), wettest, "mm"),
        Feature("rain_days", tr("Days with rain data"), known),
        Feature("rain_gaps", tr("Days without rain data"), gaps),
    ]


def _report(
    daily: Daily,
    periods: Sequence[Period],
    lacking: list[int],
    total: Floats,
    gaps: Floats,
    progress: Progress,
) -> None:
    if len(periods) == 1:
        first, last = daily.day_name(periods[0].first), daily.day_name(periods[0].last)
        progress.note(tr("Rain is summed from {first} to {last}.", first=first, last=last))
    if (longest := max(map(len, periods))) > _LONGEST_EVENT:
        progress.warn(
            tr(
                "Rain is summed over {days:,} days, which is long for one flood. Check the dates "
                "or the bands.",
                days=longest,
            )
        )
    if lacking:
        progress.warn(
            tr(
                "{data}: days without data in some or all units ({count}): {days}.",
                data=daily.name,
                count=len(lacking),
                days=listed(map(daily.day_name, lacking)),
            )
        )
    if unknown := int(np.isnan(total).sum()):
        progress.warn(
            tr(
                "Rows whose rain is NULL, because days without data are not dry days: {count}. "
                "rain_gaps counts those days, and MAX_GAPS can allow a few.",
                count=unknown,
            )
        )
    if filled := int(np.sum(np.isfinite(total) & (gaps > 0))):
        progress.warn(
            tr("Rows in which missing days count as the mean of the rest: {count}.", count=filled)
        )
