"""Makes the result of suggestlabels ready for filling in."""

from __future__ import annotations

from collections.abc import Sequence

from qgis.core import (
    QgsConditionalStyle,
    QgsEditorWidgetSetup,
    QgsPalLayerSettings,
    QgsTextBufferSettings,
    QgsTextFormat,
    QgsValueMapFieldFormatter,
    QgsVectorLayer,
    QgsVectorLayerSimpleLabeling,
)
from qgis.PyQt.QtGui import QColor

from ...models.messages import tr
from .styles import MapClass, Style

_ASKED_COLOUR = "#e4002b"
_ASKED_ROW_COLOUR = "#fff3c4"
_IS_A_ROUND = "inhabit/labelling"
_WIDTH = 170  # pixels, for the label and the coordinates


def style() -> Style:
    return Style("ask", (MapClass(tr("To label"), _ASKED_COLOUR),))


def prepare(layer: QgsVectorLayer, label_field: str, uses: Sequence[str]) -> None:
    """The asked buildings are numbered on the map, and come first in the table."""
    label = layer.fields().lookupField(label_field)
    if label >= 0:
        layer.setEditorWidgetSetup(label, _choice_of(uses))
    _arrange_table(layer, ["ask", label_field, "ask_where"])
    highlight = QgsConditionalStyle('"ask" IS NOT NULL')
    highlight.setName(tr("To label"))
    highlight.setBackgroundColor(QColor(_ASKED_ROW_COLOUR))
    highlight.setTextColor(QColor("black"))  # a dark theme's would be white
    layer.conditionalStyles().setRowStyles([highlight])
    layer.setDisplayExpression('"ask"')
    layer.setLabeling(QgsVectorLayerSimpleLabeling(_numbers()))
    layer.setLabelsEnabled(True)
    _unnumber_earlier_rounds(layer)


def _unnumber_earlier_rounds(layer: QgsVectorLayer) -> None:
    """QGIS draws the numbers of a layer underneath too, so that each would stand twice."""
    layer.setCustomProperty(_IS_A_ROUND, True)
    for other in layer.project().mapLayers().values() if layer.project() else ():
        if other.id() != layer.id() and other.customProperty(_IS_A_ROUND):
            other.setLabelsEnabled(False)
            other.triggerRepaint()


def _choice_of(uses: Sequence[str]) -> QgsEditorWidgetSetup:
    """A drop-down. Until two uses are known, a box that offers whatever was typed before."""
    if len(uses) < 2:
        return QgsEditorWidgetSetup("UniqueValues", {"Editable": True})
    entries = [{"": QgsValueMapFieldFormatter.NULL_VALUE}, *({use: use} for use in uses)]
    return QgsEditorWidgetSetup("ValueMap", {"map": entries})


def _arrange_table(layer: QgsVectorLayer, in_front: Sequence[str]) -> None:
    place = {name.lower(): at for at, name in enumerate(in_front)}
    table = layer.attributeTableConfig()
    columns = sorted(table.columns(), key=lambda each: place.get(each.name.lower(), len(place)))
    for column in columns[1 : len(place)]:
        column.width = _WIDTH
    table.setColumns(columns)
    table.setSortExpression('coalesce("ask", 1000000)')  # NULL would sort first
    layer.setAttributeTableConfig(table)


def _numbers() -> QgsPalLayerSettings:
    halo = QgsTextBufferSettings()
    halo.setEnabled(True)
    text = QgsTextFormat()
    text.setColor(QColor(_ASKED_COLOUR))  # noqa: QGS202
    text.setBuffer(halo)
    settings = QgsPalLayerSettings()
    settings.fieldName = "ask"
    settings.setFormat(text)
    return settings
