"""Styles an output when QGIS loads it into the project."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from math import isfinite
from typing import Any

from qgis.core import (
    QgsColorRampShader,
    QgsExpression,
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
_waiting: dict[str, _Dresser] = {}
_MOST_OUTLINED = 3000
Step = Callable[[Any], None]  # done to a layer once it is in the project


def dress_on_loading(
    context: QgsProcessingContext,
    destination: str,
    style: Style | None,
    aliases: Mapping[str, str] | None = None,
    then: Step | None = None,
    height: int = 0,
) -> None:
    """From QGIS 3.32, a layer of greater `height` is drawn above."""
    if context.willLoadLayerOnCompletion(destination):
        context.layerToLoadOnCompletionDetails(destination).layerSortKey = height
        _waiting[destination] = _Dresser(style, aliases or {}, then)
        context.layerToLoadOnCompletionDetails(destination).setPostProcessor(_waiting[destination])


def do_not_load(context: QgsProcessingContext, destination: str) -> None:
    """An empty layer would become the active one, and so the next dialog's input."""
    layers = context.layersToLoadOnCompletion()
    if layers.pop(destination, None) is not None:
        context.setLayersToLoadOnCompletion(layers)


class _Dresser(QgsProcessingLayerPostProcessorInterface):
    def __init__(self, style: Style | None, aliases: Mapping[str, str], then: Step | None) -> None:
        super().__init__()
        self._style, self._aliases, self._then = style, aliases, then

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
    from qgis.utils import iface

    if iface is not None:
        map_canvas, extent, crs = iface.mapCanvas(), layer.extent().buffered(300), layer.crs()
        area = QgsReferencedRectangle(extent, crs)
        QTimer.singleShot(200, lambda: (map_canvas.setReferencedExtent(area), map_canvas.refresh()))


def set_aliases(layer: QgsVectorLayer, aliases: Mapping[str, str]) -> None:
    for name, alias in aliases.items():
        layer.setFieldAlias(layer.fields().indexOf(name), alias)


def apply(layer: QgsVectorLayer | QgsRasterLayer, style: Style) -> None:
    if isinstance(layer, QgsRasterLayer):
        layer.setRenderer(_raster_renderer(layer, style))
    elif layer.isSpatial():
        layer.setRenderer(_vector_renderer(layer, style))
    layer.setOpacity(style.opacity)
    layer.triggerRepaint()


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
    # Grey outlines would hide the colours of many small buildings.
    outline = "#707070" if layer.featureCount() <= _MOST_OUTLINED else colour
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
        if item.high > 0
    ]
    ramp = QgsColorRampShader()
    ramp.setColorRampType(QgsColorRampShader.Type.Discrete)
    ramp.setColorRampItemList(items)
    shader = QgsRasterShader()
    shader.setRasterShaderFunction(ramp)
    return QgsSingleBandPseudoColorRenderer(layer.dataProvider(), 1, shader)
