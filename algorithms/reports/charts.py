"""Charts as inline SVG. Their text stays text, so the browser finds a font for Chinese."""

from __future__ import annotations

import io
import warnings
from collections.abc import Sequence
from typing import Any

import matplotlib
import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullFormatter

from ...models.arrays import Floats
from ...models.messages import tr
from ..support.styles import figure as as_text
from .page import Chart

INK, ACCENT, FAINT = "#1f6f8b", "#d1495b", "#8a949e"
MOST_VECTOR_MARKS = 1500  # more are drawn as one picture, to keep the page small


def panels(rows: int = 1, columns: int = 1, height: float = 3.4) -> tuple[Figure, list[Any]]:
    """A page-wide figure and its axes, row by row."""
    figure = Figure(figsize=(7.6, height), constrained_layout=True)
    axes = list(figure.subplots(rows, columns, squeeze=False).ravel())
    for ax in axes:
        ax.spines["top"].set_visible(False)
        ax.spines["right"].set_visible(False)
        ax.tick_params(labelsize=8)
        for axis in (ax.xaxis, ax.yaxis):
            axis.set_major_locator(MaxNLocator(5))
            axis.set_major_formatter(FuncFormatter(_tick))
    return figure, axes


def label(ax: Any, x: str = "", y: str = "", title: str = "") -> None:
    for setter, text in ((ax.set_xlabel, x), (ax.set_ylabel, y), (ax.set_title, title)):
        # Between dollar signs, a user's text would be read as a formula.
        setter(text.replace("$", r"\$"), fontsize=9)


def dots(ax: Any, x: Floats, y: Floats, colour: Any = INK) -> None:
    many = len(x) > MOST_VECTOR_MARKS
    ax.scatter(x, y, s=5 if many else 12, c=colour, alpha=0.65, linewidths=0, rasterized=many)


def chart(figure: Figure, caption: str, legend: Sequence[tuple[str, str]] = ()) -> Chart:
    text = io.StringIO()
    unsigned = dict.fromkeys(("Creator", "Date", "Format", "Type"))
    with matplotlib.rc_context({"svg.fonttype": "none"}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure.savefig(text, format="svg", dpi=170, metadata=unsigned)
    svg = text.getvalue()
    return Chart(svg[svg.index("<svg") :], caption, legend)


def observed_against_predicted(observed: Floats, predicted: Floats, caption: str) -> Chart:
    """On a plain scale, and on a logarithmic one where the small values show."""
    figure, axes = panels(1, 2, 3.6)
    both = np.concatenate([observed, predicted])
    ends = np.nanmin(both), np.nanmax(both)
    for ax, title in zip(axes, (tr("Plain scale"), tr("Logarithmic scale"))):
        ax.plot(ends, ends, color=FAINT, linewidth=1)
        dots(ax, observed, predicted)
        label(ax, tr("Observed"), tr("Predicted"), title)
    for set_scale, axis in (
        (axes[1].set_xscale, axes[1].xaxis),
        (axes[1].set_yscale, axes[1].yaxis),
    ):
        set_scale("log" if ends[0] >= 1 else "symlog")
        axis.set_major_formatter(FuncFormatter(_tick))
        axis.set_minor_formatter(NullFormatter())
    if ends[0] < 1:
        axes[1].set(xlim=(ends[0] - 0.3, None), ylim=(ends[0] - 0.3, None))
    return chart(figure, caption)


def _tick(value: float, _: object) -> str:
    return as_text(value)
