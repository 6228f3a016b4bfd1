"""The indices, and the table of past events."""

import numpy as np
import pytest
import shapely
from qgis.core import QgsProcessingException

from helpers import ORIGIN, box, make_layer, make_raster, reprojected, run


def line(*points):
    return shapely.LineString(ORIGIN + points)


@pytest.mark.parametrize("crs", ["EPSG:32650", "EPSG:4326", "EPSG:3857"])
def test_indices_follow_their_formulas_in_any_crs(tmp_path, crs):
    units = shapely.segmentize([box(0, 0, 10_000, 10_000), box(10_000, 0, 20_000, 10_000)], 500)
    dem = make_raster(tmp_path / "dem.tif", [[400, 600, 0, 0]] * 2, cell=5000)
    border = line((10_000, -5000), (10_000, 15_000))
    result = run(
        "floodpredictors",
        INPUT=reprojected(make_layer(units), crs),
        DEM=dem,
        RIVERS=make_layer([border] * 2),
    )
    expected = {
        "elev_mean": [500, 0],
        "terrain": [0.5, 1],
        "river_len": [10, 10],
        "river_dist": [5, 5],
        "river": [(1 / 2 + 2 / 3) / 2] * 2,
    }
    for field, values in expected.items():
        assert result.numbers(field) == pytest.approx(values, rel=0.002, abs=0.002), field


def test_an_index_does_not_depend_on_the_other_units(tmp_path):
    heights = np.random.default_rng(0).uniform(0, 900, (10, 30))
    inputs = {
        "DEM": make_raster(tmp_path / "dem.tif", heights),
        "RIVERS": make_layer([line((0, 0), (900, 700))]),
    }
    units = [box(0, 0, 1000, 1000), box(1000, 0, 3000, 1000), box(5000, 0, 6000, 1000)]
    one, three = (run("floodpredictors", INPUT=make_layer(units[:n]), **inputs) for n in (1, 3))
    assert one.numbers("elev_sd") == pytest.approx([heights[:, :10].std()])
    for field in ("terrain", "river"):
        assert one.numbers(field)[0] == pytest.approx(three.numbers(field)[0])
    assert three.column("terrain")[2] is None


@pytest.fixture
def past(tmp_path):
    return {
        "INPUT": make_layer([box(0, 0, 100, 100), box(100, 0, 200, 100)], code=["01", "02"]),
        "RAINFALL": make_raster(tmp_path / "r.tif", [[[1, 2]], [[10, 20]], [[100, 200]]]),
        "FIRST_DATE": "2020-07-01",
        "EVENTS": make_layer(
            event=["b", "a"],
            start=["2020-07-02", "2020-07-01"],
            end=["2020-07-03"] * 2,
            wind=[9, 8],
        ),
        "UNIT_FIELD": "code",
    }


def test_events_give_a_row_a_unit_and_event_with_its_damage(past, tmp_path):
    damage = make_layer(event=["b", "a", "a"], code=[2, 1, 7], lost=[5, 0, 3])
    result = run("floodpredictors", **past, DAMAGE=damage, OUTPUT=tmp_path / "past.gpkg")
    assert result.column("event") == ["a", "b", "a", "b"]
    assert result.column("code") == ["01", "01", "02", "02"]
    assert result.column("wind") == [8, 9, 8, 9]
    assert result.numbers("rain_total") == pytest.approx([111, 110, 222, 220])
    assert result.column("lost") == [0, None, None, 5]
    assert "7 (a)" in result.warnings


def test_one_table_may_hold_events_and_damage(past):
    past["EVENTS"] = make_layer(
        event=["a", "a"], code=[2, 1], start=["2020-07-01"] * 2, end=["2020-07-02"] * 2, lost=[4, 3]
    )
    assert run("floodpredictors", **past).column("lost") == [3, 4]


def test_damage_reported_twice_is_refused(past):
    damage = make_layer(event=["a", "a"], code=[1, 1], lost=[5, 6])
    with pytest.raises(QgsProcessingException, match="occurs twice"):
        run("floodpredictors", **past, DAMAGE=damage)


def test_an_event_that_ends_before_it_starts_is_refused(past):
    past["EVENTS"] = make_layer(event=["a"], start=["2020-07-02"], end=["2020-07-01"])
    with pytest.raises(QgsProcessingException, match="row 1: the event ends before"):
        run("floodpredictors", **past)


def test_it_asks_for_something_to_measure(past):
    with pytest.raises(QgsProcessingException, match="nothing to measure"):
        run("floodpredictors", INPUT=past["INPUT"])


def test_units_and_events_may_be_told_by_fields_of_one_name(past):
    past["INPUT"], past["UNIT_FIELD"] = make_layer([box(0, 0, 100, 100)], id=["x"]), "id"
    past["EVENTS"] = make_layer(id=["a"], start=["2020-07-01"], end=["2020-07-02"], wind=[33])
    result = run("floodpredictors", **past, DAMAGE=make_layer(event=["a"], id=["x"], lost=[5]))
    assert (result.column("wind"), result.column("lost")) == ([33], [5])


def test_an_event_without_a_date_is_refused_by_its_row(past):
    past["EVENTS"] = make_layer(
        event=["a", "b"], start=["2020-07-02"] * 2, end=["2020-07-02", None]
    )
    with pytest.raises(QgsProcessingException, match="row 2: the event lacks"):
        run("floodpredictors", **past)


def test_damage_is_joined_by_the_censuss_rules_for_names(past):
    shapes = [box(0, 0, 100, 100), box(100, 0, 200, 100)]
    past["INPUT"] = make_layer(shapes, code=["巩义市", "São José"])
    damage = make_layer(event=["a", "a"], code=["Sao Jose", "鞏義"], lost=[5, 6])
    result = run("floodpredictors", **past, DAMAGE=damage)
    assert result.column("lost") == [6, None, 5, None]
    assert "鞏義 → 巩义市" in result.notes


def test_a_citys_damage_is_not_given_to_the_province_of_its_name(past):
    past["INPUT"] = make_layer([box(0, 0, 100, 100)], code=["Quezon"])
    damage = make_layer(event=["a", "b"], code=["Quezon", "Quezon City"], lost=[5, 6])
    result = run("floodpredictors", **past, DAMAGE=damage)
    assert result.column("lost") == [5, None]
    assert "Quezon City (b)" in result.warnings


def test_an_ambiguous_figure_of_damage_is_not_passed_on(past, tmp_path):
    (tmp_path / "d.csv").write_text("event;code;lost\na;1;1.040\na;2;12\n")
    with pytest.raises(QgsProcessingException, match=r"1\.040.*DECIMAL"):
        run("floodpredictors", **past, DAMAGE=tmp_path / "d.csv")


def test_the_fields_of_events_and_damage_can_be_set(past):
    past["EVENTS"] = make_layer(what=["a"], since=["2020-07-02"], until=["2020-07-03"])
    fields = {"EVENT_FIELD": "what", "START_FIELD": "since", "END_FIELD": "until"}
    damage = make_layer(what=["a"], where=[2], lost=[5])
    result = run("floodpredictors", **past, **fields, DAMAGE=damage, DAMAGE_UNIT_FIELD="where")
    assert result.numbers("rain_total") == pytest.approx([110, 220])
    assert result.column("lost") == [None, 5]


def test_a_run_on_its_own_result_needs_leave_to_overwrite(past):
    rain = {"RAINFALL": past["RAINFALL"], "LAST_BAND": 1}
    first = run("floodpredictors", INPUT=past["INPUT"], RAINFALL=past["RAINFALL"])["OUTPUT"]
    with pytest.raises(QgsProcessingException, match="OVERWRITE_FIELDS"):
        run("floodpredictors", INPUT=first, **rain)
    again = run("floodpredictors", INPUT=first, **rain, OVERWRITE_FIELDS=True)
    assert again.numbers("rain_total") == pytest.approx([1, 2])
