"""Towns east of the city, with a yearly record of their people."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import shapely

from ..arrays import Floats, Ints, Shapes, objects
from .city import City
from .landscape import xy

YEARS = np.arange(2008, 2024)
CENSUS_YEAR = 2020
NAMES = [f"{first}{second}镇" for first in "澄泽沐润" for second in "溪岭原湾岗川"]


@dataclass(frozen=True)
class Towns:
    """Grids of towns × years. Rates are per 1,000."""

    people: Ints
    birth_rate: Floats
    death_rate: Floats
    migration: Ints
    indicators: dict[str, Floats]


def simulate_towns(city: City) -> Towns:
    """A town's slowly changing pull sets its migration, and shows in its indicators."""
    rng = city.random("towns")
    shape = (len(NAMES), len(YEARS))
    pull = rng.normal(size=shape)
    for year in range(1, len(YEARS)):
        pull[:, year] = 0.92 * pull[:, year - 1] + 0.3 * pull[:, year]
    time = YEARS - YEARS[0]
    birth = (rng.normal(12.5, 1, (shape[0], 1)) - 0.3 * time + rng.normal(0, 0.3, shape)).round(2)
    death = (rng.normal(6.3, 0.5, (shape[0], 1)) + 0.06 * time + rng.normal(0, 0.1, shape)).round(2)
    rate = 0.007 * pull + rng.normal(0, 0.0015, shape)
    people = np.zeros(shape, int)
    migration = np.zeros(shape, int)
    before = rng.lognormal(np.log(50_000), 0.4, shape[0]).round()
    for year in range(len(YEARS)):
        migration[:, year] = np.rint(before * rate[:, year])
        # Births and deaths are rates of the mean of the year's first and last population.
        half = (birth[:, year] - death[:, year]) / 2000
        after = (before * (1 + half) + migration[:, year]) / (1 - half)
        if YEARS[year] == CENSUS_YEAR:
            after *= rng.normal(1, 0.04, shape[0])
        before = np.rint(after)
        people[:, year] = before

    def indicator(level: float, growth: float, strength: float) -> Floats:
        noise = rng.normal(0, 0.05, shape)
        return np.round(level * np.exp(growth * time + strength * pull + noise), 1)

    indicators = {
        "income": indicator(24_000, 0.02, 0.2),
        "jobs": indicator(420, 0, 0.15),
        "buses": indicator(9, 0.01, 0.1),
        "park_area": indicator(11, 0.02, 0),
    }
    return Towns(people, birth, death, migration, indicators)


def outlines(city: City) -> Shapes:
    rng = city.random("town outlines")
    size = city.landscape.size
    west = city.landscape.nodes.real.max() + 1000
    south = city.landscape.nodes.imag.min()
    row, column = np.divmod(np.arange(len(NAMES)), 6) + rng.uniform(0.2, 0.8, (2, len(NAMES)))
    seats = west + column / 6 * size.width + 1j * (south + row / 4 * size.height)
    land = shapely.box(west, south, west + size.width, south + size.height)
    cells = shapely.get_parts(
        shapely.voronoi_polygons(shapely.multipoints(xy(seats)), extend_to=land)
    )
    own = (cells[shapely.contains(cells, seat)][0] for seat in shapely.points(xy(seats)))
    return shapely.intersection(objects(own), land)
