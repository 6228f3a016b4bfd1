"""Reads the part of a raster that zones need."""

from __future__ import annotations

import copy
from typing import Any

import numpy as np
from osgeo import gdal
from qgis.core import QgsCoordinateReferenceSystem, QgsRasterLayer

from ...models.arrays import Floats
from ...models.messages import InhabitError, tr
from ...models.spatial.geometry import near_longitude
from ...models.spatial.grid import MOST_CELLS, Placed
from ...models.spatial.surface import ground_distance
from .context import Context, Input
from .frame import mended, missing_crs, move, reproject, wgs84
from .gdal_errors import gdal_errors
from .layer import Layer

# No radiance, rain or height on land is this low or this high: these mark gaps.
_LOWEST_VALUE, _HIGHEST_VALUE = -9998.5, 1e30


def open_raster(context: Context, chosen: Input) -> QgsRasterLayer:
    layer = chosen.algorithm.parameterAsRasterLayer(chosen.parameters, chosen.name, context.qgis)
    if layer is None:
        raise InhabitError(chosen.algorithm.invalidRasterError(chosen.parameters, chosen.name))
    size = tr("{width:,} × {height:,} cells", width=layer.width(), height=layer.height())
    detail = f"{size} {layer.crs().authid()}"
    context.record.data_used.append((chosen.label, f"“{layer.name()}”", detail))
    return layer


class Window:
    """The cells under some zones, with a margin of one. The zones move; the raster never does."""

    def __init__(self, context: Context, layer: QgsRasterLayer, zones: Layer) -> None:
        self.name = f"“{layer.name()}”"
        self._context, self._layer = context, layer
        self._dataset = self._open()
        self._crs = self._find_crs()
        self._to_map = np.reshape(self._dataset.GetGeoTransform(), (2, 3))
        if self._is_transposed():
            self._to_map = self._to_map[::-1]
        to_cells = np.linalg.inv(self._to_map[:, 1:])
        size = np.array([self._dataset.RasterXSize, self._dataset.RasterYSize])
        placed, start = reproject(zones, self._crs, context.qgis, context.progress), np.zeros(2)
        sides = self._to_map[0, 0] + np.array([0, self._to_map[0, 1:] @ size])
        if self._crs.isGeographic() and sides.max() > 181:  # longitudes from 0 to 360
            if abs(np.ptp(sides) - 360) < self._to_map[0, 1] / 10:
                start[0] = -size[0]  # `read` goes on round the globe
            else:
                placed = near_longitude(placed, sides.mean())
        placed = mended(zones, placed, context.progress)
        bounds = Placed(placed, self._to_map[:, 0], to_cells).bounds()
        bounds = bounds[(bounds[:, 2:] > start).all(axis=1) & (bounds[:, :2] < size).all(axis=1)]
        if not len(bounds):
            raise InhabitError(
                tr(
                    "The raster {raster} does not overlap the zones. Check both layers' CRS, and "
                    "that the raster is of this place.",
                    raster=self.name,
                )
            )
        self._first = np.maximum(np.floor(bounds[:, :2].min(axis=0)) - 1, start).astype(int)
        last = np.minimum(np.ceil(bounds[:, 2:].max(axis=0)) + 1, size).astype(int)
        width, height = (last - self._first).tolist()
        if width * height > MOST_CELLS:
            raise InhabitError(
                tr(
                    "The zones span {cells:,} cells of {raster}, and the limit is {limit:,}. "
                    "Resample it to cells {factor} times as wide, or take fewer zones.",
                    cells=width * height,
                    raster=self.name,
                    limit=MOST_CELLS,
                    factor=int(np.ceil(np.sqrt(width * height / MOST_CELLS))),
                )
            )
        self.shape = (height, width)
        self.zones = Placed(placed, self._to_map @ (1, *self._first), to_cells)

    def on(self, layer: QgsRasterLayer) -> Window | None:
        """The same window on another raster, if that has the same grid."""
        other = copy.copy(self)
        other.name, other._layer = f"“{layer.name()}”", layer
        other._dataset = other._open()
        own, theirs = (
            (each.GetGeoTransform(), each.RasterXSize, each.RasterYSize)
            for each in (self._dataset, other._dataset)
        )
        return other if own == theirs and other._find_crs() == self._crs else None

    def read(self, band_number: int = 1, zero_is_data: bool = False) -> Floats:
        """A band in float64, with its scale and offset applied and NaN for no data."""
        if not 1 <= band_number <= self._dataset.RasterCount:
            raise InhabitError(
                tr("The raster {raster} has no band {band}.", raster=self.name, band=band_number)
            )
        band = self._dataset.GetRasterBand(band_number)
        raw = self._cells(band, gdal.GDT_Float64, np.float64)
        missing = self._cells(band.GetMaskBand(), gdal.GDT_Byte, np.uint8) == 0
        provider = self._layer.dataProvider()
        if band.GetNoDataValue() is not None and not provider.useSourceNoDataValue(band_number):
            missing[:] = False
        values = raw * (band.GetScale() or 1) + (band.GetOffset() or 0)
        for gap in provider.userNoDataValues(band_number):
            missing |= (values >= gap.min()) & (values <= gap.max())
        if zero_is_data:
            missing &= raw != 0
        undeclared = ~missing & ((values < _LOWEST_VALUE) | (values > _HIGHEST_VALUE))
        if undeclared.any():
            self._context.progress.note(
                tr(
                    "{raster}: cells of {value:g} are taken as no data.",
                    raster=self.name,
                    value=values[undeclared][0],
                )
            )
        values[missing | undeclared] = np.nan
        return values

    def cell_sizes(self) -> tuple[Floats, Floats]:
        """The ground width and height of each row's cells, in metres."""
        rows = np.arange(self.shape[0]) + 0.5
        centres = np.column_stack([np.full(len(rows), self.shape[1] / 2), rows]) + self._first

        def lon_lat(cells: Floats) -> Floats:
            xy = cells @ self._to_map[:, 1:].T + self._to_map[:, 0]
            return move(xy, self._crs, wgs84(), self._context.qgis, self.name)

        width, height = (
            ground_distance(lon_lat(centres - half), lon_lat(centres + half))
            for half in np.eye(2) / 2
        )
        return width, height

    def _cells(self, band: Any, cell_type: int, dtype: type) -> Floats:
        """Columns before the first are those at the far end of a raster of the whole globe."""
        (column, row), (height, width) = self._first.tolist(), self.shape
        before = min(max(-column, 0), width)
        parts: list[Floats] = []
        for left, count in (
            (column + self._dataset.RasterXSize, before),
            (max(column, 0), width - before),
        ):
            if count:
                with gdal_errors(self.name):
                    cells = band.ReadRaster(left, row, count, height, buf_type=cell_type)
                parts.append(np.frombuffer(cells, dtype).reshape(height, count))
        return parts[0] if len(parts) == 1 else np.hstack(parts)

    def _is_transposed(self) -> bool:
        """Some NetCDF files, such as IMERG's, run along latitude in a row. GDAL only warns."""
        variable = self._dataset.GetRasterBand(1).GetMetadataItem("NETCDF_VARNAME")
        if self._dataset.GetDriver().ShortName != "netCDF" or not variable:
            return False
        with gdal_errors(self.name):
            file = gdal.OpenEx(self._dataset.GetFileList()[0], gdal.OF_MULTIDIM_RASTER)
        root = file.GetRootGroup()
        if variable not in (root.GetMDArrayNames() or ()):
            return False
        axis = root.OpenMDArray(variable).GetDimensions()[-1].GetIndexingVariable()
        return axis is not None and "north" in axis.GetUnit().lower()

    def _find_crs(self) -> QgsCoordinateReferenceSystem:
        if self._dataset.GetGeoTransform() == (0, 1, 0, 0, 0, 1):
            raise InhabitError(
                tr(
                    "The raster {raster} has no CRS or no regular grid that places it on the map. "
                    "Georeference it, or warp it to a GeoTIFF.",
                    raster=self.name,
                )
            )
        if self._layer.crs().isValid():
            return self._layer.crs()
        # Most NetCDF files name no CRS, and say only that their axes are in degrees.
        units = {v for k, v in self._dataset.GetMetadata().items() if k.endswith("#units")}
        if not {"degrees_east", "degrees_north"} <= {u.replace("e_", "es_") for u in units}:
            raise missing_crs(self.name)
        self._context.progress.note(
            tr("A raster names no CRS, but its axes are longitude and latitude: WGS 84 is assumed.")
        )
        return wgs84()

    def _open(self) -> Any:
        if self._layer.providerType() != "gdal":
            raise InhabitError(
                tr(
                    "The raster {raster} is no file. Export it as a GeoTIFF first.",
                    raster=self.name,
                )
            )
        self._context.files.protect(self._layer.source())
        with gdal_errors(self.name):
            return gdal.Open(self._layer.source())
