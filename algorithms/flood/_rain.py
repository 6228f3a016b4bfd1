"""Reads daily rain from rasters or gauges, for the days that the events need."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from osgeo import gdal
from qgis.core import QgsRasterLayer

from ...models.arrays import Ints, Shapes, objects
from ...models.features.feature import Feature
from ...models.flood import bands, dates, gauges, rain
from ...models.flood.rain import Daily, Period
from ...models.messages import InhabitError, tr
from ...models.progress import Progress
from ...models.spatial.zonal import coverage, report_cover
from ..framework.job import Job
from ..inputs.read.points import PointOptions, located
from ..io.frame import Frame
from ..io.gdal_errors import gdal_errors
from ..io.layer import Layer
from ..io.rasters import Window, open_raster


class _Band(NamedTuple):
    layer: QgsRasterLayer
    number: int
    day: int | None
    unit: str


def rain_features(
    job: Job,
    units: Layer,
    frame: Frame,
    shapes: Shapes,
    periods: list[Period] | None,
    progress: Progress,
) -> list[Feature]:
    """Features have a value for each unit and period. Without `periods`, the run's dates count."""
    if job.given("GAUGES"):
        daily, periods, parts = _from_gauges(job, units, frame, shapes, periods, progress)
    else:
        daily, periods, parts = _from_rasters(job, units, periods, progress)
    return [*rain.event_rain(daily, periods, job.integer("MAX_GAPS"), progress), *parts]


def _given_day(job: Job, name: str) -> int | None:
    if not job.given(name):
        return None
    return int(dates.read_days([job.text(name)], name, dates.Order(job.choice("DATE_ORDER")))[0])


def _period(job: Job, days: Ints) -> Period:
    start, end = _given_day(job, "START_DATE"), _given_day(job, "END_DATE")
    if start and end and end < start:
        raise InhabitError(tr("END_DATE lies before START_DATE. Swap them."))
    return Period(start or int(days.min()), end or int(days.max()))


def _factor(job: Job, unit: str, name: str) -> float:
    if job.choice("RAIN_UNIT"):
        return bands.UNIT_FACTORS[job.choice("RAIN_UNIT") - 1]
    factor = bands.to_millimetres(unit, name)
    if factor != 1:
        job.progress.note(
            tr("Rain in “{unit}” is multiplied by {factor:g} to give mm.", unit=unit, factor=factor)
        )
    return factor


def _gauge_table(job: Job) -> Layer:
    try:
        return job.layer("GAUGES", all_fields=True)
    except InhabitError as error:
        if "HEADER_ROW" not in str(error) or list(job.option("GAUGES").chosen_fields):
            raise
        raise InhabitError(
            tr(
                "{fault} If gauges' numbers head the columns, set DATE_FIELD instead; if dates "
                "such as 20200731 do, set GAUGE_FIELD.",
                fault=error,
            )
        ) from None


def _from_gauges(
    job: Job,
    units: Layer,
    frame: Frame,
    shapes: Shapes,
    periods: list[Period] | None,
    progress: Progress,
) -> tuple[Daily, list[Period], list[Feature]]:
    layer, places, xy = _gauge_table(job), None, np.empty((0, 2))
    if (
        not job.given("STATIONS")
        and (layer := located(job, layer, job.options(PointOptions), required=False)).is_spatial
    ):
        xy = frame.points(layer)
        places = objects(f"{x:.0f} {y:.0f}" for x, y in xy)
    order = dates.Order(job.choice("DATE_ORDER"))
    wanted = gauges.Wanted(
        job.text("DATE_FIELD"), job.text("GAUGE_FIELD"), job.text("RAIN_FIELD"), order
    )
    readings = gauges.read_readings(layer.table, wanted, places, progress)
    periods = periods or [_period(job, readings.day)]
    factor = _factor(job, readings.unit, layer.name)
    names, series = gauges.by_day(readings, periods, factor, progress)
    if job.given("STATIONS"):
        stations = job.points("STATIONS", all_fields=True)
        field = job.text("STATION_FIELD") or gauges.naming_field(stations.table, names)
        xy = frame.points(stations)
        xy = gauges.positions(names, stations.table.text(field), xy, stations.name, progress)
    elif places is not None:
        xy = gauges.positions(names, readings.station, xy[readings.row], layer.name, progress)
    elif job.given("UNIT_FIELD"):
        return gauges.of_units(series, names, units.table.text(job.text("UNIT_FIELD"))), periods, []
    else:
        raise InhabitError(
            tr(
                "{layer} does not say where its gauges stand. Set STATIONS, or UNIT_FIELD if the "
                "table holds each unit's own rain.",
                layer=layer.name,
            )
        )
    daily, away = gauges.interpolate(series, xy, shapes, 1000 * job.number("REACH"), progress)
    return daily, periods, [away]


def _from_rasters(
    job: Job, units: Layer, periods: list[Period] | None, progress: Progress
) -> tuple[Daily, list[Period], list[Feature]]:
    layers = (
        [open_raster(job, job.option("RAINFALL"))] if job.given("RAINFALL") else _daily_files(job)
    )
    name = f"“{layers[0].name()}”" if len(layers) == 1 else tr("The daily rain files")
    found = [band for layer in layers for band in _bands(job, layer)]
    first, last = job.integer("FIRST_BAND") or 1, job.integer("LAST_BAND") or len(found)
    if not first <= last <= len(found):
        raise InhabitError(
            tr(
                "{raster}: there are {count} bands, and no bands {first} to {last}. Check "
                "FIRST_BAND and LAST_BAND.",
                raster=name,
                count=len(found),
                first=first,
                last=last,
            )
        )
    by_date = bool(periods) or job.given("START_DATE") or job.given("END_DATE")
    days, is_dated = _days(found, _given_day(job, "FIRST_DATE"), by_date, name)
    found, days = found[first - 1 : last], days[first - 1 : last]
    periods = periods or [_period(job, days)]
    wanted = np.flatnonzero(rain.needed(days, periods, name))

    window = Window(job, found[wanted[0]].layer, units)
    cover, current = coverage(window.zones, window.shape, progress.quiet()), found[wanted[0]].layer
    means, covered, codes = [], np.full(len(units), np.nan), 0
    for done, band in enumerate(found[index] for index in wanted):
        progress(done / len(wanted))
        if band.layer is not current:
            current, same = band.layer, window.on(band.layer)
            window = same or Window(job, band.layer, units)
            cover = cover if same else coverage(window.zones, window.shape, progress.quiet())
        factor = _factor(job, band.unit, window.name)
        cells, count = rain.plausible(window.read(band.number) * factor)
        stats, codes = cover.stats(cells), codes + count
        means.append(stats.mean)
        covered = np.fmin(covered, np.where(np.isnan(stats.mean), np.nan, stats.covered))
    rain.report_codes(codes, name, progress)
    covered = np.nan_to_num(covered)
    report_cover(covered, name, progress)
    part = Feature("rain_cover", tr("Least share of the area with rain data"), covered)
    return Daily(name, days[wanted], np.array(means), is_dated), periods, [part]


def _daily_files(job: Job) -> list[QgsRasterLayer]:
    layers = job.algorithm.parameterAsLayerList(job.parameters, "RAINFALL_FILES", job.context)
    if not layers or not all(isinstance(layer, QgsRasterLayer) for layer in layers):
        raise InhabitError(tr("Some of RAINFALL_FILES cannot be opened as rasters. Check them."))
    return list(layers)


def _bands(job: Job, layer: QgsRasterLayer) -> list[_Band]:
    job.progress.check()
    name = f"“{layer.name()}”"
    with gdal_errors(name):
        dataset = gdal.Open(layer.source())
    of_file, found = dataset.GetMetadata(), []
    for number in range(1, dataset.RasterCount + 1):
        band, day = dataset.GetRasterBand(number), None
        of_band = band.GetMetadata()
        if not job.given("FIRST_DATE"):
            day = bands.netcdf_day(of_file, of_band, name) or dates.day_in_name(
                band.GetDescription()
            )
            if day is None and dataset.RasterCount == 1:
                day = dates.day_in_name(Path(layer.source()).name)
        found.append(_Band(layer, number, day, band.GetUnitType() or of_band.get("units", "")))
    return found


def several_variables(path: Any) -> str:
    """What to do about a NetCDF file that QGIS cannot open as one raster; "" for any other."""
    if not (isinstance(path, str) and Path(path).is_file()):
        return ""
    try:
        with gdal_errors(path):
            dataset = gdal.Open(path)
    except InhabitError:
        return ""
    if dataset is None or dataset.RasterCount or not dataset.GetSubDatasets():
        return ""
    return tr(
        "“{file}” holds several variables. Add the one with the rain to QGIS as a layer, and "
        "choose that layer: {names}",
        file=Path(path).name,
        names=", ".join(name.rpartition(":")[2] for name, _ in dataset.GetSubDatasets()[:8]),
    )


def _days(
    found: Sequence[_Band], first_day: int | None, by_date: bool, name: str
) -> tuple[Ints, bool]:
    """Each band's day, or its number where the bands have no dates; and which of the two."""
    if first_day:
        return first_day + np.arange(len(found)), True
    days = np.array([band.day or 0 for band in found])
    if not days.all():
        if by_date or days.any():
            raise InhabitError(
                tr(
                    "{raster}: some or all bands carry no date. Set the date of the first band "
                    "(FIRST_DATE) if they are days in a row.",
                    raster=name,
                )
            )
        return 1 + np.arange(len(found)), False
    distinct, counts = np.unique(days, return_counts=True)
    if counts.max() > 1:
        raise InhabitError(
            tr(
                "{raster}: {count} bands fall on {day}, and each day must have one. Sum hourly "
                "rain to days first, or leave out the repeated file.",
                raster=name,
                count=counts.max(),
                day=dates.as_text(distinct[np.argmax(counts)]),
            )
        )
    return days, True
