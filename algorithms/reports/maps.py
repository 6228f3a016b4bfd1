"""A report's map, in the same classes and colours as the layer on the canvas."""

from __future__ import annotations

from typing import Any

import numpy as np
import shapely
from matplotlib.collections import PathCollection
from matplotlib.path import Path

from ...models.arrays import Floats, Shapes, Texts
from ...models.messages import tr
from ...models.spatial.geometry import centroids
from ..display.styles import NULL_COLOUR, Style
from .charts import MOST_VECTOR_MARKS, chart, panels
from .page import Chart

_MOST_POLYGONS = 15_000  # more are too small to see, and are drawn as dots
_MOST_DOTS = 150_000


def draw_map(
    shapes: Shapes, values: Any, style: Style, caption: str, in_range: Floats | None = None
) -> Chart:
    """`shapes` are in metres. Polygons whose `in_range` is 0 are hatched."""
    drawn = ~shapely.is_empty(shapes)
    outside = (
        shapes[:0] if in_range is None else shapes[(in_range == 0) & (shapely.area(shapes) > 0)]
    )
    shapes, colours = shapes[drawn], style.colours(values)[drawn]
    west, south, east, north = shapely.total_bounds(shapes)
    span = max(east - west, north - south, 1)
    height = np.clip(7.6 * (north - south) / max(east - west, 1), 3, 6.2)
    figure, (ax,) = panels(height=height)
    if len(shapes) <= _MOST_POLYGONS and (shapely.get_dimensions(shapes) == 2).all():
        ax.add_collection(_polygons(shapely.simplify(shapes, span / 2000), colours))
        if len(outside):
            hatched = _polygons(
                shapely.simplify(outside, span / 2000), np.full(len(outside), "none")
            )
            hatched.set(hatch="////", edgecolor="#333333")
            ax.add_collection(hatched)
            caption = tr("{caption} Hatched: outside the model's range.", caption=caption)
    else:
        step = len(shapes) // _MOST_DOTS + 1
        xy, size = centroids(shapes[::step]), np.clip(200 / np.sqrt(len(shapes)), 0.8, 6)
        for colour in dict.fromkeys(item.colour for item in style.classes) | {NULL_COLOUR: None}:
            marks = xy[colours[::step] == colour].T
            ax.plot(*marks, "o", color=colour, markersize=size, mew=0, rasterized=True)
    bar, below = float(f"{span / 6:.1g}"), south - span * 0.03
    ax.plot([west, west + bar], [below, below], color="black", linewidth=2)
    length = f"{bar / 1000:g} km" if bar >= 1000 else f"{bar:g} m"
    ax.text(west + bar + span * 0.01, below, length, fontsize=8, va="center")
    ax.set(
        xlim=(west - span / 100, east + span / 100), ylim=(below - span / 50, north + span / 100)
    )
    ax.set_aspect("equal")
    ax.set_axis_off()
    legend = [(item.label, item.colour) for item in style.classes]
    if (colours == NULL_COLOUR).any():
        legend.append((tr("No value"), NULL_COLOUR))
    return chart(figure, caption, legend)


def _polygons(shapes: Shapes, colours: Texts) -> PathCollection:
    # Normalised, a hole winds against its shell and is left unfilled.
    parts, owner = shapely.get_parts(shapely.normalize(shapes), return_index=True)
    rings, part = shapely.get_rings(parts, return_index=True)
    xy, ring = shapely.get_coordinates(rings, return_index=True)
    codes = np.where(np.diff(ring, prepend=-1) > 0, Path.MOVETO, Path.LINETO)
    cuts = np.flatnonzero(np.diff(part[ring])) + 1
    paths = [Path(*piece) for piece in zip(np.split(xy, cuts), np.split(codes, cuts))]
    many, fill = len(shapes) > MOST_VECTOR_MARKS, list(colours[owner[np.unique(part)]])
    outline = fill if many else "#707070"
    return PathCollection(
        paths, facecolors=fill, edgecolors=outline, linewidths=0.25, rasterized=len(xy) > 20_000
    )
