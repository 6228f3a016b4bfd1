"""Install the plugin in a clean profile, run the main job through qgis_process, and check it."""

from __future__ import annotations

import argparse
import csv
import json
import math
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

import package
from qgis.core import QgsApplication, QgsVectorLayer


def install(source: str, profile: Path) -> Path:
    folder = package.plugin_folder(profile)
    if source == "zip":
        package.install(profile)
    else:
        subprocess.run(["git", "clone", "--quiet", package.ROOT, folder], check=True)
    qgis_process(profile, "plugins", "enable", "inhabit")
    return folder


def qgis_process(folder: Path, *arguments: str) -> str:
    done = subprocess.run(
        ["qgis_process", *arguments], cwd=folder, capture_output=True, encoding="utf-8"
    )
    if done.returncode:
        sys.exit(f"{done.stdout}{done.stderr}\nqgis_process failed with code {done.returncode}.")
    return done.stdout


def run(folder: Path, algorithm: str, **parameters: object) -> dict[str, Any]:
    arguments = [f"inhabit:{algorithm}", "--", *(f"{k}={v}" for k, v in parameters.items())]
    print("$ qgis_process run", *arguments, flush=True)
    return json.loads(qgis_process(folder, "run", "--json", *arguments))["results"]


def main_job(folder: Path) -> dict[str, Any]:
    run(folder, "samplecity", OUTPUT="city")
    run(
        folder,
        "matchcensus",
        INPUT="city/streets.gpkg",
        NAME_FIELD="name",
        PARENT_FIELD="district",
        CENSUS="city/census.csv",
        CENSUS_NAME_FIELD="name",
        CENSUS_PARENT_FIELD="district",
        CENSUS_COUNT_FIELD="population",
        OUTPUT="counted.gpkg",
        OUTPUT_MATCHES="matches.csv",
    )
    return run(
        folder,
        "estimatepopulation",
        INPUT="counted.gpkg",
        POPULATION_FIELD="pop",
        LIGHTS="city/lights.tif",
        POIS="city/pois.gpkg",
        CATEGORY_FIELD="category",
        BUILDINGS="city/buildings.gpkg",
        FLOORS_FIELD="floors",
        OUTPUT="streets.gpkg",
        OUTPUT_BUILDINGS="buildings.gpkg",
        OUTPUT_MODEL="population.inhabit",
        OUTPUT_REPORT="report.html",
    )


def total(path: Path, field: str) -> float:
    layer = QgsVectorLayer(str(path))
    return math.fsum(feature[field] or 0 for feature in layer.getFeatures())


def check(folder: Path, results: dict[str, Any]) -> None:
    """A broken library can give wrong numbers and no error, so compare with the known truth."""
    with (folder / "city/census.csv").open(encoding="utf-8-sig") as file:
        census = int(list(csv.DictReader(file))[-1]["population"])
    matched, final, truth = (
        total(folder / "streets.gpkg", field) for field in ("pop", "pop_final", "true_pop")
    )
    housed = total(folder / "buildings.gpkg", "people")
    print(f"\nCensus {census:,}; matched to streets {matched:,.0f}.")
    print(f"With the uncounted street {final:,.0f}; in buildings {housed:,.0f}; true {truth:,.0f}.")
    print(f"Held-out R² {results['R2']:.2f}; mean absolute error {results['MAE']:,.0f} people.")
    faults = {
        "matching lost or doubled people": not math.isclose(matched, census),
        "allocation lost or doubled people": not math.isclose(housed, final),
        "the total is over 5% from the truth": not math.isclose(final, truth, rel_tol=0.05),
        "the held-out R² is under 0.5": not results["R2"] >= 0.5,
        "there is no report": not (folder / "report.html").is_file(),
    }
    if any(faults.values()):
        sys.exit("Wrong result: " + "; ".join(fault for fault in faults if faults[fault]) + ".")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--source", choices=("zip", "clone"), default="zip")
    parser.add_argument("--name", default="latest", help="the run's folder in build/demo")
    options = parser.parse_args()
    if not options.name.replace("-", "").replace(".", "").isalnum():
        parser.error("--name takes letters, digits, dots and hyphens")
    folder = package.ROOT / "build" / "demo" / options.name
    shutil.rmtree(folder, ignore_errors=True)
    os.environ["QGIS_CUSTOM_CONFIG_PATH"] = str(folder / "qgis")
    plugin = install(options.source, folder / "qgis" / "profiles" / "default")
    results = main_job(folder)

    application = QgsApplication([], True)
    application.initQgis()
    check(folder, results)
    sys.path.insert(0, str(plugin.parent))
    from demo_map import draw

    draw(folder)
    application.exitQgis()
    print(f"\nSample city  {folder / 'city'}")
    print(f"Streets      {folder / 'streets.gpkg'}")
    print(f"Buildings    {folder / 'buildings.gpkg'}")
    print(f"Report       {folder / 'report.html'}")
    print(f"Map          {folder / 'map.png'}")


if __name__ == "__main__":
    main()
