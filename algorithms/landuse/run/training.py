"""The training step, which trainlanduse and maplanduse share."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ....models.arrays import Ints
from ....models.features.feature import Feature
from ....models.landuse import saving
from ....models.landuse.labels import Classes
from ....models.landuse.model import Method
from ....models.landuse.training import Training, train_classifier
from ....models.progress import Progress
from ...io.context import Context, Output
from ...io.file_outputs import output_file
from .buildings import BuildingLayer, BuildingOptions
from .results import set_scores


@dataclass(frozen=True)
class TrainingOptions(BuildingOptions):
    floor_height: float
    label_field: str
    method: int
    features: list[str]
    seed: int
    output_model: Output
    output_report: Output


def joined(*lists: Sequence[Feature]) -> list[Feature]:
    """Where a name repeats, the later feature takes the earlier one's place."""
    return list({feature.name: feature for features in lists for feature in features}.values())


def train_and_save(
    context: Context,
    options: TrainingOptions,
    buildings: BuildingLayer,
    features: Sequence[Feature],
    classes: Classes,
    labels: Ints,
    progress: Progress,
    takes_all: bool = False,
) -> Training:
    training = train_classifier(
        features,
        labels,
        classes,
        buildings.sites,
        method=Method(options.method),
        seed=options.seed,
        takes_all=takes_all,
        in_full=options.output_report.is_wanted,
        layer_name=buildings.layer.name,
        progress=progress,
    )
    set_scores(context, training.own)
    if options.output_model.is_wanted:
        lon_lat = buildings.frame.lon_lat(buildings.sites.xy[training.examples.site])
        saved = saving.SavedModel(
            training.fit.model.trained_at(lon_lat),
            options.floors_field,
            options.height_field,
            options.floor_height,
            options.seed,
            training.summary(),
        )
        saving.save(saved, output_file(context, options.output_model))
    return training
