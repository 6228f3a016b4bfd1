"""Units of rain and of water depth, as files write them."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from ..arrays import Floats
from ..text import folded
from ..words import word_table

_NO_MEANING = re.compile(r"of ?water( equivalent)?|[\s*^()\[\]_]")
_IN_BRACKETS = re.compile(r"[(\[]([^()\[\]]+)[)\]]|(?:单位|單位|units?)\s*:\s*([^\s,;)]+)")


@dataclass(frozen=True)
class Unit:
    """A depth of `mm` millimetres; for a rate, that depth every `seconds`."""

    mm: float
    seconds: int | None = None

    def factor(self, step_seconds: Floats | float) -> Floats | float:
        """From a figure in this unit to the millimetres that fall in a step of time."""
        return self.mm * step_seconds / self.seconds if self.seconds else self.mm


def parse_unit(text: str) -> Unit | None:
    """A depth such as ft or 0.1 mm, or a rate such as kg m-2 s-1 or mm/3h. None for other text."""
    found = _unit_pattern().fullmatch(_NO_MEANING.sub("", folded(text)))
    if not found:
        return None
    mm = float(found["fraction"] or 1) * _lengths()[found["length"]]
    if not found["time"]:
        return Unit(mm)
    if not (found["per"] or found["power"] or mm == 1):  # “ind” and “ms” are no rates
        return None
    return Unit(mm, int(found["count"] or 1) * time_units()[found["time"]])


def stated_unit(texts: Iterable[str]) -> str:
    """The first unit in headings or titles such as precip_in or 降水量(0.1mm), or ""."""
    for text in map(folded, texts):
        bracketed = ["".join(found) for found in _IN_BRACKETS.findall(text)]
        endings = [text[gap.end() :] for gap in re.finditer("[_ /]", text)]
        for candidate in (*bracketed, *endings):
            if parse_unit(candidate):
                return candidate
    return ""


@cache
def time_units() -> dict[str, int]:
    """The seconds in each."""
    return {row["word"]: int(row["seconds"]) for row in word_table("time_units")}


@cache
def _lengths() -> dict[str, float]:
    return {row["word"]: float(row["mm"]) for row in word_table("length_units")}


@cache
def _unit_pattern() -> re.Pattern[str]:
    lengths = "|".join(map(re.escape, _lengths()))
    times = "|".join(map(re.escape, time_units()))
    return re.compile(
        rf"(?P<fraction>0\.0*1)?(?P<length>{lengths})"
        rf"(?:(?P<per>[/.·每]|per)?(?P<count>[1-9]\d*)?(?P<time>{times})(?P<power>-1)?)?"
    )
