"""What a population model's file holds. The keys are the format, and never change."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..learning import layouts
from ..learning.model_file import Layout, ModelFile, floats, one_float, one_int, opened
from .places import TrainingPlaces
from .recipe import PoiSettings, Recipe
from .zone_model import Method, Target, ZoneModel

KIND = "population"
_TARGET = Layout(
    Target,
    {
        "scale": one_int("scale"),
        "least_cover": one_float("least_cover"),
        "floor_power": one_float("floor_power"),
        "ridge_share": one_float("ridge_share"),
        "correction": one_float("correction"),
        "typical_spread": one_float("typical_spread"),
        "low": one_float("low"),
        "high": one_float("high"),
    },
)
_PLACES = Layout(TrainingPlaces, {"lon_lat": floats("lon_lat"), "area_km2": floats("area_km2")})


@dataclass(frozen=True)
class SavedModel:
    model: ZoneModel
    places: TrainingPlaces
    recipe: Recipe | None  # None for a model that was trained on ready-made fields
    method: Method
    seed: int
    scores: dict[str, float]


def save(saved: SavedModel, path: Path) -> None:
    """Write a .inhabit file."""
    model = saved.model
    settings: dict[str, Any] = {"method": int(saved.method), "seed": saved.seed}
    if saved.recipe:
        settings["recipe"] = _recipe_as_json(saved.recipe)
    file = ModelFile(KIND, model.features, settings, saved.scores)
    file.store("link", _TARGET, model.target)
    file.store("scaling", layouts.SCALING, model.scaling)
    file.store("forest", layouts.FOREST, model.forest)
    file.store("ridge", layouts.RIDGE, model.ridge)
    file.store("domain", layouts.DOMAIN, model.domain)
    file.store("ground", _PLACES, saved.places)
    file.save(path)


def load(path: Path) -> SavedModel:
    """Read a .inhabit file of any format so far. A damaged one raises InhabitError."""
    with opened(path, [KIND]) as file:
        model = ZoneModel(
            file.features,
            file.restore("link", _TARGET),
            file.restore("scaling", layouts.SCALING),
            file.restore("forest", layouts.FOREST),
            file.restore("ridge", layouts.RIDGE),
            file.restore("domain", layouts.DOMAIN),
        )
        recipe = file.settings.get("recipe")
        return SavedModel(
            model,
            file.restore("ground", _PLACES),
            recipe and _recipe_from_json(recipe),
            Method(file.settings["method"]),
            int(file.settings["seed"]),
            file.scores,
        )


def _recipe_as_json(recipe: Recipe) -> dict[str, Any]:
    pois = recipe.pois and {
        "radius": recipe.pois.radius,
        "cell": recipe.pois.cell,
        "categories": recipe.pois.categories,
        "mapping": recipe.pois.mapping,
    }
    return {
        "is_luojia": recipe.is_luojia,
        "band": recipe.band,
        "floor_height": recipe.floor_height,
        "pois": pois,
    }


def _recipe_from_json(stored: dict[str, Any]) -> Recipe:
    pois = stored["pois"]
    return Recipe(
        bool(stored["is_luojia"]),
        int(stored["band"]),
        float(stored["floor_height"]),
        pois
        and PoiSettings(
            float(pois["radius"]), float(pois["cell"]), pois["categories"], pois["mapping"]
        ),
    )
