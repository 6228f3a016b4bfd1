"""Keeps coordinate systems whole when a worker thread ends.

QGIS caches every CRS. When a thread ends, half a minute after its last task, each cached CRS that
it made is emptied, in every layer that shares it: it stays "valid", but has no definition.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from qgis.core import (
    QgsApplication,
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransform,
    QgsMapLayer,
    QgsProcessingContext,
    QgsRasterLayer,
    QgsVectorLayer,
)
from qgis.PyQt.QtCore import QThread


def release_from_threads(context: QgsProcessingContext) -> None:
    """A CRS that is in no cache outlives the thread that made it."""
    QgsCoordinateTransform.invalidateCache()
    QgsCoordinateReferenceSystem.invalidateCache()
    if QThread.currentThread() == QgsApplication.instance().thread():
        # Cached by the main thread, these stay safe for other providers' algorithms too.
        for code in {"EPSG:4326", *(layer.crs().authid() for layer in _layers(context))}:
            QgsCoordinateReferenceSystem(code)


def restore_emptied(context: QgsProcessingContext, values: Iterable[Any]) -> None:
    """Give its CRS back to each layer that a run could read. Call `release_from_threads` first."""
    given = [value for value in values if isinstance(value, QgsMapLayer)]
    for layer in [*given, *_layers(context)]:
        if layer.crs().isValid() and not layer.crs().toWkt():
            whole = _rebuilt(layer)
            # QGIS ignores a CRS that it takes for the one that the layer has.
            layer.setCrs(QgsCoordinateReferenceSystem(), False)
            layer.setCrs(whole, False)


def _layers(context: QgsProcessingContext) -> list[QgsMapLayer]:
    stores = filter(None, [context.temporaryLayerStore(), context.project()])
    return [layer for store in stores for layer in store.mapLayers().values()]


def _rebuilt(layer: QgsMapLayer) -> QgsCoordinateReferenceSystem:
    """From its code, or else from its source, which holds the CRS for a temporary layer too."""
    if layer.crs().authid():
        return QgsCoordinateReferenceSystem(layer.crs().authid())
    kind = QgsRasterLayer if isinstance(layer, QgsRasterLayer) else QgsVectorLayer
    return kind(layer.source(), "", layer.providerType()).crs()
