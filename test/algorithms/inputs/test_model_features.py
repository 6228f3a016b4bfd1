"""A saved model takes the fields that it was trained on, and no others."""

import numpy as np
import pytest
from qgis.core import QgsProcessingException

from helpers import box, make_layer, point, run
from inhabit.algorithms.inputs.read.model_features import saved_features
from inhabit.algorithms.io.layer import Column, from_columns
from inhabit.models.features.feature import FeatureInfo
from inhabit.models.messages import InhabitError
from inhabit.models.progress import Progress

STEP = np.arange(24)
ZONES = [box(x * 500, 0, x * 500 + 400, 400) for x in STEP]
LONG = [f"政府机构及社会团体的第{number}类" for number in range(12)]


def taken(wanted, fields, progress=None):
    layer = from_columns("units", [Column(name, "", [7.0]) for name in fields])
    infos = [FeatureInfo(name, name) for name in wanted]
    return [feature.values[0] for feature in saved_features(layer, infos, progress or Progress())]


@pytest.mark.parametrize(
    ("wanted", "fields"),
    [
        (["rain_total_7d"], ["rain_total"]),
        (["population2020"], ["population"]),
        (["rainfall_2019"], ["rainfall_2"]),
        (["降雨量7天"], ["降雨量"]),
        (["temperature_min", "temperature_max"], ["temperatur"]),
        (["temperature"], ["temperatur", "not_a_shapefile"]),
    ],
)
def test_another_field_does_not_pass_for_a_longer_name(wanted, fields):
    with pytest.raises(InhabitError, match=f"lacks fields that the model needs: {wanted[0]}"):
        taken(wanted, fields)


@pytest.mark.parametrize("name", ["temperature", "elevation_mean"])
def test_a_name_that_a_shapefile_cut_is_found_and_pointed_out(name):
    warnings = []
    assert taken([name], [name[:10]], Progress(warn=warnings.append)) == [7]
    assert f"{name[:10]} → {name}" in warnings[0]


def densities(categories, kept, path):
    zone = np.repeat(STEP, 1 + STEP)
    pois = make_layer(
        [point(x * 500 + 200, 200) for x in zone],
        kind_of=[categories[row % len(categories)] for row in range(len(zone))],
    )
    return run(
        "poidensity",
        INPUT=make_layer(ZONES, pop=100 + 50 * STEP),
        POIS=pois,
        CATEGORY_FIELD="kind_of",
        CATEGORIES=";".join(kept),
        OUTPUT=path,
    )["OUTPUT"]


@pytest.mark.parametrize(
    ("names", "trained_on", "applied_to"),
    [(list("abc"), "gpkg", "shp"), (list("abc"), "geojson", "gpkg"), (LONG, "shp", "geojson")],
)
def test_pois_of_other_categories_are_refused_in_any_format(
    names, trained_on, applied_to, tmp_path
):
    model = tmp_path / "m.inhabit"
    layer = densities(names, names[:-1], tmp_path / f"a.{trained_on}")
    run("trainpopulation", INPUT=layer, POPULATION_FIELD="pop", OUTPUT_MODEL=model)

    def predict(kept, name):
        layer = densities(names, kept, tmp_path / f"{name}.{applied_to}")
        return run("predictpopulation", INPUT=layer, MODEL=model)

    assert predict(names[:-1], "same").warnings == ""
    with pytest.raises(QgsProcessingException, match="poi1_min holds"):
        predict(names[-2::-1], "swapped")
    with pytest.raises(QgsProcessingException, match="poi0_min holds"):
        predict(names, "more")


def test_a_layer_that_does_not_name_its_categories_is_pointed_out():
    warnings = []
    layer = from_columns("zones", [Column("poi1_min", "", [7.0])])
    saved_features(layer, [FeatureInfo("poi1_min", "POIs of “a”")], Progress(warn=warnings.append))
    assert "lacks the field poi_groups" in warnings[0]
