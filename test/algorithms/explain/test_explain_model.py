import numpy as np
import pytest
from qgis.core import QgsProcessingException

from helpers import box, make_layer, run, shapes


def explained(layer, model, **options):
    """The result, and each row's bias plus contributions."""
    result = run("explainmodel", INPUT=layer, MODEL=model, **options)
    names = [name for name in result["OUTPUT"].fields().names() if name.startswith("c_")][:-1]
    parts = np.array([result.numbers(name) for name in names])
    total = result.numbers("bias") + parts.sum(axis=0)
    assert result.numbers("c_sum") == pytest.approx(total, nan_ok=True)
    known = np.isfinite(total)
    drivers = np.array(result.column("driver"))[known]
    assert [f"c_{name}" for name in drivers] == [names[i] for i in abs(parts).argmax(0)[known]]
    return result, total


@pytest.mark.parametrize("method", [0, 1])
def test_population_parts_add_up_to_the_prediction(city, tmp_path, method):
    zones = run("surfacestats", INPUT=city / "streets.gpkg", RASTER=city / "lights.tif")["OUTPUT"]
    model = tmp_path / "m.inhabit"
    options = {"POPULATION_FIELD": "true_pop", "METHOD": method, "OUTPUT_MODEL": model}
    run("trainpopulation", INPUT=zones, **options)
    predicted = run("predictpopulation", INPUT=zones, MODEL=model)
    result, total = explained(zones, model)
    area = predicted.numbers("pop_final") / predicted.numbers("pop_km2")
    people = predicted.numbers("pop_est")
    expected = people if method else np.log(people / area)
    assert total == pytest.approx(expected, abs=1e-9)
    assert result["SCALE"] == ("people" if method else "natural logarithm of people per km²")
    assert result["SCALE"] in result.notes
    blank = make_layer(shapes(zones)[:1], **dict.fromkeys(zones.fields().names()[-10:], (None,)))
    nothing = run("explainmodel", INPUT=blank, MODEL=model)
    assert nothing.column("bias") == nothing.column("driver") == [None]


def test_flood_parts_add_up_on_a_plain_table(tmp_path):
    rain, slope = np.random.default_rng(0).uniform(0, 100, (2, 90))
    table = make_layer(rain=rain, slope=slope, lost=rain * 10 + slope, event=np.arange(90) % 6)
    model = tmp_path / "m.inhabit"
    run(
        "trainflood", INPUT=table, LOSS_FIELD="lost", FEATURES=["rain", "slope"], OUTPUT_MODEL=model
    )
    new = make_layer(rain=[5, 95, None], slope=[50, 50, 50])
    result, total = explained(new, model)
    expected = run("estimatefloodloss", INPUT=new, MODEL=model).numbers("loss_est")
    assert total == pytest.approx(expected, abs=1e-9, nan_ok=True)
    assert result.column("driver") == ["rain", "rain", None]
    assert result.column("c_rain")[0] < 0 < result.column("c_rain")[1]


def test_a_flood_report_colours_its_contributions_by_a_class_field(tmp_path):
    rain = np.arange(40.0)
    table = make_layer(rain=rain, lost=rain**2, event=rain % 4, coast=["inland", "shore"] * 20)
    options = {"LOSS_FIELD": "lost", "FEATURES": ["rain"], "CLASS_FIELD": "coast"}
    run("trainflood", INPUT=table, OUTPUT_REPORT=tmp_path / "r.html", **options)
    assert "</i>shore</span>" in (tmp_path / "r.html").read_text(encoding="utf-8")


def test_land_use_parts_add_up_to_the_probability(city, tmp_path):
    chosen = run("native:extractbyexpression", INPUT=city / "buildings.gpkg", EXPRESSION="fid<1200")
    buildings, model = chosen["OUTPUT"], tmp_path / "m.inhabit"
    options = {"LABEL_FIELD": "label", "FLOORS_FIELD": "floors", "OUTPUT_MODEL": model}
    run("trainlanduse", INPUT=buildings, **options)
    expected = run("classifylanduse", INPUT=buildings, MODEL=model).numbers("use_prob")
    assert explained(buildings, model)[1] == pytest.approx(expected, abs=1e-9)
    run("trainlanduse", INPUT=buildings, METHOD=3, **options)
    with pytest.raises(QgsProcessingException, match="Only a forest or a tree"):
        run("explainmodel", INPUT=buildings, MODEL=model)


def test_the_map_shows_sources_and_not_their_many_features(city, tmp_path):
    zones = run("surfacestats", INPUT=city / "streets.gpkg", RASTER=city / "lights.tif")["OUTPUT"]
    model = tmp_path / "m.inhabit"
    run("trainpopulation", INPUT=zones, POPULATION_FIELD="true_pop", OUTPUT_MODEL=model)
    result = run("explainmodel", INPUT=zones, MODEL=model)
    names = result["OUTPUT"].fields().names()
    lights = sum(result.numbers(name) for name in names if name.startswith("c_ntl"))
    sizes = np.abs([lights, result.numbers("c_zone_km2"), result.numbers("c_location")])
    expected = np.array(["lights", "shape", "location"])[sizes.argmax(axis=0)]
    assert result.column("driver_src") == expected.tolist()


def test_land_use_is_explained_with_the_parcels_that_are_given(tmp_path):
    """Like houses, whose use shows only in the size of their parcel."""
    west = np.arange(40) * 100
    is_large = np.arange(40) % 2 == 0
    houses = [box(x + 5, 5, x + 15, 15) for x in west]
    buildings = make_layer(houses, floors=[2] * 40, label=np.where(is_large, "farm", "home"))
    sides = np.where(is_large, 90, 20)
    parcels = make_layer([box(x, 0, x + side, side) for x, side in zip(west, sides)])
    model = tmp_path / "m.inhabit"
    options = {"LABEL_FIELD": "label", "FLOORS_FIELD": "floors", "OUTPUT_MODEL": model}
    run("trainlanduse", INPUT=buildings, PARCELS=parcels, **options)
    expected = run("classifylanduse", INPUT=buildings, MODEL=model, PARCELS=parcels)
    result, total = explained(buildings, model, PARCELS=parcels)
    assert total == pytest.approx(expected.numbers("use_prob"), abs=1e-9)
    with pytest.raises(QgsProcessingException, match="the parcels, as in training"):
        explained(buildings, model)

    with pytest.raises(QgsProcessingException, match="OVERWRITE_FIELDS"):
        explained(result["OUTPUT"], model, PARCELS=parcels)
    _, again = explained(result["OUTPUT"], model, PARCELS=parcels, OVERWRITE_FIELDS=True)
    assert again == pytest.approx(total)
