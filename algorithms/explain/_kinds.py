"""Reads what each kind of model needs, as its own workflow does, and has it explain itself."""

from __future__ import annotations

from typing import Any, NamedTuple

from ...models.arrays import Floats
from ...models.features.feature import FeatureInfo, matrix
from ...models.flood.model import FloodModel
from ...models.landuse.model import LandUseModel
from ...models.learning import model_file
from ...models.population.model import PopulationModel
from ..framework.job import Job
from ..inputs.read.model_features import saved_features
from ..io.layer import Layer
from ..landuse._buildings import model_fields, read_for_model, read_stock

_MODELS: dict[str, Any] = {
    "population": PopulationModel,
    "landuse": LandUseModel,
    "flood": FloodModel,
}


class Explained(NamedTuple):
    layer: Layer
    features: list[FeatureInfo]
    bias: Floats | float
    contributions: Floats  # NaN for a row without a prediction
    scale: str


def explain(job: Job) -> Explained:
    with model_file.opened(job.input_file("MODEL"), list(_MODELS)) as saved:
        model = _MODELS[saved.kind].from_file(saved)
    progress = job.progress
    if isinstance(model, LandUseModel):
        layer = read_for_model(job, model.features, saved.settings)
        stock = read_stock(job, layer, progress.part(0, 0.1), saved.settings)
        fields = model_fields(job, stock, model.features, progress.part(0.1, 0.5))
        parts = model.explain(fields, progress.part(0.5, 1))
        return Explained(layer, model.features, *parts, model.scale_name())
    layer = job.layer("INPUT", all_fields=True)
    if isinstance(model, FloodModel):
        rows = matrix(saved_features(layer, model.features))
        return Explained(layer, model.features, *model.explain(rows, progress), model.scale_name())
    zones = model.describe(job.frame(layer).polygons(layer), saved_features(layer, model.fields))
    bias, contributions = model.explain(zones, progress)
    return Explained(layer, model.features, bias, contributions, model.link.scale_name())
