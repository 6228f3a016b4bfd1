"""Each kind of untidy layer, in each vector input of the algorithms that measure."""

from contextlib import suppress

import numpy as np
import pytest
from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsGeometry,
    QgsMemoryProviderUtils,
    QgsProcessingException,
    QgsVectorLayer,
    QgsWkbTypes,
)

from helpers import box, make_layer, make_raster, point, reprojected, run

FEET = "+proj=utm +zone=50 +datum=WGS84 +units=us-ft"
PEOPLED = {"INPUT": "zones", "BUILDINGS": "houses", "POPULATION_FIELD": "n"}
JOBS = {
    "buildingstats": {"INPUT": "zones", "BUILDINGS": "houses", "FLOORS_FIELD": "n"},
    "poidensity": {"INPUT": "zones", "POIS": "pois"},
    "surfacestats": {"INPUT": "zones", "RASTER": "raster"},
    "allocatepopulation": {"INPUT": "houses", "ZONES": "zones", "POPULATION_FIELD": "n"},
    "summarisepopulation": PEOPLED,
    "buildingshape": {"INPUT": "houses", "PARCELS": "zones"},
    "mergebuildings": {"INPUT": "houses", "SUM_FIELDS": "n"},
    "correctlanduse": {"INPUT": "houses", "CLASS_FIELD": "n", "PARCELS": "zones"},
    "floodexposure": {**PEOPLED, "FLOOD_AREA": "water"},
    "floodpredictors": {"INPUT": "zones", "DEM": "raster", "RIVERS": "rivers"},
}


@pytest.fixture(params=JOBS)
def job(request, tmp_path):
    """The algorithm, its parameters, and the names of those that are vector layers."""
    places = [(20, 21), (47, 63), (131, 28), (168, 55)]
    shapes = {
        "zones": [box(0, 0, 100, 100), box(100, 0, 200, 100)],
        "houses": [box(x, y, x + 9, y + 7 + y / 10) for x, y in places],
        "pois": [point(x, y) for x, y in places],
        "water": [box(0, 0, 60, 90), box(120, 0, 150, 90)],
        "rivers": [box(x, 5, x + 30, 95).boundary for x in (10, 140)],
    }
    data = {
        name: make_layer(each, fid=[7] * len(each), n=range(1, len(each) + 1))
        for name, each in shapes.items()
    }
    data["raster"] = make_raster(tmp_path / "r.tif", [[1, 2, 4, 3], [2, 5, 1, 7]], cell=50)
    parameters = {name: data.get(value, value) for name, value in JOBS[request.param].items()}
    layers = [name for name, value in parameters.items() if isinstance(value, QgsVectorLayer)]
    return request.param, parameters, layers


def reshaped(layer, wkb_type, change):
    copy = QgsMemoryProviderUtils.createMemoryLayer("copy", layer.fields(), wkb_type, layer.crs())
    features = list(layer.getFeatures())
    for row, feature in enumerate(features):
        feature.setGeometry(change(row, feature.geometry()))
    assert copy.dataProvider().addFeatures(features)[0]
    return copy


def curved_multipart_z(layer):
    def change(row, shape):
        shape.convertToMultiType()
        curved = shape.constGet().toCurveType()
        curved.addZValue(5)
        return QgsGeometry(curved)

    multi = QgsWkbTypes.multiType(layer.wkbType())
    return reshaped(layer, QgsWkbTypes.addZ(QgsWkbTypes.curveType(multi)), change)


def test_the_form_of_the_shapes_changes_no_number(job, tmp_path):
    algorithm, parameters, layers = job
    clean, feet = run(algorithm, **parameters), QgsCoordinateReferenceSystem.fromProj(FEET)
    for name in layers:
        untidy = curved_multipart_z(reprojected(parameters[name], feet))
        result = run(algorithm, **{**parameters, name: untidy}, OUTPUT=tmp_path / f"{name}.gpkg")
        for field in clean["OUTPUT"].fields():
            if field.isNumeric() and field.name() != "fid":
                expected, found = (each.numbers(field.name()) for each in (clean, result))
                np.testing.assert_allclose(found, expected, 1e-3, 1e-3, err_msg=field.name())


def test_missing_shapes_give_a_result_or_a_message(job):
    algorithm, parameters, layers = job
    for name in layers:
        layer, nothing = parameters[name], QgsGeometry()
        one_gone = reshaped(layer, layer.wkbType(), lambda row, g: g if row else QgsGeometry())
        assert run(algorithm, **{**parameters, name: one_gone})["OUTPUT"].featureCount()
        for wkb_type in (layer.wkbType(), QgsWkbTypes.Type.NoGeometry):
            bare = reshaped(layer, wkb_type, lambda row, g, nothing=nothing: nothing)
            with suppress(QgsProcessingException):  # a traceback is a RuntimeError
                run(algorithm, **{**parameters, name: bare})
