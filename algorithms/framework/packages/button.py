"""The button in the desktop's message bar that opens the installer."""

from __future__ import annotations

from html import escape

import qgis.utils
from qgis import processing
from qgis.core import Qgis
from qgis.gui import QgisInterface
from qgis.PyQt.QtCore import QObject, pyqtSignal, pyqtSlot
from qgis.PyQt.QtWidgets import QPushButton

from ....models.messages import tr

_ITEM_NAME = "inhabit-install"


class _Messenger(QObject):
    """Made on the main thread as the plugin loads, so its slot runs there whoever signals."""

    lacking = pyqtSignal(str, bool)

    def __init__(self) -> None:
        super().__init__()
        self.lacking.connect(self._show)

    @pyqtSlot(str, bool)
    def _show(self, problem: str, extras: bool) -> None:
        _withdraw()
        button = QPushButton(tr("Install Python packages"))
        button.clicked.connect(lambda: _open_installer(extras))
        bar = qgis.utils.iface.messageBar()
        item = bar.createMessage(tr("Inhabit"), escape(problem))
        item.setObjectName(_ITEM_NAME)
        item.layout().addWidget(button)
        bar.pushWidget(item, Qgis.MessageLevel.Warning, 0)  # it stays until it is closed


def _open_installer(extras: bool) -> None:
    if processing.execAlgorithmDialog("inhabit:installpackages", {"EXTRAS": extras}):
        _withdraw()


def _withdraw() -> None:
    bar = qgis.utils.iface.messageBar()
    for item in bar.items():
        if item.objectName() == _ITEM_NAME:
            bar.popWidget(item)


_messenger = _Messenger()


def offer(problem: str, extras: bool) -> None:
    """Show the button, from any thread. Outside the desktop it does nothing."""
    if isinstance(qgis.utils.iface, QgisInterface):
        _messenger.lacking.emit(problem, extras)
