"""The toolbox's menu entry, from QGIS 4.4 on."""

from __future__ import annotations

from typing import Any

import qgis.gui
from qgis.core import QgsApplication
from qgis.gui import QgsGui, QgsModelDesignerDialog

from ....models.messages import tr
from ..workflows import Workflow

# So that tools which import every module can do so in an earlier QGIS.
_Action: Any = getattr(qgis.gui, "QgsProcessingToolboxContextAction", object)
# Python would close a window that it holds no reference to, with its unsaved model.
_windows: list[QgsModelDesignerDialog] = []


class OpenInDesigner(_Action):
    def __init__(self) -> None:
        super().__init__(tr("Open a Copy in the Model Designer…"))

    def add_to_toolbox(self) -> None:
        QgsGui.processingGuiRegistry().registerProviderToolboxContextAction("inhabit", self)

    def remove_from_toolbox(self) -> None:
        QgsGui.processingGuiRegistry().deregisterProviderToolboxContextActions("inhabit")

    def isCompatibleWithAlgorithm(self, provider_id: str, name: str) -> bool:
        return isinstance(_algorithm(provider_id, name), Workflow)

    def trigger(self, context: Any) -> None:
        workflow = _algorithm(context.providerId(), context.algorithmName())
        window = QgsModelDesignerDialog()
        window.setModel(workflow.editable_copy())
        window.show()
        _windows.append(window)


def _algorithm(provider_id: str, name: str) -> Any:
    return QgsApplication.processingRegistry().algorithmById(f"{provider_id}:{name}")
