"""Each of the forecast's settings changes its result, in the way that the dialog says."""

import numpy as np
import pytest
import shapely

from helpers import box, make_layer, run, shapes

REGIONS = [f"r{number:02}" for number in range(40)]
FIELDS = {"REGION_FIELD": "region", "YEAR_FIELD": "year", "MIGRATION_FIELD": "net"}


@pytest.fixture(scope="module")
def table():
    """Migration is ten times last year's indicator a."""
    rng = np.random.default_rng(0)
    a, b = rng.normal(size=(2, 40, 4))
    return make_layer(
        region=np.repeat(REGIONS, 4),
        year=np.tile([2001, 2002, 2003, 2004], 40),
        net=10 * np.roll(a, 1, axis=1).ravel(),
        a=a.ravel(),
        b=b.ravel(),
        people=np.repeat(100 * np.arange(1, 41), 4),
        skip=np.tile(["no", "no", "no", "是"], 40),
    )


def forecast(table, **options):
    settings = {"FEATURES": ["a", "b"], "TEST_YEARS": "2003", **FIELDS, **options}
    return run("forecastmigration", INPUT=table, **settings)


@pytest.fixture(scope="module")
def swept(table):
    return forecast(table, METHOD=1)


def leaves(result):
    return len(set(result.column("mig_est")))


def test_the_depth_and_the_leaf_weight_limit_the_tree(table, swept):
    assert leaves(swept) > 8
    assert leaves(forecast(table, METHOD=1, MAX_DEPTH=1)) == 2
    assert leaves(forecast(table, METHOD=1, LEAF_WEIGHT=0.4)) == 2


def test_one_component_loses_what_two_keep(table):
    one = forecast(table, METHOD=2, COMPONENTS=1)
    assert one["MAE"] > 2 * forecast(table, METHOD=2, COMPONENTS=2)["MAE"]


def test_the_seed_fixes_the_forest(table):
    first, again, other = (forecast(table, METHOD=3, SEED=n).column("mig_est") for n in (1, 1, 2))
    assert first == again != other


def test_the_population_sets_the_width_of_each_interval(table):
    result = forecast(table, METHOD=4, FEATURES=[], POPULATION_FIELD="people")
    width = result.numbers("mig_hi") - result.numbers("mig_lo")
    assert width / width[0] == pytest.approx(np.arange(1, 41))


def test_rebased_rows_and_later_years_are_not_learned_from(table):
    skipped = forecast(table, METHOD=4, FEATURES=[], REBASED_FIELD="skip")
    earlier = forecast(table, METHOD=4, FEATURES=[], LAST_YEAR=2003, HORIZON=2)
    assert earlier.column("year") == [2004] * 40 + [2005] * 40
    assert "Rows skipped as rebased: 40, in 2004" in skipped.notes
    assert skipped.column("mig_est") == earlier.column("mig_est")[40:]


def test_the_test_years_are_the_ones_scored(table, swept):
    other = forecast(table, METHOD=1, TEST_YEARS="2004", OUTPUT_BACKTEST="TEMPORARY_OUTPUT")
    assert set(other.column("year", "OUTPUT_BACKTEST")) == {2004}
    assert other["MAE"] != swept["MAE"]


def test_the_polygons_name_field_can_be_chosen(table):
    squares = [box(0, 0, 1, 1), box(5, 0, 7, 2)]
    polygons = make_layer(squares, old=["R00 County", "r01"], new=["r01", "r00"])
    for field, areas in (("old", [1, 4]), ("new", [4, 1])):
        result = forecast(table, METHOD=4, FEATURES=[], REGIONS=polygons, REGIONS_FIELD=field)
        assert shapely.area(shapes(result["OUTPUT"])[:2]).tolist() == areas


def test_polygons_join_by_codes_that_have_lost_their_zeros():
    table = make_layer(region=["01001"] * 3, year=[2001, 2002, 2003], net=[40, 20, 10])
    polygons = make_layer([box(0, 0, 1, 1), box(5, 0, 7, 2)], fips=[1003, 1001])
    result = forecast(table, FEATURES=[], REGIONS=polygons)
    assert shapely.area(shapes(result["OUTPUT"])).tolist() == [4]
