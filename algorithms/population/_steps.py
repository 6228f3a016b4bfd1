"""The steps that the single algorithms and the one-dialog job share."""

from __future__ import annotations

import re
from typing import Any

import numpy as np

from ...models.arrays import Floats, Shapes, ratio
from ...models.census.people import name_in_persons, read_people
from ...models.features.buildings import Buildings
from ...models.learning import model_file
from ...models.learning.insight import study
from ...models.learning.places import TrainingPlaces
from ...models.messages import tr
from ...models.population import allocation as sharing
from ...models.population.counts import Counts, pooled, unpooled
from ...models.population.model import KIND, Estimates, Method, PopulationModel
from ...models.population.training import Training, train, worst_interactions
from ...models.population.zones import Zones
from ...models.progress import Progress
from ...models.spatial.overlaps import check_overlaps
from ..display import styles
from ..framework.job import Job
from ..io.frame import Frame
from ..io.layer import Column, Layer
from ..reports import population as pages
from ..reports.drivers import drivers
from ..reports.page import Section

ESTIMATE_FIELDS = ("pop_est", "pop_lo", "pop_hi", "in_range", "pop_km2")
COUNT_FIELDS = ("pop_err", "pop_final")


def read_zones(job: Job, layer: Layer, frame: Frame) -> Shapes:
    shapes = frame.polygons(layer)
    check_overlaps(shapes, layer.table.rows, layer.name, job.progress.part(0, 0.02))
    return shapes


def read_counts(job: Job, layer: Layer) -> Counts:
    if not job.given("POPULATION_FIELD"):
        return unpooled(np.full(len(layer), np.nan))
    counts = _pooled(job, layer, job.text("POPULATION_FIELD"))
    if shared := int(counts.is_shared().sum()):
        # Matching pools one counted zone with those carved from it; anything else is worth a look.
        is_usual = job.given("POOL_FIELD") or counts.add_up(counts.own > 0).max() <= 1
        (job.progress.note if is_usual else job.progress.warn)(
            tr(
                "{layer}: zones that share a total with others, by the field “{field}”: {count}.",
                layer=layer.name,
                field=job.text("POOL_FIELD") or "pool",
                count=shared,
            )
        )
    return counts


def _pooled(job: Job, layer: Layer, field: str) -> Counts:
    own, pool_field = read_people(layer.table, field, job.progress), job.text("POOL_FIELD")
    if not (pool_field or layer.has("pool")):
        return unpooled(own)
    # Found by its name alone, `pool` yields to a figure that every zone has, such as pop_final.
    return pooled(own, layer.table.text(pool_field or "pool"), not pool_field, layer.name)


def load_model(job: Job) -> PopulationModel:
    with model_file.opened(job.input_file("MODEL"), [KIND]) as saved:
        return PopulationModel.from_file(saved)


def train_and_save(
    job: Job,
    layer: Layer,
    frame: Frame,
    zones: Zones,
    counts: Counts,
    recipe: dict[str, Any],
    progress: Progress,
) -> Training:
    method, seed = Method(job.choice("METHOD")), job.integer("SEED")
    training = train(zones, counts, method, seed, layer.name, progress)
    job.results.update(R2=training.model.random.r2, MAE=training.model.random.mae)
    if job.given("OUTPUT_MODEL"):
        settings = {"method": int(method), "seed": seed, **recipe}
        saved = training.fit.model.to_file(settings, training.summary())
        saved.put("ground", TrainingPlaces(frame.lon_lat(training.units.xy), training.units.area))
        saved.save(job.output_file("OUTPUT_MODEL"))
    return training


def training_sections(job: Job, layer: Layer, training: Training) -> list[Section]:
    fit, progress, classes = training.fit, job.progress.quiet(), None
    link = fit.model.link
    if job.given("CLASS_FIELD"):
        classes = layer.table.text(job.text("CLASS_FIELD"))[training.first_zones()]
    insight = study(
        fit.grown,
        link.input_features(fit.model.features),
        link.inputs(training.units),
        job.integer("SEED"),
        progress,
        lambda rows: fit.model.explain(training.units[rows])[1],
    )
    sections = [pages.skill(training), drivers(insight, link.scale_name(), classes)]
    if job.integer("INTERACTIONS"):
        found = worst_interactions(training, job.integer("INTERACTIONS"), progress)
        sections.append(pages.interactions(found, layer.table.rows, link.scale_name()))
    return sections


def estimate_columns(job: Job, zones: Zones, counts: Counts, estimates: Estimates) -> list[Column]:
    final = counts.final(estimates.people)
    error = np.where(np.isnan(counts.totals())[counts.pool], np.nan, estimates.people - final)
    if unknown := int(np.isnan(estimates.people).sum()):
        job.progress.warn(
            tr("Zones without area or features, whose estimate is NULL: {count}.", count=unknown)
        )
    if (outside := int(np.sum(estimates.in_range == 0))) > len(final) / 5:
        job.progress.warn(
            tr(
                "{count} of {total} zones are unlike any that the model learned from (in_range is "
                "0). Its scores and intervals do not hold for them.",
                count=outside,
                total=len(final),
            )
        )
    return [
        Column("pop_est", tr("Estimated people"), estimates.people),
        Column("pop_lo", tr("90% interval, low"), estimates.low),
        Column("pop_hi", tr("90% interval, high"), estimates.high),
        Column("in_range", tr("Within the model's range"), estimates.in_range, int),
        Column("pop_err", tr("Estimate minus count"), error),
        Column("pop_final", tr("People"), final),
        Column("pop_km2", tr("People per km²"), ratio(final, zones.area)),
    ]


def density_style(column: Column) -> styles.Style:
    return styles.sequential(column.name, column.values, range_field="in_range")


def building_weights(
    job: Job,
    layer: Layer,
    buildings: Buildings,
    counts: Counts,
    rule: sharing.Rule,
    poi_density: Floats | None,
    progress: Progress,
) -> sharing.Weights:
    use = layer.table.text(job.text("USE_FIELD")) if job.given("USE_FIELD") else None
    excluded = [
        name.strip() for name in re.split("[;；]", job.text("EXCLUDE_USES")) if name.strip()
    ]
    lived_in = sharing.habitable(use, excluded, len(layer), layer.name)
    if rule == sharing.Rule.LEARNED:
        return sharing.learned_weights(buildings, counts, lived_in, poi_density, use, progress)
    if rule == sharing.Rule.FIELD:
        values = read_people(layer.table, job.text("WEIGHT_FIELD"), progress)
    elif rule == sharing.Rule.FLOOR_AREA:
        values = sharing.floor_area(buildings, layer.name)
    else:
        values = buildings.footprint
    return sharing.Weights(np.where(lived_in, values, 0), {})


def write_allocation(
    job: Job, name: str, buildings: Layer, zones: Layer, counted: Counts, result: sharing.Allocation
) -> None:
    """`counted` holds the counts that the age and sex fields are parts of."""
    columns = [Column("people", tr("People"), result.people)]
    for field in job.fields("SHARE_FIELDS"):
        parts = _pooled(job, zones, field)
        share = sharing.share_of(counted, parts, field, zones.table)
        columns.append(Column(name_in_persons(field), "", result.people * share[result.zone]))
    job.write(name, buildings, columns, styles.sequential("people", result.people))
    unplaced = Column("unplaced", tr("People in no building"), result.unplaced)
    style = styles.sequential("unplaced", result.unplaced[result.unplaced > 0], styles.PURPLE)
    job.write("OUTPUT_UNPLACED", zones, [unplaced], style, rows=result.unplaced > 0)
    job.results["UNPLACED"] = float(np.nansum(result.unplaced))
