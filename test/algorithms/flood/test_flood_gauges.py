"""Rain from gauge tables."""

import csv
from datetime import date, datetime, timedelta

import pytest
from osgeo import ogr
from qgis.core import QgsProcessingException

from helpers import box, make_layer, point, reprojected, run

READINGS = {"A": [10, 0, 30], "B": [20, 40, 6]}
DATES = [date(2020, 7, 11) + timedelta(n) for n in range(3)]


def from_gauges(table, **parameters):
    stations = make_layer([point(0, 0), point(3000, 0)], height=[5, 6], code=["A", "B"])
    units = make_layer([box(999, -1, 1001, 1)], code=["B"])  # A weighs 0.8, and B 0.2
    return run(
        "floodpredictors", **{"INPUT": units, "GAUGES": table, "STATIONS": stations, **parameters}
    )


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


def test_two_figures_for_one_time_are_refused(tmp_path):
    rows = [["time", "A"], ["2020-07-11 08:00", 1], ["2020-07-11 08:00", 2]]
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
    result = run("floodpredictors", INPUT=units, GAUGES=write(tmp_path / "g.csv", rows))
    assert result.column("rain_total") == [pytest.approx(3), None]


@pytest.mark.parametrize(
    ("rows", "millimetres"),
    [
        ([["日期", "站号", "降水量（0.1毫米）"], ["2020-07-11", "A", 100]], 10),
        ([["date", "station", "precip_in"], ["2020-07-11", "Ａ", 2]], 50.8),
        ([["Date", "Station", "Rain Cm", "Temp"], ["2020-07-11", "A", 2, 30]], 20),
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


def of_one_gauge(tmp_path, figures, heading="rain_mm", stamps=DATES, **parameters):
    rows = [["date", "station", heading], *([at, "A", x] for at, x in zip(stamps, figures))]
    return from_gauges(write(tmp_path / "g.csv", rows), **parameters)


def hours(first, count, step=1):
    return [datetime(2020, 7, 11) + timedelta(hours=first + step * n) for n in range(count)]


@pytest.mark.parametrize(
    ("code", "total"),
    [
        *((trace, 30) for trace in ("T", "Tr", "微量", "<0.1", 32700, 999990)),
        *((gap, None) for gap in (999.9, 999, 9999, 99.99, 32766, -99, "M", "缺测", "***")),
        (99.9, 129.9),
    ],
)
def test_codes_for_a_trace_and_for_no_data(tmp_path, code, total):
    assert of_one_gauge(tmp_path, [10, code, 20]).column("rain_total") == pytest.approx([total])


@pytest.mark.parametrize(("figure", "total"), [(999, 102.9), (31050, 8), (9999, None)])
def test_codes_among_tenths_of_a_millimetre(tmp_path, figure, total):
    result = of_one_gauge(tmp_path, [10, figure, 20], "降水量(0.1mm)")
    assert result.column("rain_total") == pytest.approx([total])


def test_a_table_whose_look_belies_millimetres_needs_its_unit(tmp_path):
    noaa = [["STATION", "DATE", "PRCP", "PRCP_ATTRIBUTES"], ["A", "2020-07-11", 2, "G"]]
    with pytest.raises(QgsProcessingException, match="RAIN_UNIT"):
        from_gauges(write(tmp_path / "n.csv", noaa))
    assert from_gauges(tmp_path / "n.csv", RAIN_UNIT=6).numbers("rain_total") == pytest.approx(50.8)
    for figures in ([100, 32700, 200], [0.01, 0.1, 0.001]):
        with pytest.raises(QgsProcessingException, match="RAIN_UNIT"):
            of_one_gauge(tmp_path, figures, "降水量")


@pytest.mark.parametrize("stamps", [hours(0, 8, 6), hours(6, 8, 6), hours(2, 8, 6)])
def test_hours_are_summed_into_days(tmp_path, stamps):
    result = of_one_gauge(tmp_path, [4, 3, 2, 1, 5, 0, 15, 0], stamps=stamps)
    assert result.numbers("rain_total") == pytest.approx([30])
    assert result.numbers("rain_max") == pytest.approx([20])


def test_a_day_that_lacks_an_hour_is_a_gap(tmp_path):
    stamps = hours(1, 72)
    del stamps[30]
    result = of_one_gauge(tmp_path, [1] * 71, stamps=stamps)
    assert (result.column("rain_total"), result.column("rain_gaps")) == ([None], [1])
    with pytest.raises(QgsProcessingException, match="no day is complete"):
        of_one_gauge(tmp_path, [5, 1], stamps=hours(8, 2))


def test_hours_in_a_field_of_their_own_beside_a_daily_gauge(tmp_path):
    rows = [["date", "hour", "station", "rain_mm"]]
    rows += [["2020-07-11", hour, "A", 1] for hour in range(1, 25)]
    rows += [["2020-07-11", 20, "B", 4], ["2020-07-12", 20, "B", 0]]
    result = from_gauges(write(tmp_path / "g.csv", rows), END_DATE="2020-07-11")
    assert result.numbers("rain_total") == pytest.approx([0.8 * 24 + 0.2 * 4], 1e-4)


def test_running_totals_are_never_added_up(tmp_path):
    table = {"figures": [1, 3, 6, 10, 2, 4, 9, 20], "stamps": hours(6, 8, 6)}
    with pytest.raises(QgsProcessingException, match="running totals"):
        of_one_gauge(tmp_path, **table)
    for step, total in ((2, 55), (3, 30)):
        result = of_one_gauge(tmp_path, **table, RAIN_STEP=step)
        assert result.numbers("rain_total") == pytest.approx([total])
    counter = of_one_gauge(tmp_path, [100, 110, 135], RAIN_STEP=4)
    assert counter.numbers("rain_total") == pytest.approx([35])


@pytest.mark.parametrize(
    ("figures", "first_hour", "step", "total"),
    [
        ([0] * 4 + [30] * 20, 1, 3, 30),  # one burst
        ([(hour - 9) % 24 + 1 for hour in range(49)], 0, 4, 48),  # emptied each morning
    ],
)
def test_less_obvious_running_totals(tmp_path, figures, first_hour, step, total):
    table = {"figures": figures, "stamps": hours(first_hour, len(figures))}
    with pytest.raises(QgsProcessingException, match="running totals"):
        of_one_gauge(tmp_path, **table)
    result = of_one_gauge(tmp_path, **table, RAIN_STEP=step)
    assert result.numbers("rain_total") == pytest.approx([total])


def test_morning_readings_may_count_for_the_day_before(tmp_path):
    table = {"figures": [1, 20, 300], "stamps": hours(8, 3, 24), "END_DATE": "2020-07-11"}
    assert of_one_gauge(tmp_path, **table).numbers("rain_total") == pytest.approx([1])
    assert of_one_gauge(tmp_path, **table, RAIN_STEP=2).numbers("rain_total") == pytest.approx([21])


def test_months_are_no_days(tmp_path):
    with pytest.raises(QgsProcessingException, match="each month"):
        of_one_gauge(tmp_path, [200, 300], stamps=["2020-06-01", "2020-07-01"])


def test_names_are_joined_as_in_a_census(tmp_path):
    table = write(tmp_path / "g.csv", [["date", "密云", "延庆"], ["2020-07-11", 7, 9]])
    units = make_layer([box(0, 0, 9, 9), box(9, 0, 18, 9)], county=["延庆区", "密云区"])
    result = from_gauges(table, INPUT=units, STATIONS=None, UNIT_FIELD="county")
    assert result.column("rain_total") == [9, 7]


def test_the_fields_and_the_reach_can_be_set(tmp_path):
    rows = [["when", "who", "how_much", "other"]]
    rows += [["03/04/2020", "A", 10, 1], ["03/04/2020", "B", 20, 1]]
    fields = {"DATE_FIELD": "when", "GAUGE_FIELD": "who", "RAIN_FIELD": "how_much"}
    stations = make_layer([point(0, 0), point(3000, 0)], code=["A", "B"], old=["B", "A"])
    table = write(tmp_path / "g.csv", rows)

    def total(**more):
        parameters = {"STATIONS": stations, "DATE_ORDER": 1, "END_DATE": "2020-04-03", **more}
        return from_gauges(table, **fields, **parameters).numbers("rain_total")[0]

    assert total() == pytest.approx(12, 1e-4)
    assert total(STATION_FIELD="old") == pytest.approx(18, 1e-4)
    assert total(REACH=1.5) == pytest.approx(10)
    assert total(DATE_ORDER=2, END_DATE="2020-03-04") == pytest.approx(12, 1e-4)
    places = make_layer(code=["A", "B"], e=[117, 130], n=[34.7, 34.7])
    assert total(STATIONS=places, X_FIELD="e", Y_FIELD="n") == pytest.approx(10)


def at_one_gauge(path, heading, cells):
    rows = [[day, "A", 117, 34.7, cell] for day, cell in zip(DATES, cells)]
    table = write(path, [["date", "station", "lon", "lat", heading], *rows])
    return from_gauges(table, STATIONS=None).column("rain_total")[0]


@pytest.mark.parametrize(
    ("heading", "cells", "mm"),
    [
        ("rain (tenths of mm)", [100, 50, 205], 35.5),
        ("rain (1/10 mm)", [100, 50, 205], 35.5),
        ("precip (hundredths of an inch)", [100, 50, 200], 88.9),
        ("PrecipitationIn", [1, 0.5, 2], 88.9),
        ("降水量(20-20时)", [10, 999_703.5, 999_990], 13.5),
        ("Niederschlag", [10, "<0.2", "0.00T"], 10),
        ("value", [10, 5, 1], 16),
    ],
)
def test_more_ways_to_write_rain(tmp_path, heading, cells, mm):
    assert at_one_gauge(tmp_path / "g.csv", heading, cells) == pytest.approx(mm)


def test_an_unknown_unit_in_a_heading_is_asked_for(tmp_path):
    with pytest.raises(QgsProcessingException, match="RAIN_UNIT"):
        at_one_gauge(tmp_path / "g.csv", "rain (points)", [100, 50, 205])
