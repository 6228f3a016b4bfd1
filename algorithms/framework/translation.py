"""Simplified Chinese, where QGIS itself is in Chinese."""

from __future__ import annotations

from qgis.core import QgsApplication
from qgis.PyQt.QtCore import QTranslator

from ...models.messages import use_translator
from .about import RESOURCES

CONTEXT = "Inhabit"
CATALOGUE = RESOURCES / "i18n" / "inhabit_zh_CN.qm"


def install(locale: str = "") -> None:
    """The translator stays our own, so unloading the plugin leaves nothing in the application."""
    translator = QTranslator()
    if (locale or QgsApplication.locale()).startswith("zh") and translator.load(str(CATALOGUE)):
        use_translator(lambda text: translator.translate(CONTEXT, text.encode()) or text)
    else:
        use_translator(str)
