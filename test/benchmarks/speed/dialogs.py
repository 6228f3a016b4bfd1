"""Runs inside the QGIS desktop: presses Run in each step's dialog, and times it."""

import json
import time

from driving import FOLDER, press_run, project, start
from qgis.PyQt.QtCore import QCoreApplication, QEvent, QTimer


def session(found):
    """The window stands still for as long as its timer cannot tick."""
    ticks = []
    timer = QTimer()
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start(20)
    found["steps"] = {}
    for step, parameters in json.loads((FOLDER / "steps.json").read_text("utf-8")).items():
        cpu = time.process_time()
        ticks[:] = [time.perf_counter()]
        log = press_run(step.partition(":")[0], **parameters)["log"]
        assert "Execution completed" in log, log
        found["steps"][step] = {
            "wall": ticks[-1] - ticks[0],
            "cpu": time.process_time() - cpu,
            "frozen": max(later - earlier for earlier, later in zip(ticks, ticks[1:])),
        }
        # A closed dialog that Python has dropped, QGIS's own too, crashes if it sees a layer go.
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        project.clear()


start(session)
