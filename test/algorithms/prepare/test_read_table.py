import pytest
from osgeo import ogr
from qgis.core import QgsProcessingException

from helpers import ROOT, run, shapes

FIXTURES = ROOT / "test/fixtures/census"


@pytest.fixture
def read(tmp_path):
    def read(text, **options):
        (tmp_path / "t.csv").write_text(text, encoding="utf-8")
        return run("readtable", INPUT=tmp_path / "t.csv", **options)

    return read


@pytest.mark.parametrize("name", ["title_row.xlsx", "excel_gbk.csv", "unicode_text.txt"])
def test_a_typed_table(name, tmp_path):
    result = run("readtable", INPUT=FIXTURES / name, OUTPUT=tmp_path / "out.gpkg")
    assert result.column("合计") == [52310, 48120, 9640, 21500]
    assert not result["OUTPUT"].isSpatial()


def test_coordinates_make_points_unless_declined(read):
    text = "code,经度,纬度\n01,113.6,34.7\n02,,\n"
    result = read(text)
    assert result.column("code") == ["01", "02"]
    assert shapes(result["OUTPUT"])[0].coords[0] == (113.6, 34.7)
    assert shapes(read(text, POINT_DATUM=1)["OUTPUT"])[0].x == pytest.approx(113.594, abs=1e-3)
    assert not read(text, MAKE_POINTS=False)["OUTPUT"].isSpatial()


def test_projected_coordinates_need_their_crs(read):
    text = "x,y\n500000,3840000\n"
    with pytest.raises(QgsProcessingException, match="no longitude and latitude"):
        read(text)
    assert read(text, CRS="EPSG:32650")["OUTPUT"].crs().authid() == "EPSG:32650"


@pytest.mark.parametrize(
    ("text", "option", "field", "expected"),
    [
        ("k;v\na;1,234\n", {"DECIMAL": 2}, "v", 1.234),
        ("k|v\na,b|1\nc,d|2\ne,f,g\nh,i,j\n", {"SEPARATOR": 4}, "v", 1),
        ("a,7\nb,8\n", {"HEADER_ROW": 0}, "field_2", 7),
        ("x,y\n34.7,113.6\n", {"X_FIELD": "y", "Y_FIELD": "x"}, "x", 34.7),
    ],
)
def test_an_ambiguous_file_names_the_option_that_settles_it(read, text, option, field, expected):
    with pytest.raises(QgsProcessingException, match=next(iter(option))):
        read(text)
    assert read(text, **option).column(field)[0] == expected


def test_the_encoding_overrules_the_guess(read):
    assert read("k,v\nRezé,1\n").column("k") == ["Rezé"]
    assert read("k,v\nRezé,1\n", ENCODING="cp1252").column("k") == ["RezÃ©"]


def test_the_sheet_is_chosen(tmp_path):
    path = tmp_path / "book.xlsx"
    book = ogr.GetDriverByName("XLSX").CreateDataSource(str(path))
    for year in (2010, 2020):
        sheet = book.CreateLayer(str(year))
        sheet.CreateField(ogr.FieldDefn("k"))
        sheet.CreateField(ogr.FieldDefn("v"))
        feature = ogr.Feature(sheet.GetLayerDefn())
        feature["k"] = "a"
        feature["v"] = year // 10
        sheet.CreateFeature(feature)
    del sheet, book
    assert run("readtable", INPUT=path, SHEET="2010").column("v") == [201]
    assert run("readtable", INPUT=path, SHEET="2020").column("v") == [202]


def test_each_axis_is_chosen(read):
    def position(x, y):
        result = read("a,b,c\n10,20,30\n", X_FIELD=x, Y_FIELD=y)
        return shapes(result["OUTPUT"])[0].coords[0]

    assert [position(*axes) for axes in ("ab", "cb", "ac")] == [(10, 20), (30, 20), (10, 30)]


def test_a_word_among_numbers_is_kept_and_reported(read):
    result = read("k,v\na,1\nb,about 2\nc,3\n")
    assert result.column("v") == ["1", "about 2", "3"]
    assert "“about 2” in row 3" in result.warnings


def test_other_vector_files_keep_their_shapes():
    result = run("readtable", INPUT=FIXTURES / "zones.geojson")
    assert [shape.geom_type for shape in shapes(result["OUTPUT"])] == ["Polygon"] * 4
