"""The figure to use comes right after the input's own fields."""

import pytest
from qgis.core import QgsVectorLayer

from helpers import run


@pytest.fixture
def step(city, tmp_path):
    def run_step(algorithm, first, source, **parameters):
        """Checks the first added field, and returns the output's path."""
        source = city / source
        output = tmp_path / f"{algorithm}.gpkg"
        for name, value in parameters.items():
            if isinstance(value, str) and "." in value:
                parameters[name] = city / value
        result = run(algorithm, INPUT=source, OUTPUT=output, OVERWRITE_FIELDS=True, **parameters)
        own = {"fid", *QgsVectorLayer(str(source)).fields().names()}
        added = [name for name in result["OUTPUT"].fields().names() if name not in own]
        assert added[0] == first, algorithm
        return output

    return run_step


def test_population(step, city, tmp_path):
    counts = {"POPULATION_FIELD": "true_pop"}
    model = tmp_path / "m.inhabit"
    step("estimatepopulation", "pop_final", "streets.gpkg", **counts, LIGHTS="lights.tif")
    lit = tmp_path / "lit.gpkg"
    run("surfacestats", INPUT=city / "streets.gpkg", RASTER=city / "lights.tif", OUTPUT=lit)
    step("trainpopulation", "pop_final", lit, **counts, FEATURES=["ntl_mean"], OUTPUT_MODEL=model)
    step("predictpopulation", "pop_final", lit, MODEL=model)
    step("explainmodel", "driver_src", lit, MODEL=model)
    step("allocatepopulation", "people", "buildings.gpkg", ZONES="streets.gpkg", **counts)
    totals = {"TOTALS": "streets.gpkg", "TOTAL_FIELD": "true_pop"}
    step("scalepopulation", "pop_scaled", "streets.gpkg", **counts, **totals)
    census = {"CENSUS_NAME_FIELD": "name", "CENSUS_COUNT_FIELD": "population"}
    step("matchcensus", "pop", "streets.gpkg", NAME_FIELD="name", CENSUS="census.csv", **census)
    step("summarisepopulation", "people", "streets.gpkg", BUILDINGS="buildings.gpkg", **counts)


def test_land_use(step, city, tmp_path):
    few = tmp_path / "few.gpkg"
    chosen = {"INPUT": city / "buildings.gpkg", "EXPRESSION": "$id % 8 = 0"}
    run("native:extractbyexpression", **chosen, OUTPUT=few)
    model = tmp_path / "m.inhabit"
    step("maplanduse", "use", few, LABEL_FIELD="label")
    shaped = step("buildingshape", "shp_area", few)
    learning = {"LABEL_FIELD": "label", "FEATURES": ["shp_area"], "OUTPUT_MODEL": model}
    step("trainlanduse", "use_test", shaped, **learning)
    step("classifylanduse", "use", shaped, MODEL=model)


def test_migration(step, city, tmp_path):
    books = [str(city / f"yearbook_{name}.csv") for name in ("people", "births", "deaths")]
    run("buildpanel", INPUTS=books, OUTPUT=tmp_path / "panel.gpkg")
    fields = {
        "REGION_FIELD": "region",
        "YEAR_FIELD": "year",
        "POPULATION_FIELD": "年末常住人口(人)",
    }
    rates = {"BIRTH_FIELD": "人口出生率(‰)", "DEATH_FIELD": "人口死亡率(‰)"}
    net = step("netmigration", "net_mig", tmp_path / "panel.gpkg", **fields, **rates)
    step("forecastmigration", "mig_est", net, **fields, MIGRATION_FIELD="net_mig")


def test_flood(step, city, tmp_path):
    model = tmp_path / "m.inhabit"
    run(
        "floodpredictors",
        INPUT=city / "counties.gpkg",
        RAINFALL=city / "rain.tif",
        EVENTS=city / "events.csv",
        DAMAGE=city / "damage.csv",
        UNIT_FIELD="county",
        OUTPUT=tmp_path / "past.gpkg",
    )
    step("trainflood", "loss_est", tmp_path / "past.gpkg", LOSS_FIELD="lost", OUTPUT_MODEL=model)
    new = step("floodpredictors", "rain_total", "reports.gpkg", RAINFALL="storm.tif")
    for algorithm in ("estimatefloodloss", "updatefloodloss"):
        totals = tmp_path / f"{algorithm}.csv"
        reports = {"REPORTED_FIELD": "reported", "REPORT_ORDER": 0, "GROUP_FIELD": "province"}
        step(algorithm, "loss_est", new, MODEL=model, **reports, OUTPUT_TOTALS=totals)
        assert "province,loss_est," in totals.read_text(encoding="utf-8")
    step("flooddamage", "damage", "buildings.gpkg", DEPTHS="depth.tif", REGION=0, UNIT_COST=1)
    homes = {"BUILDINGS": "buildings.gpkg", "POPULATION_FIELD": "true_pop"}
    step("floodexposure", "people", "streets.gpkg", **homes, DEPTH="depth.tif")
