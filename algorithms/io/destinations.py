"""Where an output parameter really points: a file, a table in one, or elsewhere."""

from __future__ import annotations

from pathlib import Path

from osgeo import gdal
from qgis.core import (
    QgsDataSourceUri,
    QgsProcessingOutputLayerDefinition,
    QgsProperty,
    QgsProviderRegistry,
    QgsVectorFileWriter,
)

from .context import Context, Output


def file_of(context: Context, output: Output) -> tuple[str, str | None]:
    """The file that an output names, if any, and the table where it writes only one."""
    value = output.value
    if isinstance(value, QgsProcessingOutputLayerDefinition):
        value = value.sink
    if isinstance(value, QgsProperty):
        value = value.valueAsString(context.qgis.expressionContext())[0]
    destination = value if isinstance(value, str) and value != "TEMPORARY_OUTPUT" else ""
    if destination.startswith("ogr:"):
        uri = QgsDataSourceUri(destination[4:])
        return uri.database() or destination[4:], uri.table() or None
    # QGIS also takes “postgis”, its old name for a provider.
    if destination.split(":")[0] in ("postgis", *QgsProviderRegistry.instance().providerList()):
        return "", None
    path, _, options = destination.partition("|")
    return _with_ending(output, path), options.partition("layername=")[2] or None


def _with_ending(output: Output, path: str) -> str:
    """The file that is really written, where the name states no format that QGIS writes."""
    definition = output.algorithm.parameterDefinition(output.name)
    suffix = Path(path).suffix
    if not path or definition.type() == "folderDestination":
        return path
    if not suffix:
        return f"{path}.{definition.defaultFileExtension()}"
    if definition.type() == "sink" and suffix.lower() == ".dbf":  # QGIS would write x.dbf.dbf
        return f"{path[: -len(suffix)]}.shp"
    is_unknown = definition.type() == "sink" and not QgsVectorFileWriter.driverForExtension(suffix)
    return f"{path}.gpkg" if is_unknown else path


def appends(output: Output) -> bool:
    value = output.value
    return isinstance(value, QgsProcessingOutputLayerDefinition) and bool(value.useRemapping())


def redirected(output: Output, path: Path) -> QgsProcessingOutputLayerDefinition:
    """The output at another path, with its encoding but not to be loaded."""
    definition = QgsProcessingOutputLayerDefinition(str(path))
    definition.createOptions = getattr(output.value, "createOptions", {})
    return definition


def renamed(output: Output, path: str) -> QgsProcessingOutputLayerDefinition:
    """The output under its full file name, to be loaded if the user asked for that."""
    value = output.value
    is_definition = isinstance(value, QgsProcessingOutputLayerDefinition)
    definition = QgsProcessingOutputLayerDefinition(value if is_definition else path)
    definition.sink = QgsProperty.fromValue(path)
    return definition


def remove_table(path: str, table: str) -> None:
    dataset = gdal.OpenEx(path, gdal.OF_VECTOR | gdal.OF_UPDATE)
    if dataset is not None:
        dataset.DeleteLayer(table)
