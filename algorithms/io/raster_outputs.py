"""Writes grids as GeoTIFF."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from osgeo import gdal
from qgis.core import QgsCoordinateReferenceSystem, QgsRasterFileWriter

from ...models.arrays import Floats
from ...models.messages import InhabitError, tr
from ...models.spatial.grid import Grid
from ..display import canvas
from ..display.styles import Style
from ..framework.settings import thread_count
from .context import Context, Output
from .gdal_errors import gdal_errors


def write_raster(
    context: Context,
    output: Output,
    grid: Grid,
    crs: QgsCoordinateReferenceSystem,
    bands: Mapping[str, Floats],
    style: Style,
) -> None:
    """Write a raster output, if it is wanted; `style` is for its first band."""
    if not output.is_wanted:
        return
    destination = output.algorithm.parameterAsOutputLayer(
        output.parameters, output.name, context.qgis
    )
    save_grid(context.files.stage(destination), grid, crs, bands)
    context.results[output.name] = destination
    canvas.style_on_loading(context.qgis, destination, style)


def save_grid(
    path: Path, grid: Grid, crs: QgsCoordinateReferenceSystem, bands: Mapping[str, Floats]
) -> None:
    """Bands by their descriptions, with row 0 in the north. Float64 values stay float64."""
    driver_name = QgsRasterFileWriter.driverForExtension(path.suffix)
    if driver_name != "GTiff":
        raise InhabitError(
            tr("Rasters are written as GeoTIFF. End the name “{file}” in .tif.", file=path.name)
        )
    is_double = next(iter(bands.values())).dtype == np.float64
    cell_type, dtype = (gdal.GDT_Float64, "f8") if is_double else (gdal.GDT_Float32, "f4")
    options = ["COMPRESS=DEFLATE", "ZLEVEL=1", "TILED=YES", "INTERLEAVE=BAND", "BIGTIFF=IF_SAFER"]
    options.append(f"NUM_THREADS={thread_count()}")
    with gdal_errors(f"“{path.name}”"):
        dataset = gdal.GetDriverByName("GTiff").Create(
            str(path), grid.columns, grid.rows, len(bands), cell_type, options
        )
        if dataset is not None:
            dataset.SetGeoTransform((grid.west, grid.cell, 0, grid.north, 0, -grid.cell))
            dataset.SetProjection(crs.toWkt())
            for number, (description, values) in enumerate(bands.items(), 1):
                band = dataset.GetRasterBand(number)
                band.SetDescription(description)
                band.SetNoDataValue(np.nan)
                band.WriteRaster(
                    0, 0, grid.columns, grid.rows, values.astype(dtype, copy=False).tobytes()
                )
            band = dataset = None  # closing writes the file
