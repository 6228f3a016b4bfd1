"""A census taken before the map was drawn, so that the two disagree as real ones do."""

from __future__ import annotations

import numpy as np

from ...arrays import sum_by
from ...messages import tr
from ...progress import Progress
from ..city import City
from ..content import Rows
from ..ground import lon_lat

_FIGURES = ("population", "male", "female", "age_0_14", "age_15_64", "age_65_up")


def build(city: City, progress: Progress) -> Rows:
    rng, streets = city.random("census"), city.streets
    count = len(streets.name)
    people = sum_by(streets.counted_in, streets.people, count).astype(int)
    male = np.rint(people * rng.normal(0.512, 0.01, count)).astype(int)
    rural = np.array([not name.endswith("街道") for name in streets.name])
    young = np.rint(people * rng.normal(0.15 + 0.05 * rural, 0.015)).astype(int)
    old = np.rint(people * rng.normal(0.11 + 0.06 * rural, 0.015)).astype(int)
    figures = np.column_stack([people, male, people - male, young, people - young - old, old])
    lon, lat = (degrees.round(6).tolist() for degrees in lon_lat(streets.seat))

    blank = streets.case == "blank"
    rows = [
        [streets.district[street], streets.census_name[street], lon[street], lat[street]]
        + ([None] * len(_FIGURES) if blank[street] else figures[street].tolist())
        for street in np.argsort(streets.code)
        if streets.case[street] != "carved"
    ]
    rows.append([None, "合计", None, None, *figures[~blank].sum(axis=0).tolist()])
    about = tr(
        "People by street, sex and age, with a point in WGS 84 for each row. It disagrees with "
        "the streets in the ways that their true_case lists, and ends in a total row."
    )
    return Rows(about, ["district", "name", "lon", "lat", *_FIGURES], rows)
