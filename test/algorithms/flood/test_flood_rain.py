"""Rain from rasters, NetCDF files and gauge tables."""

import csv
from datetime import date, timedelta

import numpy as np
import pytest
import shapely
from osgeo import gdal, ogr
from qgis.core import QgsProcessingException, QgsRasterLayer

from helpers import box, make_layer, make_raster, point, reprojected, run

DAYS = np.array([[[10, 20]], [[0, 40]], [[30, 6]]], dtype=float)


def predictors(**parameters):
    # The west cell, a quarter of it with all of the east one, and a speck in the east one.
    units = make_layer([box(0, 0, 100, 100), box(75, 0, 200, 100), box(150, 50, 151, 51)])
    return run("floodpredictors", **{"INPUT": units, **parameters})


def test_totals_and_wettest_days_weigh_cells_by_cover(tmp_path):
    result = predictors(RAINFALL=make_raster(tmp_path / "r.tif", DAYS))
    assert result.numbers("rain_total") == pytest.approx([40, 0.2 * 40 + 0.8 * 66, 66])
    assert result.numbers("rain_max") == pytest.approx([30, 32, 40])
    assert not result.warnings


@pytest.mark.parametrize(
    "chosen",
    [
        {"FIRST_BAND": 2},
        {"FIRST_DATE": "2020-02-28", "START_DATE": "2020/2/29", "END_DATE": "20200301"},
    ],
)
def test_a_range_of_bands_or_dates(tmp_path, chosen):
    result = predictors(RAINFALL=make_raster(tmp_path / "r.tif", DAYS), **chosen)
    assert result.numbers("rain_total")[[0, 2]] == pytest.approx([30, 46])


@pytest.mark.parametrize(
    ("chosen", "cause"),
    [
        ({"START_DATE": "2020-01-01"}, "FIRST_DATE"),
        ({"LAST_BAND": 4}, "there are 3 bands"),
        ({"FIRST_DATE": "2020-01-01", "START_DATE": "2021-01-01"}, "runs from 2020-01-01 to"),
        ({"FIRST_DATE": "03/04/2020"}, "DATE_ORDER"),
    ],
)
def test_days_that_cannot_be_found_are_named(tmp_path, chosen, cause):
    with pytest.raises(QgsProcessingException, match=cause):
        predictors(RAINFALL=make_raster(tmp_path / "r.tif", DAYS), **chosen)


@pytest.mark.parametrize("gap", [np.nan, -9999, -99, 32766])
def test_a_day_without_data_is_never_dry(tmp_path, gap):
    days = DAYS.copy()
    days[1, 0, 0] = gap
    rain = make_raster(tmp_path / "r.tif", days)
    result = predictors(RAINFALL=rain)
    assert (result.column("rain_total")[0], result.column("rain_gaps")) == (None, [1, 0, 0])
    assert "band 2" in result.warnings
    assert predictors(RAINFALL=rain, MAX_GAPS=1).column("rain_total")[0] == pytest.approx(60)


def test_daily_files_are_dated_by_name_and_may_differ_in_grid(tmp_path):
    files = [
        make_raster(tmp_path / "chirps-v2.0.2020.07.03.tif", DAYS[2]),
        make_raster(tmp_path / "chirps-v2.0.2020.07.01.tif", DAYS[0]),
        make_raster(tmp_path / "rain_20200702.tif", DAYS[1].repeat(2, 0).repeat(2, 1), cell=50),
    ]
    assert predictors(RAINFALL_FILES=files).numbers("rain_total") == pytest.approx([40, 60.8, 66])
    short = predictors(RAINFALL_FILES=files[:2])
    assert short.column("rain_total") == [None] * 3
    assert "2020-07-02" in short.warnings


def netcdf(path, lon, values, unit="mm/day", hours=24, variables=("rain",), lon_first=False):
    """A CF file without a CRS, south row first, whose time starts on 2020-07-01."""
    dataset = gdal.GetDriverByName("netCDF").CreateMultiDimensional(str(path))
    root, double = dataset.GetRootGroup(), gdal.ExtendedDataType.Create(gdal.GDT_Float64)

    def array(name, dimensions, data, units):
        made = root.CreateMDArray(name, dimensions, double)
        made.SetUnit(units)
        made.Write(np.ascontiguousarray(data, dtype=float).tobytes())

    axes = []
    for name, steps, units in (
        ("time", 24 + hours * np.arange(len(values)), "hours since 2020-06-30 00:00:0.0"),
        ("lat", [9.5, 10.5, 11.5], "degrees_north"),
        ("lon", lon, "degrees_east"),
    ):
        axes.append(root.CreateDimension(name, None, None, len(steps)))
        array(name, axes[-1:], steps, units)
    cells = np.array(values, dtype=float)[:, None, :] * np.array([0, 1, 2])[:, None]
    order = [0, 2, 1] if lon_first else [0, 1, 2]
    for name in variables:
        array(name, [axes[i] for i in order], cells.transpose(order), unit)
    return str(path)


def degrees(*spans):
    return make_layer([shapely.box(west, 11, east, 12) for west, east in spans], "EPSG:4326")


def test_netcdf_without_a_crs_round_the_globe_from_0_to_360(tmp_path):
    lon = np.arange(360) + 0.5
    rain = netcdf(tmp_path / "r.nc", lon, [lon / 1000, lon / 500, lon / 400], "m")
    units = degrees((-71, -70), (-1, 1), (100, 101))
    result = predictors(INPUT=units, RAINFALL=rain, END_DATE="2020-07-02")
    assert result.numbers("rain_total") == pytest.approx(6 * np.array([289.5, 180, 100.5]))
    assert "multiplied by 1000" in result.notes


@pytest.mark.parametrize("first", [170, 185, -175])
def test_regional_netcdf_east_of_180(tmp_path, first):
    lon = first + np.arange(30) + 0.5
    rain = netcdf(tmp_path / "r.nc", lon, [lon % 360, lon % 360])
    result = predictors(INPUT=degrees((-171, -170)), RAINFALL=rain)
    assert result.numbers("rain_total") == pytest.approx([4 * 189.5])


@pytest.mark.parametrize(
    ("kind", "cause"),
    [
        ({"hours": 6}, "Sum hourly"),
        ({"unit": "K"}, "RAIN_UNIT"),
        ({"variables": ("rain", "error")}, "several variables"),
    ],
)
def test_netcdf_that_is_no_daily_rain_is_refused(tmp_path, kind, cause):
    rain = netcdf(tmp_path / "r.nc", [100.5, 101.5], [[1, 2], [3, 4]], **kind)
    with pytest.raises(QgsProcessingException, match=cause):
        predictors(INPUT=degrees((100, 101)), RAINFALL=rain)


def test_one_variable_of_several(tmp_path):
    rain = netcdf(tmp_path / "r.nc", [100.5, 101.5], [[1, 2], [3, 4]], variables=("rain", "error"))
    result = predictors(INPUT=degrees((100, 101)), RAINFALL=QgsRasterLayer(f'NETCDF:"{rain}":rain'))
    assert result.numbers("rain_total") == pytest.approx([8])


@pytest.mark.parametrize("lon", [np.arange(-179.5, 180), np.arange(0.5, 360), np.arange(8.5, 14)])
def test_netcdf_with_longitude_before_latitude(tmp_path, lon):
    rain = netcdf(tmp_path / "r.nc", lon, [np.abs(lon)] * 2, lon_first=True)
    result = predictors(INPUT=degrees((10, 11), (12, 13)), RAINFALL=rain)
    assert result.numbers("rain_total") == pytest.approx([42, 50])


def test_a_geotiff_without_a_crs_is_refused(tmp_path):
    with pytest.raises(QgsProcessingException, match="no CRS"):
        predictors(RAINFALL=make_raster(tmp_path / "r.tif", DAYS, crs=None))


READINGS = {"A": [10, 0, 30], "B": [20, 40, 6]}
DATES = [date(2020, 7, 11) + timedelta(n) for n in range(3)]


def from_gauges(table, **parameters):
    stations = make_layer([point(0, 0), point(3000, 0)], height=[5, 6], code=["A", "B"])
    units = make_layer([box(999, -1, 1001, 1)], code=["B"])  # A weighs 0.8, and B 0.2
    return predictors(**{"INPUT": units, "GAUGES": table, "STATIONS": stations, **parameters})


def write(path, rows, encoding="utf-8"):
    with path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file).writerows(rows)
    return path


def layouts(days):
    return {
        "long": [["date", "station", "rain_mm"]]
        + [[day, name, mm] for name, rain in READINGS.items() for day, mm in zip(days, rain)],
        "a column a gauge": [["日期", *READINGS], *zip(days, *READINGS.values())],
        "a column a day": [["name", *days], *([name, *mm] for name, mm in READINGS.items())],
    }


@pytest.mark.parametrize("layout", layouts(DATES))
@pytest.mark.parametrize(
    "form", ["%Y-%m-%d", "%Y/%m/%d 0:00", "%d.%m.%Y", "%m/%d/%Y", "%Y年%m月%d日"]
)
def test_gauge_tables_as_spreadsheets_save_them(tmp_path, layout, form):
    rows = layouts([day.strftime(form) for day in DATES])[layout]
    result = from_gauges(write(tmp_path / "g.csv", rows, "utf-8-sig"))
    assert result.numbers("rain_total") == pytest.approx([45.2], 1e-4)
    assert result.numbers("rain_max") == pytest.approx([25.2], 1e-4)


def test_date_cells_of_a_workbook(tmp_path):
    book = ogr.GetDriverByName("XLSX").CreateDataSource(str(tmp_path / "g.xlsx"))
    sheet = book.CreateLayer("rain")
    for name, kind in (("date", ogr.OFTDate), ("A", ogr.OFTReal), ("B", ogr.OFTReal)):
        sheet.CreateField(ogr.FieldDefn(name, kind))
    for day, *rain in zip(DATES, *READINGS.values()):
        row = ogr.Feature(sheet.GetLayerDefn())
        for index, value in enumerate([day.isoformat(), *rain]):
            row.SetField(index, value)
        sheet.CreateFeature(row)
    sheet = book = None
    result = from_gauges(tmp_path / "g.xlsx", START_DATE="2020-07-13")
    assert result.numbers("rain_total") == pytest.approx([25.2], 1e-4)


def test_a_silent_gauge_yields_to_the_others_and_a_silent_day_is_a_gap(tmp_path):
    rows = [["date", "A", "B"], ["2020-07-11", "", 20], ["2020-07-12", -999, ""]]
    table = write(tmp_path / "g.csv", rows)
    assert from_gauges(table, END_DATE="2020-07-11").column("rain_total") == [pytest.approx(20)]
    assert from_gauges(table).column("rain_total") == [None]


def test_two_figures_for_one_day_are_refused(tmp_path):
    rows = [["time", "A"], ["2020-07-11 08:00", 1], ["2020-07-11 20:00", 2]]
    with pytest.raises(QgsProcessingException, match="different figures for 2020-07-11"):
        from_gauges(write(tmp_path / "g.csv", rows))


def test_a_table_of_the_units_own_rain(tmp_path):
    table = write(tmp_path / "g.csv", layouts(DATES)["a column a day"])
    assert from_gauges(table, STATIONS=None, UNIT_FIELD="code").column("rain_total") == [66]
    with pytest.raises(QgsProcessingException, match="Set STATIONS"):
        from_gauges(table, STATIONS=None)


def test_readings_with_their_own_positions_and_dates_in_three_fields(tmp_path):
    rows = [
        ["年", "月", "日", "lon", "lat", "降水量"],
        *([2020, 7, n, 117, 34.7, n] for n in (1, 2)),
    ]
    units = reprojected(make_layer([box(0, 0, 100, 100), box(4e5, 0, 4.1e5, 100)]), "EPSG:3857")
    result = predictors(INPUT=units, GAUGES=write(tmp_path / "g.csv", rows))
    assert result.column("rain_total") == [pytest.approx(3), None]


@pytest.mark.parametrize(
    ("rows", "millimetres"),
    [
        ([["日期", "站号", "降水量（0.1毫米）"], ["2020-07-11", "A", 100]], 10),
        ([["date", "station", "precip_in"], ["2020-07-11", "Ａ", 2]], 50.8),
        ([["date", "station", "rain (cm)"], ["2020-07-11", "A", 2]], 20),
        ([["date", "station", "降水量(20-20时)"], ["2020-07-11", "A", 2]], 2),
        ([["date", "A", "B"], ["", "(in)", "(in)"], ["2020-07-11", 2, 2]], 50.8),
        ([["单位：0.1mm"], ["date", "A", "B"], ["2020-07-11", 100, 100]], 10),
        ([["date", "A", "Remarks"], ["2020-07-11", 2, "checked"]], 2),
    ],
)
def test_a_gauge_table_is_read_in_the_unit_that_it_states(tmp_path, rows, millimetres):
    result = from_gauges(write(tmp_path / "g.csv", rows))
    assert result.numbers("rain_total") == pytest.approx([millimetres])


def test_silent_gauges_do_not_crowd_out_those_that_reported(tmp_path):
    names = list("ABCDEFGH")
    stations = make_layer([point(x, 0) for x in (*range(700, 1300, 100), 0, 3000)], code=names)
    rows = [["date", *names], ["2020-07-11", *[""] * 6, 10, 20], ["2020-07-12", *[5] * 8]]
    table = write(tmp_path / "g.csv", rows)
    for end, total in (("2020-07-11", 12), ("2020-07-12", 17)):
        result = from_gauges(table, STATIONS=stations, END_DATE=end)
        assert result.numbers("rain_total") == pytest.approx([total], 1e-4)


@pytest.mark.parametrize(
    ("rows", "parameter"),
    [
        ([["date", 54511], ["2020-07-11", 3], ["2020-07-12", 4]], "DATE_FIELD"),
        ([["year", "month", "day", 54511], [2020, 7, 11, 3], [2020, 7, 12, 4]], "DATE_FIELD"),
        ([["station", 20200711, 20200712], [54511, 3, 4]], "GAUGE_FIELD"),
    ],
)
def test_a_header_of_numbers_names_the_parameter_that_reads_it(tmp_path, rows, parameter):
    table, stations = write(tmp_path / "g.csv", rows), make_layer([point(0, 0)], code=[54511])
    with pytest.raises(QgsProcessingException, match=parameter):
        from_gauges(table, STATIONS=stations)
    result = from_gauges(table, STATIONS=stations, **{parameter: rows[0][0]})
    assert result.numbers("rain_total") == pytest.approx([7])


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([["station", "2020-07-11", "7/12/20"], ["A", 1, 300]], "“7/12/20” cannot be read"),
        ([["station", "2020-07-11", "2020-07-11"], ["A", 1, 300]], "cannot be read as a date"),
        ([["date", "station", "rain"], ["2020-07-11", "A", 1], ["2020-07-12", "", 9]], "row 3"),
    ],
)
def test_no_reading_is_dropped_for_a_faulty_label(tmp_path, rows, cause):
    with pytest.raises(QgsProcessingException, match=cause):
        from_gauges(write(tmp_path / "g.csv", rows))


def test_units_of_one_name_do_not_share_their_rain(tmp_path):
    units = make_layer([box(0, 0, 9, 9), box(9, 0, 18, 9)], code=["A", "A"])
    table = write(tmp_path / "g.csv", layouts(DATES)["a column a day"])
    with pytest.raises(QgsProcessingException, match="several units are named"):
        from_gauges(table, INPUT=units, STATIONS=None, UNIT_FIELD="code")
