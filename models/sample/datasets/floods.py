"""Past and new floods in the counties, and one flood in the city."""

from __future__ import annotations

import numpy as np
import shapely

from ...arrays import objects
from ...messages import tr
from ...progress import Progress
from ...sample_catalogue import FLOOD_SIZES
from .. import region
from ..city import City
from ..content import Raster, Rows, Vector

_REPORTS = 10


def build_counties(city: City, progress: Progress) -> Vector:
    """The counties around the city."""
    shapes = region.counties(city)
    east, north = shapely.get_coordinates(shapely.centroid(shapes)).T
    east_west = np.where(east > np.median(east), "东", "西")
    north_south = np.where(north > np.median(north), "北", "南")
    columns = {
        "county": objects(region.county_names()),
        "province": objects(f"{a}{b}省" for a, b in zip(east_west, north_south)),
        "houses": region.houses(city),
        "true_loss": region.losses(city, range(region.EVENTS, region.EVENTS + 1))[0],
    }
    about = tr(
        "The counties around the city, with their province and housing stock. true_loss is the "
        "number of houses lost to the rain of storm.tif."
    )
    return Vector(about, shapes, columns, "houses", "#00000000")


def build_reports(city: City, progress: Progress) -> Vector:
    """The counties, with the first reports of a storm that is worse than its rain suggests."""
    counties = build_counties(city, progress)
    lost = np.rint(counties.columns["true_loss"] * region.surprise(city)).astype(int)
    scattered = city.random("reports").choice(len(lost), _REPORTS, replace=False)
    worst = np.argsort(-lost, kind="stable")[:_REPORTS]
    columns = {**counties.columns, "true_loss": lost}
    for field, rows in (("reported", scattered), ("worst_rep", worst)):
        columns[field] = objects([None] * len(lost))
        columns[field][rows] = lost[rows].tolist()
    about = tr(
        "The counties if storm.tif does more harm than its rain suggests. reported holds the "
        "houses lost in ten counties drawn at random, and worst_rep those in the ten worst hit. "
        "NULL is no report. true_loss has the loss of all."
    )
    return Vector(about, counties.shapes, columns, "houses", "#00000000")


def build_dem(city: City, progress: Progress) -> Raster:
    """The region's elevation."""
    cells, heights = region.heights(city)
    about = tr("The counties' elevation in metres.")
    return Raster(about, heights, cells.west, cells.north, cells.cell)


def build_events(city: City, progress: Progress) -> Rows:
    """The dates of past floods."""
    storms = (region.storm(city, number) for number in range(region.EVENTS))
    rows = [[storm.name, storm.days[0], storm.days[-1]] for storm in storms]
    return Rows(tr("Past floods, with their first and last days."), ["event", "start", "end"], rows)


def build_damage(city: City, progress: Progress) -> Rows:
    """The houses lost in past floods."""
    names = [region.storm(city, number).name for number in range(region.EVENTS)]
    rows = [
        [event, county, lost]
        for event, losses in zip(names, region.losses(city, range(region.EVENTS)).tolist())
        for county, lost in zip(region.county_names(), losses)
    ]
    about = tr("The houses lost in each county in each past flood.")
    return Rows(about, ["event", "county", "lost"], rows)


def build_rain(city: City, progress: Progress) -> Raster:
    """The daily rain of past floods."""
    storms = [region.storm(city, number) for number in range(region.EVENTS)]
    cells = region.grid(city, 50)
    about = tr("Millimetres of rain on each day of the past floods. Bands are named by date.")
    values = np.concatenate([storm.rain for storm in storms])
    days = [day for storm in storms for day in storm.days]
    return Raster(about, values, cells.west, cells.north, cells.cell, days, is_water=True)


def build_storm(city: City, progress: Progress) -> Raster:
    """The daily rain of a new event."""
    storm = region.storm(city, region.EVENTS)
    cells = region.grid(city, 50)
    about = tr("Millimetres of rain on each day of a new event, whose loss is to be estimated.")
    return Raster(about, storm.rain, cells.west, cells.north, cells.cell, storm.days, is_water=True)


def build_flood(city: City, progress: Progress) -> Vector:
    """The extent of a flood in the city."""
    eastings = city.landscape.nodes.real
    east = np.arange(eastings.min() - 200, eastings.max() + 200, 30)
    middle = city.landscape.river_north(east)
    reach = region.flood_reach(city, east)
    north = np.append(middle - reach, (middle + reach)[::-1])
    outline = shapely.polygons(np.column_stack([np.append(east, east[::-1]), north]))
    about = tr("The land under water along the city's river.")
    return Vector(about, objects([outline]), {"flooded": np.array([1])}, "flooded", "#403182bd")


def build_depth(city: City, progress: Progress) -> Raster:
    """The depth of the flood in the city."""
    return _depths(city, 1, tr("The depth of that flood in metres. 0 is dry."))


def build_design_flood(years: int, city: City, progress: Progress) -> Raster:
    """The depth of the city's flood of one return period."""
    about = tr("The depth in metres of the city's {years}-year flood. 0 is dry.", years=years)
    return _depths(city, FLOOD_SIZES[years], about)


def _depths(city: City, size: float, about: str) -> Raster:
    nodes = city.landscape.nodes
    cell = max(20.0, float(round(city.landscape.size.width / 1500)))
    west = np.floor(nodes.real.min() - 200)
    top = np.ceil(nodes.imag.max() + 200)
    east = np.arange(west + cell / 2, nodes.real.max() + 200, cell)
    north = np.arange(top - cell / 2, nodes.imag.min() - 200, -cell)[:, np.newaxis]
    inland = np.abs(north - city.landscape.river_north(east)) / region.flood_reach(city, east)
    depths = np.round(3.5 * np.maximum(size - inland, 0), 2).astype(np.float32)
    return Raster(about, depths, float(west), float(top), cell, is_water=True)
