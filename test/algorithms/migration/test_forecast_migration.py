import csv
import traceback

import numpy as np
import pytest
import shapely
from qgis.core import QgsProcessingException, QgsVectorLayer

from helpers import Feedback, box, column, make_layer, run, shapes

LABELS = {"REGION_FIELD": "region", "YEAR_FIELD": "year", "POPULATION_FIELD": "population"}
INDICATORS = ["income", "jobs", "buses"]
FORECAST = ("mig_est", "mig_lo", "mig_hi")


@pytest.fixture(scope="module")
def rows(city):
    """The sample's panel from 2015, in which a census rebases 2020."""
    with open(city / "panel.csv", encoding="utf-8-sig") as file:
        return [row for row in csv.DictReader(file) if row["year"] >= "2015"]


def layer(rows):
    return make_layer(**{field: [row[field] for row in rows] for field in rows[0]})


def net(rows):
    rates = {"BIRTH_FIELD": "birth_rate", "DEATH_FIELD": "death_rate"}
    return run("netmigration", INPUT=layer(rows), **rates, **LABELS)["OUTPUT"]


def forecast(table, **options):
    settings = {"MIGRATION_FIELD": "net_mig", "FEATURES": INDICATORS, **LABELS, **options}
    return run("forecastmigration", INPUT=table, **settings)


@pytest.fixture(scope="module")
def whole(rows, city, tmp_path_factory):
    return forecast(
        net(rows),
        HORIZON=2,
        REGIONS=city / "regions.gpkg",
        TRAIN_YEAR=2019,
        OUTPUT_BACKTEST="TEMPORARY_OUTPUT",
        OUTPUT_ESTIMATES="TEMPORARY_OUTPUT",
        OUTPUT_REPORT=tmp_path_factory.mktemp("report") / "report.html",
    )


def test_each_region_and_year_gets_its_polygon_and_an_interval(whole, city):
    towns = QgsVectorLayer(str(city / "regions.gpkg"))
    own = dict(zip(column(towns, "region"), shapes(towns)))
    assert whole.column("year") == [2024] * 24 + [2025] * 24
    assert whole["OUTPUT"].crs() == towns.crs()
    assert shapely.equals(shapes(whole["OUTPUT"]), [own[r] for r in whole.column("region")]).all()
    estimate, low, high = (whole.numbers(field).reshape(2, 24) for field in FORECAST)
    assert ((low < estimate) & (estimate < high)).all()
    assert (np.diff(high - low, axis=0) >= 0).all()


def test_the_scores_are_those_of_the_backtest_without_the_rebased_year(whole):
    first = whole.numbers("ahead", "OUTPUT_BACKTEST") == 1
    year, observed, estimate, baseline = (
        whole.numbers(field, "OUTPUT_BACKTEST")[first]
        for field in ("year", "observed", "mig_est", "baseline")
    )
    assert set(year) == {2018, 2019, 2021, 2022, 2023}
    assert whole["MAE"] == pytest.approx(np.abs(estimate - observed).mean())
    assert whole["MAE_BASELINE"] == pytest.approx(np.abs(baseline - observed).mean())
    assert baseline[year == 2021].tolist() == observed[year == 2019].tolist()
    assert set(whole.column("year", "OUTPUT_ESTIMATES")) == {2021, 2022, 2023}


def test_the_report_holds_every_method_and_labels_the_estimate(whole):
    with open(whole["OUTPUT_REPORT"], encoding="utf-8") as file:
        page = file.read()
    wanted = ["SVR", "Forest", "Damped persistence", "Same as last year", "Median absolute error"]
    wanted += ["Tree depth", "Least leaf weight", "Loadings", "income", "澄溪镇", "Red regions"]
    assert [text for text in [*wanted, "an estimate, not a forecast"] if text not in page] == []


@pytest.mark.parametrize("origin", [2019, 2020])
def test_no_later_row_affects_an_earlier_forecast(rows, whole, origin):
    """Rebasing flags, damping, every learner, the choice and the intervals, from the raw panel."""

    def backtest(result, fields):
        wanted = (result.numbers("year", "OUTPUT_BACKTEST") == 2021) & (
            result.numbers("ahead", "OUTPUT_BACKTEST") == 2021 - origin
        )
        return np.array([result.numbers(field, "OUTPUT_BACKTEST")[wanted] for field in fields])

    earlier = [row for row in rows if int(row["year"]) <= origin]
    then = forecast(net(earlier), HORIZON=2021 - origin)
    made = np.array([then.numbers(field)[-24:] for field in FORECAST])
    assert np.isfinite(made).all()
    np.testing.assert_array_equal(made, backtest(whole, FORECAST))

    rng = np.random.default_rng(origin)
    later = [
        {
            **row,
            **{f: str(float(row[f]) * rng.uniform(0.5, 2)) for f in ("population", *INDICATORS)},
        }
        for row in rows
        if int(row["year"]) > origin
    ]
    later += [{**row, "region": "新镇"} for row in later[: 2023 - origin]]
    changed = net(earlier + later)
    assert column(changed, "rebased")[: len(earlier)] == column(net(earlier), "rebased")
    options = {"LAST_YEAR": origin, "HORIZON": 2021 - origin, "TEST_YEARS": "2019"}
    for method, field in enumerate(("mig_est", "pdtr", "svr", "forest", "damped")):
        # Further ahead, the backtest holds only the chosen method.
        if method == 0 or origin == 2020:
            result = forecast(changed, METHOD=method, **options)
            known = (np.array(result.column("region")) != "新镇") & (result.numbers("year") == 2021)
            assert result.numbers("mig_est")[known].tolist() == backtest(whole, [field])[0].tolist()


def test_row_order_feature_order_and_a_total_row_change_nothing(rows, whole):
    shuffled = list(np.random.default_rng(1).permutation(rows))
    table = net(shuffled + [{**row, "region": "全国"} for row in rows[:9]])
    result = forecast(table, FEATURES=INDICATORS[::-1])
    assert result.numbers("mig_hi").tolist() == whole.numbers("mig_hi")[:24].tolist()
    assert result["MAE"] == whole["MAE"]
    assert "totals, not regions (1): 全国" in result.notes


def test_a_scenario_moves_the_forecast(rows):
    table, last = net(rows), [row for row in rows if row["year"] == "2023"]

    def under(factor):
        future = [
            {**row, "year": "2024", **{f: float(row[f]) * factor for f in INDICATORS}}
            for row in last[1:]
        ]
        return forecast(table, SCENARIO=layer(future), TEST_YEARS="2023")

    poor, rich = under(0.85), under(1.15)
    assert np.nanmean(rich.numbers("mig_est") - poor.numbers("mig_est")) > 200
    assert dict(zip(rich.column("region"), rich.column("mig_est")))["澄溪镇"] is None
    assert "lacks a region (1): 澄溪镇" in rich.warnings
    with pytest.raises(QgsProcessingException, match=r"scenario .* in 2024"):
        forecast(table, SCENARIO=layer(last))


def test_one_region_alone_and_names_that_stay_text(tmp_path):
    name = "<script>$x^$"
    table = make_layer(region=[name] * 4, year=[2001, 2002, 2003, 2004], net_mig=[80, 40, 20, 10])
    polygons = make_layer([box(0, 0, 9, 9), box(20, 0, 29, 9)], label=[name] * 2)
    options = {"FEATURES": [], "POPULATION_FIELD": None, "OUTPUT_REPORT": tmp_path / "r.html"}
    result = forecast(table, REGIONS=polygons, **options)
    assert (result.column("mig_est"), result.column("mig_lo")) == ([5], [None])
    assert shapely.area(shapes(result["OUTPUT"])).tolist() == [162]
    assert "No interval for 2005" in result.warnings
    assert "<script>" not in (tmp_path / "r.html").read_text(encoding="utf-8")
    with pytest.raises(QgsProcessingException, match=r"too short a history to fit .*PDTR"):
        forecast(table, METHOD=1, **options)


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        (lambda rows: rows + rows[:1], {}, "2015 twice for one region: “澄溪镇”"),
        (lambda rows: [r for r in rows if r["year"] > "2021"], {}, r"too short.*\(2022, 2023\)"),
        (lambda rows: [{**r, "jobs": None} for r in rows], {}, "no figure up to 2023 in: jobs"),
        (list, {"FEATURES": ["true_mig"]}, "give the answer away"),
        (list, {"TRAIN_YEAR": 2023}, "cannot be trained on 2023"),
        (list, {"TEST_YEARS": "1990"}, "no net migration to test on in 1990"),
        (list, {"REBASED_FIELD": "jobs"}, "neither 0 nor 1"),
    ],
)
def test_a_doubtful_panel_gets_a_message(rows, change, options, message):
    with pytest.raises(QgsProcessingException, match=message):
        forecast(layer(change(rows)), MIGRATION_FIELD="true_mig", **options)


def led_by_an_indicator(hidden, **parameters):
    """Migration is ten times last year's indicator. Gives the forecast, and what then happens."""
    rng = np.random.default_rng(0)
    lead = rng.normal(0, 1, (30, 9)) + rng.normal(0, 2, (30, 1))
    net, truth = 10 * np.roll(lead, 1, axis=1) + rng.normal(0, 1, lead.shape), 10 * lead[:, -1]
    lead[hidden] = np.nan
    table = make_layer(
        region=np.repeat([f"r{n:02}" for n in range(30)], 9),
        year=np.tile(np.arange(2000, 2009), 30),
        net=net.ravel(),
        lead=lead.ravel(),
    )
    fields = {"REGION_FIELD": "region", "YEAR_FIELD": "year", "MIGRATION_FIELD": "net"}
    return run("forecastmigration", INPUT=table, **fields, FEATURES=["lead"], **parameters), truth


@pytest.mark.parametrize("on_time", [0, 2])
def test_an_indicator_that_is_a_year_late_gives_a_true_interval(on_time):
    result, truth = led_by_an_indicator(np.s_[on_time:, -1])
    estimate, low, high = (result.numbers(f"mig_{part}") for part in ("est", "lo", "hi"))
    assert np.corrcoef(estimate, truth)[0, 1] > 0.6
    assert np.mean((low <= truth) & (truth <= high)) >= 0.8


def test_a_region_without_indicators_is_not_forecast_as_the_average_one():
    result, _ = led_by_an_indicator(np.s_[0], METHOD=2)
    assert np.isnan(result.numbers("mig_est")).tolist() == [True] + [False] * 29
    assert "without indicators (1): r00" in result.warnings


def test_the_report_can_be_cancelled_between_its_charts(tmp_path):
    class Cancelling(Feedback):
        def isCanceled(self):
            return any(frame.name == "_series" for frame in traceback.extract_stack(limit=4))

    with pytest.raises(QgsProcessingException, match="Cancelled"):
        led_by_an_indicator(np.s_[:0], feedback=Cancelling(), OUTPUT_REPORT=tmp_path / "r.html")
    assert not list(tmp_path.iterdir())


def test_the_methods_name_does_not_change_with_the_language(monkeypatch):
    monkeypatch.setattr("inhabit.models.messages._translate", lambda text: f"译{text}")
    table = make_layer(region=["a"] * 4, year=[2001, 2002, 2003, 2004], net_mig=[80, 40, 20, 10])
    result = forecast(table, FEATURES=[], POPULATION_FIELD=None)
    assert "“译Damped persistence”" in result.notes
    assert result.column("method") == [result["METHOD_USED"]] == ["Damped persistence"]
