"""The buildings, their parcels, and the rivers that run past them."""

from __future__ import annotations

import numpy as np
import shapely

from ...arrays import batches, objects
from ...messages import tr
from ...progress import Progress
from .. import region
from ..blocks import USES, typical
from ..city import City
from ..construction import OUTLINES, VERGE
from ..content import Vector
from ..landscape import BLOCK, RIVER_WIDTH, Landscape, xy

LABELS = 600


def build_buildings(city: City, progress: Progress) -> Vector:
    """Building footprints, with their truth and a survey's worth of labels."""
    buildings = city.buildings
    count = len(buildings.place)
    backward = 1j * buildings.along / np.abs(buildings.along) * buildings.depth
    shapes = np.empty(count, dtype=object)
    for batch in batches(count, 50_000):
        progress(batch.start / count)
        for index, outline in enumerate(OUTLINES):
            rows = batch.start + np.flatnonzero(buildings.outline[batch] == index)
            corners = np.outer(buildings.along[rows], outline.real)
            corners += np.outer(backward[rows], outline.imag) + buildings.place[rows, np.newaxis]
            shapes[rows] = shapely.polygons(xy(corners))

    use = objects(USES)[buildings.use]
    label = np.full(count, None)
    known = city.random("labels").choice(count, LABELS, replace=False)
    label[known] = use[known]
    about = tr(
        "Footprints with floors. true_pop is the true number of residents and true_use the true "
        "use. label repeats the use for {labels} buildings drawn at random, to train on.",
        labels=LABELS,
    )
    columns = {
        "floors": buildings.floors,
        "true_pop": buildings.people,
        "true_use": use,
        "label": label,
    }
    return Vector(about, shapes, columns, "true_use")


def build_parcels(city: City, progress: Progress) -> Vector:
    """One parcel for each block that has buildings."""
    built = np.unique(city.buildings.block)
    cell = city.blocks.cell[built]
    low = 0.8 * VERGE
    high = 1 - 0.8 * VERGE
    corners = city.landscape.place(
        cell[:, np.newaxis], np.array([low, high, high, low]), np.array([low, low, high, high])
    )
    shapes = shapely.polygons(xy(corners))
    water = shapely.buffer(_main_river(city.landscape), 0.7 * RIVER_WIDTH)
    for row in np.flatnonzero(
        city.landscape.river_distance(city.landscape.place(cell)) < 2 * BLOCK
    ):
        progress.check()
        parts = shapely.get_parts(shapely.difference(shapes[row], water))
        shapes[row] = parts[np.argmax(shapely.area(parts))]
    columns = {
        "parcel": np.arange(1, len(built) + 1),
        "true_use": objects(typical("use", city.blocks.kind[built]).tolist()),
    }
    about = tr("Blocks between the roads. true_use is the use that each was planned for.")
    return Vector(about, shapes, columns, "parcel", "#28808080")


def build_rivers(city: City, progress: Progress) -> Vector:
    """The city's river and those of the counties, as lines."""
    others = region.rivers(city)
    widths = np.array([RIVER_WIDTH] * 3 + [40.0] * (len(others) - 2))
    return Vector(
        tr("The middle lines of the rivers, with their width in metres. The city's is first."),
        objects([_main_river(city.landscape), *others]),
        {
            "name": objects("示例河" if w == RIVER_WIDTH else "支流" for w in widths),
            "width": widths,
        },
        "width",
        "#ff3182bd",
    )


def _main_river(landscape: Landscape) -> shapely.Geometry:
    east = np.arange(landscape.nodes.real.min(), landscape.nodes.real.max(), 60)
    return shapely.linestrings(east, landscape.river_north(east))
