"""The timed work that needs QGIS. Each case runs in a process of its own; see speed.py."""

import json
import os
import resource
import sys
import time
from functools import partial
from pathlib import Path

import harness
from osgeo import gdal
from qgis.core import QgsVectorFileWriter, QgsVectorLayer

import helpers
from helpers import Feedback, new_field, run

GROUPS = {
    "res": "'12'",
    "com": "'05', '06', '08', '10', '16'",
    "pub": "'07', '09', '13', '14'",
    "tra": "'01', '15'",
}


def zonal(zones, raster, prefix, output):
    mean_min_max = [2, 5, 6]
    options = {"COLUMN_PREFIX": prefix, "STATISTICS": mean_min_max, "OUTPUT": output}
    run("native:zonalstatisticsfb", INPUT=zones, INPUT_RASTER=raster, **options)
    return output


def heatmap(points, output):
    options = {"RADIUS": 1000, "PIXEL_SIZE": 30, "KERNEL": 0, "OUTPUT_VALUE": 0}
    run("qgis:heatmapkerneldensityestimation", INPUT=points, OUTPUT=output, **options)
    return output


def density(city, out):
    inputs = {"INPUT": city / "streets.gpkg", "POIS": city / "pois.gpkg"}
    outputs = {"OUTPUT": out / "density.gpkg", "OUTPUT_RASTER": out / "density.tif"}
    run("poidensity", **inputs, RADIUS=1000, CELL_SIZE=30, **outputs)


def density_peer(city, out):
    heatmap(city / "pois.gpkg", out / "density_peer.tif")


def surfaces(city, out):
    inputs = {"INPUT": city / "buildings.gpkg", "RASTER": city / "lights.tif"}
    run("surfacestats", **inputs, OUTPUT=out / "surfaces.gpkg")


def surfaces_peer(city, out):
    """The peer is spared building the slope and the curvature."""
    layer = city / "buildings.gpkg"
    for prefix, name in (("s_", "first"), ("c_", "second"), ("ntl_", "surfaces_peer")):
        layer = zonal(layer, city / "lights.tif", prefix, out / f"{name}.gpkg")


def features(city, out):
    lit = run("surfacestats", INPUT=city / "streets.gpkg", RASTER=city / "lights.tif")
    options = {"CATEGORY_FIELD": "typecode", "GROUPING": 1, "CELL_SIZE": 30}
    dense = run("poidensity", INPUT=lit["OUTPUT"], POIS=city / "pois.gpkg", **options)
    buildings = {"BUILDINGS": city / "buildings.gpkg", "FLOORS_FIELD": "floors"}
    run("buildingstats", INPUT=dense["OUTPUT"], **buildings, OUTPUT=out / "features.gpkg")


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


def population_peer(city, out):
    gdal.Open(str(city / "lights.tif")).ReadRaster()
    for _ in QgsVectorLayer(str(city / "pois.gpkg")).getFeatures():
        pass
    copy_with_a_field(city / "streets.gpkg", out / "copy_streets.gpkg")
    landuse_peer(city, out)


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


def landuse_peer(city, out):
    copy_with_a_field(city / "buildings.gpkg", out / "copy_buildings.gpkg")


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


def window_peer(city, out):
    inputs = {"INPUT": city / "streets.gpkg", "RASTER": city / "lights.tif"}
    run("surfacestats", **inputs, OUTPUT=out / "window_peer.gpkg")


class Stopwatch(Feedback):
    """Finds the longest wait between two looks at the cancel button."""

    def __init__(self):
        super().__init__()
        self.last, self.longest = time.perf_counter(), 0.0

    def isCanceled(self):
        now = time.perf_counter()
        self.last, self.longest = now, max(self.longest, now - self.last)
        return False


if __name__ == "__main__":
    name, city, out, repeats = sys.argv[1:]
    harness.start()
    seconds, waits = [], []
    for _ in range(int(repeats)):
        start, watch = time.perf_counter(), Stopwatch()
        run = partial(helpers.run, feedback=watch)
        globals()[name](Path(city), Path(out))
        seconds.append(time.perf_counter() - start)
        watch.isCanceled()
        waits.append(watch.longest)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6
    print(json.dumps({"seconds": seconds, "megabytes": peak, "wait": max(waits)}), flush=True)
    os._exit(0)
