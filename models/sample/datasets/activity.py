"""The signs of where people are: night lights and points of interest."""

from __future__ import annotations

import numpy as np
import shapely
from scipy.ndimage import gaussian_filter

from ...arrays import batches, objects
from ...messages import tr
from ...progress import Progress
from ..blocks import USES
from ..city import City
from ..content import Raster, Vector
from ..landscape import xy

_LIGHT_CELL = 130.0
_LIGHT_MARGIN = 5 * _LIGHT_CELL
# Shops and works outshine homes, so light is an imperfect sign of people.
_BRIGHTNESS = {
    "residential": 1.0,
    "commercial": 2.4,
    "office": 1.5,
    "industrial": 1.8,
    "education": 0.8,
    "medical": 1.3,
}

# Code, type, and how often it occurs by a building of each use, in the order of USES.
_POI_TYPES = (
    ("120302", "商务住宅;住宅区;住宅小区", (24, 1, 0, 0, 0, 0)),
    ("120201", "商务住宅;楼宇;商务写字楼", (0, 2, 30, 1, 0, 0)),
    ("120100", "商务住宅;产业园区;产业园区", (0, 0, 2, 12, 0, 0)),
    ("100100", "住宿服务;宾馆酒店;宾馆酒店", (1, 16, 8, 0, 1, 3)),
    ("050100", "餐饮服务;中餐厅;中餐厅", (16, 70, 16, 3, 4, 5)),
    ("060101", "购物服务;商场;购物中心", (0, 25, 2, 0, 0, 0)),
    ("060200", "购物服务;便民商店/便利店;便民商店/便利店", (24, 45, 6, 2, 4, 5)),
    ("160100", "金融保险服务;银行;银行", (1, 10, 20, 0, 0, 1)),
    ("080302", "体育休闲服务;娱乐场所;KTV", (1, 16, 2, 0, 0, 0)),
    ("071100", "生活服务;美容美发店;美容美发店", (18, 22, 3, 0, 1, 0)),
    ("090100", "医疗保健服务;综合医院;综合医院", (0, 0, 0, 0, 0, 45)),
    ("090300", "医疗保健服务;诊所;诊所", (5, 3, 0, 0, 0, 12)),
    ("141203", "科教文化服务;学校;小学", (1, 0, 0, 0, 35, 0)),
    ("130105", "政府机构及社会团体;政府机关;乡镇级政府及事业单位", (2, 1, 12, 1, 1, 1)),
    ("150700", "交通设施服务;公交车站;公交车站相关", (5, 5, 4, 4, 4, 4)),
    ("150904", "交通设施服务;停车场;公共停车场", (7, 12, 14, 3, 2, 8)),
    ("010100", "汽车服务;加油站;加油站", (0.5, 2, 0, 6, 0, 0)),
)


def build_lights(city: City, progress: Progress) -> Raster:
    """Night lights on Luojia-1's cell size."""
    rng = city.random("lights")
    nodes = city.landscape.nodes
    buildings = city.buildings
    west = np.floor(nodes.real.min() - _LIGHT_MARGIN)
    north = np.ceil(nodes.imag.max() + _LIGHT_MARGIN)
    columns = int((nodes.real.max() + _LIGHT_MARGIN - west) / _LIGHT_CELL)
    rows = int((north - nodes.imag.min() + _LIGHT_MARGIN) / _LIGHT_CELL)
    row = ((north - buildings.place.imag) / _LIGHT_CELL).astype(int)
    column = ((buildings.place.real - west) / _LIGHT_CELL).astype(int)

    brightness = np.array([_BRIGHTNESS[use] for use in USES])
    light = 0.012 * buildings.floor_area**0.7 * brightness[buildings.use]
    lamps = (0.6 + city.blocks.centrality) * rng.lognormal(0, 0.4, len(city.blocks.cell))
    emitted = np.bincount(row * columns + column, light * lamps[buildings.block], rows * columns)
    emitted = emitted.reshape(rows, columns)
    progress(0.3)
    radiance = 0.75 * gaussian_filter(emitted, 0.7) + 0.25 * gaussian_filter(emitted, 3)
    progress(0.7)
    radiance *= rng.lognormal(0, 0.1, radiance.shape)
    radiance[radiance < 0.05] = 0
    about = tr("Radiance in nW/(cm²·sr) on 130 m cells. It needs no calibration, and 0 means dark.")
    return Raster(about, radiance.astype(np.float32), float(west), float(north), _LIGHT_CELL)


def build_pois(city: City, progress: Progress) -> Vector:
    """Points of interest, typed as in an Amap export."""
    rng = city.random("pois")
    buildings = city.buildings
    count = city.landscape.size.pois
    codes, types, by_use = zip(*_POI_TYPES)
    rates = np.array(by_use, dtype=float).T
    busyness = (0.5 + city.blocks.centrality) * rng.lognormal(0, 0.4, len(city.blocks.cell))
    weight = (
        rates.sum(axis=1)[buildings.use] * buildings.floor_area**0.6 * busyness[buildings.block]
    )
    host = np.repeat(np.arange(len(weight)), rng.multinomial(count, weight / weight.sum()))

    kind = np.empty(count, dtype=int)
    for use in range(len(USES)):
        rows = np.flatnonzero(buildings.use[host] == use)
        kind[rows] = rng.choice(len(types), len(rows), p=rates[use] / rates[use].sum())
    places = xy(buildings.place[host]) + rng.normal(0, 12, (count, 2))
    shapes = np.empty(count, dtype=object)
    for batch in batches(count, 100_000):
        progress(batch.start / count)
        shapes[batch] = shapely.points(places[batch])
    columns = {
        "type": objects(types)[kind],
        "typecode": objects(codes)[kind],
        "category": objects(each.partition(";")[0] for each in types)[kind],
    }
    about = tr(
        "Points of interest with Amap's three-level type and its typecode. category is the first "
        "level. The points lie at their true places, with no GCJ-02 offset."
    )
    return Vector(about, shapes, columns, "category", "#20303030")
