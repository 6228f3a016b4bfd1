"""Writes grids as GeoTIFF."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from osgeo import gdal
from qgis.core import QgsCoordinateReferenceSystem

from ...models.arrays import Floats
from ...models.spatial.grid import Grid
from ..display import canvas
from ..display.styles import Style
from ..framework.settings import thread_count
from . import destinations
from .context import Context, Output
from .gdal_errors import gdal_errors
from .staging import checks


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
    definition = output.algorithm.parameterDefinition(output.name)
    file = destinations.file_of(definition, output.value, context.qgis)
    if file is None:
        # The user's usual raster format need not be GeoTIFF.
        path = str(Path(definition.generateTemporaryDestination()).with_suffix(".tif"))
    else:
        path = file.path
    named = {output.name: destinations.renamed(output.value, path)}
    destination = output.algorithm.parameterAsOutputLayer(named, output.name, context.qgis)
    save_grid(context.files.stage(destination), grid, crs, bands)
    context.results[output.name] = destination
    canvas.style_on_loading(context.qgis, destination, style)


def save_grid(
    path: Path, grid: Grid, crs: QgsCoordinateReferenceSystem, bands: Mapping[str, Floats]
) -> None:
    """Bands by their descriptions, with row 0 in the north. Float64 values stay float64."""
    is_double = next(iter(bands.values())).dtype == np.float64
    cell_type = gdal.GDT_Float64 if is_double else gdal.GDT_Float32
    dtype = np.float64 if is_double else np.float32
    options = ["COMPRESS=DEFLATE", "ZLEVEL=1", "TILED=YES", "INTERLEAVE=BAND", "BIGTIFF=IF_SAFER"]
    options.append(f"NUM_THREADS={thread_count()}")
    with gdal_errors(f"“{path.name}”"):
        dataset = gdal.GetDriverByName("GTiff").Create(
            str(path), grid.columns, grid.rows, len(bands), cell_type, options
        )
        if dataset is None:
            raise RuntimeError(gdal.GetLastErrorMsg())
        try:
            dataset.SetGeoTransform((grid.west, grid.cell, 0, grid.north, 0, -grid.cell))
            dataset.SetProjection(crs.toWkt())
            for number, (description, values) in enumerate(bands.items(), 1):
                cells = values.astype(dtype, copy=False).reshape(grid.rows, grid.columns)
                _write_band(dataset.GetRasterBand(number), description, cells)
        finally:
            del dataset  # closes the file, which a traceback would otherwise hold open
    if not _holds(path, bands, dtype):
        raise checks.incomplete(path)


def _write_band(band: Any, description: str, values: Floats) -> None:
    rows, columns = values.shape
    band.SetDescription(description)
    band.SetNoDataValue(np.nan)
    band.WriteRaster(0, 0, columns, rows, values.tobytes())


def _holds(path: Path, bands: Mapping[str, Floats], dtype: type) -> bool:
    """A tile that never reached the disk reads as empty, without an error."""
    with gdal_errors(f"“{path.name}”"):
        dataset = gdal.Open(str(path))
        for number, values in enumerate(bands.values(), 1):
            stored = dataset and dataset.GetRasterBand(number).ReadRaster()
            cells: Floats = values.astype(dtype, copy=False).ravel()
            if not np.array_equal(np.frombuffer(stored or b"", dtype), cells, equal_nan=True):
                return False
    return True
