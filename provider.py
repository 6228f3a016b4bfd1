"""The plugin, and the Processing provider that it registers."""

from __future__ import annotations

import importlib
from pathlib import Path

from processing.gui.ProviderActions import ProviderContextMenuActions
from qgis.core import QgsApplication, QgsProcessingProvider
from qgis.PyQt.QtGui import QIcon

from .algorithms.framework import about, settings, translation, workflows
from .algorithms.framework.base import Algorithm, groups
from .models.messages import tr


def algorithm_classes() -> list[type[Algorithm]]:
    """Every algorithm of every group: one a file."""
    found = []
    for group in groups():
        for path in sorted((Path(__file__).parent / "algorithms" / group).glob("[!_]*.py")):
            module = importlib.import_module(f".algorithms.{group}.{path.stem}", __package__)
            found += [
                item
                for item in vars(module).values()
                if isinstance(item, type)
                and issubclass(item, Algorithm)
                and item.__module__ == module.__name__
            ]
    return found


class Provider(QgsProcessingProvider):
    def id(self) -> str:
        return "inhabit"

    def name(self) -> str:
        return tr("Inhabit")

    def versionInfo(self) -> str:
        return about.version()

    def icon(self) -> QIcon:
        return QIcon(self.svgIconPath())

    def svgIconPath(self) -> str:
        return about.icon_path("inhabit")

    def load(self) -> bool:
        settings.register(self.name(), self.icon())
        self.refreshAlgorithms()
        return True

    def unload(self) -> None:
        settings.unregister()

    def loadAlgorithms(self) -> None:
        for algorithm in algorithm_classes():
            self.addAlgorithm(algorithm())
        for workflow in workflows.shipped():
            self.addAlgorithm(workflow)


class Plugin:
    def __init__(self) -> None:
        self.provider: Provider | None = None
        self.actions: list[workflows.OpenInDesigner] = []

    def initProcessing(self) -> None:
        if self.provider is None:
            translation.install()
            self.provider = Provider()
            QgsApplication.processingRegistry().addProvider(self.provider)  # noqa: QGS202

    def initGui(self) -> None:
        self.initProcessing()
        self.actions = [workflows.OpenInDesigner()]
        ProviderContextMenuActions.registerProviderContextMenuActions(self.actions)

    def unload(self) -> None:
        ProviderContextMenuActions.deregisterProviderContextMenuActions(self.actions)
        self.actions = []
        if self.provider is not None:
            QgsApplication.processingRegistry().removeProvider("inhabit")  # noqa: QGS202
            self.provider = None
