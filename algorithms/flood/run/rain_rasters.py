"""Each unit's daily rain, from rasters."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from osgeo import gdal
from qgis.core import QgsRasterLayer

from ....models.arrays import Ints
from ....models.features.feature import Feature
from ....models.flood import dates
from ....models.flood.rain import Daily, Period, bands, totals
from ....models.messages import InhabitError, tr
from ....models.progress import Progress
from ....models.spatial.zonal import coverage, report_cover
from ...io.context import Context, Input
from ...io.gdal_errors import gdal_errors
from ...io.layer import Layer
from ...io.rasters import Window, open_raster
from .rain_options import RainOptions, UnitRain


@dataclass(frozen=True)
class RasterOptions(RainOptions):
    rainfall: Input | None
    rainfall_files: list[Input]
    first_date: str
    first_band: int | None
    last_band: int | None


class _Band(NamedTuple):
    layer: QgsRasterLayer
    number: int
    day: int | None
    unit: str


def raster_rain(
    context: Context,
    options: RasterOptions,
    units: Layer,
    periods: list[Period] | None,
    progress: Progress,
) -> UnitRain:
    files = [options.rainfall] if options.rainfall else options.rainfall_files
    for each in files:
        if message := several_variables(each.value):
            raise InhabitError(message)
    layers = [open_raster(context, each) for each in files]
    name = f"“{layers[0].name()}”" if len(layers) == 1 else tr("The daily rain files")
    found = [band for layer in layers for band in _bands(context, options, layer)]
    first, last = options.first_band or 1, options.last_band or len(found)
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
    by_date = bool(periods or options.start_date or options.end_date)
    days, is_dated = _days(found, options.day(options.first_date, "FIRST_DATE"), by_date, name)
    found, days = found[first - 1 : last], days[first - 1 : last]
    periods = periods or [options.period(days)]
    wanted = np.flatnonzero(totals.needed(days, periods, name))

    window = Window(context, found[wanted[0]].layer, units)
    cover, current = coverage(window.zones, window.shape, progress.quiet()), found[wanted[0]].layer
    means, covered, codes = [], np.full(len(units), np.nan), 0
    for done, band in enumerate(found[index] for index in wanted):
        progress(done / len(wanted))
        if band.layer is not current:
            current, same = band.layer, window.on(band.layer)
            window = same or Window(context, band.layer, units)
            cover = cover if same else coverage(window.zones, window.shape, progress.quiet())
        factor = options.factor(band.unit, window.name, progress)
        cells, count = totals.plausible(window.read(band.number) * factor)
        stats, codes = cover.stats(cells), codes + count
        means.append(stats.mean)
        covered = np.fmin(covered, np.where(np.isnan(stats.mean), np.nan, stats.covered))
    totals.report_codes(codes, name, progress)
    covered = np.nan_to_num(covered)
    report_cover(covered, name, progress)
    part = Feature("rain_cover", tr("Least share of the area with rain data"), covered)
    return UnitRain(Daily(name, days[wanted], np.array(means), is_dated), periods, [part])


def _bands(context: Context, options: RasterOptions, layer: QgsRasterLayer) -> list[_Band]:
    context.progress.check()
    name = f"“{layer.name()}”"
    with gdal_errors(name):
        dataset = gdal.Open(layer.source())
    of_file, found = dataset.GetMetadata(), []
    for number in range(1, dataset.RasterCount + 1):
        band, day = dataset.GetRasterBand(number), None
        of_band = band.GetMetadata()
        if not options.first_date:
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
