"""Street polygons. Their borders follow the roads, so none cuts a building."""

from __future__ import annotations

import numpy as np
import shapely

from ...arrays import Floats, Shapes, objects
from ...messages import tr
from ...progress import Progress
from ..city import City
from ..content import Vector
from ..ground import xy


def build(city: City, progress: Progress) -> Vector:
    streets = city.streets
    about = tr(
        "Streets and townships, with name, district and code. true_pop is the true population. "
        "true_case says how the census treats the street: same, suffix (its suffix differs), "
        "renamed, homonym (another district has the same name), blank (its row has no figure), "
        "carved (it has no row) or parent (its row also counts a carved street)."
    )
    columns = {
        "name": streets.name,
        "district": streets.district,
        "code": streets.code,
        "true_pop": streets.people,
        "true_case": streets.case,
    }
    return Vector(about, _outlines(city, progress), columns, "true_pop", "#14e0c060")


def _outlines(city: City, progress: Progress) -> Shapes:
    """Join runs of cells on the straight lattice, where it is exact, and then bend the result."""
    owners = city.streets.of_cell.reshape(city.ground.inside.shape)
    padded = np.pad(owners, ((0, 0), (1, 1)), constant_values=-1)
    row, column = np.nonzero(padded[:, 1:] != padded[:, :-1])
    owner = padded[row, column + 1][:-1]
    runs = shapely.box(column[:-1], row[:-1], column[1:], row[:-1] + 1)

    def bend(corners: Floats) -> Floats:
        columns, rows = np.rint(corners).astype(int).T
        return xy(city.ground.nodes[rows, columns])

    def outline(street: int) -> shapely.Geometry:
        joined = shapely.segmentize(shapely.union_all(runs[owner == street]), 1)
        return shapely.multipolygons(shapely.get_parts(shapely.transform(joined, bend)))

    return objects(progress.map(outline, range(len(city.streets.name))))
