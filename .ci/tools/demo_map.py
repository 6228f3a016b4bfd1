"""Draw the demo's buildings by their people, in the plugin's own style."""

from __future__ import annotations

from pathlib import Path

from qgis.core import (
    QgsFillSymbol,
    QgsLineSymbol,
    QgsMapRendererSequentialJob,
    QgsMapSettings,
    QgsSingleSymbolRenderer,
    QgsVectorLayer,
)
from qgis.PyQt.QtCore import QSize
from qgis.PyQt.QtGui import QColor, QFont, QImage, QPainter

from inhabit.algorithms.display import renderers, styles


def draw(folder: Path) -> None:
    buildings, parcels, river, streets = layers = [
        QgsVectorLayer(str(folder / f"{name}.gpkg"))
        for name in ("buildings", "city/parcels", "city/rivers", "streets")
    ]
    style = styles.sequential("people", [each["people"] for each in buildings.getFeatures()])
    renderers.apply(buildings, style)
    water = {"color": "#a6cbe3", "width": "130", "width_unit": "MapUnit"}
    land = {"color": "#f4f2ec", "outline_color": "#a8a59c", "outline_width": "0.2"}
    block = {"color": "#c9c7c1", "outline_style": "no"}
    river.setRenderer(QgsSingleSymbolRenderer(QgsLineSymbol.createSimple(water)))
    streets.setRenderer(QgsSingleSymbolRenderer(QgsFillSymbol.createSimple(land)))
    parcels.setRenderer(QgsSingleSymbolRenderer(QgsFillSymbol.createSimple(block)))

    settings = QgsMapSettings()
    settings.setLayers(layers)
    settings.setDestinationCrs(streets.crs())
    settings.setExtent(streets.extent().buffered(500))
    settings.setOutputSize(QSize(2200, 1460))
    job = QgsMapRendererSequentialJob(settings)
    job.start()
    job.waitForFinished()
    image = job.renderedImage()
    add_legend(image, style)
    if not image.save(str(folder / "map.png")):
        raise OSError(f"Could not write the map in {folder}")


def add_legend(image: QImage, style: styles.Style) -> None:
    painter, font = QPainter(image), QFont()
    font.setPixelSize(36)
    painter.setFont(font)
    painter.drawText(40, 62, "People in each building of the synthetic sample city")
    font.setPixelSize(26)
    painter.setFont(font)
    for number, item in enumerate(style.classes):
        left, top = 40 + 210 * number, image.height() - 62
        painter.fillRect(left, top, 40, 30, QColor(item.colour))
        painter.drawText(left + 52, top + 24, item.label)
    painter.end()
