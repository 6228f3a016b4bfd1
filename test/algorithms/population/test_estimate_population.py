import json
import zipfile
from pathlib import Path

import numpy as np
import pytest
from qgis.core import QgsProcessingException, QgsVectorLayer

from helpers import box, make_layer, make_raster, reprojected, run
from inhabit.models.population.zones import own_features


def sources(city):
    return {
        "LIGHTS": city / "lights.tif",
        "POIS": city / "pois.gpkg",
        "CATEGORY_FIELD": "type",
        "BUILDINGS": city / "buildings.gpkg",
        "FLOORS_FIELD": "floors",
    }


@pytest.fixture(scope="module")
def counted(city):
    return run(
        "matchcensus",
        INPUT=city / "streets.gpkg",
        NAME_FIELD="name",
        PARENT_FIELD="district",
        CENSUS=city / "census.csv",
        CENSUS_NAME_FIELD="name",
        CENSUS_PARENT_FIELD="district",
        CENSUS_COUNT_FIELD="population",
    )["OUTPUT"]


@pytest.fixture(scope="module")
def whole(city, counted, tmp_path_factory):
    folder = tmp_path_factory.mktemp("whole")
    return run(
        "estimatepopulation",
        INPUT=counted,
        POPULATION_FIELD="pop",
        **sources(city),
        RADIUS=600,
        SHARE_FIELDS=["male", "female"],
        CLASS_FIELD="district",
        NAME_FIELD="name",
        OUTPUT_BUILDINGS="TEMPORARY_OUTPUT",
        OUTPUT_MODEL=folder / "m.inhabit",
        OUTPUT_REPORT=folder / "r.html",
    )


def test_people_are_neither_lost_nor_doubled(whole):
    count, final = whole.numbers("pop"), whole.numbers("pop_final")
    blank = np.array(whole.column("true_case")) == "blank"
    assert final[~blank].sum() == pytest.approx(np.nansum(count), abs=1e-6)
    assert final[blank] == whole.numbers("pop_est")[blank]
    back = run(
        "summarisepopulation",
        INPUT=whole["OUTPUT"],
        BUILDINGS=whole["OUTPUT_BUILDINGS"],
        POPULATION_FIELD="people",
    )
    assert back.numbers("people") == pytest.approx(final, abs=1e-6)
    sexes = sum(whole.numbers(field, "OUTPUT_BUILDINGS") for field in ("male", "female"))
    assert np.nansum(sexes) == pytest.approx(np.nansum(count))


def test_the_report_is_one_page_with_the_balance_and_the_rivals(whole):
    page = Path(whole["OUTPUT_REPORT"]).read_text(encoding="utf-8")
    final, source = whole.numbers("pop_final"), np.array(whole.column("pop_source"))
    front, appendix = page.split("Technical appendix")
    assert f"{final[source == 'counted'].sum():,.0f} counted (" in front
    assert f"{final[source == 'split'].sum():,.0f} counted in larger areas" in front
    assert whole.column("name")[final.argmax()] in front
    assert "typical error" in front
    assert not any(word in front for word in ("out-of-bag", "poi1_", "bld_", "folds"))
    assert all(text in appendix for text in ("Area only", "Building count only", "<svg", "SEED"))
    assert 'href="http' not in page and " src=" not in page


def test_without_buildings_the_single_steps_give_the_same(city, counted, tmp_path):
    given = {**sources(city), "BUILDINGS": None, "FLOORS_FIELD": None}
    whole = run("estimatepopulation", INPUT=counted, POPULATION_FIELD="pop", RADIUS=600, **given)
    layer = run("surfacestats", INPUT=counted, RASTER=given["LIGHTS"])["OUTPUT"]
    layer = run("poidensity", INPUT=layer, POIS=given["POIS"], CATEGORY_FIELD="type", RADIUS=600)
    model = tmp_path / "m.inhabit"
    trained = run(
        "trainpopulation", INPUT=layer["OUTPUT"], POPULATION_FIELD="pop", OUTPUT_MODEL=model
    )
    assert trained.column("pop_final") == whole.column("pop_final")
    assert trained["R2"] == whole["R2"]
    with pytest.raises(QgsProcessingException, match="ready-made fields"):
        run("estimatepopulation", INPUT=counted, MODEL=model, **given)
    swapped = run(
        "poidensity",
        INPUT=layer["OUTPUT"],
        POIS=given["POIS"],
        CATEGORY_FIELD="type",
        CATEGORIES="汽车服务",
        OVERWRITE_FIELDS=True,
    )
    with pytest.raises(QgsProcessingException, match="poi1_min holds “汽车服务”"):
        run("predictpopulation", INPUT=swapped["OUTPUT"], MODEL=model)


def test_estimates_do_not_depend_on_the_crs(city):
    options = {"POPULATION_FIELD": "true_pop", **sources(city)}
    degrees, mercator = (
        run("estimatepopulation", INPUT=reprojected(city / "streets.gpkg", crs), **options)
        for crs in ("EPSG:4326", "EPSG:3857")
    )
    assert degrees.numbers("pop_est") == pytest.approx(mercator.numbers("pop_est"), rel=1e-5)


def test_a_saved_model_rebuilds_its_own_features(city, counted, whole):
    again = run(
        "estimatepopulation",
        INPUT=counted,
        POPULATION_FIELD="pop",
        MODEL=whole["OUTPUT_MODEL"],
        **sources(city),
    )
    for field in own_features(whole["OUTPUT"].fields().names()):
        assert again.column(field) == whole.column(field)
    assert "not held-out" in again.warnings
    assert "R2" not in again


def test_a_saved_model_keeps_its_band_and_is_scored_only_on_new_ground(tmp_path):
    light = np.tile(np.arange(1.0, 25), 2)
    shapes = [box(x * 100, 0, x * 100 + 100, 100) for x in range(48)]
    here, there = (make_layer(shapes[rows], pop=light[rows] * 50) for rows in np.s_[:24, 24:])
    lights = make_raster(tmp_path / "then.tif", [[light * 0], [light]])
    options = {"POPULATION_FIELD": "pop", "LIGHTS": lights}
    model = tmp_path / "m.inhabit"
    run("estimatepopulation", INPUT=here, BAND=2, OUTPUT_MODEL=model, **options)
    assert run("estimatepopulation", INPUT=there, MODEL=model, **options)["R2"] > 0.9
    options["LIGHTS"] = make_raster(tmp_path / "now.tif", [[light * 0], [light * 1.1]])
    later = run("estimatepopulation", INPUT=here, MODEL=model, **options)
    assert "R2" not in later
    assert "is not scored: 24" in later.warnings


def test_a_saved_model_carries_over_to_another_city(whole, tmp_path):
    run("samplecity", OUTPUT=tmp_path, SEED=5, LOAD_LAYERS=False)
    inputs = {
        "INPUT": tmp_path / "streets.gpkg",
        "MODEL": whole["OUTPUT_MODEL"],
        **sources(tmp_path),
    }
    result = run("estimatepopulation", **inputs, OUTPUT_REPORT=tmp_path / "r.html")
    assert "Where it was trained, it reached R²" in (tmp_path / "r.html").read_text("utf-8")
    assert np.corrcoef(result.numbers("pop_est"), result.numbers("true_pop"))[0, 1] > 0.75
    with pytest.raises(QgsProcessingException, match="trained with LIGHTS"):
        run("estimatepopulation", **{**inputs, "LIGHTS": None})
    del inputs["FLOORS_FIELD"]
    assert run("estimatepopulation", **inputs).column("pop_est") == result.column("pop_est")
    with pytest.raises(QgsProcessingException, match="FLOORS_FIELD"):
        run("estimatepopulation", **inputs, FIND_FIELDS=False)


def test_the_papers_method_has_its_22_features(city, counted, tmp_path):
    model = tmp_path / "m.inhabit"
    result = run(
        "estimatepopulation",
        INPUT=counted,
        POPULATION_FIELD="pop",
        METHOD=1,
        OUTPUT_MODEL=model,
        **sources(city),
    )
    with zipfile.ZipFile(model) as archive:
        names = [feature["name"] for feature in json.loads(archive.read("model.json"))["features"]]
    assert len(names) == 22
    assert {"bld_area", "ntl_c_max", "res_min", "tra_mean"} <= set(names)
    assert result.numbers("pop_lo").min() >= 0


def test_kochi_from_buildings_alone(data):
    folder = data / "population/kochi"
    result = run(
        "estimatepopulation",
        INPUT=QgsVectorLayer(f"{folder}/zones.gpkg|layername=small_areas"),
        POPULATION_FIELD="pop",
        BUILDINGS=folder / "buildings.gpkg",
        HEIGHT_FIELD="height_m",
        OUTPUT_BUILDINGS="TEMPORARY_OUTPUT",
    )
    people = result.numbers("people", "OUTPUT_BUILDINGS")
    assert np.nanmin(people) >= 0
    assert np.nansum(people) == pytest.approx(131_159, abs=1e-6)
    assert result["R2"] > 0.75
