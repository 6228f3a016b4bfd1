"""The streets, and the census that counts their people."""

from __future__ import annotations

import numpy as np
import shapely

from ...arrays import Floats, Shapes, objects, sum_by
from ...messages import tr
from ...progress import Progress
from ..city import City
from ..content import Rows, Vector
from ..landscape import lon_lat, xy

_CENSUS_FIGURES = ("population", "male", "female", "age_0_14", "age_15_64", "age_65_up")


def build_streets(city: City, progress: Progress) -> Vector:
    """Street polygons. Their borders follow the roads, so none cuts a building."""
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
    return Vector(about, _street_outlines(city, progress), columns, "true_pop", "#14e0c060")


def _street_outlines(city: City, progress: Progress) -> Shapes:
    """Join runs of cells on the straight lattice, where it is exact, and then bend the result."""
    owners = city.streets.of_cell.reshape(city.landscape.inside.shape)
    padded = np.pad(owners, ((0, 0), (1, 1)), constant_values=-1)
    row, column = np.nonzero(padded[:, 1:] != padded[:, :-1])
    owner = padded[row, column + 1][:-1]
    runs = shapely.box(column[:-1], row[:-1], column[1:], row[:-1] + 1)

    def bend(corners: Floats) -> Floats:
        columns, rows = np.rint(corners).astype(int).T
        return xy(city.landscape.nodes[rows, columns])

    def outline(street: int) -> shapely.Geometry:
        joined = shapely.segmentize(shapely.union_all(runs[owner == street]), 1)
        return shapely.multipolygons(shapely.get_parts(shapely.transform(joined, bend)))

    return objects(progress.map(outline, range(len(city.streets.name))))


def build_census(city: City, progress: Progress) -> Rows:
    """A census taken before the map was drawn, so that the two disagree as real ones do."""
    rng = city.random("census")
    streets = city.streets
    count = len(streets.name)
    people = sum_by(streets.counted_in, streets.people, count).astype(int)
    male = np.rint(people * rng.normal(0.512, 0.01, count)).astype(int)
    rural = np.array([not name.endswith("街道") for name in streets.name])
    young = np.rint(people * rng.normal(np.where(rural, 0.2, 0.15), 0.015)).astype(int)
    old = np.rint(people * rng.normal(np.where(rural, 0.17, 0.11), 0.015)).astype(int)
    figures = np.column_stack([people, male, people - male, young, people - young - old, old])
    lon, lat = (degrees.round(6).tolist() for degrees in lon_lat(streets.seat))

    blank = streets.case == "blank"
    rows = []
    for street in np.argsort(streets.code):
        if streets.case[street] != "carved":
            names = [streets.district[street], streets.census_name[street]]
            counts = [None] * len(_CENSUS_FIGURES) if blank[street] else figures[street].tolist()
            rows.append([*names, lon[street], lat[street], *counts])
    rows.append([None, "合计", None, None, *figures[~blank].sum(axis=0).tolist()])
    about = tr(
        "People by street, sex and age, with a point in WGS 84 for each row. It disagrees with "
        "the streets in the ways that their true_case lists, and ends in a total row."
    )
    return Rows(about, ["district", "name", "lon", "lat", *_CENSUS_FIGURES], rows)
