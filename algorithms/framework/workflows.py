"""The shipped .model3 workflows, as algorithms of our provider."""

from __future__ import annotations

from pathlib import Path

from processing.gui.ContextAction import ContextAction
from qgis.core import QgsProcessingModelAlgorithm
from qgis.PyQt.QtGui import QIcon

from ...models.messages import tr, translated
from . import about


def shipped() -> list[Workflow]:
    return [Workflow(path) for path in sorted((about.RESOURCES / "workflows").glob("*.model3"))]


def _load(model: QgsProcessingModelAlgorithm, path: Path) -> None:
    """With its inputs, steps and outputs in the user's language."""
    model.fromFile(str(path))
    for name in model.childAlgorithms():
        step = model.childAlgorithm(name)
        step.setDescription(translated(step.description()))
    for definition in model.parameterDefinitions():
        definition.setDescription(translated(definition.description()))
        definition.setHelp(translated(definition.help()))
        if definition.type() == "enum":
            definition.setOptions([translated(option) for option in definition.options()])


class Workflow(QgsProcessingModelAlgorithm):
    """Its id is its file's name, so that its title can be translated."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path = path
        _load(self, path)

    def createInstance(self) -> Workflow:
        return Workflow(self.path)

    def name(self) -> str:
        return self.path.stem

    def displayName(self) -> str:
        return translated(super().displayName())

    def groupId(self) -> str:
        return "workflows"

    def group(self) -> str:
        return tr("Workflows")

    def shortHelpString(self) -> str:
        return translated(self.helpContent().get("ALG_DESC", ""))

    def icon(self) -> QIcon:
        return QIcon(self.svgIconPath())

    def svgIconPath(self) -> str:
        return about.icon_path("inhabit")


class OpenInDesigner(ContextAction):
    """The toolbox offers its own "Edit Model" only for the user's models."""

    def __init__(self) -> None:
        super().__init__()
        self.name = tr("Open a Copy in the Model Designer…")

    def isEnabled(self) -> bool:
        return isinstance(self.itemData, Workflow)

    def execute(self) -> None:
        from processing.modeler.ModelerDialog import ModelerDialog

        copy = QgsProcessingModelAlgorithm()
        _load(copy, self.itemData.path)
        ModelerDialog.create(copy).show()
