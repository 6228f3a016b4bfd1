"""Every layout of a bureau's table gives the same panel, or a message that names the cause."""

import numpy as np
import pytest

from inhabit.models.messages import InhabitError
from inhabit.models.migration.exports import read_export
from inhabit.models.migration.labels import parse_year, parse_years, region_keys
from inhabit.models.migration.merging import merge
from inhabit.models.progress import Progress
from inhabit.models.tables.reader import read_table

RIGHT = {("北京", 2015): 2171, ("北京", 2016): 2173, ("山西", 2015): 3664, ("山西", 2016): None}
ACROSS = "地区,2016年,2015年\n北京,2173,2171\n山西,,3664\n"


@pytest.fixture
def build(tmp_path):
    def panel(*texts, encoding="utf-8-sig"):
        said, found = [], []
        progress = Progress(note=said.append, warn=said.append)
        for number, text in enumerate(texts):
            path = tmp_path / f"file{number}.csv"
            path.write_text(text, encoding=encoding)
            found += read_export(read_table(path), progress)
        merged = merge(found, progress)
        cells = list(zip(merged.regions, merged.years))
        fields = {
            name: {cell: None if np.isnan(v) else v for cell, v in zip(cells, values)}
            for name, values in merged.columns.items()
        }
        return fields, "\n".join(said)

    return panel


@pytest.mark.parametrize(
    ("text", "field"),
    [
        (ACROSS, "file0"),
        (f"数据库：分省年度数据\n指标：人口(万人)\n{ACROSS}数据来源：国家统计局\n", "人口(万人)"),
        ("代码,省,2015,2016,增速\n11,北京,2171,2173,1\n14,山西,3664,—,2\n", "file0"),
        ("人口,北京,山西\n2015,2171,3664\n2016,2173,\n", "人口"),
        ("年份,北京,山西\n2016年,2173,\n2015年,2171,3664\n", "file0"),
        ("年份,单位,北京,山西\n2016,万人,2173,\n2015,万人,2171,3664\n", "file0"),
        (
            "name,year,pop\n-,-,万人\n北京,2015,2171\n北京,2016,2173\n山西,2015,3664\n山西,2016,\n"
            "Total,,8008\n",
            "pop 万人",
        ),
        (",北京,山西\n2015,2171,3664\n2016,2173,\n", "file0"),
        ("pop,year,name\n2171,2015,北京\n2173,2016,北京\n3664,2015,山西\n,2016,山西\n", "pop"),
        ("地区,指标,2015,2016\n北京,人口,2171,2173\n山西,人口,3664,\n", "人口"),
    ],
)
def test_each_layout_gives_the_same_panel(build, text, field):
    assert build(text, encoding="gb18030")[0] == {field: RIGHT}


def test_files_of_one_region_or_one_year_are_joined(build):
    beijing = "数据库：分省年度数据\n地区：北京\n指标,2016年,2015年\n人口,2173,2171\n出生率,9,8\n"
    shanxi = "地区：山西\n时间,人口,出生率\n2015年,3664,10\n2016年,,11\n"
    fields, _ = build(beijing, shanxi)
    assert fields["人口"] == RIGHT
    assert list(fields["出生率"].values()) == [8, 9, 10, 11]
    years = (
        "时间：2015年\n地区,人口\n北京,2171\n山西,3664\n",
        "时间：2016年\n地区,人口\n北京,2173\n山西,\n",
    )
    assert build(*years)[0] == {"人口": RIGHT}


def test_spellings_are_one_region_but_shanxi_is_not_shaanxi(build):
    fields, said = build(
        "地区,2016\n北京市,1\n山西省,2\n陕西,3\n",
        "Region,2016\nShaanxi,30\nShanxi,20\nBeijing,10\n",
    )
    assert fields["file1"] == {("北京市", 2016): 10, ("山西省", 2016): 20, ("陕西", 2016): 30}
    assert "Beijing = 北京市" in said


def test_places_that_share_a_stem_stay_apart():
    assert len(set(region_keys([("吉林省", 1), ("吉林市", 2)]).values())) == 2
    assert len(set(region_keys([("长沙市", 1), ("长沙县", 1)]).values())) == 2
    assert len(set(region_keys([("密云县", 1), ("密云区", 2)]).values())) == 1


def test_totals_are_dropped_and_reported(build):
    fields, said = build(ACROSS + "全国,138271,137462\n东部地区,5,6\n")
    assert fields == {"file0": RIGHT}
    assert "totals, not regions (2): 东部地区, 全国" in said
    cities = "地区,2014,2015,2016\n河南省,60,63,66\n郑州,30,31,32\n洛阳,20,21,22\n开封,10,11,12\n"
    fields, said = build(cities)
    assert {region for region, _ in fields["file0"]} == {"郑州", "洛阳", "开封"}
    assert "河南省" in said


def test_an_indicator_goes_on_across_files_unless_they_disagree(build):
    old = "指标：人口\n地区,2014年,2015年\n北京,2152,2171\n天津,1517,1547\n"
    later = "指标：人口\n地区,2015年,2016年\n北京,{},2173\n天津,1547,1562\n"
    fields, _ = build(old, later.format(2171))
    assert list(fields) == ["人口"]
    assert list(fields["人口"].values()) == [2152, 2171, 2173, 1517, 1547, 1562]
    fields, said = build(old, later.format(2188))
    assert [fields[name]["北京", 2015] for name in ("人口", "人口_2")] == [2171, 2188]
    assert "For 北京 in 2015 it has 2188, not 2171" in said


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            ACROSS + "北京市,1,2\n",
            "2016 twice for one region: “北京” in row 2 and “北京市” in row 4",
        ),
        ("地区,2016,2016\n北京,1,2\n天津,3,4\n", "more than one column for “2016”"),
        ("地区,2016,2016年\n北京,1,2\n天津,3,4\n", "more than one column for “2016”"),
        ("年份,北京,北京\n2015,1,2\n2016,3,4\n", "more than one column for “北京”"),
        ("指标：降水\n地区,2016,2015\n北京,,\n天津,,\n", "no figures: “降水” is empty"),
        (ACROSS + ",5,6\n", "row 4 has figures but lacks a region"),
        (ACROSS + "天津,约5,6\n", "row 4: “约5” is not a number"),
        ("地区,人口\n北京,21\n天津,15\n", "has no years"),
        ("年份,人口,出生率\n2015,21,8\n2016,22,9\n", "does not say which region"),
        ("指标,2016,2015\n人口,21,8\n出生率,22,9\n", "does not say which region"),
        ("地区,2016,2015\n全国,21,8\n", "only totals"),
    ],
)
def test_a_doubtful_table_gets_a_message(build, text, message):
    with pytest.raises(InhabitError, match=message):
        build(text)


def test_years_as_they_are_written():
    spellings = (
        "2016",
        "2016.0",
        "２０１６年",
        "2016 年末",
        "Y2016",
        "2016①",
        "2016-12-31",
        "2016 [YR2016]",
    )
    assert {parse_year(text) for text in spellings} == {2016}
    assert {parse_year(text) for text in ("2015-2016", "2016年3月", "20161", "16", None)} == {None}
    assert parse_years("2010，2014 - 2016年", "X") == [2010, 2014, 2015, 2016]
    with pytest.raises(InhabitError, match="TEST_YEARS: “2017-2014”"):
        parse_years("2017-2014", "TEST_YEARS")
