"""Reads buildings, and measures or reads their features."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np
import shapely

from ...models.arrays import Floats, Shapes
from ...models.features.buildings import storeys
from ...models.features.feature import Feature, FeatureInfo
from ...models.landuse.features import CONTEXT, POIS, SHAPE, describe, source_of, with_likely_floors
from ...models.landuse.probabilities import own_fields
from ...models.landuse.sites import Sites, find_sites, report_sites
from ...models.messages import InhabitError, listed, tr
from ...models.progress import Progress
from ..inputs import zone_features
from ..inputs.read.model_features import saved_features
from ..io.frame import Frame
from ..io.layer import Layer

if TYPE_CHECKING:
    from ..framework.job import Job

# What buildingshape and mergebuildings write.
_OWN_FLOORS = ("shp_floors", "floors_eq")
_MOST_DRAWN = 150_000


@dataclass
class Stock:
    """A layer's buildings in metres."""

    layer: Layer
    frame: Frame
    shapes: Shapes
    floors: Floats
    parcels: Shapes | None
    sites: Sites
    step: int = 1  # `shapes` holds every so many rows

    def thin(self) -> None:
        """Once they are measured, keep only as much as a report's map can show."""
        self.step = len(self.shapes) // _MOST_DRAWN + 1
        if self.step > 1:
            self.shapes = shapely.centroid(self.shapes[:: self.step])


def read_stock(
    job: Job, layer: Layer, progress: Progress, trained_with: dict[str, Any] | None = None
) -> Stock:
    """Empties `layer.geometry`: outputs read their shapes anew."""
    frame = job.frame(layer)
    shapes, floors = frame.polygons(layer, consume=True), _floors(job, layer, trained_with or {})
    parcels = frame.polygons(job.layer("PARCELS")) if job.given("PARCELS") else None
    sites = find_sites(shapes, floors, parcels, progress)
    report_sites(sites, parcels is not None, layer.name, progress)
    return Stock(layer, frame, shapes, floors, parcels, sites)


def read_buildings(job: Job, also: Callable[[str], object] = lambda name: False) -> Layer:
    """INPUT with the fields that parameters pick, our own floors, and those that `also` takes."""
    return job.layer("INPUT", also=lambda name: name.lower() in _OWN_FLOORS or bool(also(name)))


def read_for_model(
    job: Job, features: Sequence[FeatureInfo], settings: dict[str, Any], with_results: bool = False
) -> Layer:
    """With what a model needs, and `with_results` what classifylanduse wrote."""
    names = [
        name.lower() for name in (*(f.name for f in features), *settings.get("floor_fields", ()))
    ]

    def is_needed(name: str) -> bool:
        is_result = name.lower() == "use_seen" or bool(own_fields([name]))
        # A shapefile keeps only the start of a name.
        return any(each.startswith(name.lower()) for each in names) or (with_results and is_result)

    return read_buildings(job, is_needed)


def floor_settings(job: Job) -> dict[str, Any]:
    """What a model remembers, so that other buildings can be measured alike."""
    fields = {name: job.text(name) for name in ("FLOORS_FIELD", "HEIGHT_FIELD")}
    return {"floor_fields": list(fields.values()), "floor_height": job.number("FLOOR_HEIGHT")}


def _floors(job: Job, layer: Layer, trained_with: dict[str, Any]) -> Floats:
    if job.given("FLOORS_FIELD") or job.given("HEIGHT_FIELD"):
        return zone_features.read_floors(job, layer)
    choices = [trained_with.get("floor_fields", ("", "")), *((own, "") for own in _OWN_FLOORS)]
    for fields in choices:
        if any(fields) and all(layer.has(field) for field in fields if field):
            found = listed(f"“{field}”" for field in fields if field)
            job.progress.note(
                tr("{layer}: took floors from {fields}.", layer=layer.name, fields=found)
            )
            floors, heights = (
                layer.table.numbers(field, junk_is_missing=True)
                if field
                else np.full(len(layer), np.nan)
                for field in fields
            )
            return storeys(floors, heights, trained_with.get("floor_height", 1))
    job.progress.note(
        tr("{layer}: floors are not used, as no floors or height field is set.", layer=layer.name)
    )
    return np.full(len(layer), np.nan)


def measured(job: Job, stock: Stock, progress: Progress) -> list[Feature]:
    """Shape and context features that have values, and POI densities if POIS is given."""
    split = 0.6 if job.given("POIS") else 1
    features = describe(
        stock.shapes, stock.floors, stock.sites, stock.parcels, progress.part(0, split)
    )
    if job.given("POIS"):
        pois = zone_features.read_pois(job, stock.frame, stock.shapes, job.number("RADIUS"))
        recipe = zone_features.poi_recipe(job, pois)
        found = zone_features.poi_densities(pois, recipe, stock.shapes, progress.part(split, 1))
        blank = np.where(shapely.is_empty(stock.shapes), np.nan, 0)
        features += [
            replace(feature, values=np.round(feature.values + blank, 2))
            for feature in found.features
            if source_of(feature.name) == POIS
        ]
    return [feature for feature in features if not feature.is_empty]


def _has_other_floors(stock: Stock) -> bool:
    """Whether the layer's features were measured with other floors than this run's."""
    if not stock.layer.has("shp_floors") or np.isnan(stock.floors).all():
        return False
    then = stock.layer.table.numbers("shp_floors")
    is_same = np.isclose(then, stock.floors, atol=1e-3, equal_nan=True)
    return not is_same[stock.sites.of_row >= 0].all()


def model_fields(
    job: Job, stock: Stock, wanted: Sequence[FeatureInfo], progress: Progress
) -> list[Feature]:
    """From the layer's fields. Shape and context are measured here if any is missing or stale."""
    layer, own = stock.layer, [f.name for f in wanted if f.source in (SHAPE, CONTEXT)]
    found = {}
    if not all(map(layer.has, own)) or (own and _has_other_floors(stock)):
        found = {feature.name: feature for feature in measured(job, stock, progress)}
    rest = [f for f in wanted if f.name not in own or (f.name not in found and layer.has(f.name))]
    read = saved_features(layer, rest)
    found.update({feature.name: feature for feature in read})
    if empty := [f.name for f in wanted if f.name not in found or found[f.name].is_empty]:
        raise InhabitError(
            tr(
                "{layer} gives no values for features that the model needs: {fields}. Set the "
                "floors or height field, and the parcels, as in training.",
                layer=layer.name,
                fields=listed(empty),
            )
        )
    return with_likely_floors([found[feature.name] for feature in wanted], stock.sites)
