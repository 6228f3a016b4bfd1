import numpy as np
import pytest
from qgis.core import QgsProcessingException, QgsVectorLayer

from helpers import ROOT, box, make_layer, point, reprojected, run, shapes

FIXTURES = ROOT / "test/fixtures/census"
COUNTS = [52310, 48120, 9640, 21500]


def match_file(census, **more):
    return run(
        "matchcensus",
        INPUT=FIXTURES / "zones.geojson",
        NAME_FIELD="name",
        CENSUS=FIXTURES / census,
        CENSUS_NAME_FIELD="街道",
        CENSUS_COUNT_FIELD="合计",
        **{"OUTPUT_MATCHES": "TEMPORARY_OUTPUT", **more},
    )


def match_layers(zones, census, **more):
    fields = {"NAME_FIELD": "name", "CENSUS_NAME_FIELD": "name", "CENSUS_COUNT_FIELD": "n"}
    return run("matchcensus", INPUT=zones, CENSUS=census, **fields, **more)


def squares(names):
    return named([box(1000 * i, 0, 1000 * (i + 1), 1000) for i in range(len(names))], names)


def named(shapes, names, **more):
    layer = make_layer(shapes, **more, field=list(names))
    layer.dataProvider().renameAttributes({layer.fields().indexOf("field"): "name"})
    layer.updateFields()
    return layer


@pytest.mark.parametrize(
    "census",
    [
        "clean.csv",
        "excel_gbk.csv",
        "semicolons.csv",
        "subtotals.csv",
        "thousands.csv",
        "title_and_footer.csv",
        "title_row.xlsx",
        "typed_names.csv",
        "unicode_text.txt",
    ],
)
def test_files_as_users_save_them(census):
    result = match_file(census)
    assert result.column("pop") == COUNTS
    assert (result["PLACED"], result["UNPLACED"], result.warnings) == (sum(COUNTS), 0, "")


def test_total_rows_are_listed_as_totals():
    rules = match_file("subtotals.csv").column("rule", "OUTPUT_MATCHES")
    assert rules == ["total", "total", "name", "name", "name", "total", "name"]


def test_a_dash_is_null_with_a_pool_of_its_own():
    result = match_file("dash_for_missing.csv")
    assert result.column("pop") == [52310, 48120, None, 21500]
    assert result.column("pool") == [1, 2, 3, 4]
    assert "侯寨乡" in result.warnings


def test_a_repeated_row_is_an_error_until_overrides_settle_it(tmp_path):
    with pytest.raises(QgsProcessingException, match=r"京广路街道 \(rows 3, 6\)"):
        match_file("duplicate_row.csv")
    overrides = tmp_path / "o.csv"
    overrides.write_text(
        "row,name,zone\n3,京广路街道,\n6,京广路街道,京广路街道\n", encoding="utf-8"
    )
    assert match_file("duplicate_row.csv", OVERRIDES=overrides).column("pop")[1] == 50000


def test_an_audit_saved_as_csv_is_edited_and_fed_back(tmp_path):
    zones, census = squares("abcde"), named(None, ["a", "b", "=x"], n=[10, 20, 35])
    audit = tmp_path / "matches.csv"
    first = match_layers(zones, census, UNMATCHED_ZONES=1, OUTPUT_MATCHES=audit)
    assert (first["UNPLACED"], first.column("pool")) == (35, [1, 2, 2, 2, 2])
    text = audit.read_text(encoding="utf-8").replace("unplaced,,", "unplaced,c,")
    edited = tmp_path / "edited.csv"
    edited.write_text(text.replace("d,,b", "d,,c").replace("e,,b", "e,,"), encoding="utf-8")
    second = match_layers(zones, census, OVERRIDES=edited)
    assert second.column("pop") == [10, 20, 35, None, None]
    assert second.column("match") == ["name", "name", "override", "carved", "uncounted"]
    assert second.column("pool") == [1, 2, 3, 3, 5]


def test_points_in_another_crs_bring_age_and_sex():
    shapes = [point(500, 500), point(1500, 500), point(1600, 500), None]
    census = named(shapes, "axyz", n=[10, 20, 5, 7], male=[4, 9, 2, 3], male_share=[0.4] * 4)
    result = match_layers(squares("ab"), reprojected(census, "EPSG:4326"))
    assert (result.column("pop"), result.column("male")) == ([10, 25], [4, 11])
    assert "male_share" not in result["OUTPUT"].fields().names()
    assert result["UNPLACED"] == 7


def test_the_datum_moves_a_tables_points():
    # Here GCJ-02 lies 0.006° east of the true place, which is across the border at 113.62.
    census = named(None, ["旧名"], n=[9], lng=[113.623], lat=[34.71])
    zones = FIXTURES / "zones.geojson"
    for datum, expected in ((0, [None, 9]), (1, [9, None])):
        result = match_layers(zones, census, POINT_DATUM=datum, UNMATCHED_ZONES=2)
        assert result.column("pop")[:2] == expected


def test_old_polygons_that_cut_across_zones_make_a_pool():
    old = named(
        [box(0, 0, 1500, 1000), box(1500, 0, 3000, 1000)], "xy", n=[300, 600], kids=[30, 90]
    )
    result = match_layers(
        squares("abc"), reprojected(old, "EPSG:3857"), CENSUS_GROUP_FIELDS=["kids"]
    )
    assert (result.column("pop"), result.column("kids")) == ([900, None, None], [120, None, None])
    assert (result.column("match"), result.column("pool")) == (["pooled"] * 3, [1, 1, 1])
    np.testing.assert_allclose(result.numbers("pop_area"), [200, 300, 400], rtol=1e-4)


def test_decisions_come_first_with_a_list_of_zones_and_a_link_on_the_map():
    outputs = {"OUTPUT_MATCHES": "TEMPORARY_OUTPUT", "OUTPUT_LINKS": "TEMPORARY_OUTPUT"}
    census = named(None, "abcex", n=[1, 20, 300, 0, 50], male=[1, 9, 140, 0, 20])
    result = match_layers(squares("abcde"), census, **outputs)
    table = result["OUTPUT_MATCHES"]
    assert result.column("zone", "OUTPUT_MATCHES") == [None, "d", "e", "a", "b", "c"]
    assert [bool(text) for text in result.column("review", "OUTPUT_MATCHES")] == [1, 1, 1, 0, 0, 0]
    choices = table.editorWidgetSetup(table.fields().indexOf("zone")).config()["map"]
    assert choices[1:] == [{zone: zone} for zone in "dabce"]
    assert len(table.conditionalStyles().rowStyles()) == 1
    (link,) = shapes(result["OUTPUT_LINKS"])
    assert list(link.coords) == [point(x, 500).coords[0] for x in (3500, 2500)]

    table.startEditing()  # and the edit is not yet saved
    table.changeAttributeValue(3, table.fields().indexOf("count"), None)
    again = match_layers(squares("abcde"), census, OVERRIDES=table, **outputs)
    assert again.column("pop") == [1, 20, 300, None, None]
    assert again.column("male") == [1, 9, 140, None, None]
    assert "e 0 → NULL" in again.warnings
    assert sum(map(bool, again.column("review", "OUTPUT_MATCHES"))) == 1


@pytest.mark.parametrize(
    ("names", "counts", "message"),
    [
        ("ab", ["10", "many"], "row 2: “many”"),
        ("xy", [1, 5], "No row of"),
        ("a", [1], "UNMATCHED_ZONES"),
    ],
)
def test_bad_input(names, counts, message):
    with pytest.raises(QgsProcessingException, match=message):
        match_layers(squares("ab"), named(None, names, n=counts))


def test_a_run_on_its_own_output_needs_leave_to_overwrite():
    census = named(None, "ab", n=[1, 2])
    first = match_layers(squares("ab"), census)["OUTPUT"]
    with pytest.raises(QgsProcessingException, match="OVERWRITE_FIELDS"):
        match_layers(first, census)
    assert match_layers(first, census, OVERWRITE_FIELDS=True).column("pop") == [1, 2]


def onto_two_zones(spans, counts, names="xyz"):
    zones = make_layer([box(0, 0, 1000, 1000), box(1000, 0, 2000, 1000)], zone=["A", "B"])
    shapes = [box(s[0], 0, s[1], 1000) if len(s) == 2 else point(s[0], 500) for s in spans]
    return run(
        "matchcensus",
        INPUT=zones,
        NAME_FIELD="zone",
        CENSUS=make_layer(shapes, old=list(names[: len(spans)]), n=counts),
        CENSUS_NAME_FIELD="old",
        CENSUS_COUNT_FIELD="n",
    )


def test_a_neighbours_fringe_does_not_turn_a_zero_into_a_count():
    assert onto_two_zones([(0, 950), (950, 2000)], [0, 9000]).column("pop") == [0, 9000]


def test_a_part_does_not_pass_for_the_count_of_a_zone_that_mostly_has_none():
    polygons = onto_two_zones([(0, 100), (100, 1000), (1000, 2000)], [1000, None, 9000])
    points = onto_two_zones([(50,), (500,), (1500,)], [1000, None, 9000], "xAB")
    for result in (polygons, points):
        assert result.column("pop") == [None, 9000]
        assert result["UNPLACED"] == 1000
    assert "disagrees (1): x" in onto_two_zones([(0, 100), (1000, 2000)], [1000, 9000]).warnings


@pytest.mark.parametrize("third", [(0, 1000), (0, 2000)])
def test_old_polygons_on_the_same_ground_are_refused(third):
    with pytest.raises(QgsProcessingException, match="counted twice"):
        onto_two_zones([(0, 1000), (1000, 2000), third], [1000, None, 1200])


@pytest.mark.parametrize(
    "pair", [("CODE_FIELD", "CENSUS_CODE_FIELD"), ("PARENT_FIELD", "CENSUS_PARENT_FIELD")]
)
def test_codes_or_parents_tell_namesakes_apart_only_when_both_are_given(pair):
    zones = named(None, "aab", key=["x", "y", "z"])
    census = named(None, "aab", other=["y", "x", "z"], n=[1, 20, 300])
    zone_field, census_field = pair
    both = match_layers(zones, census, **{zone_field: "key", census_field: "other"})
    assert both.column("pop") == [20, 1, 300]
    assert match_layers(zones, census, **{census_field: "other"}).column("pop") == [None, None, 300]


def test_x_and_y_fields_locate_the_rows():
    census = named(None, ["旧名"], n=[9], east=[113.623], north=[34.71])
    fields = {"X_FIELD": "east", "Y_FIELD": "north", "UNMATCHED_ZONES": 2}
    assert match_layers(FIXTURES / "zones.geojson", census, **fields).column("pop")[:2] == [None, 9]


@pytest.mark.parametrize("suffix", ["gpkg", "shp"])
def test_links_are_saved_with_their_arrows(tmp_path, suffix):
    census = named(None, "abce", n=[1, 2, 3, 4])
    outputs = {"OUTPUT_LINKS": tmp_path / f"l.{suffix}", "OUTPUT_MATCHES": tmp_path / "m.gpkg"}
    match_layers(squares("abcde"), census, **outputs)
    links = QgsVectorLayer(str(outputs["OUTPUT_LINKS"]))
    assert links.renderer().symbol().symbolLayer(1).layerType() == "MarkerLine"
