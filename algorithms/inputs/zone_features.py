"""Serves the algorithms that still take a Job. It goes with job.py."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from .read import buildings, pois
from .read.lights import LightOptions, read_lights
from .read.pois import PoiRecipe, Pois, poi_densities  # noqa: F401


def lights(job: Any, name: str, zones: Any, luojia: bool, band: int, *more: Any) -> Any:
    return read_lights(job, job.option(name), zones, LightOptions(int(luojia), band), *more)


def read_pois(job: Any, frame: Any, zones: Any, radius: float) -> Any:
    options = replace(job.options(pois.PoiOptions), radius=radius)
    return pois.read_pois(job, options.pois, frame, zones, options, job.text("CATEGORY_FIELD"))


def poi_recipe(job: Any, found: Any, paper: bool = False) -> Any:
    return pois.poi_recipe(job, found, job.options(pois.PoiOptions), job.text("CATEGORIES"), paper)


def _floors(job: Any, height: float) -> Any:
    options = job.options(buildings.FloorOptions)
    return replace(options, floor_height=height or options.floor_height)


def read_floors(job: Any, layer: Any, height: float = 0) -> Any:
    return buildings.read_floors(job, layer, _floors(job, height))


def read_buildings(
    job: Any, layer: Any, frame: Any, zones: Any, part: Any, height: float = 0
) -> Any:
    return buildings.read_buildings(job, layer, frame, zones, _floors(job, height), part)
