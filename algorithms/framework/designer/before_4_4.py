"""The toolbox's menu entry, through the Python classes that QGIS 4.4 deprecates."""

from __future__ import annotations

from processing.gui.ContextAction import ContextAction
from processing.gui.ProviderActions import ProviderContextMenuActions
from processing.modeler.ModelerDialog import ModelerDialog

from ....models.messages import tr
from ..workflows import Workflow


class OpenInDesigner(ContextAction):
    def __init__(self) -> None:
        super().__init__()
        self.name = tr("Open a Copy in the Model Designer…")

    def add_to_toolbox(self) -> None:
        ProviderContextMenuActions.registerProviderContextMenuActions([self])

    def remove_from_toolbox(self) -> None:
        ProviderContextMenuActions.deregisterProviderContextMenuActions([self])

    def isEnabled(self) -> bool:
        return isinstance(self.itemData, Workflow)

    def execute(self) -> None:
        ModelerDialog.create(self.itemData.editable_copy()).show()
