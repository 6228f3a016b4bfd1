"""Runs inside the QGIS desktop, as a user would click, and writes what it finds as JSON."""

import json
import os
import sys
import traceback
from pathlib import Path

import numpy as np
import processing
import qgis.utils
from processing.core.ProcessingResults import resultsList
from processing.gui.BatchAlgorithmDialog import BatchAlgorithmDialog
from processing.gui.ProviderActions import ProviderContextMenuActions
from qgis.core import QgsApplication, QgsProject, QgsRasterLayer, QgsVectorLayer
from qgis.gui import QgsModelDesignerDialog
from qgis.PyQt.QtCore import QEventLoop, QTimer
from qgis.PyQt.QtGui import QImage
from qgis.utils import iface

FOLDER = Path(os.environ["INHABIT_DESKTOP"])
project, registry = QgsProject.instance(), QgsApplication.processingRegistry()


def wait(signal=None, seconds=0.3):
    loop, timer = QEventLoop(), QTimer()
    timer.timeout.connect(loop.quit)
    timer.start(int(seconds * 1000))
    if signal is not None:
        signal.connect(loop.quit)
    loop.exec()


def press_run(algorithm, **parameters):
    """Fill in the dialog, press Run, and return the layers that the run adds."""
    before, tasks = set(project.mapLayers()), []
    dialog = processing.createAlgorithmDialog(f"inhabit:{algorithm}", parameters)
    dialog.show()
    manager = QgsApplication.taskManager()
    link = manager.taskAdded.connect(
        lambda number: tasks.append(manager.task(number).description())
    )
    QTimer.singleShot(0, dialog.runButton().click)
    wait(dialog.algorithmFinished, 150)
    wait()
    manager.taskAdded.disconnect(link)
    dialog.saveLogToFile(str(FOLDER / "log.txt"))
    dialog.close()
    added = [layer for key, layer in project.mapLayers().items() if key not in before]
    log = (FOLDER / "log.txt").read_text(encoding="utf-8")
    return {"tasks": tasks, "log": log, "layers": {layer.name(): look(layer) for layer in added}}


def look(layer):
    if not isinstance(layer, QgsVectorLayer):
        return {"renderer": layer.renderer().type()}
    renderer = layer.renderer()
    rules = renderer.rootRule().children() if hasattr(renderer, "rootRule") else []
    headings, rules = [r.label() for r in rules if not r.symbol()], [r for r in rules if r.symbol()]
    return {
        "headings": headings,
        "colours": [rule.symbol().color().name() for rule in rules],
        "opacity": layer.opacity(),
        "rules": [rule.filterExpression() for rule in rules],
        "aliases": {field.name(): field.alias() for field in layer.fields()},
    }


def share_of_map_in_class_colours(layers):
    for node in project.layerTreeRoot().findLayers():
        node.setItemVisibilityChecked(node.layer() in layers)
    layers[0].setOpacity(1)
    canvas = iface.mapCanvas()
    canvas.setExtent(layers[0].extent().buffered(300))
    canvas.refresh()
    wait(canvas.mapCanvasRefreshed, 20)
    wait()
    iface.mainWindow().grab().save(str(FOLDER / "window.png"))
    image = canvas.grab().toImage().convertToFormat(QImage.Format.Format_RGB32)
    pixels = np.frombuffer(image.constBits().asstring(image.sizeInBytes()), np.uint32) & 0xFFFFFF
    colours = look(layers[0])["colours"][:-2]  # without NULL and the hatching
    return [float(np.mean(pixels == int(colour[1:], 16))) for colour in colours]


def open_workflows():
    opened = {}
    (action,) = qgis.utils.plugins["inhabit"].actions
    for algorithm in registry.providerById("inhabit").algorithms():
        action.setData(algorithm, None)
        if action in ProviderContextMenuActions.actions and action.isEnabled():
            action.execute()
            wait()
            for window in QgsApplication.topLevelWidgets():
                if isinstance(window, QgsModelDesignerDialog) and window.isVisible():
                    opened[algorithm.name()] = window.model().validate()[1]
                    window.resize(1500, 950)
                    wait()
                    window.grab().save(str(FOLDER / f"{algorithm.name()}.png"))
                    window.close()
    return opened


def open_dialogs():
    """Each dialog's title. The pictures are for people to look at."""
    titles = []
    for name in ids():
        dialog = processing.createAlgorithmDialog(name)
        dialog.resize(900, 800)
        dialog.show()
        wait(seconds=0.05)
        dialog.grab().save(str(FOLDER / f"dialog-{name.split(':')[1]}.png"))
        titles.append(dialog.windowTitle())
        dialog.close()
    return titles


def run_batch(city):
    algorithm = registry.createAlgorithmById("inhabit:populationgrid")
    dialog = BatchAlgorithmDialog(algorithm, iface.mainWindow())
    panel, paths = dialog.mainWidget(), [FOLDER / "fine.tif", FOLDER / "coarse.tif"]
    dialog.show()
    panel.addRow()
    context = processing.tools.dataobjects.createContext()
    for row, (cell, path) in enumerate(zip((100, 500), paths)):
        values = {
            "INPUT": city["buildings"].source(),
            "POPULATION_FIELD": "true_pop",
            "CELL_SIZE": cell,
        }
        for wrapper in filter(None, panel.wrappers[row]):
            wrapper.setParameterValue(values[wrapper.parameterDefinition().name()], context)
        panel.tblParameters.cellWidget(row + 1, len(values)).setValue(str(path))
    QTimer.singleShot(0, dialog.runButton().click)
    for _ in range(100):
        if not all(path.exists() for path in paths):
            wait(seconds=0.2)
    wait()
    dialog.close()
    return [QgsRasterLayer(str(path)).rasterUnitsPerPixelX() for path in paths]


def ids():
    return sorted(each.id() for each in registry.algorithms() if each.id().startswith("inhabit:"))


def session(found):
    iface.mainWindow().resize(1500, 900)
    found["heavy modules"] = [m for m in ("sklearn", "scipy", "matplotlib") if m in sys.modules]
    found["sample"] = press_run("samplecity", OUTPUT=str(FOLDER / "city"))
    wait(seconds=1.5)
    found["sample view"] = {
        "shown": sorted(layer.name() for layer in iface.mapCanvas().layers()),
        "width": iface.mapCanvas().extent().width(),
    }
    iface.mainWindow().grab().save(str(FOLDER / "sample.png"))
    city = {Path(layer.source()).stem: layer for layer in project.mapLayers().values()}
    sources = {
        "LIGHTS": city["lights"],
        "POIS": city["pois"],
        "CATEGORY_FIELD": "category",
        "BUILDINGS": city["buildings"],
        "FLOORS_FIELD": "floors",
    }
    job = {"INPUT": city["streets"], "POPULATION_FIELD": "true_pop", **sources}
    found["first"] = press_run("estimatepopulation", **job)
    found["second"] = press_run("estimatepopulation", **job, OUTPUT=str(FOLDER / "zones.gpkg"))
    found["reports"] = [Path(result.filename).is_file() for result in resultsList.getResults()]
    zones = [x for x in project.mapLayers().values() if "zones.gpkg" in x.source()]
    found["map"] = share_of_map_in_class_colours(zones)
    found["grid"] = press_run(
        "populationgrid", INPUT=city["buildings"], POPULATION_FIELD="true_pop"
    )
    found["model"] = press_run(
        "populationsteps",
        ZONES=city["streets"],
        NAME_FIELD="name",
        CENSUS=city["census"],
        CENSUS_NAME_FIELD="name",
        CENSUS_COUNT_FIELD="population",
        **sources,
    )
    found["widths"] = [iface.mapCanvas().extent().width()]
    for zones, raster in (("counties", "dem"), ("streets", "lights")):
        press_run("surfacestats", INPUT=city[zones], RASTER=city[raster])
        wait()
        found["widths"].append(iface.mapCanvas().extent().width())
    found["batch"] = run_batch(city)
    found["dialogs"] = open_dialogs()
    found["designer"] = open_workflows()
    found["loaded"] = ids()
    (action,) = qgis.utils.plugins["inhabit"].actions
    qgis.utils.unloadPlugin("inhabit")
    found["unloaded"] = ids() + [a.name for a in ProviderContextMenuActions.actions if a is action]
    qgis.utils.loadPlugin("inhabit")
    qgis.utils.startPlugin("inhabit")
    found["reloaded"] = ids()
    found["after reload"] = press_run("surfacestats", INPUT=city["streets"], RASTER=city["lights"])


def main():
    found = {"faults": []}
    sys.excepthook = lambda *error: found["faults"].append(traceback.format_exception(*error))
    try:
        session(found)
    except Exception:
        found["faults"].append(traceback.format_exc())
    (FOLDER / "found.json").write_text(json.dumps(found, indent=1), encoding="utf-8")
    os._exit(0)  # a normal exit would ask whether to keep the temporary layers


QTimer.singleShot(500, main)
