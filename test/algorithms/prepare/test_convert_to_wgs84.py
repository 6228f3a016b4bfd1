import csv

import numpy as np
import pytest
import shapely
from qgis.core import QgsProcessingException

from helpers import make_layer, reprojected, run, shapes
from inhabit.models.spatial.datum import gcj02_to_bd09, wgs84_to_gcj02
from inhabit.models.spatial.surface import ground_distance

TRUE = np.array([[116.404, 39.915], [113.62, 34.75]])


def coordinates(result):
    return shapely.get_coordinates(shapes(result["OUTPUT"]))


def test_the_shifts_match_the_figures_that_coordtransform_publishes():
    assert wgs84_to_gcj02(TRUE)[0] == pytest.approx([116.41024450, 39.91640428], abs=1e-8)
    assert gcj02_to_bd09(TRUE)[0] == pytest.approx([116.41036949, 39.92133699], abs=1e-8)


@pytest.mark.parametrize("datum", [1, 2])
def test_a_table_comes_back_to_its_true_place(datum):
    shifted = wgs84_to_gcj02(TRUE) if datum == 1 else gcj02_to_bd09(wgs84_to_gcj02(TRUE))
    table = make_layer(经度=shifted[:, 0], 纬度=shifted[:, 1])
    result = run("converttowgs84", INPUT=table, POINT_DATUM=datum)
    assert ground_distance(coordinates(result), TRUE).max() < 0.01
    assert "经度" in result.notes


def test_a_projected_layer_keeps_its_crs_and_foreign_points_stay():
    points = shapely.points([wgs84_to_gcj02(TRUE)[0], (2.35, 48.85)])
    layer = reprojected(make_layer(points, "EPSG:4326", name_=["a", "b"]), "EPSG:3857")
    result = run("converttowgs84", INPUT=layer, POINT_DATUM=1)
    assert result["OUTPUT"].crs().authid() == "EPSG:3857"
    back = shapely.get_coordinates(shapes(reprojected(result["OUTPUT"], "EPSG:4326")))
    assert back == pytest.approx(np.array([TRUE[0], (2.35, 48.85)]), abs=1e-7)


def test_swapped_axes_name_the_option():
    with pytest.raises(QgsProcessingException, match=r"swapped.*X_FIELD"):
        run("converttowgs84", INPUT=make_layer(lon=TRUE[:, 1], lat=TRUE[:, 0]), POINT_DATUM=1)


def test_zhengzhou_lands_within_five_metres_of_the_files_own(data):
    path = data / "population/zhengzhou/poi_dianping_restaurants.csv"
    with path.open(encoding="utf-8-sig") as file:
        own = np.array([(row["lng_wgs"], row["lat_wgs"]) for row in csv.DictReader(file)], float)
    result = run(
        "converttowgs84", INPUT=path, X_FIELD="shopGlng", Y_FIELD="shopGlat", POINT_DATUM=1
    )
    assert ground_distance(coordinates(result), own).max() < 5
