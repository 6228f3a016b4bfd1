"""Whole jobs by other tools, from files to files. They run in build/geo-peers.

Each imports its tool on the clock, as the first run of one of our algorithms does.
"""

import csv
import shutil
from pathlib import Path

import numpy as np
import shapely
from osgeo import gdal, ogr
from stopwatch import timed

FIAT_SETTINGS = """
model.threads = 1
model.srs.value = "EPSG:28992"
output.path = "output"
output.geom.name1 = "damage.gpkg"
hazard.file = "{depth}"
hazard.elevation_reference = "DEM"
exposure.geom.file1 = "exposure.gpkg"
vulnerability.file = "curves.csv"
vulnerability.step_size = 0.01
"""
FIAT_EXPOSURE = """
SELECT geom, object_id, use AS fn_damage_structure, value AS max_damage_structure,
    'area' AS extract_method, 0.0 AS ground_flht, 0.0 AS ground_elevtn FROM {table}
"""
POI_RADIUS = 1000


def fiat(buildings, depth, curves, folder):
    """Returns the total damage. Putting the inputs into its form is not timed."""
    folder = Path(folder)
    shutil.rmtree(folder)
    folder.mkdir()
    source = gdal.OpenEx(buildings)
    query = FIAT_EXPOSURE.format(table=source.GetLayer().GetName())
    gdal.VectorTranslate(str(folder / "exposure.gpkg"), source, SQLStatement=query, layerName="e")
    (folder / "curves.csv").write_text(_fiat_curves(curves), encoding="utf-8")
    (folder / "settings.toml").write_text(FIAT_SETTINGS.format(depth=depth), encoding="utf-8")
    with timed():
        from fiat.cfg import Configurations
        from fiat.models import GeomModel

        settings = Configurations.from_file(folder / "settings.toml")
        settings.setup_output_dir()
        GeomModel(settings).run()
    store = ogr.Open(str(folder / "output/damage.gpkg"))
    return sum(feature["total_damage"] or 0 for feature in store.GetLayer())


def _fiat_curves(path):
    """A column for each use, where ours has a row for each use and depth."""
    by_depth = {}
    with open(path, encoding="utf-8") as file:
        for row in csv.DictReader(file):
            by_depth.setdefault(row["depth_m"], {})[row["use"]] = row["fraction"]
    uses = list(next(iter(by_depth.values())))
    rows = [["#UNIT=meter"], ["#METHOD", *("mean" for _ in uses)], ["water depth", *uses]]
    rows += [[depth, *map(fractions.get, uses)] for depth, fractions in by_depth.items()]
    return "".join(",".join(row) + "\n" for row in rows)


@timed()
def tobler_buildings(buildings, zones, output):
    import geopandas

    _interpolate(geopandas.read_file(buildings, columns=["people"]), zones, output)


@timed()
def tobler_grid(grid, zones, output):
    """tobler takes polygons, so each peopled cell becomes one."""
    import geopandas

    raster = gdal.Open(grid)
    west, cell, _, north, _, _ = raster.GetGeoTransform()
    people = raster.ReadAsArray().astype(float)
    row, column = np.nonzero(people)
    x = west + cell * column
    y = north - cell * row
    boxes = shapely.box(x, y - cell, x + cell, y)
    cells = {"people": people[row, column], "geometry": boxes}
    _interpolate(geopandas.GeoDataFrame(cells, crs=raster.GetProjection()), zones, output)


def _interpolate(source, zones, output):
    import geopandas
    from tobler.area_weighted import area_interpolate

    targets = geopandas.read_file(zones)
    sums = area_interpolate(source, targets, extensive_variables=["people"], allocate_total=False)
    targets.assign(people=sums["people"].to_numpy()).to_file(output)


@timed()
def poprf(zones, count_field, lights, pois, like, output):
    """popRF's recipe: 500 trees on the zones' log density weigh the cells of the raster `like`."""
    import geopandas
    from rasterio import open as open_raster
    from rasterio.features import rasterize
    from sklearn.ensemble import RandomForestRegressor

    with open_raster(like) as grid:
        counted = geopandas.read_file(zones).to_crs(grid.crs).query(f"{count_field} > 0")
        numbered = zip(counted.geometry, range(len(counted)))
        zone_of_cell = rasterize(numbered, grid.shape, -1, transform=grid.transform, dtype="int32")
        covariates = _covariates(grid, lights, geopandas.read_file(pois).to_crs(grid.crs))
        profile = grid.profile
    is_counted = zone_of_cell >= 0
    zone = zone_of_cell[is_counted]
    cells = np.column_stack([covariate[is_counted] for covariate in covariates])
    sizes = np.bincount(zone)
    means = np.column_stack([np.bincount(zone, column) / sizes for column in cells.T])
    counts = counted[count_field].to_numpy()
    forest = RandomForestRegressor(500, max_features=1 / 3, n_jobs=-1, random_state=0)
    weights = np.exp(forest.fit(means, np.log(counts / sizes)).predict(cells))
    people = np.full(zone_of_cell.shape, np.nan, np.float32)
    people[is_counted] = weights * (counts / np.bincount(zone, weights))[zone]
    with open_raster(output, "w", **profile) as file:
        file.write(people, 1)


def _covariates(grid, lights, pois):
    """The lights, and the quartic kernel density of each category of POI."""
    from scipy.signal import fftconvolve

    place = {"outputBounds": grid.bounds, "width": grid.width, "height": grid.height}
    warped = gdal.Warp("", lights, format="MEM", dstSRS=grid.crs.wkt, **place)
    yield warped.ReadAsArray()
    reach = round(POI_RADIUS / grid.res[0])
    steps = np.arange(-reach, reach + 1) / reach
    kernel = np.maximum(1 - steps**2 - steps[:, None] ** 2, 0) ** 2
    west, south, east, north = grid.bounds
    for _, group in pois.groupby("category"):
        x, y = shapely.get_coordinates(group.geometry).T
        counts, *_ = np.histogram2d(-y, x, grid.shape, [(-north, -south), (west, east)])
        yield fftconvolve(counts, kernel, "same").round(6).astype(np.float32)
