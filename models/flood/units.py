"""Units of rain and of water depth, as files write them."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from ..arrays import Floats
from ..text import any_of, folded
from ..words import word_table

_NO_MEANING = re.compile(r"of ?water( equivalent)?|[\s*^()\[\]_]")
_FRACTIONS = {
    r"^(tenths?|1/10(ths?)?) (of )?(an? )?": "0.1",
    r"^(hundredths?|1/100(ths?)?) (of )?(an? )?": "0.01",
}
_NEW_WORD = re.compile(r"(?<=[a-z])(?=[A-Z])")
_NAME_WORD = re.compile(r"(?<![a-z\d])(?:[a-z]+|厘米|毫米|分米|公分|英尺|英寸)")
_STRETCH_OF_TIME = re.compile(r"([\d\s:~-]|[至到小时時点日]|hours?|hrs?|h|utc|daily|total|sum)+")
_IN_BRACKETS = re.compile(r"[(\[]([^()\[\]]+)[)\]]|(?:单位|單位|units?)\s*:\s*([^\s,;)]+)")


@dataclass(frozen=True)
class DepthUnit:
    """A depth of `mm` millimetres; for a rate, that depth every `seconds`."""

    mm: float
    seconds: int | None = None

    def factor(self, step_seconds: Floats | float) -> Floats | float:
        """From a figure in this unit to the millimetres that fall in a step of time."""
        return self.mm * step_seconds / self.seconds if self.seconds else self.mm


def parse_unit(text: str) -> DepthUnit | None:
    """A depth such as ft or 0.1 mm, or a rate such as kg m-2 s-1 or mm/3h. None for other text."""
    text = folded(text)
    for words, fraction in _FRACTIONS.items():
        text = re.sub(words, fraction, text)
    found = _unit_pattern().fullmatch(_NO_MEANING.sub("", text))
    if not found:
        return None
    mm = float(found["fraction"] or 1) * _lengths()[found["length"]]
    if not found["time"]:
        return DepthUnit(mm)
    if not (found["per"] or found["power"] or mm == 1):  # “ind” and “ms” are no rates
        return None
    return DepthUnit(mm, int(found["count"] or 1) * time_units()[found["time"]])


def stated_unit(texts: Iterable[str]) -> str:
    """The first unit in headings or titles such as precip_in or 降水量(0.1mm), or ""."""
    for written in texts:
        text = folded(_NEW_WORD.sub(" ", written))
        bracketed = ["".join(found) for found in _IN_BRACKETS.findall(text)]
        endings = [text[gap.end() :] for gap in re.finditer("[_ /]", text)]
        for candidate in (*bracketed, *endings):
            if parse_unit(candidate):
                return candidate
    return ""


def units_in_name(name: str) -> list[DepthUnit]:
    """Those that a raster's name, such as depth_ft_100yr or 水深厘米, may mean.

    “in” counts only at the end, as 1_in_100 is a return period. A unit right after a number, as in
    grid_50cm_depth, is the size of something else.
    """
    text = folded(_NEW_WORD.sub(" ", name))
    words = [word for word in _NAME_WORD.findall(text) if word != "in"]
    found = map(parse_unit, [name, stated_unit([name]), *words])
    return [unit for unit in found if unit]


def unknown_unit(heading: str) -> str:
    """What stands in brackets where a unit would, unless it tells the hours. Or else ""."""
    bracketed = ("".join(found) for found in _IN_BRACKETS.findall(folded(heading)))
    return next((text for text in bracketed if not _STRETCH_OF_TIME.fullmatch(text)), "")


@cache
def time_units() -> dict[str, int]:
    """The seconds in each."""
    return {row["word"]: int(row["seconds"]) for row in word_table("time_units")}


@cache
def _lengths() -> dict[str, float]:
    return {row["word"]: float(row["mm"]) for row in word_table("length_units")}


@cache
def _unit_pattern() -> re.Pattern[str]:
    lengths = any_of(_lengths())
    times = any_of(time_units())
    return re.compile(
        rf"(?P<fraction>0\.0*1)?(?P<length>{lengths})"
        rf"(?:(?P<per>[/.·每]|per)?(?P<count>[1-9]\d*)?(?P<time>{times})(?P<power>-1)?)?"
    )
