"""The settings that built a model's features, so that another run can build the same."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..features.covariates import CovariateRecipe
from .places import TrainingPlaces
from .units.homes import MIN_FOOTPRINT


@dataclass(frozen=True)
class PoiSettings:
    radius: float
    cell: float
    categories: list[str] | None
    mapping: dict[str, str] | None


@dataclass(frozen=True)
class Recipe:
    is_luojia: bool
    band: int
    floor_height: float
    pois: PoiSettings | None = None
    covariates: CovariateRecipe = field(default_factory=CovariateRecipe)
    excluded_uses: list[str] = field(default_factory=list)
    min_footprint: float = MIN_FOOTPRINT
    cell_size: float = 100.0  # of the cells that the cell model learned on
    unmasked: TrainingPlaces | None = None  # counted zones where the mask was not applied


def recipe_as_json(recipe: Recipe) -> dict[str, Any]:
    """The keys are part of the model file's format."""
    pois = recipe.pois and {
        "radius": recipe.pois.radius,
        "cell": recipe.pois.cell,
        "categories": recipe.pois.categories,
        "mapping": recipe.pois.mapping,
    }
    unmasked = recipe.unmasked and {
        "lon_lat": recipe.unmasked.lon_lat.tolist(),
        "area_km2": recipe.unmasked.area_km2.tolist(),
    }
    covariates = recipe.covariates
    return {
        "is_luojia": recipe.is_luojia,
        "band": recipe.band,
        "floor_height": recipe.floor_height,
        "pois": pois,
        "covariates": {
            "rasters": covariates.rasters,
            "class_rasters": covariates.class_rasters,
            "classes": covariates.classes,
            "distance_layers": covariates.distance_layers,
            "has_mask": covariates.has_mask,
        },
        "excluded_uses": recipe.excluded_uses,
        "min_footprint": recipe.min_footprint,
        "cell_size": recipe.cell_size,
        "unmasked": unmasked,
    }


def recipe_from_json(stored: dict[str, Any]) -> Recipe:
    pois = stored["pois"]
    if pois:
        pois = PoiSettings(
            float(pois["radius"]), float(pois["cell"]), pois["categories"], pois["mapping"]
        )
    is_luojia = bool(stored["is_luojia"])
    band = int(stored["band"])
    floor_height = float(stored["floor_height"])
    if "covariates" not in stored:  # format 1
        return Recipe(is_luojia, band, floor_height, pois)
    unmasked = None
    if places := stored.get("unmasked"):
        unmasked = TrainingPlaces(
            np.array(places["lon_lat"], float), np.array(places["area_km2"], float)
        )
        unmasked.check(0)
    covariates = stored["covariates"]
    return Recipe(
        is_luojia,
        band,
        floor_height,
        pois,
        CovariateRecipe(
            [str(name) for name in covariates["rasters"]],
            [str(name) for name in covariates["class_rasters"]],
            [[int(code) for code in codes] for codes in covariates["classes"]],
            [str(name) for name in covariates["distance_layers"]],
            bool(covariates["has_mask"]),
        ),
        [str(name) for name in stored["excluded_uses"]],
        float(stored["min_footprint"]),
        float(stored["cell_size"]),
        unmasked,
    )
