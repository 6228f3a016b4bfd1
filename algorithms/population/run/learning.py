"""Trains, saves and reports on the model, for the single step and the whole job alike."""

from __future__ import annotations

from dataclasses import dataclass

from ....models.learning.insight import study
from ....models.messages import InhabitError
from ....models.population import saving
from ....models.population.counts import Counts
from ....models.population.places import TrainingPlaces
from ....models.population.recipe import Recipe
from ....models.population.training import Training, train, worst_interactions
from ....models.population.zone_model import Method
from ....models.population.zones import Zones
from ....models.progress import Progress
from ...framework import dependencies
from ...io.context import Context, Output
from ...io.file_outputs import output_file
from ...io.frame import Frame
from ...io.layer import Layer
from ...reports import population as pages
from ...reports.drivers import drivers
from ...reports.page import Section


@dataclass(frozen=True)
class TrainingOptions:
    population_field: str
    pool_field: str
    method: int
    class_field: str
    interactions: int
    seed: int
    output_model: Output
    output_report: Output

    @property
    def is_paper(self) -> bool:
        return self.method == Method.PAPER


def check_packages(options: TrainingOptions) -> None:
    lists_interactions = options.interactions and options.output_report.is_wanted
    if lists_interactions and (fault := dependencies.fault(["treeinterpreter.treeinterpreter"])):
        raise InhabitError(fault)


def train_and_save(
    context: Context,
    options: TrainingOptions,
    layer: Layer,
    frame: Frame,
    zones: Zones,
    counts: Counts,
    recipe: Recipe | None,
    progress: Progress,
) -> Training:
    method = Method(options.method)
    training = train(zones, counts, method, options.seed, layer.name, progress)
    context.results.update(R2=training.model.random.r2, MAE=training.model.random.mae)
    if options.output_model.is_wanted:
        places = TrainingPlaces(frame.lon_lat(training.units.xy), training.units.area)
        saved = saving.SavedModel(
            training.fit.model, places, recipe, method, options.seed, training.summary()
        )
        saving.save(saved, output_file(context, options.output_model))
    return training


def training_sections(
    options: TrainingOptions, layer: Layer, training: Training, progress: Progress
) -> list[Section]:
    model = training.fit.model
    classes = None
    if options.class_field:
        classes = layer.table.text(options.class_field)[training.first_zones()]
    insight = study(
        training.fit.grown,
        model.target.input_features(model.features),
        model.target.inputs(training.units),
        options.seed,
        progress,
        lambda rows: model.explain(training.units[rows])[1],
    )
    scale = model.target.scale_name()
    sections = [pages.skill(training), drivers(insight, scale, classes)]
    if options.interactions:
        found = worst_interactions(training, options.interactions, progress)
        sections.append(pages.interactions(found, layer.table.rows, scale))
    return sections
