"""Real places, beside the tools that an analyst would otherwise use."""

import inputs
import numpy as np
from accuracy_damage import european_curves
from harness import Check, data
from measuring import answers, faster, measure, measure_algorithm, results
from osgeo import gdal
from qgis.core import QgsVectorLayer

from helpers import numbers, read_raster

PEERS = "geo-peers"


def compared(what, ours, peer_name, peer, least):
    yield faster(what, ours, peer_name, peer, least)
    first = f"{ours.first:.2f} s; {peer_name} {peer.first:.2f} s; {peer.first / ours.first:.1f}×"
    yield Check("The first run, with imports", first)


def damage():
    buildings = data("flood/kampen/buildings.gpkg")
    depth = data("flood/kampen/depth.tif")
    curves = european_curves(results("damage"))
    parameters = {
        "INPUT": buildings,
        "DEPTHS": [depth],
        "CURVES": curves,
        "USE_FIELD": "use",
        "VALUE_FIELD": "value",
        "OUTPUT": results("damage") / "damage.gpkg",
    }
    ours = measure_algorithm("flooddamage", parameters)
    peer = measure("peer_cases.fiat", buildings, depth, curves, results("fiat"), peers=PEERS)
    yield from compared("`flooddamage`, Kampen", ours, "Delft-FIAT", peer, 5)
    off = ours.answer["TOTAL"] / peer.answer - 1
    yield answers(f"the totals differ by {off:+.3%}", abs(off) < 0.01)


def grid():
    out = results("grid")
    zones = data("population/shanghai/zones.gpkg")
    lights = data("population/shanghai/viirs_2025.tif")
    pois = data("population/shanghai/poi_osm.gpkg")
    townships = one_layer(out / "townships.gpkg", zones, layers=["townships_2010"])
    parameters = {
        "INPUT": townships,
        "POPULATION_FIELD": "pop2010",
        "ZERO_IS_MISSING": True,
        "LIGHTS": lights,
        "POIS": pois,
        "CATEGORY_FIELD": "category",
        "OUTPUT_GRID": out / "ours.tif",
    }
    ours = measure_algorithm("estimatepopulation", parameters)
    files = (lights, pois, out / "ours.tif", out / "peer.tif")
    peer = measure("peer_cases.poprf", townships, "pop2010", *files, peers=PEERS)
    yield from compared("Shanghai's townships to a 100 m grid", ours, "popRF's recipe", peer, 2)
    mine, theirs = (read_raster(out / name)[0] for name in ("ours.tif", "peer.tif"))
    is_shared = np.isfinite(mine) & np.isfinite(theirs)
    off = mine[is_shared].sum(dtype=float) / theirs[is_shared].sum(dtype=float) - 1
    alike = np.corrcoef(mine[is_shared], theirs[is_shared])[0, 1]
    found = f"{is_shared.sum():,} cells correlate by {alike:.2f}; their sums differ by {off:+.2%}"
    yield answers(found, alike > 0.9 and abs(off) < 0.01)


def grid_sums():
    folder = inputs.grid_and_zones(500, 500)
    source = {"GRID": folder / "grid.tif"}
    what = "`summarisepopulation`, 250,000 cells into 500 zones"
    yield from sums(what, "tobler_grid", folder / "zones.gpkg", source, 1e-8)


def building_sums():
    """tobler divides a building on a border, which we keep whole."""
    out = results("sums")
    zones = data("population/kochi/zones.gpkg")
    zones = one_layer(out / "zones.gpkg", zones, layers=["small_areas"])
    source = {"BUILDINGS": peopled_kochi() / "buildings.gpkg"}
    what = "`summarisepopulation`, Kochi's buildings"
    yield from sums(what, "tobler_buildings", zones, source, 0.01)


def sums(what, peer_case, zones, source, tolerance):
    paths = [results("sums") / name for name in ("ours.gpkg", "peer.gpkg")]
    ours = measure_algorithm("summarisepopulation", {"INPUT": zones, **source, "OUTPUT": paths[0]})
    peer = measure(f"peer_cases.{peer_case}", *source.values(), zones, paths[1], peers=PEERS)
    yield from compared(what, ours, "tobler", peer, 2)
    mine, theirs = (numbers(QgsVectorLayer(str(path)), "people") for path in paths)
    gap = np.abs(mine - theirs).sum() / theirs.sum()
    yield answers(f"the differences add up to {gap:.1e} of the people", gap < tolerance)


def shapes():
    """A footprint may have several smallest rectangles, so only their area must agree."""
    out = results("shapes")
    buildings = data("population/kochi/buildings.gpkg")
    ours = measure("array_cases.shapes", buildings, out, peers=PEERS)
    peer = measure("array_cases.shapes_peer", buildings, out, peers=PEERS)
    yield faster("All our shape measures, Kochi", ours, "momepy's five", peer, 2)
    gaps = np.abs(np.load(out / "shapes.npy") - np.load(out / "shapes_peer.npy"))
    convexity, rectangularity, elongation, index, orientation = gaps
    least = min(np.mean(elongation < 1e-4), np.mean(index < 1e-4), np.mean(orientation < 0.01))
    widest = max(convexity.max(), rectangularity.max())
    found = f"convexity and rectangularity within {widest:.0e}; the rest alike in {least:.1%}"
    yield answers(found, widest < 1e-4 and least > 0.95)


@inputs.kept
def peopled_kochi(folder):
    """One person to 50 m² of footprint."""
    source = gdal.OpenEx(data("population/kochi/buildings.gpkg"))
    table = source.GetLayer().GetName()
    query = f"SELECT *, OGR_GEOM_AREA / 50 AS people FROM {table}"
    one_layer(folder / "buildings.gpkg", source, SQLStatement=query, SQLDialect="OGRSQL")


def one_layer(path, source, **options):
    path.unlink(missing_ok=True)
    gdal.VectorTranslate(str(path), source, **options)
    return path


CASES = {case.__name__: case for case in (damage, grid, grid_sums, building_sums, shapes)}
