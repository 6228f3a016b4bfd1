"""Reads what each kind of model needs, as its own workflow does, and has it explain itself."""

from __future__ import annotations

from typing import Any, NamedTuple

from ...models.arrays import Floats
from ...models.features.feature import FeatureInfo, matrix
from ...models.flood import saving as flood
from ...models.landuse import saving as landuse
from ...models.learning import model_file
from ...models.population.model import PopulationModel
from ..framework.job import Job
from ..inputs.read.model_features import saved_features
from ..io.layer import Layer
from ..landuse.run.buildings import BuildingOptions, read_model_inputs

_MODELS: dict[str, Any] = {
    "population": PopulationModel,
    "landuse": None,
    "flood": None,
}


class Explained(NamedTuple):
    layer: Layer
    features: list[FeatureInfo]
    bias: Floats | float
    contributions: Floats  # NaN for a row without a prediction
    scale: str


def explain(job: Job) -> Explained:
    with model_file.opened(job.input_file("MODEL"), list(_MODELS)) as saved:
        model: Any = _MODELS[saved.kind] and _MODELS[saved.kind].from_file(saved)
    progress = job.progress
    if saved.kind == landuse.KIND:
        loaded = landuse.load(job.input_file("MODEL"))
        options = BuildingOptions("", "", 3, job.option("INPUT"), job.option("PARCELS"))
        buildings, fields = read_model_inputs(job, options, loaded, progress.part(0, 0.5))
        parts = loaded.model.explain(fields, progress.part(0.5, 1))
        return Explained(buildings.layer, loaded.model.features, *parts, loaded.model.scale_name())
    layer = job.layer("INPUT", all_fields=True)
    if saved.kind == flood.KIND:
        model = flood.load(job.input_file("MODEL")).model
        rows = matrix(saved_features(layer, model.features))
        return Explained(layer, model.features, *model.explain(rows, progress), model.scale_name())
    zones = model.describe(job.frame(layer).polygons(layer), saved_features(layer, model.fields))
    bias, contributions = model.explain(zones, progress)
    return Explained(layer, model.features, bias, contributions, model.link.scale_name())
