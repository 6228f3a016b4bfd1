"""The towns' record, with one row a town and year."""

from __future__ import annotations

from ...messages import tr
from ...progress import Progress
from ..city import City
from ..content import Rows
from ..towns import CENSUS_YEAR, NAMES, YEARS, record


def build(city: City, progress: Progress) -> Rows:
    towns = record(city)
    grids = {
        "population": towns.people,
        "birth_rate": towns.birth_rate,
        "death_rate": towns.death_rate,
        **towns.indicators,
        "true_mig": towns.migration,
    }
    rows = [
        [name, year, *(grid[town, at].item() for grid in grids.values())]
        for town, name in enumerate(NAMES)
        for at, year in enumerate(YEARS.tolist())
    ]
    about = tr(
        "Each town's population, births and deaths per 1,000, and four indicators, by year. A "
        "census corrects the population in {year}, which looks like migration but is not.",
        year=CENSUS_YEAR,
    )
    return Rows(about, ["region", "year", *grids], rows)
