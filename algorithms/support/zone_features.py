"""Reads lights, POIs and buildings for the methods, in the single steps and the whole job alike."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from ...models.arrays import Floats, Shapes, Texts
from ...models.features import Feature
from ...models.messages import InhabitError, tr
from ...models.population import poi_groups
from ...models.population.buildings import Buildings, place_buildings, storeys
from ...models.population.lights import light_features
from ...models.population.pois import Densities, poi_features, within_reach
from ...models.progress import Progress
from ...models.spatial.geometry import single_points
from ...models.spatial.surface import luojia_radiance
from ...models.tables.reader import read_table
from .about import RESOURCES
from .frame import Frame
from .layer import Layer
from .rasters import Window, raster_input

if TYPE_CHECKING:
    from .job import Job


def lights(
    job: Job,
    name: str,
    zones: Layer,
    is_luojia: bool,
    band: int,
    progress: Progress,
    prefix: str = "ntl",
) -> tuple[list[Feature], Floats]:
    window = Window(job, raster_input(job, name), zones)
    values = window.read(band, zero_is_data=is_luojia)
    radiance = luojia_radiance(values) if is_luojia else values
    return light_features(
        window.zones, radiance, window.cell_sizes(), prefix, window.name, progress
    )


@dataclass(frozen=True)
class PoiRecipe:
    """How POIs become features. With neither categories nor a mapping they are one group."""

    radius: float
    cell: float = 0
    categories: list[str] | None = None
    mapping: dict[str, str] | None = None


@dataclass(frozen=True)
class Pois:
    name: str
    xy: Floats  # of those near the zones, in metres
    categories: Texts | None


def read_pois(job: Job, frame: Frame, zones: Shapes, radius: float) -> Pois:
    layer = job.points("POIS")
    shapes, rows = single_points(layer.geometry)
    xy = frame.points(replace(layer, geometry=shapes))
    near = within_reach(zones, xy, radius, layer.name, job.progress)
    field = job.text("CATEGORY_FIELD")
    return Pois(layer.name, xy[near], layer.table.text(field)[rows][near] if field else None)


def poi_recipe(job: Job, pois: Pois, prefer_paper: bool = False) -> PoiRecipe:
    """From the run's parameters. With `prefer_paper`, its groups are the default if they fit."""
    recipe = PoiRecipe(job.number("RADIUS"), job.number("CELL_SIZE"))
    grouping = 2 if job.given("GROUP_TABLE") else job.choice("GROUPING")
    if grouping == 2 and not job.given("GROUP_TABLE"):
        raise InhabitError(tr("Grouping by your own table needs that table. Set GROUP_TABLE."))
    if pois.categories is None:
        if grouping or job.given("CATEGORIES"):
            raise _no_categories(pois)
        return recipe
    if grouping == 2:
        return replace(
            recipe, mapping=poi_groups.read_mapping(job.layer("GROUP_TABLE", True).table)
        )
    if grouping == 1 or prefer_paper:
        mapping = poi_groups.read_mapping(read_table(RESOURCES / "poi_groups.csv"))
        if (
            grouping == 1
            or (poi_groups.by_mapping(pois.categories, mapping).member >= 0).mean() > 0.5
        ):
            return replace(recipe, mapping=mapping)
        job.progress.note(
            tr("The paper's four groups do not fit these POIs, so their own categories are used.")
        )
    chosen = [name.strip() for name in job.text("CATEGORIES").split(";") if name.strip()]
    return replace(recipe, categories=chosen or poi_groups.common_categories(pois.categories))


def poi_densities(
    pois: Pois, recipe: PoiRecipe, zones: Shapes, progress: Progress, keep_surfaces: bool = False
) -> Densities:
    if recipe.mapping is None and recipe.categories is None:
        groups = poi_groups.one_group(len(pois.xy))
    elif pois.categories is None:
        raise _no_categories(pois)
    elif recipe.mapping is not None:
        groups = poi_groups.by_mapping(pois.categories, recipe.mapping)
        poi_groups.report_unmapped(pois.categories, groups, pois.name, progress)
    else:
        groups = poi_groups.by_category(pois.categories, recipe.categories or [])
        poi_groups.require_categories(groups, recipe.categories or [], pois.name, progress)
    poi_groups.report_sizes(groups, progress)
    return poi_features(zones, pois.xy, groups, recipe.radius, recipe.cell, progress, keep_surfaces)


def read_floors(job: Job, layer: Layer, floor_height: float = 0) -> Floats:
    """From FLOORS_FIELD, or HEIGHT_FIELD and FLOOR_HEIGHT; NaN where unknown."""
    fields = [job.text("FLOORS_FIELD"), job.text("HEIGHT_FIELD")]
    given, heights = (
        layer.table.numbers(field, junk_is_missing=True) if field else np.full(len(layer), np.nan)
        for field in fields
    )
    floors = storeys(given, heights, floor_height or job.number("FLOOR_HEIGHT"))
    unknown = int(np.isnan(floors).sum())
    if any(fields) and unknown == len(layer):
        raise InhabitError(
            tr(
                "{layer}: “{field}” holds no plausible floors or heights. Choose another field.",
                layer=layer.name,
                field=fields[0] or fields[1],
            )
        )
    if any(fields) and unknown:
        job.progress.note(
            tr(
                "{layer}: buildings with missing or impossible floors, taken as unknown: {count}.",
                layer=layer.name,
                count=unknown,
            )
        )
    return floors


def read_buildings(
    job: Job, layer: Layer, frame: Frame, zones: Shapes, progress: Progress, floor_height: float = 0
) -> Buildings:
    floors = read_floors(job, layer, floor_height)
    return place_buildings(frame.polygons(layer), floors, zones, layer.name, progress)


def _no_categories(pois: Pois) -> InhabitError:
    return InhabitError(
        tr("The POIs of {layer} must be grouped by category. Set CATEGORY_FIELD.", layer=pois.name)
    )
