import csv
from pathlib import Path

import numpy as np
import processing
import pytest
import shapely
from qgis.core import (
    QgsProcessingContext,
    QgsProcessingException,
    QgsProcessingModelAlgorithm,
    QgsProcessingModelChildAlgorithm,
    QgsProcessingModelChildParameterSource,
    QgsProcessingModelOutput,
    QgsProject,
    QgsRasterLayer,
    QgsRuleBasedRenderer,
    QgsVectorLayer,
)

from helpers import Feedback, column, make_layer, read_raster, reprojected, run, shapes
from inhabit.models.sample import build_dataset, make_city
from inhabit.models.sample_catalogue import datasets


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    return run("samplecity", OUTPUT=tmp_path_factory.mktemp("sample") / "示例 city")


def test_each_file_is_an_output_and_is_described(sample):
    folder = Path(sample["OUTPUT"])
    readme = (folder / "README.txt").read_text(encoding="utf-8")
    assert "synthetic" in readme.splitlines()[0]
    assert {file.name for file in folder.iterdir()} == {"README.txt", *(d.file for d in datasets())}
    for dataset in datasets():
        assert sample[dataset.output] == str(folder / dataset.file)
        assert dataset.file in readme


@pytest.mark.parametrize(
    "dataset", [d for d in datasets() if d.file.endswith(".gpkg")], ids=lambda d: d.name
)
def test_layers_hold_what_was_generated(sample, dataset):
    layer, content = (
        QgsVectorLayer(sample[dataset.output]),
        build_dataset(dataset.name, make_city()),
    )
    assert layer.crs().authid() == "EPSG:32650"
    assert shapely.equals_exact(shapes(layer), content.shapes, 0).all()
    for field, values in content.columns.items():
        assert column(layer, field) == values.tolist()


def test_a_layer_reopens_styled(sample):
    assert isinstance(QgsVectorLayer(sample["OUTPUT_BUILDINGS"]).renderer(), QgsRuleBasedRenderer)


def test_the_lights_lie_over_the_buildings(sample):
    assert QgsRasterLayer(sample["OUTPUT_LIGHTS"]).crs().authid() == "EPSG:32650"
    cells, (west, width, _, north, _, height) = read_raster(sample["OUTPUT_LIGHTS"])
    assert (width, height) == (130, -130)
    buildings = shapely.centroid(shapes(QgsVectorLayer(sample["OUTPUT_BUILDINGS"])))
    columns, rows = ((shapely.get_coordinates(buildings) - (west, north)) / (130, -130)).T
    assert cells[rows.astype(int), columns.astype(int)].min() > np.median(cells)


def test_census_points_agree_with_proj(sample):
    with open(sample["OUTPUT_CENSUS"], encoding="utf-8-sig") as file:
        *rows, _ = csv.DictReader(file)
    degrees = [shapely.Point(float(row["lon"]), float(row["lat"])) for row in rows]
    points = shapes(reprojected(make_layer(degrees, "EPSG:4326"), "EPSG:32650"))
    found = shapely.get_coordinates(points) @ (1, 1j)
    assert np.abs(found[:, np.newaxis] - make_city().streets.seat).min(axis=1).max() < 0.1


def test_the_toolbox_loads_named_and_styled_layers(qgis_new_project, monkeypatch):
    # pytest-qgis's stand-in for the desktop has no layer tree view.
    monkeypatch.setattr("processing.gui.Postprocessing.iface", None, raising=False)
    processing.runAndLoadResults("inhabit:samplecity", {"OUTPUT": "TEMPORARY_OUTPUT"})
    layers = {layer.name(): layer for layer in QgsProject.instance().mapLayers().values()}
    assert set(layers) == {f"{dataset.title} (synthetic)" for dataset in datasets()}
    assert isinstance(layers["Buildings (synthetic)"].renderer(), QgsRuleBasedRenderer)
    QgsProject.instance().clear()


def test_a_model_can_read_its_layers():
    source = QgsProcessingModelChildParameterSource
    city = QgsProcessingModelChildAlgorithm("inhabit:samplecity")
    city.setChildId("city")
    city.addParameterSources("LOAD_LAYERS", [source.fromStaticValue(False)])
    centres = QgsProcessingModelChildAlgorithm("native:centroids")
    centres.setChildId("centres")
    centres.addParameterSources("INPUT", [source.fromChildOutput("city", "OUTPUT_STREETS")])
    output = QgsProcessingModelOutput("points")
    output.setChildId("centres")
    output.setChildOutputName("OUTPUT")
    centres.setModelOutputs({"points": output})
    model = QgsProcessingModelAlgorithm("model")
    model.addChildAlgorithm(city)
    model.addChildAlgorithm(centres)
    model.updateDestinationParameters()

    name, context = model.destinationParameterDefinitions()[0].name(), QgsProcessingContext()
    results = processing.run(model, {name: "memory:"}, context=context)
    assert results[name].featureCount() == 60
    assert not context.layersToLoadOnCompletion()


def test_it_replaces_an_earlier_sample_and_nothing_else(tmp_path):
    (tmp_path / "census.csv").write_text("real")
    with pytest.raises(QgsProcessingException, match=r"would replace: census\.csv"):
        run("samplecity", OUTPUT=tmp_path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["real"]

    run("samplecity", OUTPUT=tmp_path / "sample")
    again = run("samplecity", SCALE=1.5, OUTPUT=tmp_path / "sample")
    assert QgsVectorLayer(again["OUTPUT_BUILDINGS"]).featureCount() == 6000


def test_a_scale_past_the_limit_is_refused(tmp_path):
    with pytest.raises(QgsProcessingException, match="SCALE"):
        run("samplecity", SCALE=301, OUTPUT=tmp_path)


def test_cancelling_leaves_no_files(tmp_path):
    feedback = Feedback()
    feedback.progressChanged.connect(lambda done: done > 60 and feedback.cancel())
    with pytest.raises(QgsProcessingException, match="Cancelled"):
        run("samplecity", feedback, OUTPUT=tmp_path)
    assert not list(tmp_path.iterdir())
