"""Each parameter of training and estimating changes the result."""

import numpy as np
import pytest
from qgis.core import QgsProcessingException

from helpers import make_layer, run
from inhabit.models.flood import saving


@pytest.fixture(scope="module")
def past():
    rng = np.random.default_rng(0)
    rain, noise, other_noise = rng.uniform(10, 99, (3, 90)).round()
    return make_layer(
        rain_total=rain,
        terrain=noise,
        river=other_noise,
        lost=rain**2,
        houses=[500] * 90,
        few=[20] * 90,
        storm=["Amy", "Bob", "Cy"] * 30,
        coast=["Eastcoast", "Westcoast"] * 45,
    )


def trained(past, folder, **parameters):
    outputs = {"OUTPUT": "TEMPORARY_OUTPUT", "OUTPUT_MODEL": folder / "m.inhabit"}
    parameters = {"LOSS_FIELD": "lost", "EVENT_FIELD": "storm", **outputs, **parameters}
    return run("trainflood", INPUT=past, **parameters), saving.load(folder / "m.inhabit")


@pytest.fixture(scope="module")
def usual(past, tmp_path_factory):
    return trained(past, tmp_path_factory.mktemp("usual"))


def names(saved):
    return [feature.name for feature in saved.model.features]


def test_weak_predictors_are_dropped_as_asked(past, usual, tmp_path):
    assert names(usual[1]) == ["rain_total", "terrain", "river"]
    weakest = names(trained(past, tmp_path, DROP=1)[1])
    assert len(weakest) == 2
    assert "rain_total" in weakest
    assert names(trained(past, tmp_path, DROP=2)[1]) == ["rain_total"]


def test_the_seed_changes_the_forest(past, usual, tmp_path):
    assert trained(past, tmp_path, SEED=5)[0]["MAE"] != usual[0]["MAE"]


def test_the_fields_of_training(past, usual, tmp_path):
    result, saved = trained(
        past,
        tmp_path,
        FEATURES=["rain_total", "river"],
        STOCK_FIELD="houses",
        RAIN_FIELD="terrain",
        CLASS_FIELD="coast",
        OUTPUT_REPORT=tmp_path / "r.html",
    )
    assert names(saved) == ["rain_total", "river"]
    assert saved.scores["events"] == 3
    assert result.numbers("loss_est").max() == 500 < usual[0].numbers("loss_est").max()
    assert saved.scores["rank_rain"] < 0.5 < usual[1].scores["rank_rain"]
    assert "Westcoast" in (tmp_path / "r.html").read_text(encoding="utf-8")
    capped = run("estimatefloodloss", INPUT=past, MODEL=result["OUTPUT_MODEL"])
    assert capped.numbers("loss_hi").max() == 500


def test_the_fields_of_estimating(past, usual, tmp_path):
    inputs = {"INPUT": past, "MODEL": usual[0]["OUTPUT_MODEL"]}
    assert run("estimatefloodloss", **inputs, STOCK_FIELD="few")["TOTAL"] == 90 * 20
    report = {"NAME_FIELD": "coast", "OUTPUT_REPORT": tmp_path / "r.html"}
    by_storm = run("estimatefloodloss", **inputs, **report, EVENT_FIELD="storm")
    assert by_storm.numbers("loss_rank").max() <= 30
    assert "Westcoast" in (tmp_path / "r.html").read_text(encoding="utf-8")


def test_earlier_estimates_are_replaced_only_if_asked(usual, tmp_path):
    earlier = usual[0]["OUTPUT"]
    inputs = {"INPUT": earlier, "MODEL": usual[0]["OUTPUT_MODEL"], "STOCK_FIELD": "few"}
    with pytest.raises(QgsProcessingException, match="OVERWRITE_FIELDS"):
        run("estimatefloodloss", **inputs)
    assert set(run("estimatefloodloss", **inputs, OVERWRITE_FIELDS=True).column("loss_est")) == {20}
    with pytest.raises(QgsProcessingException, match="OVERWRITE_FIELDS"):
        trained(earlier, tmp_path)
    again, _ = trained(earlier, tmp_path, STOCK_FIELD="few", OVERWRITE_FIELDS=True)
    assert set(again.column("loss_est")) == {20}
