"""Algorithms back to back in a fresh QGIS, noting the threads on which libraries first load."""

import os
import sys
import threading

from driving import press_run, shorten_thread_lives, start, wait

CITY = os.environ["INHABIT_CITY"]
MAIN_THREAD = threading.get_ident()


def session(found):
    first_on_workers = found["first imported on a worker"] = []

    def note(event, arguments):
        if event == "import" and threading.get_ident() != MAIN_THREAD:
            first_on_workers.append(arguments[0])

    sys.addaudithook(note)
    shorten_thread_lives()
    zones = {"INPUT": f"{CITY}/streets.gpkg"}
    lights = f"{CITY}/lights.tif"
    runs = [
        press_run("poidensity", **zones, POIS=f"{CITY}/pois.gpkg"),
        press_run("surfacestats", **zones, RASTER=lights),
    ]
    for _ in range(2):
        wait(seconds=0.6)
        runs.append(
            press_run("estimatepopulation", **zones, POPULATION_FIELD="true_pop", LIGHTS=lights)
        )
    found["layers"] = [len(run["layers"]) for run in runs]


start(session)
