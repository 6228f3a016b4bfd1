"""The shipped models, run by qgis_process from the zip in a clean profile."""

import numpy as np
import pytest
from qgis.core import QgsVectorLayer

from helpers import numbers, qgis_process


def run_workflow(profile, name, folder, inputs, outputs):
    """`outputs` maps each of the model's outputs to a file name; layers come back opened."""
    paths = {output: folder / file for output, file in outputs.items()}
    done = qgis_process(profile, name, **inputs, **paths)
    assert done.returncode == 0, done.stdout + done.stderr
    assert all(path.exists() for path in paths.values())
    return [QgsVectorLayer(str(path)) for path in paths.values() if path.suffix == ".gpkg"]


def test_the_toolbox_lists_them(provider):
    listed = [each.name() for each in provider.algorithms() if each.groupId() == "workflows"]
    assert sorted(listed) == ["exposuresteps", "floodsteps", "populationsteps"]


def test_population_step_by_step(profile, city, tmp_path):
    inputs = {
        "ZONES": city / "streets.gpkg",
        "NAME_FIELD": "name",
        "PARENT_FIELD": "district",
        "CENSUS": city / "census.csv",
        "CENSUS_NAME_FIELD": "name",
        "CENSUS_PARENT_FIELD": "district",
        "CENSUS_COUNT_FIELD": "population",
        "LIGHTS": city / "lights.tif",
        "POIS": city / "pois.gpkg",
        "CATEGORY_FIELD": "category",
        "BUILDINGS": city / "buildings.gpkg",
        "FLOORS_FIELD": "floors",
    }
    outputs = {
        "train:Held-out estimates": "zones.gpkg",
        "allocate:People in buildings": "people.gpkg",
        "train:Report": "report.html",
    }
    zones, buildings = run_workflow(profile, "populationsteps", tmp_path, inputs, outputs)
    assert numbers(buildings, "people").sum() == pytest.approx(numbers(zones, "pop_final").sum())
    assert np.corrcoef(numbers(zones, "pop_final"), numbers(zones, "true_pop"))[0, 1] > 0.95


def test_land_use_into_population_into_exposure(profile, city, tmp_path):
    inputs = {
        "BUILDINGS": city / "buildings.gpkg",
        "LABEL_FIELD": "label",
        "FLOORS_FIELD": "floors",
        "PARCELS": city / "parcels.gpkg",
        "ZONES": city / "streets.gpkg",
        "POPULATION_FIELD": "true_pop",
        "DEPTH": city / "depth.tif",
    }
    outputs = {
        "exposure:Flood exposure": "exposure.gpkg",
        "allocate:People in buildings": "people.gpkg",
        "use:Land use": "uses.gpkg",
    }
    zones, buildings, _ = run_workflow(profile, "exposuresteps", tmp_path, inputs, outputs)
    people = numbers(buildings, "people")
    assert people.sum() == pytest.approx(numbers(zones, "true_pop").sum())
    assert np.corrcoef(people, numbers(buildings, "true_pop"))[0, 1] > 0.8
    assert 0 < numbers(zones, "people").sum() < people.sum()


def test_flood_loss(profile, city, tmp_path):
    inputs = {
        "UNITS": city / "counties.gpkg",
        "UNIT_FIELD": "county",
        "DEM": city / "dem.tif",
        "RIVERS": city / "rivers.gpkg",
        "PAST_RAINFALL": city / "rain.tif",
        "EVENTS": city / "events.csv",
        "DAMAGE": city / "damage.csv",
        "LOSS_FIELD": "lost",
        "STOCK_FIELD": "houses",
        "RAINFALL": city / "storm.tif",
    }
    outputs = {"estimate:Flood loss": "loss.gpkg", "estimate:Report": "report.html"}
    (loss,) = run_workflow(profile, "floodsteps", tmp_path, inputs, outputs)
    assert np.corrcoef(numbers(loss, "loss_est"), numbers(loss, "true_loss"))[0, 1] > 0.7
