"""Tables of a GeoPackage or SQLite file, changed in one transaction.

Such a file is never swapped for a changed copy: it may be large, and open in QGIS. Only GDAL
opens it, since closing any other handle would drop SQLite's locks on Linux and macOS.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from osgeo import gdal, ogr

from ....models.messages import InhabitError, tr
from ....models.progress import Progress
from ..gdal_errors import gdal_errors, opened
from . import styles

DRIVERS = {".gpkg": "GPKG", ".sqlite": "SQLite"}
_ROWS_BETWEEN_CHECKS = 2000


class StagedTable(NamedTuple):
    file: Path  # holds the rows as its only table
    name: str
    appends: bool


def is_database(path: Path) -> bool:
    return path.suffix.lower() in DRIVERS


def table_names(path: Path) -> list[str]:
    """In the order of QGIS's layer ids. Empty for a file that is no database."""
    dataset = opened(str(path), gdal.OF_VECTOR)
    if dataset is None:
        return []
    return [dataset.GetLayer(index).GetName() for index in range(dataset.GetLayerCount())]


def layer_count(path: Path) -> int:
    """Tables and rasters, without the styles that QGIS saves beside them."""
    count = len(set(table_names(path)) - {styles.TABLE})
    rasters = opened(str(path), gdal.OF_RASTER)
    if rasters is not None:
        count += len(rasters.GetSubDatasets()) or min(rasters.RasterCount, 1)
    return count


def can_change(path: Path) -> bool:
    """False for a file that is no database, or that another program is writing to."""
    try:
        with Transaction(path) as transaction, gdal_errors(path.name):
            transaction.dataset.ExecuteSQL("CREATE TABLE inhabit_probe (probe)")
    except InhabitError:
        return False
    return True


def create(path: Path) -> None:
    with gdal_errors(f"“{path.name}”"):
        driver = gdal.GetDriverByName(DRIVERS[path.suffix.lower()])
        driver.Create(str(path), 0, 0, 0, gdal.GDT_Unknown)


def copy_without_rows(path: Path, table: str, copy: Path) -> None:
    options = ["-f", DRIVERS[path.suffix.lower()], "-limit", "0", "-nln", copy.stem, table]
    with gdal_errors(f"“{path.name}”"):
        gdal.VectorTranslate(str(copy), str(path), options=options)


class Transaction:
    """Nothing in the file changes until `commit`, even if the process is killed."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._is_geopackage = path.suffix.lower() == ".gpkg"
        self._is_committed = False
        self.dataset: Any = None

    def __enter__(self) -> Transaction:
        self.dataset = opened(str(self._path), gdal.OF_VECTOR | gdal.OF_UPDATE)
        with self._errors():
            _require(self.dataset is not None)
            _require(self.dataset.StartTransaction() == ogr.OGRERR_NONE)
        return self

    def __exit__(self, *_: object) -> None:
        if not self._is_committed:
            # On a full disk SQLite has rolled back already, and GDAL would go on to save the
            # count and extent of rows that are gone. In any other dialect it would do so here.
            with suppress(RuntimeError):
                self.dataset.ExecuteSQL("PRAGMA query_only = ON", dialect="DEBUG")
            with suppress(RuntimeError):
                self.dataset.RollbackTransaction()
        self.dataset = None

    def write(self, table: StagedTable, progress: Progress) -> None:
        """Row by row, as GDAL's own ways of copying a layer commit as they go."""
        try:
            with self._errors():
                staged = gdal.OpenEx(str(table.file), gdal.OF_VECTOR)
                rows = staged.GetLayer(0)
                if table.appends:
                    target = self.dataset.GetLayerByName(table.name)
                else:
                    target = self._emptied(table.name, rows)
                _copy_rows(rows, target, not table.appends, progress)
                _require(target.SyncToDisk() == ogr.OGRERR_NONE)
                if self._is_geopackage and not table.appends and target.GetGeometryColumn():
                    self._index(table.name, target.GetGeometryColumn())
                if not table.appends:
                    _require(styles.store(self.dataset, target, styles.stored(staged)))
        finally:
            staged = rows = target = None  # a traceback would hold the files open

    def set_style(self, qml: str) -> None:
        """For a file with one table."""
        with self._errors():
            _require(styles.store(self.dataset, self.dataset.GetLayer(0), qml))

    def commit(self) -> None:
        with self._errors():
            _require(self.dataset.CommitTransaction() == ogr.OGRERR_NONE)
        self._is_committed = True

    def _emptied(self, name: str, like: Any) -> Any:
        """A new table with the columns of `like`, in place of any of that name."""
        for index in reversed(range(self.dataset.GetLayerCount())):
            if self.dataset.GetLayer(index).GetName().lower() == name.lower():
                _require(self.dataset.DeleteLayer(index) == ogr.OGRERR_NONE)
        options = [f"FID={like.GetFIDColumn()}"]
        options.append("SPATIAL_INDEX=NO" if self._is_geopackage else "LAUNDER=NO")
        layer = self.dataset.CreateLayer(name, like.GetSpatialRef(), like.GetGeomType(), options)
        _require(layer is not None)
        for field in like.schema:
            _require(layer.CreateField(field) == ogr.OGRERR_NONE)
        return layer

    def _index(self, table: str, column: str) -> None:
        """Left to itself, GDAL builds the index outside the transaction, and hides a failure."""
        quoted = table.replace("'", "''")
        answer = self.dataset.ExecuteSQL(f"SELECT CreateSpatialIndex('{quoted}', '{column}')")
        _require(answer is not None)
        is_made = answer.GetNextFeature().GetField(0)
        self.dataset.ReleaseResultSet(answer)
        _require(bool(is_made))

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            with gdal_errors(f"“{self._path.name}”"):
                yield
        except InhabitError as error:
            raise InhabitError(
                tr(
                    "“{file}” was left as it was. Check that the disk has room, and that no other "
                    "program is writing to the file. {cause}",
                    file=self._path.name,
                    cause=error,
                )
            ) from None


def _copy_rows(rows: Any, target: Any, keeps_ids: bool, progress: Progress) -> None:
    _require(target is not None)
    columns = target.GetLayerDefn()
    positions = [columns.GetFieldIndex(field.GetName()) for field in rows.schema]
    for number, row in enumerate(rows):
        if number % _ROWS_BETWEEN_CHECKS == 0:
            progress.check()
        copy = ogr.Feature(columns)
        copy.SetFromWithMap(row, True, positions)
        if keeps_ids:
            copy.SetFID(row.GetFID())
        _require(target.CreateFeature(copy) == ogr.OGRERR_NONE)


def _require(has_succeeded: bool) -> None:
    """Whether GDAL raises by itself depends on how other plugins have left it set."""
    if not has_succeeded:
        raise RuntimeError(gdal.GetLastErrorMsg() or "SQLite")
