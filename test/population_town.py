"""A small town whose people follow known rules."""

import numpy as np
import shapely

from helpers import box, make_layer, make_raster, read_raster, run

SIDE = 400
COLUMN, ROW = np.mgrid[:6, :5].reshape(2, -1)
ZONES = np.array([box(x, y, x + SIDE, y + SIDE) for x, y in zip(COLUMN * SIDE, ROW * SIDE)])
NAMES = [f"镇{number}" for number in range(len(ZONES))]

_random = np.random.default_rng(0)
ZONE = np.repeat(np.arange(len(ZONES)), _random.integers(20, 60, len(ZONES)))
_slot = np.arange(len(ZONE)) - np.searchsorted(ZONE, ZONE)
_west = COLUMN[ZONE] * SIDE + 10 + _slot % 8 * 48
_south = ROW[ZONE] * SIDE + 10 + _slot // 8 * 48
_width = _random.uniform(8, 20, len(ZONE))
BUILDINGS = np.array([box(x, y, x + w, y + w) for x, y, w in zip(_west, _south, _width)])
FLOORS = _random.integers(1, 3 + ZONE % 5)
RESIDENTS = shapely.area(BUILDINGS) * FLOORS / 30
PEOPLE = np.bincount(ZONE, RESIDENTS).round()

#: People in cells of 100 m, with the north row first, for runs without buildings.
_y, _x = np.mgrid[:20, :24]
DENSITY = (2 + 90 * np.exp(-((_x - 7) ** 2 + (_y - 8) ** 2) / 40)) * _random.uniform(
    0.5, 1.5, _x.shape
)


def zone_sums(cells):
    """Of a grid like DENSITY."""
    return cells[::-1].reshape(5, 4, 6, 4).sum(axis=(1, 3)).T.ravel()


def estimate(counts=PEOPLE, shapes=ZONES, columns=None, **options):
    fields = {"town": NAMES[: len(shapes)], "pop": counts, **(columns or {})}
    zones = make_layer(shapes, name="zones", **fields)
    options = {"POPULATION_FIELD": "pop", "NAME_FIELD": "town", **options}
    return run("estimatepopulation", INPUT=zones, **options)


def with_buildings(kept=slice(None), floors=FLOORS, **columns):
    fields = {name: np.asarray(values)[kept] for name, values in columns.items()}
    return {
        "BUILDINGS": make_layer(BUILDINGS[kept], floors=floors[kept], **fields),
        "FLOORS_FIELD": "floors",
        "OUTPUT_BUILDINGS": "TEMPORARY_OUTPUT",
    }


def hiding(counts, rows):
    return np.where(np.isin(np.arange(len(counts)), rows), np.nan, counts)


def in_pools(counts, pool):
    """Each pool's total on its first zone."""
    totals = np.full(len(counts), np.nan)
    totals[np.unique(pool, return_index=True)[1]] = np.bincount(pool, counts)
    return totals


def gridded(folder, counts, shapes=ZONES, **options):
    """The result, and its grid on the cells of DENSITY."""
    like = make_raster(folder / "like.tif", DENSITY * 0)
    result = estimate(counts, shapes, GRID_LIKE=like, OUTPUT_GRID=folder / "grid.tif", **options)
    return result, read_raster(result["OUTPUT_GRID"])[0]
