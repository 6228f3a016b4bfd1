"""A tour of the desktop: the main job, a model, batch mode, every dialog, and a reload."""

import sys
from pathlib import Path

import numpy as np
import processing
import qgis.utils
from driving import FOLDER, look, press_run, project, registry, start, wait
from processing.core.ProcessingResults import resultsList
from processing.gui.BatchAlgorithmDialog import BatchAlgorithmDialog
from processing.gui.ProviderActions import ProviderContextMenuActions
from qgis.core import QgsApplication, QgsRasterLayer
from qgis.gui import QgsModelDesignerDialog
from qgis.PyQt.QtCore import Qt, QTimer
from qgis.PyQt.QtGui import QImage
from qgis.PyQt.QtTest import QTest
from qgis.utils import iface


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
    colours = look(layers[0])["colours"][:-1]  # without NULL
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


def preselected(city):
    """What the dialog holds once the layers are chosen, and once the floors are cleared."""
    layers = {"INPUT": city["streets"], "POIS": city["pois"], "BUILDINGS": city["buildings"]}
    dialog = processing.createAlgorithmDialog("inhabit:estimatepopulation", layers)
    wrappers = dialog.mainWidget().wrappers

    def values():
        names = ("FLOORS_FIELD", "CATEGORY_FIELD", "FIND_FIELDS")
        return [wrappers[name].parameterValue() or None for name in names]

    chosen = values()
    dialog.resize(1000, 900)
    dialog.show()
    wait()
    dialog.grab().save(str(FOLDER / "preselected.png"))
    QTest.keyClick(wrappers["FLOORS_FIELD"].wrappedWidget(), Qt.Key.Key_Home)
    cleared = values()
    dialog.close()
    return [chosen, cleared]


def print_map(layer):
    press_run("printmap", INPUT=layer, TITLE="人口密度", OUTPUT=str(FOLDER / "map.png"))
    (layout,) = project.layoutManager().layouts()
    designer = iface.openLayoutDesigner(layout)
    designer.window().resize(1400, 900)
    wait(seconds=1.5)
    designer.window().grab().save(str(FOLDER / "layout.png"))
    designer.close()
    return {
        "layout": layout.name(),
        "colours": [look(each)["colours"] for each in layout.itemById("map").layers()],
    }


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
    found["printed"] = print_map(zones[0])
    found["preselected"] = preselected(city)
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


start(session)
