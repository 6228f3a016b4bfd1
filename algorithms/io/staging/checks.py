"""Whether a file was written whole. Neither QGIS nor GDAL reliably reports a full disk."""

from __future__ import annotations

import os
import zipfile
from pathlib import Path

from osgeo import gdal, ogr

from ....models.messages import InhabitError, tr
from ..gdal_errors import gdal_errors, opened

_ARCHIVES = (".xlsx", ".ods", ".zip")
# The formats that give back one row for each that was written. A drawing, say, need not.
_COUNTABLE = (
    *(".gpkg", ".sqlite", ".gdb", ".shp", ".tab", ".fgb", ".csv", ".parquet"),
    *(".geojson", ".json", ".geojsonl", ".geojsons", ".gml", ".kml"),
)
_PROBE_BYTES = 8192


def incomplete(path: Path) -> InhabitError:
    return InhabitError(
        tr(
            "“{file}” could not be written in full, so no file was changed. Check that the disk "
            "has room, or choose another format.",
            file=path.name,
        )
    )


def check_rows(path: Path, expected: int) -> None:
    """Read a vector file back, to its last row."""
    suffix = path.suffix.lower()
    if suffix in _ARCHIVES and not _is_whole_archive(path):
        raise incomplete(path)
    if suffix in _COUNTABLE and expected and readable_rows(path) < expected:
        raise incomplete(path)
    if suffix == ".gpkg" and not _is_indexed(path):
        raise incomplete(path)


def readable_rows(path: Path) -> int:
    """0 where the last row is missing: a header may promise more than the file holds."""
    dataset = opened(str(path), gdal.OF_VECTOR)
    if dataset is None or not dataset.GetLayerCount():
        return 0
    try:
        with gdal_errors(path.name):
            layer = dataset.GetLayer(0)
            count = int(layer.GetFeatureCount())
            layer.SetNextByIndex(max(count - 1, 0))
            return count if layer.GetNextFeature() is not None else 0
    except InhabitError:
        return 0


def check_on_disk(path: Path) -> None:
    """Flush a file of any format. One that cannot grow has probably been cut short."""
    size = path.stat().st_size
    try:
        with path.open("ab") as file:
            file.write(os.urandom(_PROBE_BYTES))
            file.flush()
            file.truncate(size)
            os.fsync(file.fileno())
    except OSError:
        raise incomplete(path) from None


def _is_indexed(path: Path) -> bool:
    """A GeoPackage's spatial index is the last thing written."""
    dataset = opened(str(path), gdal.OF_VECTOR)
    if dataset is None or not dataset.GetLayerCount():
        return False
    layer = dataset.GetLayer(0)
    is_table = layer.GetGeomType() == ogr.wkbNone
    return is_table or bool(layer.TestCapability(ogr.OLCFastSpatialFilter))


def _is_whole_archive(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.testzip() is None
    except (zipfile.BadZipFile, OSError):
        return False
