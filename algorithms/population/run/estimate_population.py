"""Estimate population: the single steps, one after another."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from ....models.arrays import Floats, Shapes
from ....models.features.buildings import Buildings, building_features
from ....models.features.feature import Feature
from ....models.features.pois import density_at
from ....models.messages import InhabitError, listed, tr
from ....models.population import saving
from ....models.population.allocation import Allocation, allocate, can_learn_from, learned_weights
from ....models.population.counts import Counts, unpooled
from ....models.population.places import TrainingPlaces
from ....models.population.recipe import PoiSettings, Recipe
from ....models.population.training import scores_elsewhere, usable
from ....models.population.zone_model import ZoneModel
from ....models.population.zones import describe, paper_features
from ...inputs.read.buildings import read_buildings
from ...inputs.read.lights import LightOptions, read_lights
from ...inputs.read.model_features import poi_group_columns
from ...inputs.read.pois import PoiOptions, PoiRecipe, Pois, poi_densities, poi_recipe, read_pois
from ...io.context import Context, Input, Output
from ...io.file_outputs import output_file
from ...io.frame import Frame
from ...io.layer import Layer, columns_of
from ...io.sinks import reserve_fields, write_layer
from ...io.sources import read_layer
from ...reports import population as pages
from ...reports.page import write_report
from .counts import read_counts, read_zones
from .estimates import COUNT_FIELDS, ESTIMATE_FIELDS, density_style, estimate_columns
from .learning import TrainingOptions, check_packages, train_and_save, training_sections
from .sharing import SharingOptions, read_uses, write_allocation


@dataclass(frozen=True)
class Options(TrainingOptions, SharingOptions, PoiOptions, LightOptions):
    input: Input
    lights: Input | None
    buildings: Input | None
    model: Path | None
    output: Output
    output_buildings: Output


@dataclass
class Sources:
    recipe: Recipe
    features: list[Feature] = field(default_factory=list)
    pois: Pois | None = None
    building_layer: Layer | None = None
    buildings: Buildings | None = None


def run(options: Options, context: Context) -> None:
    if not (options.population_field or options.model):
        raise InhabitError(tr("Set POPULATION_FIELD to learn from counts, or give a MODEL."))
    if not (options.lights or options.pois or options.buildings):
        raise InhabitError(tr("Give at least one of LIGHTS, POIS and BUILDINGS."))
    check_packages(options)
    progress = context.progress
    saved = None
    recipe = Recipe(options.is_luojia, options.band, options.floor_height)
    if options.model:
        saved, recipe = _load(context, options, options.model)
    layer = read_layer(context, options.input, all_fields=True)
    reserve_fields(options.output, layer, [*ESTIMATE_FIELDS, *COUNT_FIELDS])
    counts = read_counts(context, layer, options.population_field, options.pool_field)
    frame = Frame(context, layer)
    shapes = read_zones(context, layer, frame)
    sources = _read_sources(context, options, layer, frame, shapes, recipe)
    built = [*columns_of(sources.features), *poi_group_columns(sources.features)]
    reserve_fields(options.output, layer, [column.name for column in built])

    learning = progress.part(0.45, 0.8)
    training = None
    scores_here = {}
    if saved is None:
        features = paper_features(sources.features) if options.is_paper else sources.features
        zones = describe(shapes, usable(features, layer.name, progress), not options.is_paper)
        training = train_and_save(
            context, options, layer, frame, zones, counts, sources.recipe, learning
        )
        estimates = training.estimates
    else:
        zones = saved.model.describe(shapes, _needed_by(saved.model, sources.features, layer))
        estimates = saved.model.predict(zones, learning)
        seen = saved.places.meets(TrainingPlaces(frame.lon_lat(zones.xy), zones.area))
        scores_here = scores_elsewhere(seen, zones, counts, estimates, progress)
        if scores_here:
            ours = next(iter(scores_here.values()))  # the plain rules follow it
            context.results.update(R2=ours.r2, MAE=ours.mae)

    columns = estimate_columns(estimates, counts, zones.area, progress)
    final = columns["pop_final"].values
    allocation, weight_sections = _allocate(context, options, layer, shapes, sources, counts, final)
    style = density_style(columns)
    if allocation is not None and options.output_buildings.is_wanted:
        style = replace(style, opacity=0.35)
    write_layer(context, options.output, layer, [*built, *columns.values()], style)

    def report() -> pages.Report:
        caption = tr("People per km², from pop_final.")
        sections = [
            pages.people_map(shapes, columns["pop_km2"].values, caption, estimates.in_range),
            pages.balance(counts, final, allocation),
        ]
        if training is not None:
            sections += training_sections(options, layer, training, progress.quiet())
        elif saved is not None:
            sections.append(pages.saved_skill(saved.scores, scores_here))
        sections += weight_sections
        return pages.estimate_report(counts, estimates, training, allocation, sections)

    write_report(context, options.output_report, report)


def _load(context: Context, options: Options, path: Path) -> tuple[saving.SavedModel, Recipe]:
    saved = saving.load(path)
    if saved.recipe is None:
        raise InhabitError(
            tr(
                "This model was trained on ready-made fields, so it does not know how they were "
                "built. Build them the same way and use “Predict population with a model”, or "
                "train with “Estimate population”."
            )
        )
    given = {"lights": options.lights, "pois": options.pois, "buildings": options.buildings}
    needed = {feature.source for feature in saved.model.fields}
    if missing := sorted(name.upper() for name in needed if not given.get(name)):
        raise InhabitError(
            tr("The model was trained with {inputs}. Give the same here.", inputs=listed(missing))
        )
    context.progress.note(
        tr("The model's own settings for lights, POIs and floor height replace those given here.")
    )
    if options.output_model.is_wanted:
        saving.save(saved, output_file(context, options.output_model))
    return saved, saved.recipe


def _read_sources(
    context: Context, options: Options, layer: Layer, frame: Frame, zones: Shapes, recipe: Recipe
) -> Sources:
    """Also completes the recipe with the POI groups, which depend on the data."""
    progress = context.progress
    sources = Sources(recipe)
    if options.lights:
        light_options = LightOptions(int(recipe.is_luojia), recipe.band)
        part = progress.part(0.02, 0.08)
        sources.features += read_lights(context, options.lights, layer, light_options, part)[0]
    if options.pois:
        placing = replace(options, radius=recipe.pois.radius) if recipe.pois else options
        pois = read_pois(context, options.pois, frame, zones, placing, options.category_field)
        if recipe.pois:
            grouping = PoiRecipe(**asdict(recipe.pois))
        else:
            grouping = poi_recipe(context, pois, options, prefer_paper=options.is_paper)
        sources.pois = pois
        sources.recipe = replace(recipe, pois=PoiSettings(**asdict(grouping)))
        sources.features += poi_densities(pois, grouping, zones, progress.part(0.1, 0.25)).features
    if options.buildings:
        footprints = read_layer(context, options.buildings)
        reserve_fields(options.output_buildings, footprints, ["people", *options.share_fields])
        floors = replace(options, floor_height=recipe.floor_height)
        part = progress.part(0.3, 0.45)
        sources.building_layer = footprints
        sources.buildings = read_buildings(context, footprints, frame, zones, floors, part)
        sources.features += building_features(sources.buildings, len(zones))
    return sources


def _needed_by(model: ZoneModel, built: list[Feature], layer: Layer) -> list[Feature]:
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
    context: Context,
    options: Options,
    layer: Layer,
    zones: Shapes,
    sources: Sources,
    counts: Counts,
    final: Floats,
) -> tuple[Allocation | None, list[pages.Section]]:
    progress = context.progress
    buildings = sources.buildings
    if buildings is None or sources.building_layer is None:
        return None, []
    density = None
    if sources.pois and sources.recipe.pois:
        radius = sources.recipe.pois.radius
        part = progress.part(0.8, 0.85)
        density = density_at(buildings.shapes, zones, sources.pois.xy, radius, part)
    # Weights are learned from true counts where there are enough, and else from the estimates.
    has_counts = can_learn_from(counts)
    totals = counts if has_counts else unpooled(final)
    use, lived_in = read_uses(sources.building_layer, buildings, options)
    weights = learned_weights(buildings, totals, lived_in, density, use, progress.part(0.85, 1))
    allocation = allocate(
        buildings, unpooled(final), weights.values, options.whole_people, progress
    )
    output = options.output_buildings
    write_allocation(context, options, output, sources.building_layer, layer, counts, allocation)
    return allocation, pages.weights_skill(weights) if has_counts else []
