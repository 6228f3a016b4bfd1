"""What the accuracy and speed runs share: a running QGIS, the real data, and a row of results."""

import os
import sys
from pathlib import Path
from typing import NamedTuple, Optional

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
sys.path.insert(0, str(Path(__file__).parents[1]))

from qgis.core import QgsApplication

import helpers

_running = []


class Check(NamedTuple):
    """A measured figure. One that is only reported has no target, and `met` None."""

    what: str
    measured: str
    target: str = ""
    met: Optional[bool] = None


def start():
    """Start QGIS with the plugin, and return its provider."""
    application = QgsApplication([], False)
    application.initQgis()
    from processing.core.Processing import Processing

    Processing.initialize()
    _running.extend([application, helpers.load_plugin()])
    return _running[-1].provider


def data(relative):
    if not os.environ.get("INHABIT_DATA"):
        sys.exit("Set INHABIT_DATA to the folder of real data; see docs/accuracy.md.")
    return str(Path(os.environ["INHABIT_DATA"]) / relative)


def show(checks):
    """Print rows as they come, and return whether every target was met."""
    all_met = True
    for check in checks:
        verdict = "" if check.met is None else "met" if check.met else "MISSED"
        print(f"| {check.what} | {check.measured} | {check.target} | {verdict} |", flush=True)
        all_met &= verdict != "MISSED"
    return all_met
