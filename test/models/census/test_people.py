import numpy as np
import pytest

from inhabit.models.arrays import objects
from inhabit.models.census.people import age_and_sex, read_census_counts
from inhabit.models.messages import InhabitError
from inhabit.models.progress import SILENT
from inhabit.models.tables.table import Table


def table(columns, **more):
    rows = np.arange(len(next(iter(columns.values())))) + 2
    return Table("t", {name: objects(values) for name, values in columns.items()}, rows, **more)


@pytest.mark.parametrize(
    ("field", "more", "expected"),
    [
        ("人口(万人)", {}, 50_000),
        ("人口", {"titles": ("单位：万人",)}, 50_000),
        ("人口", {"units": {"人口": "千人"}}, 5_000),
        ("人口(人)", {"titles": ("单位：万人",)}, 5),
    ],
)
def test_a_stated_unit_is_applied(field, more, expected):
    assert read_census_counts(table({field: [5]}, **more), field, SILENT).tolist() == [expected]


@pytest.mark.parametrize("value", [-9999, 5.23, 52.31])
def test_what_is_no_count_of_persons_is_refused(value):
    with pytest.raises(InhabitError, match=f"row 3: {value} (is not a|cannot be below 0)"):
        read_census_counts(table({"n": [None, value]}), "n", SILENT)


def test_age_and_sex_fields_are_found_by_name():
    groups = ["男", "女", "0-14岁", "65+", "age_0_14", "popFemale", "pop_m"]
    others = ["性别比", "65岁及以上比重", "male_share", "median_age", "village", "户数", "2010"]
    found = age_and_sex(table({name: [1] for name in groups + others}), [], SILENT)
    assert list(found) == groups
