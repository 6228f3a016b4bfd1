"""Writes a layer's features and new columns to an output."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import compress, islice, repeat
from pathlib import Path
from typing import TYPE_CHECKING, Any

from osgeo import gdal
from qgis.core import (
    QgsDataSourceUri,
    QgsFeatureSink,
    QgsFields,
    QgsProviderRegistry,
    QgsVectorFileWriter,
)

from ...models.arrays import Mask
from ...models.messages import InhabitError, listed, tr
from ...models.progress import Progress
from .layer import Column, Layer
from .values import new_field

if TYPE_CHECKING:
    from .job import Job

_BATCH = 5000
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def clashes(layer: Layer, names: Iterable[str], overwrite: bool) -> list[str]:
    """The layer's fields that `names` replace; an error unless `overwrite`."""
    new = {name.lower() for name in names}
    taken = [name for name in layer.fields.names() if name.lower() in new]
    if taken and not overwrite:
        raise InhabitError(
            tr(
                "{layer} already has fields that this run would add: {fields}. Rename them, or "
                "tick “Replace fields of the same name” (OVERWRITE_FIELDS).",
                layer=layer.name,
                fields=listed(taken),
            )
        )
    return taken


def write(
    job: Job,
    name: str,
    layer: Layer,
    columns: Sequence[Column],
    rows: Mask | None,
    progress: Progress,
) -> str:
    """Returns the destination's id. `columns` have one value for every row of `layer`."""
    replaced = clashes(layer, (column.name for column in columns), job.flag("OVERWRITE_FIELDS"))
    kept = [field.name() not in replaced for field in layer.fields]
    fields = QgsFields()
    for field in compress(layer.fields, kept):
        fields.append(field)
    for column in columns:
        fields.append(new_field(column.name, column.python_type(), column.alias))

    path, table = _file_of(job.algorithm.parameterAsOutputLayer(job.parameters, name, job.context))
    if path:
        job.files.claim(path, table)
    is_csv = path.lower().endswith(".csv")
    sink, destination = job.algorithm.parameterAsSink(
        job.parameters,
        name,
        job.context,
        fields,
        layer.wkb_type,
        layer.crs,
        QgsFeatureSink.SinkFlags(QgsFeatureSink.SinkFlag.RegeneratePrimaryKey),
        {},
        [],
        # Without the mark, Excel reads UTF-8 as the system's encoding.
        ["WRITE_BOM=YES"] if is_csv else [],
    )
    if sink is None:
        raise InhabitError(job.algorithm.invalidSinkError(job.parameters, name))
    job.on_failure.append(lambda: _remove(path, table))

    added: Iterable[Any] = zip(*(c.attributes() for c in columns)) if columns else repeat(())
    pairs: Iterable[Any] = zip(layer.features(), added)
    pairs = iter(pairs if rows is None else compress(pairs, rows))
    written = 0
    try:
        while batch := list(islice(pairs, _BATCH)):
            progress(written / len(layer))
            for feature, new in batch:
                values = [*compress(feature.attributes(), kept), *new]
                feature.setFields(fields, False)
                feature.setAttributes([_inert(value) for value in values] if is_csv else values)
            if not sink.addFeatures([pair[0] for pair in batch], QgsFeatureSink.Flag.FastInsert):
                raise _failed(name, sink.lastError())
            written += len(batch)
        if not sink.flushBuffer():
            raise _failed(name, sink.lastError())
    finally:
        del sink  # closes the file, which a traceback would otherwise hold open
    return str(destination)


def _failed(name: str, cause: str) -> InhabitError:
    return InhabitError(tr("Could not write {output}: {cause}", output=name, cause=cause))


def _inert(value: Any) -> Any:
    """A spreadsheet would run text like =1+1 from a CSV file as a formula."""
    return f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA_STARTS) else value


def _file_of(destination: str) -> tuple[str, str | None]:
    """The file that a destination writes, if any, and the table where it writes only one."""
    if destination.startswith("ogr:"):
        uri = QgsDataSourceUri(destination[4:])
        return uri.database(), uri.table() or None
    provider = destination.split(":")[0]
    if provider in QgsProviderRegistry.instance().providerList():
        return "", None
    return destination.split("|")[0], None


def _remove(path: str, table: str | None) -> None:
    if not (path and Path(path).is_file()):
        return
    if table:
        gdal.OpenEx(path, gdal.OF_VECTOR | gdal.OF_UPDATE).DeleteLayer(table)
    elif path.lower().endswith(".shp"):
        QgsVectorFileWriter.deleteShapeFile(path)
    else:
        Path(path).unlink()
