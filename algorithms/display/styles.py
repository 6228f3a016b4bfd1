"""Map classes and their colours, for the canvas and the report alike."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import cycle
from typing import Any

import numpy as np

from ...models.arrays import Floats, Texts
from ...models.messages import tr

NULL_COLOUR = "#bdbdbd"
_ZERO_COLOUR = "#f7f7f7"
_ABOVE_ZERO = 1e-12  # anything less is an error of rounding
# Ramps from ColorBrewer (Cynthia Brewer, Apache 2.0), light to dark.
PEOPLE = ("#ffffb2", "#fed976", "#feb24c", "#fd8d3c", "#f03b20", "#bd0026")
WATER = ("#eff3ff", "#c6dbef", "#9ecae1", "#6baed6", "#3182bd", "#08519c")
PURPLE = ("#feebe2", "#fcc5c0", "#fa9fb5", "#f768a1", "#c51b8a", "#7a0177")
GREEN = ("#ffffcc", "#d9f0a3", "#addd8e", "#78c679", "#31a354", "#006837")
_DIVERGING = ("#2166ac", "#67a9cf", "#d1e5f0", "#f7f7f7", "#fddbc7", "#ef8a62", "#b2182b")
DISTINCT = (
    *("#f2b134", "#d1495b", "#1f6f8b", "#66a182", "#8e6bbf", "#8c564b"),
    *("#e377c2", "#17becf", "#bcbd22", "#2e4057", "#ff7f0e", "#9edae5"),
)


@dataclass(frozen=True)
class MapClass:
    """One value, or a range from `low` up to but not including `high`."""

    label: str
    colour: str
    value: Any = None
    low: float = -np.inf
    high: float = np.inf


@dataclass(frozen=True)
class Style:
    field: str
    classes: tuple[MapClass, ...]
    range_field: str = ""  # rows with 0 here are hatched as outside the model's range
    opacity: float = 1.0  # less for zones that are shown, pale, with their buildings
    page_field: str = ""
    pages: tuple[Any, ...] = ()

    def paged(self, field: str, values: Any) -> Style:
        """For rows that repeat a shape by year or event: a legend entry each, the first ticked."""
        pages = tuple(dict.fromkeys(v for v in np.asarray(values).tolist() if v is not None))
        return replace(self, page_field=field, pages=pages) if len(pages) > 1 else self

    def colours(self, values: Any) -> Texts:
        values = np.asarray(values)
        colours = np.full(len(values), NULL_COLOUR, dtype=object)
        for item in self.classes:
            if item.value is None:
                colours[(values >= item.low) & (values < item.high)] = item.colour
            else:
                colours[values == item.value] = item.colour
        return colours


def sequential(
    field: str, values: Floats, ramp: Sequence[str] = PEOPLE, range_field: str = ""
) -> Style:
    """Classes of about equal size, at round numbers."""
    known = _finite(values)
    # Nobody in the water is not the same as a few.
    zero = MapClass("0", _ZERO_COLOUR, high=_ABOVE_ZERO)
    known = np.where(np.abs(known) < _ABOVE_ZERO, 0, known)
    if not len(known):
        return Style(field, _ranges([], ramp), range_field)
    if not known.any():
        return Style(field, (zero,), range_field)
    breaks = _breaks(known, len(ramp))
    if not breaks:
        # Nothing is high or low where all are alike.
        label = figure(float(np.median(known)))
        return Style(field, (MapClass(label, ramp[len(ramp) // 3]),), range_field)
    picks = np.linspace(len(ramp) - 1, 0, len(breaks) + 1).round().astype(int)[::-1]
    classes = _ranges(breaks, [ramp[pick] for pick in picks])
    if known.min() == 0:
        classes = (zero, replace(classes[0], low=_ABOVE_ZERO), *classes[1:])
    return Style(field, classes, range_field)


def diverging(field: str, values: Floats, range_field: str = "") -> Style:
    """Classes mirrored about 0: blue below and red above."""
    sizes = np.abs(_finite(values))
    sizes = sizes[sizes >= _ABOVE_ZERO]
    steps = _rounded(np.quantile(sizes, (0.25, 0.6, 0.9))) if len(sizes) else [1.0]
    colours = _DIVERGING[3 - len(steps) : 4 + len(steps)]
    return Style(field, _ranges([-step for step in steps[::-1]] + steps, colours), range_field)


def categories(field: str, values: Any) -> Style:
    """A colour for each value, the commonest first."""
    counts = Counter(value for value in np.asarray(values).tolist() if value is not None)
    order = sorted(counts, key=lambda value: (-counts[value], str(value)))
    pairs = zip(order, cycle(DISTINCT))
    classes = (MapClass(str(value), colour, value) for value, colour in pairs)
    return Style(field, tuple(classes))


def named(field: str, classes: Mapping[Any, tuple[str, str]]) -> Style:
    """Fixed values, each with its label and colour."""
    return Style(field, tuple(MapClass(*look, value) for value, look in classes.items()))


def figure(value: float) -> str:
    """A number as a legend or a report shows it."""
    if not np.isfinite(value):
        return "–"
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def _finite(values: Floats) -> Floats:
    values = np.asarray(values, dtype=float)
    return values[np.isfinite(values)]


def _breaks(values: Floats, class_count: int) -> list[float]:
    """Empty where the values agree to the three digits that a legend shows."""
    least = values.min()
    if _rounded([least], 3) == _rounded([values.max()], 3):
        return []
    # Where many rows share the least value, as zeros do, they get one class and not most.
    quantiles = np.quantile(values[values > least], np.linspace(0, 1, class_count + 1)[1:-1])
    coarse = [edge for edge in _rounded(quantiles) if edge > least]
    fine = [edge for edge in _rounded(quantiles, 3) if edge > least]
    if 2 * len(coarse) < len(fine):
        return fine
    return coarse or _rounded([values.max()], 3)


def _rounded(breaks: Iterable[float], digits: int = 2) -> list[float]:
    return sorted({float(f"{value:.{digits}g}") for value in breaks})


def _ranges(breaks: Sequence[float], colours: Sequence[str]) -> tuple[MapClass, ...]:
    edges = [-np.inf, *breaks, np.inf]
    return tuple(
        MapClass(_range_label(low, high), colour, None, low, high)
        for low, high, colour in zip(edges, edges[1:], colours)
    )


def _range_label(low: float, high: float) -> str:
    if np.isinf(low):
        return tr("Any value") if np.isinf(high) else f"< {figure(high)}"
    if np.isinf(high):
        return f"≥ {figure(low)}"
    return tr("{low} to {high}", low=figure(low), high=figure(high))
