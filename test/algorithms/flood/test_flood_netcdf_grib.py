"""Rain from NetCDF and GRIB files, with their units and times."""

import struct
from datetime import datetime, timedelta

import numpy as np
import pytest
import shapely
from osgeo import gdal
from qgis.core import QgsProcessingException, QgsRasterLayer

from helpers import make_layer, make_raster, run


def predictors(**parameters):
    return run("floodpredictors", **parameters)


def netcdf(
    path,
    lon,
    values,
    unit="mm/day",
    hours=24,
    variables=("rain",),
    lon_first=False,
    first_hour=0,
    time=(),
    attributes=(),
    bounded=False,
):
    """A CF file without a CRS, south row first, whose time starts on 2020-07-01."""
    dataset = gdal.GetDriverByName("netCDF").CreateMultiDimensional(str(path))
    root, double = dataset.GetRootGroup(), gdal.ExtendedDataType.Create(gdal.GDT_Float64)

    def array(name, dimensions, data, **texts):
        made = root.CreateMDArray(name, dimensions, double)
        for key, text in texts.items():
            if text:
                made.CreateAttribute(key, [], gdal.ExtendedDataType.CreateString()).Write(text)
        made.Write(np.ascontiguousarray(data, dtype=float).tobytes())

    stamps = 24 + first_hour + hours * np.arange(len(values))
    time = {"units": "hours since 2020-06-30 00:00:0.0", **dict(time)}
    axes = []
    for name, steps, texts in (
        ("time", stamps, {**time, "bounds": "time_bnds" if bounded else ""}),
        ("lat", [9.5, 10.5, 11.5], {"units": "degrees_north"}),
        ("lon", lon, {"units": "degrees_east"}),
    ):
        axes.append(root.CreateDimension(name, None, None, len(steps)))
        array(name, axes[-1:], steps, **texts)
    if bounded:
        ends = root.CreateDimension("nv", None, None, 2)
        array("time_bnds", [axes[0], ends], np.column_stack([stamps - hours, stamps]))
    cells = np.array(values, dtype=float)[:, None, :] * np.array([0, 1, 2])[:, None]
    order = [0, 2, 1] if lon_first else [0, 1, 2]
    for name in variables:
        array(
            name, [axes[i] for i in order], cells.transpose(order), units=unit, **dict(attributes)
        )
    return str(path)


def degrees(*spans):
    return make_layer([shapely.box(west, 11, east, 12) for west, east in spans], "EPSG:4326")


def test_netcdf_without_a_crs_round_the_globe_from_0_to_360(tmp_path):
    lon = np.arange(360) + 0.5
    rain = netcdf(tmp_path / "r.nc", lon, [lon / 1000, lon / 500, lon / 400], "m")
    units = degrees((-71, -70), (-1, 1), (100, 101))
    result = predictors(INPUT=units, RAINFALL=rain, END_DATE="2020-07-02")
    assert result.numbers("rain_total") == pytest.approx(6 * np.array([289.5, 180, 100.5]))
    assert "“m” is converted" in result.notes


@pytest.mark.parametrize("first", [170, 185, -175])
def test_regional_netcdf_east_of_180(tmp_path, first):
    lon = first + np.arange(30) + 0.5
    rain = netcdf(tmp_path / "r.nc", lon, [lon % 360, lon % 360])
    result = predictors(INPUT=degrees((-171, -170)), RAINFALL=rain)
    assert result.numbers("rain_total") == pytest.approx([4 * 189.5])


@pytest.mark.parametrize(
    ("kind", "cause"),
    [
        ({"hours": 6}, "no day is complete"),
        ({"hours": 24 * 31}, "each month"),
        ({"hours": 24 * 5, "bounded": True}, "several days"),
        ({"time": {"units": "months since 2020-01-01"}}, "each month"),
        ({"time": {"calendar": "360_day"}}, "360_day.*FIRST_DATE"),
        ({"unit": "m", "attributes": {"cell_methods": "time: mean"}}, "metres an hour"),
        ({"unit": "K"}, "RAIN_UNIT"),
        ({"variables": ("a", "b")}, "several variables"),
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


def series(path, values, **kind):
    """A file in which the unit of `totals` has these values."""
    return netcdf(path, [100.5, 101.5], np.outer(values, [0.5, 0.5]), **kind)


def totals(rain=None, **parameters):
    result = predictors(INPUT=degrees((100, 101)), RAINFALL=rain, **parameters)
    return result.column("rain_total") + result.column("rain_max")


ERA5 = {"unit": "m", "variables": ["tp"], "attributes": {"GRIB_stepType": "accum"}}


@pytest.mark.parametrize(
    ("kind", "scale"),
    [
        ({"unit": "m h-1"}, 1 / 24_000),
        ({"unit": "", "variables": ["tp"]}, 0.001),
        ({"unit": "", "variables": ["tp"]}, 1),
        ({"unit": "mm", "attributes": {"cell_methods": "time: mean"}}, 1),
        ({"time": {"calendar": "julian"}}, 1),
        ({"time": {"calendar": "noleap"}}, 1),
        ({"first_hour": 24, "bounded": True}, 1),
        ({**ERA5, "first_hour": 24}, 0.001),
        ({"variables": ["count", "precipitation"]}, 1),
    ],
)
def test_days_and_units_as_the_file_states_them(tmp_path, kind, scale):
    rain = series(tmp_path / "r.nc", scale * np.array([1, 10, 100]), **kind)
    assert totals(rain, START_DATE="2020-07-02", END_DATE="2020-07-03") == pytest.approx([110, 100])


def test_metres_without_a_unit_or_a_known_name_are_asked_about(tmp_path):
    rain = series(tmp_path / "r.nc", [0.001, 0.01, 0.1], unit="")
    with pytest.raises(QgsProcessingException, match="RAIN_UNIT"):
        totals(rain)
    for choice, total in ((1, 0.111), (2, 111)):
        assert totals(rain, RAIN_UNIT=choice)[0] == pytest.approx(total)
    assert totals(rain, RAIN_UNIT=8, LAST_BAND=2)[0] == pytest.approx(264)


def test_first_date_dates_any_calendar_and_leaves_hours_and_months_as_they_are(tmp_path):
    dates = {"FIRST_DATE": "2001-01-01", "START_DATE": "2001-01-02"}
    model = series(tmp_path / "a.nc", [1, 2, 4], time={"calendar": "360_day"})
    assert totals(model, **dates) == pytest.approx([6, 4])
    halves = series(tmp_path / "b.nc", [2, 1, 8, 4], unit="mm", hours=12)
    assert totals(halves, **dates) == pytest.approx([12, 12])
    with pytest.raises(QgsProcessingException, match="each month"):
        totals(series(tmp_path / "c.nc", [90, 200], hours=24 * 31), **dates)


def test_netcdf_paths_as_daily_files(tmp_path):
    kind = {"variables": ["error", "precipitation"], "lon_first": True}
    files = [series(tmp_path / f"{n}.nc", [5 + n], first_hour=24 * n, **kind) for n in (1, 0)]
    assert totals(RAINFALL_FILES=files) == pytest.approx([11, 6])
    with pytest.raises(QgsProcessingException, match="same time on 2020-07-02"):
        totals(RAINFALL_FILES=[*files, files[0]])


@pytest.mark.parametrize(
    ("kind", "scale"),
    [
        ({"unit": "mm"}, 1),
        ({"unit": "mm", "first_hour": 6}, 1),
        ({"unit": "mm", "first_hour": 6, "bounded": True}, 1),
        ({"unit": "mm/hr"}, 1 / 6),
        ({"unit": "mm/day"}, 4),
        ({**ERA5, "first_hour": 6}, 0.001),
    ],
)
def test_hours_are_summed_into_days(tmp_path, kind, scale):
    rain = series(tmp_path / "r.nc", scale * np.array([4, 3, 2, 1, 5, 0, 15, 0]), hours=6, **kind)
    assert totals(rain) == pytest.approx([30, 20])
    assert totals(rain, START_DATE="2020-07-02") == pytest.approx([20, 20])


def test_era5s_midnight_closes_the_day_before_and_part_days_are_not_whole(tmp_path):
    rain = series(tmp_path / "r.nc", [0.5] + [0.001] * 47, hours=1, **ERA5)
    result = predictors(INPUT=degrees((100, 101)), RAINFALL=rain)
    assert result.numbers("rain_total") == pytest.approx([24])
    assert "left out: 2020-06-30, 2020-07-02" in result.warnings
    assert totals(rain, END_DATE="2020-07-02") == [None, None]
    assert totals(rain, RAIN_STEP=1) == pytest.approx([547, 523])


def test_era5_lands_running_totals_give_each_days_last(tmp_path):
    day = np.arange(1, 25) / 1000
    rain = series(tmp_path / "r.nc", [*day, *2 * day], hours=1, first_hour=1, **ERA5)
    assert totals(rain) == pytest.approx([72, 48])
    forecast = series(tmp_path / "f.nc", np.arange(49) / 1000, hours=1, **ERA5)
    with pytest.raises(QgsProcessingException, match="running totals"):
        totals(forecast)
    assert totals(forecast, RAIN_STEP=4) == pytest.approx([48, 24])
    assert totals(forecast, RAIN_STEP=4, START_DATE="2020-07-02") == pytest.approx([24, 24])


def grib(path, messages):
    """Each is a value, its first and last hour after 2020-07-01, and its category and number."""
    content = b""
    for value, first, last, parameter in messages:
        cells = make_raster(path.with_suffix(".tif"), [[value] * 2] * 2, 1, (100, 12), "EPSG:4326")
        end = f"{datetime(2020, 7, 1) + timedelta(hours=last):%Y %m %d %H} 0 0"
        template = f"{parameter} 2 0 96 0 0 1 {first} 1 0 0 255 0 0 {end} 1 0 1 2 1 {last - first}"
        options = ["DISCIPLINE=0", "IDS=CENTER=7 REF_TIME=2020-07-01T00:00:00Z", "PDS_PDTN=8"]
        options.append(f"PDS_TEMPLATE_ASSEMBLED_VALUES={template} 255 0")
        gdal.Translate(str(path), cells, format="GRIB", creationOptions=options)
        content += path.read_bytes()
    path.write_bytes(content)
    return str(path)


SUM, RATE, WIND = "1 8", "1 7", "2 1"


@pytest.mark.parametrize(
    "messages",
    [
        [(10, 0, 24, SUM), (7, 0, 24, WIND), (20, 24, 48, SUM)],
        [(4, 0, 12, SUM), (10, 0, 24, SUM), (11, 0, 36, SUM), (30, 0, 48, SUM)],
        [(10 / 86_400, 0, 24, RATE), (20 / 86_400, 24, 48, RATE)],
        [(10 / 86_400, 0, 24, RATE), (15 / 86_400, 0, 48, RATE)],
    ],
)
def test_grib_sums_running_totals_and_rates(tmp_path, messages):
    rain = grib(tmp_path / "r.grb2", messages)
    assert totals(rain) == pytest.approx([30, 20], 1e-3)
    assert totals(rain, START_DATE="2020-07-02") == pytest.approx([20, 20], 1e-3)


def grib1(path, messages, centre=7, table=2, parameter=61, decimals=0):
    """Each is a whole value, and its first and last hour after 2020-07-01."""

    # GDAL writes no GRIB 1.
    def three_bytes(*numbers):
        return b"".join(number.to_bytes(3, "big") for number in numbers)

    def section(content):
        return three_bytes(len(content) + 3) + content

    corners = three_bytes(11_500, 100_500) + b"\x80" + three_bytes(10_500, 101_500)
    grid = struct.pack(">3B2H", 0, 255, 0, 2, 2) + corners + struct.pack(">2H5x", 1000, 1000)
    content = b""
    for value, first, last in messages:
        what = [table, centre, 0, 255, 0x80, parameter, 1, 0, 0]
        when = [20, 7, 1, 0, 0, 1, first, last, 4, 0, 0, 0, 21, 0, 0, decimals]  # 4: a sum
        cells = struct.pack(">BH4xB4Hx", 8, 0, 16, *[value] * 4)
        body = section(bytes(what + when)) + section(grid) + section(cells) + b"7777"
        content += b"GRIB" + three_bytes(len(body) + 8) + b"\x01" + body
    path.write_bytes(content)
    return str(path)


@pytest.mark.parametrize(
    "source", [{}, {"centre": 98, "table": 128, "parameter": 228, "decimals": 3}]
)
def test_grib_1_sums_in_mm_and_in_metres(tmp_path, source):
    rain = grib1(tmp_path / "r.grb", [(14, 0, 12), (6, 12, 24)], **source)
    assert totals(rain, START_DATE="2020-07-01") == pytest.approx([20, 20], 1e-3)


@pytest.mark.parametrize(("second", "step"), [((20, 24, 48), 2), ((30, 0, 48), 4)])
def test_a_grib_1_forecast_of_several_days_is_asked_about(tmp_path, second, step):
    rain = grib1(tmp_path / "r.grb", [(10, 0, 24), second])
    with pytest.raises(QgsProcessingException, match="RAIN_STEP"):
        totals(rain)
    assert totals(rain, RAIN_STEP=step) == pytest.approx([30, 20], 1e-3)
    assert totals(rain, RAIN_STEP=step, START_DATE="2020-07-02") == pytest.approx([20, 20], 1e-3)


def test_imergs_half_hours_are_dated_by_their_file_names(tmp_path):
    files = []
    for step in range(49):  # a day, and the first half hour of the next
        start = datetime(2020, 7, 1) + timedelta(minutes=30 * step)
        end = start + timedelta(seconds=1799)
        name = (
            f"3B-HHR.MS.MRG.3IMERG.{start:%Y%m%d-S%H%M%S}-E{end:%H%M%S}.{30 * step % 1440:04}.V07B"
        )
        files.append(make_raster(tmp_path / f"{name}.tif", [[step]], 1, (100, 12), "EPSG:4326"))
    day = sum(range(48)) / 2
    assert totals(RAINFALL_FILES=files[::-1], RAIN_UNIT=3) == pytest.approx([day, day])
