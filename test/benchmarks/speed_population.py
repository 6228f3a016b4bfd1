"""Population on large inputs: `python speed_population.py CASE [SIZE]` prints time and memory.

zones SIZE   `estimatepopulation` on that many zones, with lights, POIs and a saved model
grid         Shanghai's townships to a 100 m grid
poprf        the same by popRF's recipe in plain scikit-learn, without reading or writing
country      a grid of 100 million cells from four totals and night lights
"""

import os
import resource
import sys
import tempfile
import time
from pathlib import Path

import harness
import numpy as np
from scipy.ndimage import gaussian_filter
from sklearn.ensemble import RandomForestRegressor

from helpers import box, make_layer, make_raster, numbers, point, run


def zones(folder, count):
    side = round(int(count) ** 0.5)
    random = np.random.default_rng(0)
    light = np.exp(12 * gaussian_filter(random.normal(size=(side * 2, side * 2)), 3))
    column, row = np.mgrid[:side, :side].reshape(2, -1)
    people = 500 * light[::-2, ::2][row, column] * random.lognormal(0, 0.3, side**2)
    home = random.choice(side**2, 4 * side**2, p=people / people.sum())
    places = (np.column_stack([column, row])[home] + random.random((len(home), 2))) * 400
    squares = [box(x, y, x + 400, y + 400) for x, y in zip(column * 400, row * 400)]
    inputs = {
        "INPUT": make_layer(squares, pop=people.round()),
        "LIGHTS": make_raster(folder / "lights.tif", light, 200),
        "POIS": make_layer(
            [point(*xy) for xy in places], sort=random.choice(list("abcdef"), len(home))
        ),
        "CATEGORY_FIELD": "sort",
        "OUTPUT": folder / "zones.gpkg",
        "OUTPUT_MODEL": folder / "m.inhabit",
    }
    return lambda: f"R² {run('estimatepopulation', POPULATION_FIELD='pop', **inputs)['R2']:.3f}"


def shanghai():
    return {
        "INPUT": harness.data("population/shanghai/zones.gpkg") + "|layername=townships_2010",
        "POPULATION_FIELD": "pop2010",
        "ZERO_IS_MISSING": True,
        "LIGHTS": harness.data("population/shanghai/viirs_2025.tif"),
        "POIS": harness.data("population/shanghai/poi_osm.gpkg"),
        "CATEGORY_FIELD": "category",
    }


def grid(folder):
    def seconds(**outputs):
        start = time.process_time()
        run("estimatepopulation", **shanghai(), **outputs)
        return time.process_time() - start

    seconds()  # imports the libraries
    zones_alone = seconds()
    return lambda: f"the grid's part {seconds(OUTPUT_GRID=folder / 'grid.tif') - zones_alone:.1f} s"


def poprf(folder):
    """500 trees on the zones' log density, applied to as many cells as the zones cover."""
    result = run("estimatepopulation", **shanghai())
    names = [name for name in result["OUTPUT"].fields().names() if name.endswith("_mean")]
    rows = np.nan_to_num(np.column_stack([result.numbers(name) for name in names]))
    density = numbers(result["OUTPUT"], "pop_km2")
    cells_a_zone = (100 * result.numbers("pop_final") / density).round().astype(int)
    cells = np.repeat(rows, cells_a_zone, axis=0)
    cells *= np.random.default_rng(0).lognormal(0, 0.3, cells.shape)

    def work():
        forest = RandomForestRegressor(500, max_features=1 / 3, random_state=0)
        return f"{len(forest.fit(rows, np.log(density)).predict(cells)):,} cells"

    return work


def country(folder):
    half = 499_000
    squares = [box(x, y, x + half, y + half) for x in (-half, 0) for y in (0, half)]
    light = np.random.default_rng(0).lognormal(0, 1, (1040, 1040))
    inputs = {
        "INPUT": make_layer(squares, pop=[1e6, 2e6, 3e6, 4e6]),
        "LIGHTS": make_raster(folder / "lights.tif", light, 1000, (-20_000, 4_860_000)),
        "OUTPUT_GRID": folder / "grid.tif",
    }
    return lambda: run("estimatepopulation", POPULATION_FIELD="pop", **inputs) and ""


if __name__ == "__main__":
    harness.start()
    with tempfile.TemporaryDirectory() as scratch:
        work = globals()[sys.argv[1]](Path(scratch), *sys.argv[2:])
        start = time.process_time()
        said = work()
        seconds = time.process_time() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6
    print(" ".join(sys.argv[1:]), f"{seconds:.1f} CPU s, {peak:,.0f} MB {said}", flush=True)
    os._exit(0)
