"""Every workflow gives the same result on one thread as on many."""

import pytest

from helpers import run

JOBS = {
    "estimatepopulation": {
        "INPUT": "streets.gpkg",
        "POPULATION_FIELD": "true_pop",
        "LIGHTS": "lights.tif",
        "POIS": "pois.gpkg",
        "CATEGORY_FIELD": "category",
        "BUILDINGS": "buildings.gpkg",
        "FLOORS_FIELD": "floors",
    },
    "maplanduse": {"INPUT": "buildings.gpkg", "LABEL_FIELD": "label", "PARCELS": "parcels.gpkg"},
    "floodpredictors": {"INPUT": "counties.gpkg", "RAINFALL": "storm.tif", "DEM": "dem.tif"},
}


@pytest.mark.parametrize("algorithm", JOBS)
def test_one_thread_and_five_agree(algorithm, city, tmp_path, monkeypatch):
    inputs = {name: city / v if "." in v else v for name, v in JOBS[algorithm].items()}
    results = []
    for threads in ("1", "5"):
        monkeypatch.setenv("INHABIT_THREADS", threads)
        layer = run(algorithm, **inputs, OUTPUT=tmp_path / f"{threads}.gpkg")["OUTPUT"]
        results.append([feature.attributes() for feature in layer.getFeatures()])
    assert results[0] == results[1]
    assert results[0]
