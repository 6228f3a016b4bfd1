"""The timed work on the sample city, and the same by QGIS's own tools."""

from functools import wraps
from pathlib import Path

from osgeo import gdal
from qgis.core import QgsVectorFileWriter, QgsVectorLayer
from stopwatch import timed
from watched import run

from helpers import new_field

GROUPS = {
    "res": "'12'",
    "com": "'05', '06', '08', '10', '16'",
    "pub": "'07', '09', '13', '14'",
    "tra": "'01', '15'",
}


def case(work):
    """Time `work`, which takes the folders of the city and of the outputs."""

    @wraps(work)
    def timed_work(city, out):
        with timed():
            work(Path(city), Path(out))

    return timed_work


def zonal(zones, raster, prefix, output):
    mean_min_max = [2, 5, 6]
    options = {"COLUMN_PREFIX": prefix, "STATISTICS": mean_min_max, "OUTPUT": output}
    run("native:zonalstatisticsfb", INPUT=zones, INPUT_RASTER=raster, **options)
    return output


def heatmap(points, output):
    options = {"RADIUS": 1000, "PIXEL_SIZE": 30, "KERNEL": 0, "OUTPUT_VALUE": 0}
    run("qgis:heatmapkerneldensityestimation", INPUT=points, OUTPUT=output, **options)
    return output


@case
def density(city, out):
    inputs = {"INPUT": city / "streets.gpkg", "POIS": city / "pois.gpkg"}
    outputs = {"OUTPUT": out / "density.gpkg", "OUTPUT_RASTER": out / "density.tif"}
    run("poidensity", **inputs, RADIUS=1000, CELL_SIZE=30, **outputs)


@case
def density_peer(city, out):
    heatmap(city / "pois.gpkg", out / "density_peer.tif")


@case
def surfaces(city, out):
    inputs = {"INPUT": city / "buildings.gpkg", "RASTER": city / "lights.tif"}
    run("surfacestats", **inputs, OUTPUT=out / "surfaces.gpkg")


@case
def surfaces_peer(city, out):
    """The peer is spared building the slope and the curvature."""
    layer = city / "buildings.gpkg"
    for prefix, name in (("s_", "first"), ("c_", "second"), ("ntl_", "surfaces_peer")):
        layer = zonal(layer, city / "lights.tif", prefix, out / f"{name}.gpkg")


@case
def features(city, out):
    lit = run("surfacestats", INPUT=city / "streets.gpkg", RASTER=city / "lights.tif")
    options = {"CATEGORY_FIELD": "typecode", "GROUPING": 1, "CELL_SIZE": 30}
    dense = run("poidensity", INPUT=lit["OUTPUT"], POIS=city / "pois.gpkg", **options)
    buildings = {"BUILDINGS": city / "buildings.gpkg", "FLOORS_FIELD": "floors"}
    run("buildingstats", INPUT=dense["OUTPUT"], **buildings, OUTPUT=out / "features.gpkg")


@case
def features_peer(city, out):
    """QGIS has no curvature, so the slope of the slope stands in for its cost."""
    rasters = {"ntl_": city / "lights.tif"}
    for prefix, source in (("ntl_s_", "ntl_"), ("ntl_c_", "ntl_s_")):
        rasters[prefix] = out / f"{prefix}.tif"
        run("native:slope", INPUT=rasters[source], OUTPUT=rasters[prefix])
    for group, codes in GROUPS.items():
        chosen = f"left(typecode, 2) IN ({codes})"
        points = run("native:extractbyexpression", INPUT=city / "pois.gpkg", EXPRESSION=chosen)
        rasters[f"{group}_"] = heatmap(points["OUTPUT"], out / f"{group}.tif")
    layer = city / "streets.gpkg"
    for prefix, raster in rasters.items():
        layer = zonal(layer, raster, prefix, out / f"{prefix}.gpkg")
    area = {"FIELD_NAME": "bld", "FORMULA": "area($geometry) * floors", "OUTPUT": out / "area.gpkg"}
    run("native:fieldcalculator", INPUT=city / "buildings.gpkg", **area)
    join = {"JOIN": out / "area.gpkg", "JOIN_FIELDS": ["bld"], "PREDICATE": [0], "SUMMARIES": [5]}
    run("qgis:joinbylocationsummary", INPUT=layer, **join, OUTPUT=out / "features_peer.gpkg")


@case
def population(city, out):
    run(
        "estimatepopulation",
        INPUT=city / "streets.gpkg",
        POPULATION_FIELD="true_pop",
        LIGHTS=city / "lights.tif",
        POIS=city / "pois.gpkg",
        CATEGORY_FIELD="category",
        BUILDINGS=city / "buildings.gpkg",
        FLOORS_FIELD="floors",
        OUTPUT=out / "zones.gpkg",
        OUTPUT_BUILDINGS=out / "people.gpkg",
        OUTPUT_MODEL=out / "population.inhabit",
        OUTPUT_REPORT=out / "population.html",
    )


def copy_with_a_field(path, output):
    """The least that a Python algorithm must do for a layer that it hands back."""
    layer, options = QgsVectorLayer(str(path)), QgsVectorFileWriter.SaveVectorOptions()
    fields = layer.fields()
    fields.append(new_field("added", float))
    writer = QgsVectorFileWriter.create(
        str(output), fields, layer.wkbType(), layer.crs(), layer.transformContext(), options
    )
    for feature in layer.getFeatures():
        feature.setAttributes([*feature.attributes(), 1.0])
        assert writer.addFeature(feature)


@case
def population_peer(city, out):
    gdal.Open(str(city / "lights.tif")).ReadRaster()
    for _ in QgsVectorLayer(str(city / "pois.gpkg")).getFeatures():
        pass
    copy_with_a_field(city / "streets.gpkg", out / "copy_streets.gpkg")
    copy_with_a_field(city / "buildings.gpkg", out / "copy_buildings.gpkg")


@case
def landuse(city, out):
    run(
        "maplanduse",
        INPUT=city / "buildings.gpkg",
        LABEL_FIELD="label",
        FLOORS_FIELD="floors",
        PARCELS=city / "parcels.gpkg",
        OUTPUT=out / "uses.gpkg",
        OUTPUT_REPORT=out / "uses.html",
    )


@case
def landuse_peer(city, out):
    copy_with_a_field(city / "buildings.gpkg", out / "copy_buildings.gpkg")


@case
def window(city, out):
    """A few zones on a raster of 40,000 × 40,000 cells."""
    path = out / "country.tif"
    if not path.exists():
        sparse = ["TILED=YES", "SPARSE_OK=YES", "BIGTIFF=YES"]
        lights = gdal.Open(str(city / "lights.tif"))
        west, cell, _, north, _, _ = lights.GetGeoTransform()
        country = gdal.GetDriverByName("GTiff").Create(
            str(path), 40_000, 40_000, 1, gdal.GDT_Float32, sparse
        )
        country.SetGeoTransform((west - 20_000 * cell, cell, 0, north + 20_000 * cell, 0, -cell))
        country.SetProjection(lights.GetProjection())
        country.GetRasterBand(1).WriteArray(lights.ReadAsArray(), 20_000, 20_000)
        del country
    run("surfacestats", INPUT=city / "streets.gpkg", RASTER=path, OUTPUT=out / "window.gpkg")


@case
def window_peer(city, out):
    inputs = {"INPUT": city / "streets.gpkg", "RASTER": city / "lights.tif"}
    run("surfacestats", **inputs, OUTPUT=out / "window_peer.gpkg")
