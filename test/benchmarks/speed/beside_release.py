"""Large jobs, each run once, and most of them beside version 0.1.0."""

import json
import subprocess

import inputs
import numpy as np
from harness import Check, data
from measuring import answers, cancelling, faster, fits, measure_algorithm, near, results
from osgeo import gdal
from qgis.core import QgsVectorLayer

from helpers import ROOT, numbers

RELEASE = "d9b87af"
PATIENCE = 45  # the seconds that the release gets at the least


@inputs.kept
def release(folder, commit):
    archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)


def once(name, parameters):
    return measure_algorithm(name, parameters, repeats=1)


def released(name, parameters, limit=0):
    return measure_algorithm(name, parameters, repeats=1, limit=limit, checkout=release(RELEASE))


def gain(what, name, parameters, ours, least, score=None):
    """The release is stopped once it is half as slow again as the target asks."""
    limit = round(max(PATIENCE, 1.5 * least * ours.seconds))
    old = released(name, parameters, limit)
    if old is None:
        measured = f"{ours}; 0.1.0 stopped at {limit} s; **at least {limit / ours.seconds:.1f}×**"
        yield Check(what, measured, f"≥ {least}×", True)
    else:
        yield faster(what, ours, "0.1.0", old, least)
    if score:
        before = f"; 0.1.0 {old.answer[score]:.3f}" if old else ""
        yield Check(f"Its held-out {score}", f"{ours.answer[score]:.3f}{before}")


def zones():
    def job(count):
        folder = inputs.square_zones(count)
        return {
            "INPUT": folder / "zones.gpkg",
            "POPULATION_FIELD": "pop",
            "LIGHTS": folder / "lights.tif",
            "POIS": folder / "pois.gpkg",
            "CATEGORY_FIELD": "sort",
            "OUTPUT": results("zones") / "zones.gpkg",
            "OUTPUT_MODEL": results("zones") / "model.inhabit",
        }

    name = "estimatepopulation"
    small = once(name, job(5000))
    yield from gain(f"`{name}`, 5,000 zones", name, job(5000), small, 4, "R2")
    large = once(name, job(50_000))
    yield near("50,000 zones", large, "5,000 zones", small, 6)
    yield fits("Their memory", large, 2000)
    yield cancelling(small, large)


def radar():
    def job(side):
        folder = inputs.radar_mask(side)
        parameters = {
            "INPUT": folder / "units.gpkg",
            "BUILDINGS": folder / "buildings.gpkg",
            "FLOOD_AREA": folder / "water.gpkg",
            "OUTPUT": results("radar") / "units.gpkg",
        }
        return parameters, json.loads((folder / "truth.json").read_text(encoding="utf-8"))

    name = "floodexposure"
    parameters, truth = job(2280)
    small = once(name, parameters)
    yield from gain(f"`{name}`, {truth['vertices']:,} vertices", name, parameters, small, 5)
    parameters, large_truth = job(4560)
    large = once(name, parameters)
    yield near(f"{large_truth['vertices']:,} vertices", large, "a quarter of them", small, 5)
    found = [small.answer["PEOPLE"], large.answer["PEOPLE"]]
    wanted = [truth["people"], large_truth["people"]]
    yield answers(f"{found} people; the mask's own cells give {wanted}", found == wanted)
    yield cancelling(small, large)


def floods():
    parameters = {
        "INPUT": inputs.past_floods(40_000) / "past.csv",
        "LOSS_FIELD": "lost",
        "OUTPUT_MODEL": results("floods") / "model.inhabit",
    }
    ours = once("trainflood", parameters)
    yield from gain("`trainflood`, 40,000 rows", "trainflood", parameters, ours, 3, "R2")
    yield cancelling(ours)


def labels():
    nantes = data("landuse/nantes/nantes.gpkg")
    parameters = {
        "INPUT": f"{nantes}|layername=buildings",
        "PARCELS": f"{nantes}|layername=blocks",
        "LABEL_FIELD": "label",
        "HEIGHT_FIELD": "height_m",
        "OUTPUT_REPORT": results("labels") / "report.html",
    }
    ours = once("maplanduse", parameters)
    what = "`maplanduse` with its report, Nantes's 6,202 labels"
    yield from gain(what, "maplanduse", parameters, ours, 3, "KAPPA")
    yield cancelling(ours)


def regions():
    parameters = {
        "INPUT": inputs.panel(300, 20, 8) / "panel.csv",
        "REGION_FIELD": "region",
        "YEAR_FIELD": "year",
        "MIGRATION_FIELD": "net_mig",
        "POPULATION_FIELD": "pop",
        "FEATURES": [f"x{number}" for number in range(8)],
        "HORIZON": 5,
    }
    ours = once("forecastmigration", parameters)
    what = "`forecastmigration`, 300 regions, five years ahead"
    yield from gain(what, "forecastmigration", parameters, ours, 3, "MAE")
    yield cancelling(ours)


def classes():
    """Just under 5,000 labels give the largest trees."""
    parameters = {
        "INPUT": inputs.many_uses(4999) / "buildings.gpkg",
        "LABEL_FIELD": "label",
        "FLOORS_FIELD": "floors",
        "OUTPUT_MODEL": results("classes") / "model.inhabit",
    }
    ours = once("trainlanduse", parameters)
    yield fits("`trainlanduse`, 60 classes", ours, 1500)
    old = released("trainlanduse", parameters)
    yield Check("0.1.0", str(old))
    yield Check(
        "Its held-out KAPPA", f"{ours.answer['KAPPA']:.3f}; 0.1.0 {old.answer['KAPPA']:.3f}"
    )
    yield cancelling(ours)


def cells():
    folder = inputs.grid_and_zones(6640, 2000)
    parameters = {"INPUT": folder / "zones.gpkg", "RASTER": folder / "grid.tif"}
    paths = [results("cells") / name for name in ("ours.gpkg", "released.gpkg")]
    ours = once("surfacestats", {**parameters, "OUTPUT": paths[0]})
    yield fits("`surfacestats`, 44 million cells", ours, 800)
    yield Check("0.1.0", str(released("surfacestats", {**parameters, "OUTPUT": paths[1]})))
    new, old = (numbers(QgsVectorLayer(str(path)), "ntl_mean") for path in paths)
    gap = np.abs(new / old - 1).max()
    yield answers(f"means within {gap:.0e}", gap < 1e-6)
    yield cancelling(ours)


def country():
    folder = inputs.country()
    parameters = {
        "INPUT": folder / "zones.gpkg",
        "POPULATION_FIELD": "pop",
        "LIGHTS": folder / "lights.tif",
        "OUTPUT_GRID": results("country") / "grid.tif",
    }
    ours = once("estimatepopulation", parameters)
    grid = gdal.Open(str(parameters["OUTPUT_GRID"])).ReadAsArray()
    yield fits(f"`estimatepopulation`, a grid of {grid.size:,} cells", ours, 3000)
    housed = np.nansum(grid, dtype=float)
    counted = numbers(QgsVectorLayer(str(parameters["INPUT"])), "pop").sum()
    yield answers(f"{housed:,.0f} of {counted:,.0f} people", np.isclose(housed, counted, rtol=1e-6))
    yield cancelling(ours)


CASES = {
    case.__name__: case for case in (zones, radar, floods, labels, regions, classes, cells, country)
}
