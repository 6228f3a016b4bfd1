"""Finds every file behind a run's parameters, so that a clash is refused before the work."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from osgeo import gdal
from qgis.core import (
    QgsDataSourceUri,
    QgsMapLayer,
    QgsProcessingAlgorithm,
    QgsProcessingContext,
    QgsProcessingFeatureSourceDefinition,
    QgsProcessingUtils,
    QgsProperty,
    QgsProviderRegistry,
    QgsVectorLayer,
)

from .. import destinations
from ..destinations import Destination
from ..files import Files, clash
from ..gdal_errors import opened
from . import databases

_INPUT_TYPES = ("source", "vector", "raster", "layer", "multilayer", "file")
# These name no other file, and GDAL may read them to the end just to open them.
_SELF_CONTAINED = (
    *(".csv", ".tsv", ".txt", ".xls", ".xlsx", ".ods"),
    *(".json", ".geojson", ".gml", ".kml", ".shp", ".inhabit"),
)
_ARCHIVE_PREFIXES = re.compile(r"^(/vsi(zip|gzip|tar|7z|rar)/\{?)+")
_A_RASTER = "\0raster"  # a table that no layer can be named after


def declare(
    files: Files,
    algorithm: QgsProcessingAlgorithm,
    parameters: dict[str, Any],
    qgis: QgsProcessingContext,
) -> dict[str, Destination]:
    """Protect the inputs and claim the outputs. Returns those that are files, by parameter."""
    outputs = algorithm.destinationParameterDefinitions()
    addresses = [destinations.as_text(parameters.get(each.name()), qgis) for each in outputs]
    if not any(address and not address.startswith("memory:") for address in addresses):
        return {}
    server_tables = {server_table(address.partition(":")[2]) for address in addresses} - {None}
    for definition in algorithm.parameterDefinitions():
        if definition.type() in _INPUT_TYPES:
            for provider, source in _sources(parameters.get(definition.name()), qgis):
                if (table := server_table(source)) and table in server_tables:
                    raise clash(table[-1])
                _protect(files, provider, source, definition.type() == "raster")
    claimed = {}
    for definition in outputs:
        destination = destinations.file_of(definition, parameters.get(definition.name()), qgis)
        if destination is None:
            continue
        if definition.type() == "folderDestination":
            files.claim_folder(destination.path)
        else:
            files.claim(*destination)
            claimed[definition.name()] = destination
    return claimed


def server_table(address: str) -> tuple[str, ...] | None:
    """What tells one table of a database from another, whoever logs in."""
    if " table=" not in address:
        return None
    uri = QgsDataSourceUri(address.removeprefix("//"))
    return uri.service(), uri.host(), uri.database(), uri.schema() or "public", uri.table()


def _sources(value: Any, qgis: QgsProcessingContext) -> Iterator[tuple[str, str]]:
    """The provider and source of each layer or file in a parameter's value."""
    if isinstance(value, QgsProcessingFeatureSourceDefinition):
        value = value.source
    if isinstance(value, QgsProperty):
        value = value.value(qgis.expressionContext())[0]
    if isinstance(value, (list, tuple)):
        for item in value:
            yield from _sources(item, qgis)
    elif isinstance(value, QgsMapLayer):
        yield from _layer_sources(value, qgis, set())
    elif isinstance(value, str) and value:
        is_file = os.path.exists(value.partition("|")[0])
        if is_file:
            yield "ogr", value
        # A file is not opened for this: that takes long with a large table.
        layer = QgsProcessingUtils.mapLayerFromString(value, qgis, not is_file)
        if layer is not None:
            yield from _layer_sources(layer, qgis, set())


def _layer_sources(
    layer: QgsMapLayer, qgis: QgsProcessingContext, seen: set[str]
) -> Iterator[tuple[str, str]]:
    """Also those of the layers that it joins, or that a virtual layer queries."""
    seen.add(layer.id())
    yield layer.providerType(), layer.source()
    if not isinstance(layer, QgsVectorLayer):
        return
    others = [join.joinLayerId() for join in layer.vectorJoins()]
    others += [dependency.layerId() for dependency in layer.dependencies()]
    for other in map(qgis.getMapLayer, others):
        if other is not None and other.id() not in seen:
            yield from _layer_sources(other, qgis, seen)


def _protect(files: Files, provider: str, source: str, is_raster: bool) -> None:
    location = QgsProviderRegistry.instance().decodeUri(provider, source)
    path = location.get("path")
    if not path:
        return
    if location.get("vsiPrefix"):
        path = location["vsiPrefix"] + path
    if os.path.isfile(path) and databases.is_database(Path(path)):
        table = location.get("layerName") or _table_by_number(path, location)
        files.protect(path, _A_RASTER if is_raster else table)
        return
    for file in _files_behind(path, set()):
        files.protect(file)


def _table_by_number(path: str, location: dict[str, Any]) -> str:
    """A source without a layer's name opens the first table, unless it gives a number."""
    number = location.get("layerId")
    names = databases.table_names(Path(path))[number if isinstance(number, int) else 0 :]
    return names[0] if names else _A_RASTER


def _files_behind(path: str, seen: set[str]) -> Iterator[str]:
    """The file or the archive that holds it, and all that GDAL reads with it, as for a VRT."""
    seen.add(path)
    if path.startswith("/vsi"):
        inside = Path(_ARCHIVE_PREFIXES.sub("", path).replace("}", ""))
        yield from (str(each) for each in (inside, *inside.parents) if os.path.isfile(each))
        return
    yield path
    if Path(path).suffix.lower() in _SELF_CONTAINED or "://" in path:
        return
    dataset = opened(path, gdal.OF_RASTER | gdal.OF_VECTOR)
    listed = dataset.GetFileList() if dataset is not None else None
    for file in listed or ():
        if file not in seen:
            yield from _files_behind(file, seen)
