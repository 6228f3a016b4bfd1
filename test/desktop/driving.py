"""For scripts that run inside the QGIS desktop and click as a user would."""

import json
import os
import sys
import traceback
from pathlib import Path

import processing
from qgis.core import QgsApplication, QgsProject, QgsVectorLayer
from qgis.PyQt.QtCore import QEventLoop, QThreadPool, QTimer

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
    identifier = algorithm if ":" in algorithm else f"inhabit:{algorithm}"
    before, tasks = set(project.mapLayers()), []
    dialog = processing.createAlgorithmDialog(identifier, parameters)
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
        return {"id": layer.id(), "renderer": layer.renderer().type()}
    renderer = layer.renderer()
    rules = renderer.rootRule().children() if hasattr(renderer, "rootRule") else []
    headings, rules = [r.label() for r in rules if not r.symbol()], [r for r in rules if r.symbol()]
    return {
        "id": layer.id(),
        "headings": headings,
        "colours": [rule.symbol().color().name() for rule in rules],
        "opacity": layer.opacity(),
        "rules": [rule.filterExpression() for rule in rules],
        "aliases": {field.name(): field.alias() for field in layer.fields()},
    }


def shorten_thread_lives():
    manager = QgsApplication.taskManager()
    pool = manager.threadPool() if hasattr(manager, "threadPool") else QThreadPool.globalInstance()
    pool.setExpiryTimeout(300)


def added(run, name=""):
    """The layer, of those that a run added, whose name starts so."""
    keys = [look["id"] for title, look in run["layers"].items() if title.startswith(name)]
    assert keys, run["log"]
    return project.mapLayer(keys[0])


def start(session):
    """Call `session(found)` once QGIS is up, save what it found as JSON, and leave."""
    QTimer.singleShot(500, lambda: _run(session))


def _run(session):
    found = {"faults": []}
    sys.excepthook = lambda *error: found["faults"].append(traceback.format_exception(*error))
    try:
        session(found)
    except Exception:
        found["faults"].append(traceback.format_exc())
    (FOLDER / "found.json").write_text(json.dumps(found, indent=1), encoding="utf-8")
    os._exit(0)  # a normal exit would ask whether to keep the temporary layers
