"""Unrepaired water, against GEOS's overlay of the same ground."""

import numpy as np
import pytest
import shapely
from osgeo import gdal, ogr

from inhabit.models.arrays import objects
from inhabit.models.flood.extent import extent_of, flooded_share, in_extent


def speckle(seed):
    """A mask's 8-connected polygons with a disc across them, and the valid union of it all."""
    is_wet = np.random.default_rng(seed).random((40, 40)) < 0.55
    raster = gdal.GetDriverByName("MEM").Create("", 40, 40)
    raster.SetGeoTransform((0, 10, 0, 0, 0, 10))
    band = raster.GetRasterBand(1)
    band.WriteArray(is_wet.astype(np.uint8))
    store = ogr.GetDriverByName("Memory").CreateDataSource("")
    layer = store.CreateLayer("")
    gdal.Polygonize(band, band, layer, -1, ["8CONNECTED=8"])
    polygons = shapely.from_wkb([bytes(each.GetGeometryRef().ExportToWkb()) for each in layer])
    assert not shapely.is_valid(polygons).all()
    y, x = 10 * np.array(np.nonzero(is_wet))
    disc = shapely.Point(150, 150).buffer(70)
    union = shapely.union_all([*shapely.box(x, y, x + 10, y + 10), disc])
    return extent_of(objects([*polygons, disc])), union


@pytest.mark.parametrize("seed", [0, 1])
def test_buildings_and_units_on_a_speckled_mask(seed):
    water, union = speckle(seed)
    rng = np.random.default_rng(seed)
    points = shapely.points(rng.uniform(-20, 420, (400, 2)))
    places = np.concatenate([points, shapely.buffer(points, rng.uniform(1, 9, 400), quad_segs=2)])
    cores = np.concatenate([points, shapely.buffer(places[400:], -0.01)])
    assert in_extent(places, water).tolist() == shapely.intersects(cores, union).tolist()
    units = shapely.buffer(points[:30], rng.uniform(1, 200, 30))
    units[0] = units[0] - points[0].buffer(0.9)
    exact = shapely.area(shapely.intersection(units, union)) / shapely.area(units)
    assert flooded_share(units, water) == pytest.approx(exact, abs=1.5e-3)


def test_odd_shapes():
    bow_tie = shapely.Polygon([(0, 0), (10, 10), (10, 0), (0, 10)])
    collapsed = shapely.Polygon([(20, 0), (30, 10), (20, 0)])
    water = extent_of(objects([bow_tie, collapsed, shapely.Polygon(), shapely.Point(25, 5)]))
    apart = shapely.MultiPolygon([shapely.box(1, 4, 2, 5), shapely.box(50, 0, 60, 10)])
    places = objects(
        [shapely.box(0, 0, 10, 10), shapely.box(20, 0, 30, 10), shapely.Polygon(), apart]
    )
    assert in_extent(places, water) == pytest.approx([1, 0, np.nan, 1], nan_ok=True)
    shares = flooded_share(places[:3], water)
    assert shares == pytest.approx([0.5, 0, np.nan], abs=1e-3, nan_ok=True)
    assert flooded_share(places[:1], water.of_features(np.zeros(4, bool))) == [0]
