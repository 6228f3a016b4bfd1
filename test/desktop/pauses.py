"""The guide's first steps at a person's pace: worker threads end between one run and the next."""

import os

from driving import FOLDER, added, press_run, project, shorten_thread_lives, start, wait
from qgis.core import QgsRasterLayer, QgsVectorLayer
from qgis.utils import iface

# With INHABIT_PAUSE=45, the threads end after their usual 30 s.
PAUSE = float(os.environ.get("INHABIT_PAUSE", 0))
CUSTOM_CRS = "PROJ4:+proj=tmerc +lon_0=113.3 +x_0=500000 +ellps=WGS84 +units=m"


def run_and_pause(algorithm, **parameters):
    run = press_run(algorithm, **parameters)
    wait(seconds=PAUSE or 0.8)
    return run


def total(layer, field):
    return sum(feature[field] or 0 for feature in layer.getFeatures())


def sample_city():
    press_run("samplecity", OUTPUT=str(FOLDER / "city"))
    city = {os.path.basename(layer.source()): layer for layer in project.mapLayers().values()}
    census = {"CENSUS": city["census.csv"], "CENSUS_COUNT_FIELD": "population"}
    census |= {"NAME_FIELD": "name", "CENSUS_NAME_FIELD": "name"}
    census |= {"PARENT_FIELD": "district", "CENSUS_PARENT_FIELD": "district"}
    sources = {"LIGHTS": city["lights.tif"], "BUILDINGS": city["buildings.gpkg"]}
    sources |= {"POIS": city["pois.gpkg"], "CATEGORY_FIELD": "category", "FLOORS_FIELD": "floors"}
    return city["streets.gpkg"], census, sources


def kochi():
    folder = f"{os.environ['INHABIT_DATA']}/population/kochi"
    zones = QgsVectorLayer(f"{folder}/zones.gpkg|layername=small_areas", "Zones")
    buildings = QgsVectorLayer(f"{folder}/buildings.gpkg", "Buildings")
    pois = QgsVectorLayer(f"{folder}/poi.gpkg", "POIs")
    lights = QgsRasterLayer(f"{folder}/viirs_2025.tif", "Lights")
    project.addMapLayers([zones, buildings, pois, lights], False)
    census = {"CENSUS": zones, "CENSUS_COUNT_FIELD": "pop", "OVERWRITE_FIELDS": True}
    census |= {"NAME_FIELD": "name", "CENSUS_NAME_FIELD": "name"}
    census |= {"CODE_FIELD": "code", "CENSUS_CODE_FIELD": "code"}
    sources = {"LIGHTS": lights, "BUILDINGS": buildings, "HEIGHT_FIELD": "height_m"}
    sources |= {"POIS": pois, "CATEGORY_FIELD": "group"}
    return zones, census, sources


def session(found):
    iface.mainWindow().resize(1500, 900)
    if not PAUSE:
        shorten_thread_lives()
    zones, census, sources = {"sample": sample_city, "kochi": kochi}[os.environ["INHABIT_PLACE"]]()
    wait(seconds=PAUSE or 0.8)
    counted = added(run_and_pause("matchcensus", INPUT=zones, **census), "Zones with counts")
    iface.setActiveLayer(counted)
    job = run_and_pause("estimatepopulation", INPUT=counted, POPULATION_FIELD="pop", **sources)
    estimated = added(job, "Population by zone")
    housed = added(job, "People in buildings")
    drawn = iface.mapCanvas().layers()
    found["from the top"] = [drawn.index(layer) for layer in (housed, estimated)]
    iface.mainWindow().grab().save(str(FOLDER / "window.png"))
    grid = added(run_and_pause("populationgrid", INPUT=housed, POPULATION_FIELD="people"))
    sums = run_and_pause(
        "summarisepopulation", INPUT=counted, BUILDINGS=housed, POPULATION_FIELD="people"
    )
    found["people"] = {
        "zones": total(estimated, "pop_final"),
        "buildings": total(housed, "people"),
        "grid": grid.dataProvider().bandStatistics(1).sum,
        "summed": total(added(sums), "people"),
    }
    found["our CRS"] = [layer.crs().toWkt() for layer in (counted, estimated, housed, grid)]

    # QGIS's own temporary outputs, on a CRS that the main thread has not met.
    found["after native"] = []
    for crs in ("ESRI:102025", CUSTOM_CRS):
        layer = added(run_and_pause("native:mergevectorlayers", LAYERS=[counted], CRS=crs))
        stats = run_and_pause("surfacestats", INPUT=layer, RASTER=sources["LIGHTS"])
        found["after native"].append(total(added(stats), "ntl_mean"))
    found["lights"] = total(estimated, "ntl_mean")


start(session)
