"""The population workflow on Kochi, Shanghai and Zhengzhou, with default settings."""

import csv

import numpy as np
import shapely
from accuracy_matching import SHANGHAI_TOTAL, match_shanghai
from harness import Check, data
from qgis.core import QgsVectorLayer
from sklearn.cluster import KMeans
from sklearn.metrics import r2_score

from helpers import make_layer, numbers, reprojected, run, shapes
from inhabit.models.population.zones import own_features
from inhabit.models.spatial.membership import home_zones
from inhabit.models.spatial.surface import ground_distance


def layer(relative):
    return QgsVectorLayer(data(f"population/{relative}"))


def kochi():
    return {
        "INPUT": layer("kochi/zones.gpkg|layername=small_areas"),
        "LIGHTS": data("population/kochi/viirs_2025.tif"),
        "POIS": layer("kochi/poi.gpkg"),
        "CATEGORY_FIELD": "group",
        "BUILDINGS": layer("kochi/buildings.gpkg"),
        "HEIGHT_FIELD": "height_m",
    }


def shanghai():
    return {
        "INPUT": layer("shanghai/zones.gpkg|layername=townships_2010"),
        "LIGHTS": data("population/shanghai/viirs_2025.tif"),
        "POIS": layer("shanghai/poi_osm.gpkg"),
        "CATEGORY_FIELD": "category",
    }


def with_counts(zones, counts):
    return make_layer(shapes(zones), zones.crs().authid(), "MultiPolygon", count=counts)


def hidden_counts(inputs, truth, shuffle, **options):
    """Five whole runs, each with a fifth of the counts emptied."""
    fold = np.full(len(truth), -1)
    counted = np.flatnonzero(np.isfinite(truth))
    fold[counted] = np.random.default_rng(shuffle).permutation(len(counted)) % 5
    found = np.full((3, len(truth)), np.nan)
    for number in range(5):
        zones = with_counts(inputs["INPUT"], np.where(fold == number, np.nan, truth))
        result = run(
            "estimatepopulation", **{**inputs, "INPUT": zones}, POPULATION_FIELD="count", **options
        )
        for row, field in enumerate(("pop_final", "pop_lo", "pop_hi")):
            found[row, fold == number] = result.numbers(field)[fold == number]
    estimate, low, high = found[:, counted]
    truth = truth[counted]
    return r2_score(truth, estimate), np.mean((low <= truth) & (truth <= high))


def estimation(name, inputs, truth, least):
    r2, covered = np.mean([hidden_counts(inputs, truth, shuffle) for shuffle in range(3)], axis=0)
    yield Check(f"{name}: R² on hidden zones", f"{r2:.3f}", f"≥ {least:.2f}", r2 >= least)
    yield Check(f"{name}: 90% intervals cover", f"{covered:.1%}", "85–96%", 0.85 <= covered <= 0.96)
    whole = {**inputs, "INPUT": with_counts(inputs["INPUT"], truth), "POPULATION_FIELD": "count"}
    paper = run("estimatepopulation", **whole, METHOD=1)["R2"]
    yield Check(f"{name}: the paper's recipe, R² by its own five folds", f"{paper:.3f}")


def allocation():
    inputs = kochi()
    zones, truth = inputs["INPUT"], numbers(inputs["INPUT"], "pop")
    outlines, footprints = shapes(zones), shapes(inputs["BUILDINGS"])
    home = home_zones(footprints, outlines)
    heights = numbers(inputs["BUILDINGS"], "height_m")[home >= 0]
    footprints, home = footprints[home >= 0], home[home >= 0]
    buildings = make_layer(footprints, zones.crs().authid(), "MultiPolygon", height=heights)

    def allocated(counts, pools):
        return run(
            "allocatepopulation",
            INPUT=buildings,
            ZONES=make_layer(outlines, zones.crs().authid(), "MultiPolygon", n=counts, g=pools),
            POPULATION_FIELD="n",
            POOL_FIELD="g",
            HEIGHT_FIELD="height",
        ).numbers("people")

    area = shapely.area(footprints)
    floors = np.maximum(np.where(heights > 0, heights, np.median(heights)) / 3, 1)
    plain = {"footprint": area, "floor area": area * floors, "building count": np.ones(len(area))}
    scores = {name: [] for name in ("learned", *plain)}
    centres = shapely.get_coordinates(shapely.centroid(outlines))
    for seed in range(20):
        group = KMeans(20, n_init=1, random_state=seed).fit_predict(centres)
        totals, counts = np.bincount(group, truth), np.full(len(truth), np.nan)
        counts[np.unique(group, return_index=True)[1]] = totals
        people = {"learned": allocated(counts, group)}
        for name, weight in plain.items():
            people[name] = weight * (totals / np.bincount(group[home], weight))[group[home]]
        for name, values in people.items():
            scores[name].append(r2_score(truth, np.bincount(home, values, len(truth))))
    means = {name: np.mean(values) for name, values in scores.items()}
    learned = means.pop("learned")
    met = learned >= max(0.82, max(means.values()) - 0.01)
    target = "≥ 0.82, and ≥ the best plain rule − 0.01"
    yield Check("Kochi in 20 groups, allocated and summed back: R²", f"{learned:.3f}", target, met)
    yield Check("The same by plain rules", ", ".join(f"{k} {v:.3f}" for k, v in means.items()))
    people = allocated(truth, np.arange(len(truth)))
    gap = np.abs(np.bincount(home, people, len(truth)) - truth).max()
    measured, met = f"{gap:.0e}; least {people.min():g}", gap <= 1e-6 and people.min() >= 0
    yield Check("Kochi: people in against out, worst zone", measured, "≤ 1e-6; none negative", met)


def shanghai_total():
    matched = match_shanghai()
    inputs = {**shanghai(), "INPUT": matched["OUTPUT"]}
    total = run("estimatepopulation", **inputs, POPULATION_FIELD="pop").numbers("pop_final").sum()
    met = abs(total - SHANGHAI_TOTAL) < 1e-6
    yield Check("Shanghai, matched and estimated: pop_final", f"{total:,.0f}", "22,829,280", met)


def datum():
    path = data("population/zhengzhou/poi_dianping_restaurants.csv")
    with open(path, encoding="utf-8-sig") as file:
        own = np.array([(row["lng_wgs"], row["lat_wgs"]) for row in csv.DictReader(file)], float)
    moved = run("converttowgs84", INPUT=path, X_FIELD="shopGlng", Y_FIELD="shopGlat", POINT_DATUM=1)
    worst = ground_distance(shapely.get_coordinates(shapes(moved["OUTPUT"])), own).max()
    yield Check(f"GCJ-02, {len(own):,} points: worst gap", f"{worst:.1f} m", "≤ 5 m", worst <= 5)


def any_crs(name, inputs, field, utm):
    tables = []
    for crs in ("EPSG:4326", "EPSG:3857", utm):
        moved = {
            key: reprojected(value, crs) if isinstance(value, QgsVectorLayer) else value
            for key, value in inputs.items()
        }
        result = run("estimatepopulation", **moved, POPULATION_FIELD=field)
        tables.append([result.numbers(f) for f in own_features(result["OUTPUT"].fields().names())])
    spread = np.nanstd(tables[0], axis=1, keepdims=True)
    worst = np.nanmax(np.ptp(tables, axis=0) / np.maximum(spread, 1e-12))
    what = f"{name} in three CRS: worst feature gap, in standard deviations"
    yield Check(what, f"{worst:.3%}", "< 2%", worst < 0.02)


def checks():
    counts = numbers(shanghai()["INPUT"], "pop2010")
    yield from estimation("Shanghai", shanghai(), np.where(counts > 0, counts, np.nan), 0.70)
    yield from any_crs("Shanghai", shanghai(), "pop2010", "EPSG:32651")
    yield from any_crs("Kochi", kochi(), "pop", "EPSG:32653")
    yield from shanghai_total()
    yield from datum()
    yield from estimation("Kochi", kochi(), numbers(kochi()["INPUT"], "pop"), 0.80)
    yield from allocation()
