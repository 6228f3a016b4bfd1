"""The single steps of the population workflow, one after another."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field, replace
from typing import Any

from ...models.arrays import Floats, Shapes
from ...models.features.buildings import Buildings, building_features
from ...models.features.feature import Feature
from ...models.features.pois import density_at
from ...models.learning import model_file
from ...models.learning.places import TrainingPlaces
from ...models.messages import InhabitError, listed, tr
from ...models.population import allocation as sharing
from ...models.population.counts import Counts, unpooled
from ...models.population.model import KIND, Method, PopulationModel
from ...models.population.training import scores_elsewhere, usable
from ...models.population.zones import describe, paper_features
from ..framework.job import Job
from ..inputs import zone_features
from ..inputs.zone_features import PoiRecipe, Pois
from ..io.frame import Frame
from ..io.layer import Layer, columns_of
from ..reports import population as pages
from . import _steps as steps


@dataclass
class Recipe:
    """The settings that build the features: the run's own, or a saved model's."""

    is_luojia: bool
    band: int
    floor_height: float
    pois: PoiRecipe | None = None


@dataclass
class Saved:
    model: PopulationModel
    ground: TrainingPlaces
    scores: dict[str, float]


@dataclass
class Sources:
    features: list[Feature] = field(default_factory=list)
    pois: Pois | None = None
    building_layer: Layer | None = None
    buildings: Buildings | None = None


def estimate(job: Job) -> None:
    saved = None
    recipe = Recipe(job.choice("CALIBRATION") == 1, job.integer("BAND"), job.number("FLOOR_HEIGHT"))
    if job.given("MODEL"):
        saved, recipe = _load(job, recipe)
    layer = job.layer("INPUT", all_fields=True)
    job.reserve(layer, [*steps.ESTIMATE_FIELDS, *steps.COUNT_FIELDS])
    counts, frame = steps.read_counts(job, layer), job.frame(layer)
    shapes = steps.read_zones(job, layer, frame)
    sources = _read_sources(job, layer, frame, shapes, recipe)
    job.reserve(layer, [feature.name for feature in sources.features])

    learning, training, scores_here = job.progress.part(0.45, 0.8), None, {}
    if saved is None:
        is_paper = job.choice("METHOD") == Method.PAPER
        features = paper_features(sources.features) if is_paper else sources.features
        zones = describe(shapes, usable(features, layer.name, job.progress), not is_paper)
        settings = {"recipe": asdict(recipe)}
        training = steps.train_and_save(job, layer, frame, zones, counts, settings, learning)
        estimates = training.estimates
    else:
        model = saved.model
        zones = model.describe(shapes, _needed_by(model, sources.features, layer))
        estimates = model.predict(zones, learning)
        seen = saved.ground.meets(TrainingPlaces(frame.lon_lat(zones.xy), zones.area))
        scores_here = scores_elsewhere(seen, zones, counts, estimates, job.progress)
        if scores_here:
            ours = next(iter(scores_here.values()))  # the plain rules follow it
            job.results.update(R2=ours.r2, MAE=ours.mae)

    columns = steps.estimate_columns(job, zones, counts, estimates)
    final, density = counts.final(estimates.people), columns[-1]
    allocation, weight_sections = _allocate(job, layer, shapes, sources, recipe, counts, final)
    style = steps.density_style(density)
    if allocation is not None and job.given("OUTPUT_BUILDINGS"):
        style = replace(style, opacity=0.35)
    job.write("OUTPUT", layer, [*columns_of(sources.features), *columns], style)

    def report() -> pages.Report:
        sections = [
            pages.people_map(
                shapes, density.values, tr("People per km², from pop_final."), estimates.in_range
            ),
            pages.balance(counts, final, allocation),
        ]
        if training is not None:
            sections += steps.training_sections(job, layer, training)
        elif saved is not None:
            sections.append(pages.saved_skill(saved.scores, scores_here))
        sections += weight_sections
        return pages.estimate_report(counts, estimates, training, allocation, sections)

    job.report(report)


def _load(job: Job, recipe: Recipe) -> tuple[Saved, Recipe]:
    with model_file.opened(job.input_file("MODEL"), [KIND]) as saved:
        model, ground = PopulationModel.from_file(saved), saved.take("ground", TrainingPlaces)
        stored: dict[str, Any] | None = saved.settings.get("recipe")
        if stored is not None:
            pois = stored["pois"] and PoiRecipe(**stored["pois"])
            recipe = Recipe(
                bool(stored["is_luojia"]), int(stored["band"]), float(stored["floor_height"]), pois
            )
    if stored is None:
        raise InhabitError(
            tr(
                "This model was trained on ready-made fields, so it does not know how they were "
                "built. Build them the same way and use “Predict population with a model”, or "
                "train with “Estimate population”."
            )
        )
    needed = {feature.source.upper() for feature in model.fields}
    if missing := sorted(name for name in needed if not job.given(name)):
        raise InhabitError(
            tr("The model was trained with {inputs}. Give the same here.", inputs=listed(missing))
        )
    job.progress.note(
        tr("The model's own settings for lights, POIs and floor height replace those given here.")
    )
    if job.given("OUTPUT_MODEL"):
        saved.save(job.output_file("OUTPUT_MODEL"))
    return Saved(model, ground, saved.scores), recipe


def _read_sources(job: Job, layer: Layer, frame: Frame, zones: Shapes, recipe: Recipe) -> Sources:
    """Also completes `recipe` with the POI groups, which depend on the data."""
    sources, progress = Sources(), job.progress
    if job.given("LIGHTS"):
        part = progress.part(0.02, 0.08)
        sources.features += zone_features.lights(
            job, "LIGHTS", layer, recipe.is_luojia, recipe.band, part
        )[0]
    if job.given("POIS"):
        radius = recipe.pois.radius if recipe.pois else job.number("RADIUS")
        pois = sources.pois = zone_features.read_pois(job, frame, zones, radius)
        if recipe.pois is None:
            recipe.pois = zone_features.poi_recipe(job, pois, job.choice("METHOD") == Method.PAPER)
        part = progress.part(0.1, 0.25)
        sources.features += zone_features.poi_densities(pois, recipe.pois, zones, part).features
    if job.given("BUILDINGS"):
        sources.building_layer = job.layer("BUILDINGS")
        if job.given("OUTPUT_BUILDINGS"):
            job.reserve(sources.building_layer, ["people", *job.fields("SHARE_FIELDS")])
        sources.buildings = zone_features.read_buildings(
            job, sources.building_layer, frame, zones, progress.part(0.3, 0.45), recipe.floor_height
        )
        sources.features += building_features(sources.buildings, len(zones))
    return sources


def _needed_by(model: PopulationModel, built: list[Feature], layer: Layer) -> list[Feature]:
    by_name = {feature.name: feature for feature in built if not feature.is_empty}
    if missing := [info.name for info in model.fields if info.name not in by_name]:
        raise InhabitError(
            tr(
                "The model needs {fields}, which these inputs do not give for {layer}. If it was "
                "trained with floors, set FLOORS_FIELD or HEIGHT_FIELD.",
                fields=listed(missing),
                layer=layer.name,
            )
        )
    return [by_name[info.name] for info in model.fields]


def _allocate(
    job: Job,
    layer: Layer,
    zones: Shapes,
    sources: Sources,
    recipe: Recipe,
    counts: Counts,
    final: Floats,
) -> tuple[sharing.Allocation | None, list[pages.Section]]:
    buildings, building_layer, progress = sources.buildings, sources.building_layer, job.progress
    if buildings is None or building_layer is None:
        return None, []
    density = None
    if sources.pois and recipe.pois:
        part = progress.part(0.8, 0.85)
        density = density_at(buildings.shapes, zones, sources.pois.xy, recipe.pois.radius, part)
    # Weights are learned from true counts where there are enough, and else from the estimates.
    has_counts = sharing.can_learn_from(counts)
    weights = steps.building_weights(
        job,
        building_layer,
        buildings,
        counts if has_counts else unpooled(final),
        sharing.Rule.LEARNED,
        density,
        progress.part(0.85, 1),
    )
    whole = job.flag("WHOLE_PEOPLE")
    result = sharing.allocate(buildings, unpooled(final), weights.values, whole, progress)
    steps.write_allocation(job, "OUTPUT_BUILDINGS", building_layer, layer, counts, result)
    return result, pages.weights_skill(weights) if has_counts else []
