"""Flood extents and hazard rasters as predictors."""

import numpy as np
import pytest
import shapely
from osgeo import gdal
from qgis.core import QgsProcessingException

from helpers import box, make_layer, make_raster, reprojected, run

UNITS = [box(0, 0, 200, 100), box(200, 0, 400, 100)]


def predictors(**parameters):
    return run("floodpredictors", INPUT=make_layer(UNITS), **parameters)


def past(**parameters):
    days = ["2019-07-01", "2020-07-01", "2021-07-01"]
    ends = [day.replace("-01", "-05") for day in days]
    events = make_layer(event=["Goni", "Goni 2", "海燕"], start=days, end=ends)
    return predictors(EVENTS=events, **parameters)


@pytest.mark.parametrize("crs", ["EPSG:32650", "EPSG:4326"])
def test_water_that_overlaps_counts_once(crs):
    water = make_layer([box(-50, -50, 100, 150), box(50, -50, 150, 150)], event=["a", "b"])
    result = predictors(FLOOD_AREA=reprojected(water, crs))
    assert result.numbers("flooded") == pytest.approx([0.75, 0], abs=1e-3)
    assert "several events" in result.warnings


def test_water_across_the_antimeridian():
    water = "MULTIPOLYGON(((179.95 -17, -179.9 -17, -179.9 -16, 179.95 -16, 179.95 -17)))"
    units = [shapely.box(179.9, -16.6, 180, -16.5), shapely.box(-180, -16.6, -179.8, -16.5)]
    result = run(
        "floodpredictors",
        INPUT=make_layer(units, "EPSG:4326"),
        FLOOD_AREA=make_layer([water], "EPSG:4326"),
    )
    assert result.numbers("flooded") == pytest.approx([0.5, 0.5], abs=2e-3)


@pytest.mark.parametrize(
    ("columns", "field"),
    [
        ({"event": ["goni", "海燕", "other"]}, ""),
        ({"date": ["2019-07-05", "2021/7/1", "2019-07-06"]}, ""),
        ({"x": ["Goni", "海燕", None]}, "x"),
    ],
)
def test_an_event_without_an_extent_is_null(columns, field):
    water = make_layer([box(0, 0, 100, 100), box(200, 0, 400, 100), UNITS[0]], **columns)
    result = past(FLOOD_AREA=water, FLOOD_EVENT_FIELD=field)
    assert result.column("flooded") == pytest.approx([0.5, None, 0, 0, None, 1], abs=1e-3)
    assert "Goni 2" in result.warnings
    assert "left out" in result.warnings


def test_hazards_of_one_event(tmp_path):
    wind = make_raster(tmp_path / "Wind_new.tif", [[10, 30, np.nan, np.nan]])
    surge = make_raster(tmp_path / "surge.tif", [[1, 2]], cell=200)
    result = predictors(HAZARDS=[wind, surge])
    assert (result.column("wind_mean"), result.column("wind_max")) == ([20, None], [30, None])
    assert result.column("surge_max") == [1, 2]


def test_hazards_find_their_events_by_name_or_date(tmp_path):
    def raster(name, value, **place):
        return make_raster(tmp_path / f"{name}.tif", np.full((1, 4), value), **place)

    stack = gdal.Open(make_raster(tmp_path / "surge.tif", [[[7] * 4], [[8] * 4]]), gdal.GA_Update)
    stack.GetRasterBand(1).SetDescription("海燕")
    stack.GetRasterBand(2).SetDescription("2019-07-02")
    del stack
    rasters = [
        raster("goni_2_wind", 2),
        raster("wind_GONI", 1),
        raster("wind_20210703", 3, corner=(0, 0)),
        raster("wind_agonis", 9),
        raster("clay", 5),
        str(tmp_path / "surge.tif"),
    ]
    result = past(HAZARDS=rasters)
    assert result.column("wind_mean") == [1, 2, None] * 2
    assert result.column("surge_max") == [8, None, 7] * 2
    assert result.column("clay_mean") == [5] * 6
    assert "wind_agonis" in result.warnings


def test_faults_are_named(tmp_path):
    def rasters(*names, **place):
        return [make_raster(tmp_path / f"{name}.tif", [[1] * 4], **place) for name in names]

    for algorithm, parameters, cause in (
        (past, {"FLOOD_AREA": make_layer(UNITS)}, "FLOOD_EVENT_FIELD"),
        (past, {"FLOOD_AREA": make_layer(UNITS, event=["x", "y"])}, "nothing belongs"),
        (past, {"HAZARDS": rasters("wind_yolanda")}, "nothing belongs"),
        (predictors, {"FLOOD_AREA": make_layer(UNITS, DN=[0, 1])}, "dry land"),
        (predictors, {"HAZARDS": rasters("wind_a", "wind_b")}, "both give wind_mean"),
        (predictors, {"HAZARDS": rasters("far", corner=(0, 0))}, "does not overlap"),
        (predictors, {"HAZARDS": rasters("elev"), "DEM": rasters("dem")[0]}, "elev_mean"),
    ):
        with pytest.raises(QgsProcessingException, match=cause):
            algorithm(**parameters)


def test_a_chinese_event_is_found_beside_latin_letters_and_digits(tmp_path):
    for name in ("wind海燕", "wind海燕2021"):
        result = past(HAZARDS=[make_raster(tmp_path / f"{name}.tif", [[5] * 4])])
        assert result.column("wind_mean")[:3] == [None, None, 5]


def test_a_dry_unit_beside_the_water_has_no_minus_zero():
    units = reprojected(make_layer([box(0, 0, 100, 100), box(100, 0, 200, 100)]), "EPSG:4326")
    result = run("floodpredictors", INPUT=units, FLOOD_AREA=make_layer([box(100, 0, 110, 100)]))
    assert str(result.column("flooded")[0]) == "0.0"
