"""What a population model's file holds. The keys are the format, and never change.

Format 1 holds the zone model alone. Format 2 adds the models of buildings and cells, and the
figures of the zones that were trained on.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ..learning import layouts
from ..learning.model_file import Layout, ModelFile, floats, one_float, one_int, opened
from .model import BuildingBlend, Method, PopulationModel
from .places import KnownZones, TrainingPlaces
from .recipe import Recipe, recipe_as_json, recipe_from_json
from .units.buildings import BuildingModel, term_count
from .units.cells import CellModel, CellRates
from .units.homes import OWN_TRAITS, Coding
from .zone.model import Bounds, Target, ZoneModel

KIND = "population"
FORMAT = 2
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
_BOUNDS = Layout(
    Bounds, {"offset": one_float("offset"), "low": one_float("low"), "high": one_float("high")}
)
_PLACES = Layout(TrainingPlaces, {"lon_lat": floats("lon_lat"), "area_km2": floats("area_km2")})
_ZONES = Layout(
    KnownZones,
    {
        "lon_lat": floats("lon_lat"),
        "area_km2": floats("area_km2"),
        "people": floats("people"),
        "estimate": floats("estimate"),
        "local_factor": floats("local_factor"),
        "signature": floats("signature"),
    },
)
_SHARING = Layout(
    BuildingModel,
    {
        "coefficients": floats("coefficients"),
        "people_a_wall": one_float("people_a_wall"),
        "learned_share": one_float("learned_share"),
    },
)
_CELL_RATES = Layout(
    CellRates,
    {
        "fill": floats("fill"),
        "least": floats("least"),
        "offset": floats("offset"),
        "centre": floats("centre"),
        "coefficients": floats("coefficients"),
    },
)


@dataclass(frozen=True)
class SavedModel:
    model: PopulationModel
    places: TrainingPlaces
    zones: KnownZones | None  # None in format 1
    recipe: Recipe | None  # None for a model that was trained on ready-made fields
    method: Method
    seed: int
    scores: dict[str, float]


def save(saved: SavedModel, path: Path) -> None:
    """Write a .inhabit file."""
    model = saved.model
    settings: dict[str, Any] = {"method": int(saved.method), "seed": saved.seed}
    if saved.recipe:
        settings["recipe"] = recipe_as_json(saved.recipe)
    file = ModelFile(KIND, model.features, settings, saved.scores, version=1)
    file.store("ground", _PLACES, saved.places)
    if model.zone:
        _store_zone_model(file, model.zone)
    if saved.zones:
        file = replace(file, version=FORMAT)
        file.store("zones", _ZONES, saved.zones)
        settings["is_coarse"] = model.is_coarse
        settings["buildings"] = _store_buildings(file, model)
        settings["cells"] = model.cells and _store_cells(file, model.cells)
    file.save(path)


def load(path: Path) -> SavedModel:
    """Read a .inhabit file of any format so far. A damaged one raises InhabitError."""
    with opened(path, [KIND]) as file:
        settings = file.settings
        zones = None
        if file.version == 1:
            model = PopulationModel(file.features, False, _zone_model(file))
        else:
            model = _whole_model(file)
            zones = file.restore("zones", _ZONES)
        recipe = recipe_from_json(settings["recipe"]) if "recipe" in settings else None
        places = file.restore("ground", _PLACES)
        method = Method(settings["method"])
        scores = {name: float(score) for name, score in file.scores.items()}
        return SavedModel(model, places, zones, recipe, method, int(settings["seed"]), scores)


def _whole_model(file: ModelFile) -> PopulationModel:
    is_coarse = bool(file.settings["is_coarse"])
    zone = _zone_model(file) if file.has("link") or not is_coarse else None
    model = PopulationModel(file.features, is_coarse, zone)
    if buildings := file.settings["buildings"]:
        model = _with_buildings(file, buildings, model)
    if cells := file.settings["cells"]:
        model = replace(model, cells=_cells(file, cells))
    if is_coarse and not (buildings or cells):
        raise ValueError("it has no model of buildings or cells")
    return model


def _store_zone_model(file: ModelFile, model: ZoneModel) -> None:
    file.store("link", _TARGET, model.target)
    file.store("scaling", layouts.SCALING, model.scaling)
    file.store("forest", layouts.FOREST, model.forest)
    file.store("ridge", layouts.RIDGE, model.ridge)
    file.store("domain", layouts.DOMAIN, model.domain)
    if model.bounds:
        file.store("bounds", _BOUNDS, model.bounds)


def _zone_model(file: ModelFile) -> ZoneModel:
    return ZoneModel(
        file.features,
        file.restore("link", _TARGET),
        file.restore("scaling", layouts.SCALING),
        file.restore("forest", layouts.FOREST),
        file.restore("ridge", layouts.RIDGE),
        file.restore("domain", layouts.DOMAIN),
        file.restore("bounds", _BOUNDS) if file.has("bounds") else None,
    )


def _store_buildings(file: ModelFile, model: PopulationModel) -> dict[str, Any] | None:
    coding = model.coding
    if not (coding and model.sharing):
        return None
    file.store("traits", layouts.SCALING, coding.scaling)
    file.arrays["traits.centre"] = coding.centre
    file.arrays["traits.spread"] = coding.spread
    file.store("sharing", _SHARING, model.sharing)
    if model.blend:
        file.arrays["blend.coefficients"] = model.blend.coefficients
        file.store("blend_forest", layouts.FOREST, model.blend.correction)
        file.store("blend_bounds", _BOUNDS, model.blend.bounds)
    return {
        "has_footprints": coding.has_footprints,
        "has_floors": coding.has_floors,
        "uses": coding.uses,
        "covariates": coding.covariates,
    }


def _with_buildings(
    file: ModelFile, stored: dict[str, Any], model: PopulationModel
) -> PopulationModel:
    traits = OWN_TRAITS + len(stored["covariates"])
    coding = Coding(
        bool(stored["has_footprints"]),
        bool(stored["has_floors"]),
        [str(name) for name in stored["uses"]],
        [str(name) for name in stored["covariates"]],
        file.restore("traits", layouts.SCALING, traits),
        file.arrays["traits.centre"].reshape(traits),
        file.arrays["traits.spread"].reshape(traits),
    )
    sharing = file.restore("sharing", _SHARING, term_count(coding))
    blend = None
    if file.has("blend"):
        blend = BuildingBlend(
            file.arrays["blend.coefficients"].reshape(term_count(coding)),
            file.restore("blend_forest", layouts.FOREST, len(file.features) + 1),
            file.restore("blend_bounds", _BOUNDS),
        )
    return replace(model, coding=coding, sharing=sharing, blend=blend)


def _store_cells(file: ModelFile, cells: CellModel) -> dict[str, Any]:
    file.store("cell_rates", _CELL_RATES, cells.rates)
    if cells.forest:
        file.store("cell_forest", layouts.FOREST, cells.forest)
    return {
        "covariates": cells.covariates,
        "forest_scale": cells.forest_scale,
        "forest_share": cells.forest_share,
    }


def _cells(file: ModelFile, stored: dict[str, Any]) -> CellModel:
    names = [str(name) for name in stored["covariates"]]
    has_forest = file.has("cell_forest")
    return CellModel(
        names,
        file.restore("cell_rates", _CELL_RATES, len(names)),
        file.restore("cell_forest", layouts.FOREST, len(names)) if has_forest else None,
        float(stored["forest_scale"]),
        float(stored["forest_share"]),
    )
