"""From the sample's files to estimates."""

import numpy as np
import processing
import pytest
from qgis.core import (
    QgsProcessingException,
    QgsProcessingModelAlgorithm,
    QgsProcessingModelChildAlgorithm,
    QgsProcessingModelChildParameterSource,
    QgsProcessingModelOutput,
)

from helpers import Feedback, make_layer, numbers, run
from inhabit.models.learning.model_file import ModelFile


@pytest.fixture(scope="module")
def chain(city, tmp_path_factory):
    folder = tmp_path_factory.mktemp("flood")
    land = {
        "INPUT": city / "counties.gpkg",
        "DEM": city / "dem.tif",
        "RIVERS": city / "rivers.gpkg",
    }
    past = run(
        "floodpredictors",
        **land,
        RAINFALL=city / "rain.tif",
        EVENTS=city / "events.csv",
        DAMAGE=city / "damage.csv",
        UNIT_FIELD="county",
    )
    trained = run(
        "trainflood",
        INPUT=past["OUTPUT"],
        LOSS_FIELD="lost",
        STOCK_FIELD="houses",
        OUTPUT="TEMPORARY_OUTPUT",
        OUTPUT_MODEL=folder / "flood.inhabit",
        OUTPUT_REPORT=folder / "training.html",
    )
    return (
        past,
        trained,
        run("floodpredictors", **land, RAINFALL=city / "storm.tif")["OUTPUT"],
        folder,
    )


def test_training_scores_are_those_of_the_held_out_estimates(chain):
    past, trained, _, folder = chain
    assert past["OUTPUT"].featureCount() == 70 * 12
    assert not past.warnings
    lost, error = trained.numbers("lost"), trained.numbers("loss_err")
    assert trained["R2"] == pytest.approx(1 - np.mean(error**2) / lost.var())
    assert trained["MAE"] == pytest.approx(np.abs(error).mean())
    assert trained["R2"] > 0.6
    page = (folder / "training.html").read_text(encoding="utf-8")
    assert page.index("On events that it did not see") < page.index("Out-of-bag R²")
    assert "flood-2013" in page


def test_a_new_event_with_totals_and_a_check(chain):
    _, trained, new, folder = chain
    result = run(
        "estimatefloodloss",
        INPUT=new,
        MODEL=trained["OUTPUT_MODEL"],
        NAME_FIELD="county",
        GROUP_FIELD="province",
        REPORTED_FIELD="true_loss",
        OUTPUT_TOTALS="TEMPORARY_OUTPUT",
        OUTPUT_REPORT=folder / "estimate.html",
    )
    mean, low, median, high = (result.numbers(f"loss_{f}") for f in ("est", "lo", "med", "hi"))
    truth, province = result.numbers("true_loss"), np.array(result.column("province"))
    assert ((low >= 0) & (low <= median) & (median <= high) & (low <= mean) & (mean <= high)).all()
    assert np.corrcoef(mean, truth)[0, 1] > 0.8
    assert result.numbers("loss_rank")[np.argmax(mean)] == 1
    for field, values in (("loss_est", mean), ("loss_rep", truth)):
        sums = [
            values[province == name].sum() for name in result.column("province", "OUTPUT_TOTALS")
        ]
        assert result.numbers(field, "OUTPUT_TOTALS") == pytest.approx(sums)
    assert result["TOTAL"] == pytest.approx(mean.sum())
    assert "Against the reported" in (folder / "estimate.html").read_text(encoding="utf-8")


def test_a_csv_with_gaps_a_small_stock_and_unheard_of_rain(chain, tmp_path):
    rows = ["rain_total,rain_max,terrain,river,houses,who", "300,100,0.7,0.3,3,<script>"]
    rows += [",100,0.7,0.3,900,b", "5000,1500,0.7,0.3,,c"]
    (tmp_path / "new.csv").write_text("\n".join(rows))
    result = run(
        "estimatefloodloss",
        INPUT=tmp_path / "new.csv",
        MODEL=chain[1]["OUTPUT_MODEL"],
        NAME_FIELD="who",
        GROUP_FIELD="who",
        OUTPUT_TOTALS="TEMPORARY_OUTPUT",
        OUTPUT_REPORT=tmp_path / "r.html",
    )
    assert result.column("loss_est")[:2] == result.column("loss_hi")[:2] == [3, None]
    assert result.column("loss_est", "OUTPUT_TOTALS")[:2] == [3, None]
    assert result.column("loss_rank") == [2, None, 1]
    assert result.column("in_range")[1:] == [None, 0]
    assert "lack a predictor (rain_total)" in result.warnings
    assert "<script>" not in (tmp_path / "r.html").read_text(encoding="utf-8")


def test_a_missing_predictor_and_a_model_of_another_kind_are_named(chain, tmp_path):
    table = make_layer(rain_total=[1.0], rain_max=[1.0], terrain=[1.0])
    with pytest.raises(QgsProcessingException, match="needs: river"):
        run("estimatefloodloss", INPUT=table, MODEL=chain[1]["OUTPUT_MODEL"])
    ModelFile("population", [], {}, {}).save(tmp_path / "other.inhabit")
    with pytest.raises(QgsProcessingException, match=r"a population model.*a flood loss model"):
        run("estimatefloodloss", INPUT=table, MODEL=tmp_path / "other.inhabit")


def test_a_csv_without_events_or_signal_is_doubted_in_training_and_in_use(tmp_path):
    rows = np.random.default_rng(0).uniform(0, 99, (60, 2)).round()
    np.savetxt(tmp_path / "past.csv", rows, "%d", ",", header="rain_total,lost", comments="")
    table = {"INPUT": tmp_path / "past.csv", "OUTPUT_REPORT": tmp_path / "r.html"}
    trained = run("trainflood", **table, LOSS_FIELD="lost", OUTPUT_MODEL=tmp_path / "m.inhabit")
    for result in (trained, run("estimatefloodloss", **table, MODEL=tmp_path / "m.inhabit")):
        assert "does not beat the mean" in result.warnings
        assert "EVENT_FIELD" in result.warnings


def test_the_loss_is_no_predictor_and_cancelling_writes_no_model(chain, tmp_path):
    past = {
        "INPUT": chain[0]["OUTPUT"],
        "LOSS_FIELD": "lost",
        "OUTPUT_MODEL": tmp_path / "m.inhabit",
    }
    with pytest.raises(QgsProcessingException, match="give the answer away"):
        run("trainflood", **past, FEATURES=["rain_total", "lost"])
    feedback = Feedback()
    feedback.pushInfo = lambda text: feedback.cancel()
    with pytest.raises(QgsProcessingException, match="Cancelled"):
        run("trainflood", feedback, **past)
    assert not list(tmp_path.iterdir())


def test_a_model_chains_the_steps_from_the_samples_files():
    source, model = QgsProcessingModelChildParameterSource, QgsProcessingModelAlgorithm("flood")

    def add(step, algorithm, **inputs):
        child = QgsProcessingModelChildAlgorithm(f"inhabit:{algorithm}")
        child.setChildId(step)
        for name, value in inputs.items():
            is_link = isinstance(value, tuple)
            child.addParameterSources(
                name, [source.fromChildOutput(*value) if is_link else source.fromStaticValue(value)]
            )
        model.addChildAlgorithm(child)

    def sample(**files):
        return {name: ("city", f"OUTPUT_{file}") for name, file in files.items()}

    land = sample(INPUT="COUNTIES", DEM="DEM", RIVERS="RIVERS")
    history = sample(RAINFALL="RAIN", EVENTS="EVENTS", DAMAGE="DAMAGE")
    add("city", "samplecity", LOAD_LAYERS=False)
    add("past", "floodpredictors", **land, **history, UNIT_FIELD="county")
    add("new", "floodpredictors", **land, **sample(RAINFALL="STORM"))
    add("train", "trainflood", INPUT=("past", "OUTPUT"), LOSS_FIELD="lost")
    add("loss", "estimatefloodloss", INPUT=("new", "OUTPUT"), MODEL=("train", "OUTPUT_MODEL"))
    output = QgsProcessingModelOutput("loss")
    output.setChildId("loss")
    output.setChildOutputName("OUTPUT")
    model.childAlgorithm("loss").setModelOutputs({"loss": output})
    model.updateDestinationParameters()
    name = model.destinationParameterDefinitions()[0].name()
    layer = processing.run(model, {name: "memory:"})[name]
    assert numbers(layer, "loss_est").sum() == pytest.approx(
        numbers(layer, "true_loss").sum(), 0.25
    )


def test_spellings_of_an_event_are_one_event_and_an_empty_rain_field_is_named():
    rows = {"rain_total": range(30), "lost": range(30), "empty": [None] * 30}
    past = {"INPUT": make_layer(**rows, event=["Amy", "AMY", "Bob"] * 10), "LOSS_FIELD": "lost"}
    with pytest.raises(QgsProcessingException, match=r"2 usable events.*rename"):
        run("trainflood", **past)
    with pytest.raises(QgsProcessingException, match="Check RAIN_FIELD"):
        run("trainflood", **past, RAIN_FIELD="empty")
