"""What a rain file says of its unit, and a raster's metadata of each band's day."""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Iterable, Mapping
from datetime import date

from ...messages import InhabitError, tr

#: From each choice of RAIN_UNIT after the first to millimetres in a day.
UNIT_FACTORS = (1.0, 1000.0, 24.0, 86_400.0, 0.1, 25.4, 10.0)
_SPELLINGS = (
    r"(mm|millimet(er|re)s?|kg/?m-?2)(/d(ay)?|d(ay)?-1|perday)?|",
    r"(m|met(er|re)s?)(/d(ay)?|d(ay)?-1)?",
    r"mm(/h(r|our)?|h(r|our)?-1)",
    r"(mm|kg/?m-?2)(/s|s-1)",
    r"0\.1mm(/d(ay)?)?",
    r"(in(ch(es)?)?|英寸)(/d(ay)?)?",
    r"(cm|厘米)(/d(ay)?)?",
)
_UNIT_IN_TEXT = re.compile(
    r"[(\[]([^()\[\]]+)[)\]]|(?:单位|units?)\s*:\s*([^\s,;)]+)|[_ ]([^_ ]+)$"
)
_SINCE = re.compile(
    r"(day|hour|minute|second)s? since (\d{1,4})-(\d\d?)-(\d\d?)(?:[T ]+(\d\d?)(?::(\d\d?))?)?",
    re.IGNORECASE,
)
_STEPS_A_DAY = {"day": 1, "hour": 24, "minute": 1440, "second": 86_400}
_MIXED_CALENDARS = ("standard", "gregorian")


def to_millimetres(unit: str, raster_name: str) -> float:
    """The factor for a band's unit. A band that names none holds millimetres."""
    if factor := _factor(unit):
        return factor
    raise InhabitError(
        tr(
            "{raster} is in “{unit}”, which is no known unit of daily rain. Choose another "
            "variable, or set the unit of rain (RAIN_UNIT).",
            raster=raster_name,
            unit=unit,
        )
    )


def stated_unit(texts: Iterable[str]) -> str:
    """The first unit of rain in headings or titles such as precip_in or 降水量(0.1mm), or ""."""
    for text in texts:
        for found in _UNIT_IN_TEXT.findall(unicodedata.normalize("NFKC", text).lower()):
            if _factor(unit := "".join(found)):
                return unit
    return ""


def _factor(unit: str) -> float | None:
    plain = re.sub(r"[\s*^()\[\]（）]", "", unit.lower()).replace("毫米", "mm")
    fitting = (f for spelling, f in zip(_SPELLINGS, UNIT_FACTORS) if re.fullmatch(spelling, plain))
    return next(fitting, None)


def netcdf_day(of_file: Mapping[str, str], of_band: Mapping[str, str], name: str) -> int | None:
    """The band's day by the CF conventions, or None if it has no time axis."""
    for key, value in of_band.items():
        axis = key.removeprefix("NETCDF_DIM_")
        since = _SINCE.match(of_file.get(f"{axis}#units", "").strip())
        if axis == key or since is None:
            continue
        calendar = of_file.get(f"{axis}#calendar", "standard").lower()
        if calendar not in (*_MIXED_CALENDARS, "proleptic_gregorian"):
            raise InhabitError(
                tr(
                    "{raster} counts days in the “{calendar}” calendar. Convert it to the "
                    "standard one, or set the date of the first band (FIRST_DATE).",
                    raster=name,
                    calendar=calendar,
                )
            )
        year, month, day, hour, minute = (int(part or 0) for part in since.groups()[1:])
        origin = date(year, month, day).toordinal()
        if year < 1583 and calendar in _MIXED_CALENDARS:  # a Julian date, as in "since 1-1-1"
            leap_year = year - (month < 3)
            origin += leap_year // 100 - leap_year // 400 - 2
        days = float(value) / _STEPS_A_DAY[since[1].lower()] + hour / 24 + minute / 1440
        return origin + math.floor(days + 1e-6)
    return None
