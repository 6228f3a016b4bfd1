"""A new user's first run: it stops, the button installs what is missing, and it then works."""

import os
import sys

from driving import added, press_run, registry, start, wait
from qgis.core import QgsApplication
from qgis.gui import QgsProcessingAlgorithmDialogBase
from qgis.PyQt.QtCore import QTimer
from qgis.PyQt.QtWidgets import QPushButton
from qgis.utils import iface

CITY = os.environ["INHABIT_CITY"]
JOB = {
    "INPUT": f"{CITY}/streets.gpkg",
    "POPULATION_FIELD": "true_pop",
    "BUILDINGS": f"{CITY}/buildings.gpkg",
}


def buttons():
    items = [item for item in iface.messageBar().items() if item.objectName() == "inhabit-install"]
    return [item.findChild(QPushButton) for item in items]


def run_the_open_dialog(found):
    (dialog,) = (
        widget
        for widget in QgsApplication.topLevelWidgets()
        if isinstance(widget, QgsProcessingAlgorithmDialogBase) and widget.isVisible()
    )
    found["opened"] = dialog.algorithm().id()
    QTimer.singleShot(0, dialog.runButton().click)
    wait(dialog.algorithmFinished, 300)
    found["installed"] = dialog.results().get("PACKAGES")
    dialog.reject()


def session(found):
    press_run("estimatepopulation", **JOB)  # as in a model, the fault arises on a worker thread
    found["buttons after a run"] = len(buttons())
    found["can run"] = registry.algorithmById("inhabit:estimatepopulation").canExecute()[0]
    wait()
    (button,) = buttons()
    QTimer.singleShot(1000, lambda: run_the_open_dialog(found))
    button.click()
    found["buttons afterwards"] = len(buttons())
    zones = added(press_run("estimatepopulation", **JOB), "Population by zone")
    found["zones"] = zones.featureCount()
    found["numpy"] = sys.modules["numpy"].__file__


start(session)
