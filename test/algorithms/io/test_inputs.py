"""Layers as users bring them give the result of a clean one."""

import multiprocessing
import os
import subprocess
import sys
from urllib.parse import quote

import numpy as np
import pytest
from osgeo import ogr, osr
from qgis.core import (
    QgsProcessingException,
    QgsProcessingFeatureSourceDefinition,
    QgsProject,
    QgsVectorLayer,
)

from helpers import box, column, make_layer, make_raster, point, reprojected, run

NAMES = ["大学路街道", "京广路街道", "侯寨乡", "花园口镇"]
ZONES = [box(x, 0, x + 100, 100) for x in range(0, 400, 100)]


@pytest.fixture
def project():
    yield QgsProject.instance()
    QgsProject.instance().removeAllMapLayers()


def selected(project, layer, rows):
    project.addMapLayer(layer)
    ids = [feature.id() for feature in layer.getFeatures()]
    layer.selectByIds([ids[row] for row in rows])
    return QgsProcessingFeatureSourceDefinition(layer.id(), True)


def shapefile(path, encoding, language_byte):
    """Zones with Chinese field names and values, and no .cpg."""
    reference = osr.SpatialReference()
    reference.ImportFromEPSG(32650)
    dataset = ogr.GetDriverByName("ESRI Shapefile").CreateDataSource(str(path))
    layer = dataset.CreateLayer("zones", reference, ogr.wkbPolygon, ["ENCODING=UTF-8"])
    layer.CreateField(ogr.FieldDefn("街道", ogr.OFTString))
    for name, zone in zip(NAMES, ZONES):
        feature = ogr.Feature(layer.GetLayerDefn())
        feature.SetField(0, name)
        feature.SetGeometry(ogr.CreateGeometryFromWkt(zone.wkt))
        layer.CreateFeature(feature)
    del layer, dataset
    path.with_suffix(".cpg").unlink()
    table = bytearray(path.with_suffix(".dbf").read_bytes())
    for text in ("街道", *NAMES):
        old = text.encode()
        padding = b" " if text in NAMES else b"\0"
        start = table.index(old + padding)
        table[start : start + len(old)] = text.encode(encoding).ljust(len(old), padding)
    table[29] = language_byte
    path.with_suffix(".dbf").write_bytes(table)
    return str(path)


def match(zones, census=None):
    return run(
        "matchcensus",
        INPUT=zones,
        NAME_FIELD="街道",
        CENSUS=census or make_layer(name_=NAMES, n=[1, 2, 3, 4]),
        CENSUS_NAME_FIELD="name_",
        CENSUS_COUNT_FIELD="n",
        UNMATCHED_ZONES=2,
    )


@pytest.mark.parametrize(
    ("encoding", "language_byte"),
    [("GBK", 0), ("GBK", 0x57), ("GBK", 0x4D), ("UTF-8", 0), ("UTF-8", 0x57)],
)
def test_a_shapefile_without_a_cpg(tmp_path, encoding, language_byte):
    result = match(shapefile(tmp_path / "zones.shp", encoding, language_byte))
    assert result.column("街道") == NAMES
    assert result.column("pop") == [1, 2, 3, 4]


def test_the_users_own_layer_keeps_its_encoding_and_its_selection_counts(tmp_path, project):
    layer = QgsVectorLayer(shapefile(tmp_path / "zones.shp", "GBK", 0))
    before = layer.dataProvider().encoding(), layer.fields().names()
    assert sorted(match(selected(project, layer, [1, 3])).column("pop")) == [2, 4]
    assert (layer.dataProvider().encoding(), layer.fields().names()) == before


def test_a_csv_layer_is_read_by_our_reader_unless_rows_are_selected(tmp_path, project):
    text = "name_,n\n" + "".join(f"{name},{n}\n" for n, name in enumerate(NAMES, 1))
    zones = make_layer(ZONES, 街道=NAMES)
    (tmp_path / "gbk.csv").write_text(text, encoding="gbk")
    (tmp_path / "utf8.csv").write_text(text, encoding="utf-8")
    gbk, utf8 = (QgsVectorLayer(str(tmp_path / name)) for name in ("gbk.csv", "utf8.csv"))
    assert match(zones, gbk).column("pop") == [1, 2, 3, 4]
    assert match(zones, selected(project, utf8, [0, 2])).column("pop") == [1, None, 3, None]
    with pytest.raises(QgsProcessingException, match=r"garbled.*encoding"):
        match(zones, selected(project, gbk, [0, 2]))


def test_an_encoding_set_on_a_csv_layer_is_honoured(tmp_path):
    names = ["大學路", "京廣路", "侯寨鄉", "花園口鎮"]
    rows = "".join(f"{name},{n}\n" for n, name in enumerate(names, 1))
    (tmp_path / "big5.csv").write_text(f"name_,n\n{rows}", encoding="big5")
    layer = QgsVectorLayer(str(tmp_path / "big5.csv"))
    layer.setProviderEncoding("Big5")
    assert match(make_layer(ZONES, 街道=names), layer).column("pop") == [1, 2, 3, 4]


def test_a_files_unit_and_its_ambiguous_marks_reach_the_algorithm(tmp_path):
    path, zones = tmp_path / "census.csv", make_layer(ZONES, 街道=NAMES)
    rows = [f"{name};{n}.250\n" for n, name in enumerate(NAMES, 1)]
    path.write_text("name_;n\n" + "".join(rows), encoding="utf-8-sig")
    with pytest.raises(QgsProcessingException, match="DECIMAL"):
        match(zones, path)
    path.write_text("单位：万人\nname_,n\n" + "".join(rows).replace(";", ","), encoding="utf-8-sig")
    assert match(zones, path).column("pop") == [12_500, 22_500, 32_500, 42_500]


def test_a_delimited_text_layer_keeps_its_axes_and_crs(tmp_path):
    path, (x, y) = tmp_path / "pois.csv", point(50, 50).coords[0]
    path.write_text(f"东,北,类别\n{x},{y},餐饮服务\n{x},{y},购物服务\n", encoding="utf-8")
    uri = f"{path.as_uri()}?delimiter=,&xField={quote('东')}&yField={quote('北')}&crs=EPSG:32650"
    pois = QgsVectorLayer(uri, "pois", "delimitedtext")
    result = run("poidensity", INPUT=make_layer(ZONES), POIS=pois, CATEGORY_FIELD="类别")
    assert result["CATEGORIES_USED"] == "购物服务;餐饮服务"
    assert result.column("poi1_max")[0] == pytest.approx(0.955, abs=0.01)


def test_zones_in_feet_are_measured_in_metres():
    zone = "POLYGON((984000 200000, 985000 200000, 985000 201000, 984000 201000, 984000 200000))"
    layer = make_layer([zone], "EPSG:2263")
    result = run("buildingstats", INPUT=layer, BUILDINGS=reprojected(layer, "EPSG:4326"))
    assert result.column("bld_foot")[0] == pytest.approx(304.8**2, rel=1e-4)


def test_a_geopackage_without_a_crs_is_refused(tmp_path):
    bare = tmp_path / "bare.gpkg"
    run("native:savefeatures", INPUT=make_layer(ZONES, crs=None), OUTPUT=bare)
    with pytest.raises(QgsProcessingException, match=r"bare.*has no CRS"):
        run("buildingstats", INPUT=bare, BUILDINGS=make_layer(ZONES))


def test_a_field_that_the_layer_lacks_is_named_with_those_it_has():
    with pytest.raises(QgsProcessingException, match=r"no field “floor”.*storeys"):
        layer = make_layer(ZONES, storeys=[1] * 4)
        run("buildingstats", INPUT=layer, BUILDINGS=layer, FLOORS_FIELD="floor")


def test_a_connection_string_is_not_repeated_as_a_layers_name():
    layer = make_layer(ZONES, crs=None, name="dbname='gis' password='secret' table=zones")
    with pytest.raises(QgsProcessingException, match=r"^“Database layer” has no CRS"):
        run("buildingstats", INPUT=layer, BUILDINGS=layer)


def test_the_row_number_that_a_dialog_offers_first_is_not_taken_for_people(city):
    with pytest.raises(QgsProcessingException, match="only numbers the rows"):
        run("populationgrid", INPUT=city / "buildings.gpkg", POPULATION_FIELD="fid")


def test_a_model_trained_in_memory_applies_to_a_shapefile_with_cut_names(city, tmp_path):
    layer = run("surfacestats", INPUT=city / "streets.gpkg", RASTER=city / "lights.tif")["OUTPUT"]
    layer = run("native:renametablefield", INPUT=layer, FIELD="ntl_max", NEW_NAME="brightest_cell")
    model, features = tmp_path / "m.inhabit", ["ntl_mean", "brightest_cell"]
    options = {"POPULATION_FIELD": "true_pop", "FEATURES": features, "OUTPUT_MODEL": model}
    run("trainpopulation", INPUT=layer["OUTPUT"], **options)
    run("native:savefeatures", INPUT=layer["OUTPUT"], OUTPUT=tmp_path / "cut.shp")
    assert column(QgsVectorLayer(str(tmp_path / "cut.shp")), "brightest_")
    whole, cut = (
        run("predictpopulation", INPUT=source, MODEL=model).numbers("pop_est")
        for source in (layer["OUTPUT"], tmp_path / "cut.shp")
    )
    assert cut == pytest.approx(whole, rel=1e-6)


def test_a_grid_search_needs_no_console_and_no_new_process(tmp_path, monkeypatch):
    def refuse(*arguments, **options):
        raise OSError("no process may start")

    light = np.arange(1, 25)
    zones = make_layer([box(x * 100, 0, x * 100 + 100, 100) for x in range(24)], pop=light * 100)
    lights = make_raster(tmp_path / "r.tif", [light])
    import matplotlib.font_manager  # noqa: F401  (on a new machine it lists fonts by a process)

    monkeypatch.setenv("INHABIT_THREADS", "2")
    monkeypatch.setattr(subprocess.Popen, "__init__", refuse)
    monkeypatch.setattr(multiprocessing.process.BaseProcess, "start", refuse)
    monkeypatch.setattr(os, "fork", refuse)
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    result = run(
        "estimatepopulation",
        INPUT=zones,
        POPULATION_FIELD="pop",
        LIGHTS=lights,
        METHOD=1,
        OUTPUT_REPORT=tmp_path / "r.html",
    )
    assert result["R2"] > 0.8
