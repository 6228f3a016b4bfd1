"""Building footprints, with their truth and a survey's worth of labels."""

from __future__ import annotations

import numpy as np
import shapely

from ...arrays import batches, objects
from ...messages import tr
from ...progress import Progress
from ..blocks import USES
from ..city import City
from ..construction import OUTLINES
from ..content import Vector
from ..ground import xy

LABELS = 600


def build(city: City, progress: Progress) -> Vector:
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
