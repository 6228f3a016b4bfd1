"""Reads lights, POIs and buildings for the methods, in the single steps and the whole job alike."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...models.arrays import Floats
from ...models.features import Feature
from ...models.population.lights import light_features
from ...models.progress import Progress
from ...models.spatial.surface import luojia_radiance
from .layer import Layer
from .rasters import Window, raster_input

if TYPE_CHECKING:
    from .job import Job


def lights(
    job: Job,
    name: str,
    zones: Layer,
    is_luojia: bool,
    progress: Progress,
    prefix: str = "ntl",
) -> tuple[list[Feature], Floats]:
    window = Window(job, raster_input(job, name), zones)
    values = window.read(job.integer("BAND"), zero_is_data=is_luojia)
    radiance = luojia_radiance(values) if is_luojia else values
    return light_features(
        window.zones, radiance, window.cell_sizes(), prefix, window.name, progress
    )
