"""Reads a plain GeoPackage table in bulk, over ten times as fast as PyQGIS gives its features.

It converts nothing. Whatever QGIS might read differently is left to QGIS.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import Any

import numpy as np
import shapely
from osgeo import gdal, ogr

from ...models.arrays import Shapes, objects
from ...models.messages import InhabitError
from ...models.progress import Progress
from .gdal_errors import gdal_errors, opened

try:
    from osgeo import gdal_array
except ImportError:  # GDAL was built for another NumPy
    gdal_array = None

HAS_BULK_READING = gdal_array is not None and int(gdal.VersionInfo()) >= 3_09_00_00
_PLAIN_TYPES = (ogr.OFTInteger, ogr.OFTInteger64, ogr.OFTReal, ogr.OFTString)
_FLAT_KINDS = range(ogr.wkbPoint, ogr.wkbMultiPolygon + 1)
_HEAD = itemgetter(slice(5))


@dataclass(frozen=True)
class StoredRows:
    """Some rows of a layer."""

    ids: list[int]
    shapes: Shapes
    cells: list[list[Any]]  # a list for each field


@dataclass(frozen=True)
class StoredTable:
    """The GeoPackage table that a layer shows whole and unchanged."""

    path: str
    name: str | None  # None for the file's only one

    def read(
        self, fields: Sequence[str], count: int, progress: Progress
    ) -> list[StoredRows] | None:
        """All `count` rows, or None unless the table is plain."""
        dataset = opened(self.path, gdal.OF_VECTOR) if HAS_BULK_READING else None
        if dataset is None or not (self.name or dataset.GetLayerCount() == 1):
            return None
        with dataset:
            try:
                with gdal_errors(self.path):
                    table = dataset.GetLayer(self.name or 0)
                    is_plain = table is not None and _is_plain(table, fields)
                    return _read(table, fields, count, progress) if is_plain else None
            except (InhabitError, UnicodeDecodeError):
                return None


def _is_plain(table: Any, fields: Sequence[str]) -> bool:
    key = table.GetFIDColumn()
    plain = {
        field.GetName()
        for field in table.schema
        if field.GetType() in _PLAIN_TYPES and field.GetSubType() == ogr.OFSTNone
    }
    return bool(key) and table.GetGeomType() in _FLAT_KINDS and set(fields) <= {key, *plain}


def _read(
    table: Any, fields: Sequence[str], count: int, progress: Progress
) -> list[StoredRows] | None:
    table.SetIgnoredFields([f.GetName() for f in table.schema if f.GetName() not in fields])
    head = bytes([1, table.GetGeomType(), 0, 0, 0])
    found = []
    done = 0
    with table.GetArrowStreamAsNumPy(["MAX_FEATURES_IN_BATCH=20000"]) as stream:
        for batch in stream:
            progress(min(done / max(count, 1), 1))
            wkb = batch[table.GetGeometryColumn()].tolist()
            if None in wkb or set(map(_HEAD, wkb)) != {head}:
                return None
            with np.errstate(invalid="ignore"):
                shapes = shapely.from_wkb(objects(wkb), on_invalid="ignore")
            if shapely.is_missing(shapes).any():
                return None
            cells = [_values(batch[field]) for field in fields]
            found.append(StoredRows(batch[table.GetFIDColumn()].tolist(), shapes, cells))
            done += len(wkb)
    return found if done == count else None


def _values(column: Any) -> list[Any]:
    """NULL as None. Text comes as bytes or as strings, by the lengths in the batch."""
    values: list[Any] = column.tolist()
    if column.dtype.kind in "if":
        return values
    return [value.decode() if isinstance(value, bytes) else value for value in values]
