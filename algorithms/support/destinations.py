"""Where an output parameter really points: a file, a table in one, or elsewhere."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from osgeo import gdal
from qgis.core import (
    QgsDataSourceUri,
    QgsProcessingOutputLayerDefinition,
    QgsProperty,
    QgsProviderRegistry,
    QgsVectorFileWriter,
)

if TYPE_CHECKING:
    from .job import Job


def file_of(job: Job, name: str) -> tuple[str, str | None]:
    """The file that an output names, if any, and the table where it writes only one."""
    value = job.parameters.get(name)
    if isinstance(value, QgsProcessingOutputLayerDefinition):
        value = value.sink
    if isinstance(value, QgsProperty):
        value = value.valueAsString(job.context.expressionContext())[0]
    destination = value if isinstance(value, str) and value != "TEMPORARY_OUTPUT" else ""
    if destination.startswith("ogr:"):
        uri = QgsDataSourceUri(destination[4:])
        return uri.database() or destination[4:], uri.table() or None
    # QGIS also takes “postgis”, its old name for a provider.
    if destination.split(":")[0] in ("postgis", *QgsProviderRegistry.instance().providerList()):
        return "", None
    path, _, options = destination.partition("|")
    return _with_ending(job, name, path), options.partition("layername=")[2] or None


def _with_ending(job: Job, name: str, path: str) -> str:
    """The file that is really written, where the name states no format that QGIS writes."""
    output, suffix = job.algorithm.parameterDefinition(name), Path(path).suffix
    if not path or output.type() == "folderDestination":
        return path
    if not suffix:
        return f"{path}.{output.defaultFileExtension()}"
    if output.type() == "sink" and suffix.lower() == ".dbf":  # QGIS would write x.dbf.dbf
        return f"{path[: -len(suffix)]}.shp"
    is_unknown = output.type() == "sink" and not QgsVectorFileWriter.driverForExtension(suffix)
    return f"{path}.gpkg" if is_unknown else path


def appends(job: Job, name: str) -> bool:
    value = job.parameters.get(name)
    return isinstance(value, QgsProcessingOutputLayerDefinition) and bool(value.useRemapping())


def redirected(job: Job, name: str, path: Path) -> QgsProcessingOutputLayerDefinition:
    """The output at another path, with its encoding but not to be loaded."""
    definition = QgsProcessingOutputLayerDefinition(str(path))
    definition.createOptions = getattr(job.parameters.get(name), "createOptions", {})
    return definition


def renamed(job: Job, name: str, path: str) -> QgsProcessingOutputLayerDefinition:
    """The output under its full file name, to be loaded if the user asked for that."""
    value = job.parameters.get(name)
    is_definition = isinstance(value, QgsProcessingOutputLayerDefinition)
    definition = QgsProcessingOutputLayerDefinition(value if is_definition else path)
    definition.sink = QgsProperty.fromValue(path)
    return definition


def remove_table(path: str, table: str) -> None:
    dataset = gdal.OpenEx(path, gdal.OF_VECTOR | gdal.OF_UPDATE)
    if dataset is not None:
        dataset.DeleteLayer(table)
