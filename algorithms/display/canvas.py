"""Styles an output when QGIS loads it into the project."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from math import isfinite
from typing import Any

import qgis.utils
from qgis.core import (
    Qgis,
    QgsColorRampShader,
    QgsExpression,
    QgsFeatureRequest,
    QgsFillSymbol,
    QgsLineSymbol,
    QgsMarkerSymbol,
    QgsProcessingContext,
    QgsProcessingLayerPostProcessorInterface,
    QgsRasterLayer,
    QgsRasterShader,
    QgsReferencedRectangle,
    QgsRuleBasedRenderer,
    QgsSingleBandPseudoColorRenderer,
    QgsVectorLayer,
    QgsWkbTypes,
)
from qgis.PyQt.QtCore import QTimer
from qgis.PyQt.QtGui import QColor

from ...models.messages import tr
from .styles import NULL_COLOUR, MapClass, Style

# QGIS keeps no Python reference to a post-processor, and one without any does nothing.
_waiting: dict[str, _Styler] = {}
_MOST_OUTLINED = 3000
_FEW = 5  # shapes in view, of a layer that has many more
_SAMPLED = 2000  # rows, as they may repeat a shape by year or event
_SPECK = 10  # times that a layer fits across the view
Step = Callable[[Any], None]  # done to a layer once it is in the project


def style_on_loading(
    context: QgsProcessingContext,
    destination: str,
    style: Style | None,
    aliases: Mapping[str, str] | None = None,
    then: Step | None = None,
    height: int = 0,
) -> None:
    """From QGIS 3.32, a layer of greater `height` is drawn above. 0 is the main result."""
    if context.willLoadLayerOnCompletion(destination):
        context.layerToLoadOnCompletionDetails(destination).layerSortKey = height
        then = then or (_bring_into_view if height == 0 else None)
        _attach(context, destination, _Styler(style, aliases or {}, then))


def _attach(context: QgsProcessingContext, destination: str, styler: _Styler) -> None:
    _waiting[destination] = styler
    context.layerToLoadOnCompletionDetails(destination).setPostProcessor(styler)


def do_not_load(context: QgsProcessingContext, destination: str) -> None:
    """An empty layer would become the active one, and so the next dialog's input."""
    layers = context.layersToLoadOnCompletion()
    if layers.pop(destination, None) is not None:
        context.setLayersToLoadOnCompletion(layers)


class _Styler(QgsProcessingLayerPostProcessorInterface):
    def __init__(self, style: Style | None, aliases: Mapping[str, str], then: Step | None) -> None:
        super().__init__()
        self._style = style
        self._aliases = aliases
        self._then = then

    def also_style(self, context: QgsProcessingContext, destination: str) -> None:
        """For a workflow, whose layers are written under one name and loaded under another."""
        _attach(context, destination, _Styler(self._style, self._aliases, self._then))

    def postProcessLayer(self, layer: Any, context: Any, feedback: Any) -> None:
        if isinstance(layer, QgsVectorLayer):
            set_aliases(layer, self._aliases)
        if self._style is not None:
            apply(layer, self._style)
        if self._then is not None:
            self._then(layer)


def hide(layer: Any) -> None:
    node = layer.project() and layer.project().layerTreeRoot().findLayer(layer.id())
    if node:
        node.setItemVisibilityChecked(False)
        node.setExpanded(False)


def zoom_to(layer: Any) -> None:
    """A moment later, as QGIS zooms to everything once the first layers have arrived."""
    iface = qgis.utils.iface
    if iface is None:
        return
    extent = layer.extent()
    area = QgsReferencedRectangle(extent.buffered(0.03 * extent.width()), layer.crs())

    def zoom() -> None:
        iface.mapCanvas().setReferencedExtent(area)  # noqa: QGS202
        iface.mapCanvas().refresh()

    QTimer.singleShot(200, zoom)


def _bring_into_view(layer: Any) -> None:
    """A view that already shows the layer, or a part of it, is the user's own choice."""
    iface = qgis.utils.iface
    if iface is None or not layer.isSpatial() or layer.extent().isEmpty():
        return
    settings = iface.mapCanvas().mapSettings()
    view = settings.mapToLayerCoordinates(layer, settings.visibleExtent())
    extent = layer.extent()
    is_speck = view.width() > _SPECK * extent.width() and view.height() > _SPECK * extent.height()
    is_missed = not view.intersects(extent)
    if isinstance(layer, QgsVectorLayer) and layer.featureCount() > 2 * _FEW:
        seen = layer.getFeatures(QgsFeatureRequest(view).setNoAttributes().setLimit(_SAMPLED))
        is_missed = len({each.geometry().boundingBox().toString() for each in seen}) < _FEW
    if is_speck or is_missed:
        zoom_to(layer)


def set_aliases(layer: QgsVectorLayer, aliases: Mapping[str, str]) -> None:
    for name, alias in aliases.items():
        layer.setFieldAlias(layer.fields().indexOf(name), alias)


def apply(layer: QgsVectorLayer | QgsRasterLayer, style: Style) -> None:
    # Earlier maps would tint a see-through layer. Before 3.32 it may land on its buildings.
    if style.opacity < 1 and Qgis.QGIS_VERSION_INT >= 33200:
        pale = (replace(c, colour=_on_white(c.colour, style.opacity)) for c in style.classes)
        style = replace(style, classes=tuple(pale), opacity=1.0)
    if isinstance(layer, QgsRasterLayer):
        layer.setRenderer(_raster_renderer(layer, style))
    elif layer.isSpatial():
        layer.setRenderer(_vector_renderer(layer, style))
    layer.setOpacity(style.opacity)
    layer.triggerRepaint()


def _on_white(colour: str, opacity: float) -> str:
    channels = QColor(colour).getRgb()[:3]
    return QColor(*(round(255 - opacity * (255 - channel)) for channel in channels)).name()


def _vector_renderer(layer: QgsVectorLayer, style: Style) -> QgsRuleBasedRenderer:
    # A shapefile cuts names to ten characters.
    name = style.field if layer.fields().lookupField(style.field) >= 0 else style.field[:10]
    field = QgsExpression.quotedColumnRef(name)
    rules = [(_symbol(layer, c.colour), _condition(field, c), c.label) for c in style.classes]
    rules.append((_symbol(layer, NULL_COLOUR), f"{field} IS NULL", tr("No value")))
    if style.range_field:
        condition = f"{QgsExpression.quotedColumnRef(style.range_field)} = 0"
        rules.append((_hatch(layer), condition, tr("Outside the model's range")))
    root = QgsRuleBasedRenderer.Rule(None)
    if any(item.label for item in style.classes):
        # A layer's name does not tell a count from a density or an error. The heading is no
        # parent of the classes, as QGIS would fold them away.
        title = layer.attributeDisplayName(layer.fields().lookupField(name))
        root.appendChild(QgsRuleBasedRenderer.Rule(None, 0, 0, "FALSE", title))
    parents = [] if style.pages else [root]
    for page in style.pages:
        condition = QgsExpression.createFieldEqualityExpression(style.page_field, page)
        parents.append(QgsRuleBasedRenderer.Rule(None, 0, 0, condition, str(page)))
        parents[-1].setActive(len(parents) == 1)
        root.appendChild(parents[-1])
    for parent in parents:
        for symbol, condition, label in rules:
            parent.appendChild(QgsRuleBasedRenderer.Rule(symbol.clone(), 0, 0, condition, label))
    return QgsRuleBasedRenderer(root)


def _condition(field: str, item: MapClass) -> str:
    if item.value is not None:
        return f"{field} = {QgsExpression.quotedValue(item.value)}"
    bounds = ((">=", item.low), ("<", item.high))
    tests = [f"{field} {sign} {edge!r}" for sign, edge in bounds if isfinite(edge)]
    return " AND ".join(tests) or f"{field} IS NOT NULL"


def _symbol(layer: QgsVectorLayer, colour: str) -> Any:
    if layer.geometryType() == QgsWkbTypes.GeometryType.PointGeometry:
        return QgsMarkerSymbol.createSimple({"color": colour, "size": "1.6", "outline_style": "no"})
    if layer.geometryType() == QgsWkbTypes.GeometryType.LineGeometry:
        return QgsLineSymbol.createSimple({"color": colour, "width": "0.35"})
    # Seen from afar, a small building is all outline.
    outline = (
        QColor(colour).darker(140).name() if layer.featureCount() <= _MOST_OUTLINED else colour
    )
    return QgsFillSymbol.createSimple(
        {"color": colour, "outline_color": outline, "outline_width": "0.1"}
    )


def _hatch(layer: QgsVectorLayer) -> Any:
    if layer.geometryType() != QgsWkbTypes.GeometryType.PolygonGeometry:
        return _symbol(layer, "#000000")
    return QgsFillSymbol.createSimple(
        {"color": "#333333", "style": "b_diagonal", "outline_style": "no"}
    )


def _raster_renderer(layer: QgsRasterLayer, style: Style) -> QgsSingleBandPseudoColorRenderer:
    """Empty cells are see-through, so that the map below shows."""
    items = [QgsColorRampShader.ColorRampItem(0, QColor(0, 0, 0, 0), "0")]
    items += [
        QgsColorRampShader.ColorRampItem(item.high, QColor(item.colour), item.label)
        for item in style.classes
        if item.high > 0 and item.label != items[0].label
    ]
    ramp = QgsColorRampShader()
    ramp.setColorRampType(QgsColorRampShader.Type.Discrete)
    ramp.setColorRampItemList(items)
    shader = QgsRasterShader()
    shader.setRasterShaderFunction(ramp)
    return QgsSingleBandPseudoColorRenderer(layer.dataProvider(), 1, shader)
