"""Points from Amap or Baidu that are left as WGS 84."""

import numpy as np
import pytest
import shapely
from qgis.core import QgsProcessingException

from helpers import make_layer, run, shapes
from inhabit.models.spatial.datum import gcj02_to_bd09, wgs84_to_gcj02

WGS84 = "EPSG:4326"
ZHENGZHOU = (113.6, 34.7)
SIDE = 0.03  # degrees
AMAP_FIELDS = {"typecode": "050100", "adname": "中原区"}


def town(corner=ZHENGZHOU):
    """Footprints on a quarter of the ground, and the middles of some."""
    random = np.random.default_rng(0)
    cells = np.argwhere(random.random((40, 40)) < 0.25)
    west, south = (corner + cells * SIDE / 40).T
    footprints = shapely.box(west, south, west + SIDE / 41, south + SIDE / 41)
    return footprints, shapely.get_coordinates(shapely.centroid(footprints[::2]))


def on_datum(lon_lat, datum):
    shifted = wgs84_to_gcj02(lon_lat) if datum else lon_lat
    return gcj02_to_bd09(shifted) if datum == 2 else shifted


def table(lon_lat, x="lon", y="lat", name="pois", **fields):
    columns = {field: [value] * len(lon_lat) for field, value in fields.items()}
    return make_layer(name=name, **{x: lon_lat[:, 0], y: lon_lat[:, 1]}, **columns)


def zone(corner=ZHENGZHOU):
    return make_layer([shapely.box(*corner, *np.add(corner, SIDE))], WGS84)


def with_buildings(footprints, pois, **options):
    return run("buildingshape", INPUT=make_layer(footprints, WGS84), POIS=pois, **options)


def warns(pois, corner=ZHENGZHOU, **options):
    return "500 m off" in run("poidensity", INPUT=zone(corner), POIS=pois, **options).warnings


@pytest.mark.parametrize("chosen", [0, 1, 2])
@pytest.mark.parametrize("true", [0, 1, 2])
def test_footprints_stop_a_run_on_the_wrong_datum_and_vouch_for_the_right_one(true, chosen):
    footprints, places = town()
    pois = table(on_datum(places, true), **AMAP_FIELDS)
    if chosen == true:
        assert "500 m" not in with_buildings(footprints, pois, POINT_DATUM=chosen).warnings
    else:
        with pytest.raises(QgsProcessingException, match=f"Set POINT_DATUM to {true},"):
            with_buildings(footprints, pois, POINT_DATUM=chosen)


def test_bus_stops_that_any_shift_moves_onto_buildings_are_let_be():
    footprints, _ = town()
    places = ZHENGZHOU + np.random.default_rng(1).uniform(0, SIDE, (1500, 2))
    stops = places[~shapely.intersects_xy(shapely.union_all(footprints), *places.T)]
    assert with_buildings(footprints, table(stops)).numbers("poi_mean").min() > 0


def test_where_footprints_cannot_tell_the_fields_still_warn():
    footprints, places = town()
    few = table(on_datum(places[100:103], 1), **AMAP_FIELDS)
    assert "500 m off" in with_buildings(footprints, few).warnings


def test_without_buildings_an_exports_fields_warn():
    shifted = on_datum(town()[1], 1)
    assert warns(table(shifted, **AMAP_FIELDS))
    assert warns(table(shifted.round(6), TypeCode="050100"))
    assert warns(table(shifted, "百度经度", "百度纬度"))
    assert warns(table(shifted, name="shops_GCJ02"))
    assert not warns(table(shifted, **AMAP_FIELDS), POINT_DATUM=1)


def test_a_layer_with_both_pairs_of_fields_is_judged_by_the_one_it_was_made_from():
    true = town()[1].round(6)
    shifted = on_datum(true, 1).round(6)
    fields = {"gcj_lng": shifted[:, 0], "wgs_lng": true[:, 0], "gps_note": [None] * len(true)}
    assert warns(make_layer(shapely.points(shifted), WGS84, **fields))
    assert not warns(make_layer(shapely.points(true), WGS84, adcode=["1"] * len(true), **fields))


def test_points_on_wgs_84_get_no_warning():
    places = town()[1]
    assert not warns(table(places.round(6), amenity="school"))
    assert not warns(table(places, typecode="050100"))
    assert not warns(table(places.round(6), "lng_wgs84", "lat_wgs84", **AMAP_FIELDS))
    assert not warns(table(town((2.3, 48.8))[1].round(6), **AMAP_FIELDS), (2.3, 48.8))


@pytest.mark.parametrize("datum", [1, 2])
def test_an_export_that_has_been_converted_gets_no_warning(datum):
    export = table(on_datum(town()[1], datum).round(6), **AMAP_FIELDS)
    assert not warns(run("converttowgs84", INPUT=export, POINT_DATUM=datum)["OUTPUT"])


@pytest.mark.parametrize(
    ("file", "is_shifted"),
    [
        ("poi_exports/amap_xiamen_residential_gcj02.json", True),
        ("poi_exports/amap_beijing_dongcheng_medical.xlsx", True),
        ("poi_exports/amap_hengyang_bridges.csv", False),
        ("shanghai/poi_amap.gpkg", False),
    ],
)
def test_real_exports(data, file, is_shifted):
    result = run("converttowgs84", INPUT=data / "population" / file)
    assert ("500 m off" in result.warnings) == is_shifted


@pytest.mark.parametrize("algorithm", ["estimatepopulation", "allocatepopulation"])
def test_the_population_runs_check_the_datum_on_their_buildings(algorithm):
    footprints, places = town()
    zones = make_layer(shapes(zone()), WGS84, pop=[100])
    layers = {"INPUT": zones, "BUILDINGS": make_layer(footprints, WGS84)}
    if algorithm == "allocatepopulation":
        layers = {"INPUT": layers["BUILDINGS"], "ZONES": zones}
    with pytest.raises(QgsProcessingException, match="Set POINT_DATUM to 1,"):
        run(algorithm, **layers, POPULATION_FIELD="pop", POIS=table(on_datum(places, 1)))
