"""A forecast's inputs, from its parameters."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
import shapely
from qgis.core import QgsWkbTypes

from ...models.arrays import Floats, objects
from ...models.messages import InhabitError, listed, tr
from ...models.migration import inputs
from ...models.migration.history import History
from ...models.migration.learners import Method, Settings
from ...models.migration.panel import Panel, find_regions, index_panel, read_population
from ..inputs.read.model_features import chosen_features
from ..io.frame import mended
from ..io.layer import Column, Layer, from_columns, with_geometry

if TYPE_CHECKING:
    from ..framework.job import Job


def history(job: Job) -> tuple[History, list[str]]:
    """The history, and the fields of its indicators."""
    layer = job.layer("INPUT", all_fields=True)
    table, progress, target = layer.table, job.progress, job.text("MIGRATION_FIELD")
    flags = job.text("REBASED_FIELD") or ("rebased" if layer.has("rebased") else "")
    people = job.text("POPULATION_FIELD")
    features = chosen_features(layer, sorted(job.fields("FEATURES")), [target])
    progress.check()
    if not features:
        if job.given("SCENARIO") or job.given("TRAIN_YEAR"):
            raise InhabitError(tr("A SCENARIO or a TRAIN_YEAR needs indicators. Choose FEATURES."))
        progress.note(tr("With no indicators, the methods learn from each region's own past."))
    if job.given("OUTPUT_ESTIMATES") and not job.given("TRAIN_YEAR"):
        raise InhabitError(tr("Same-year estimates need a training year. Set TRAIN_YEAR."))
    made = inputs.make_history(
        _panel(job, layer),
        table.numbers(target),
        inputs.read_flags(table, flags) if flags else None,
        read_population(table, people, progress) if people else None,
        features,
        job.integer("LAST_YEAR") or None,
        progress,
    )
    return made, [feature.name for feature in features]


def scenario(job: Job, known: History, names: list[str]) -> Floats | None:
    if not job.given("SCENARIO"):
        return None
    if job.choice("METHOD") == Method.DAMPED:
        raise InhabitError(
            tr("Damped persistence uses no indicators. Choose another METHOD, or no SCENARIO.")
        )
    layer = job.layer("SCENARIO", all_fields=True)
    features, horizon = chosen_features(layer, names, []), job.integer("HORIZON")
    return inputs.read_scenario(known, _panel(job, layer), features, horizon, job.progress)


def settings(job: Job) -> Settings:
    return Settings(
        job.integer("COMPONENTS"),
        job.integer("MAX_DEPTH") or None,
        job.number("LEAF_WEIGHT") if job.given("LEAF_WEIGHT") else None,
        job.integer("SEED"),
    )


def regions(job: Job, known: History) -> Layer | None:
    """One shape for each region of the history; empty where no polygon has its name."""
    if not job.given("REGIONS"):
        return None
    layer = job.layer("REGIONS", all_fields=True)
    fields = [job.text("REGIONS_FIELD")] if job.given("REGIONS_FIELD") else layer.fields.names()
    found = {field: find_regions(known.regions, layer.table.text(field)) for field in fields}
    # Of equally good fields, the panel's own name wins: a row number can pass for a code.
    field = max(
        found,
        key=lambda f: (len(set(found[f]) - {-1}), f == job.text("REGION_FIELD"), f != "fid"),
        default="",
    )
    if not field or (found[field] < 0).all():
        raise InhabitError(
            tr(
                "No polygon of {layer} is named like the panel's regions ({names}). Check "
                "REGIONS_FIELD, and use names in both or codes in both.",
                layer=layer.name,
                names=listed(known.regions, 3),
            )
        )
    job.progress.note(tr("{layer}: regions found by “{field}”.", layer=layer.name, field=field))
    polygons = mended(layer, layer.geometry, job.progress)
    parts = [polygons[found[field] == region] for region in range(len(known.regions))]
    shapes = objects(own[0] if len(own) == 1 else shapely.union_all(own) for own in parts)
    if joined := [name for name, own in zip(known.regions, parts) if len(own) > 1]:
        job.progress.note(
            tr(
                "Regions whose several polygons were joined ({count}): {names}.",
                count=len(joined),
                names=listed(joined),
            )
        )
    if (missing := shapely.is_empty(shapes)).any():
        job.progress.warn(
            tr(
                "Regions without a polygon, which are in the table but not on the map ({count}): "
                "{names}.",
                count=int(np.sum(missing)),
                names=listed(known.regions[missing]),
            )
        )
    names = from_columns(layer.name, [Column("region", "", known.regions)])
    return with_geometry(names, shapes, layer.crs, QgsWkbTypes.Type.MultiPolygon)


def _panel(job: Job, layer: Layer) -> Panel:
    return index_panel(layer.table, job.text("REGION_FIELD"), job.text("YEAR_FIELD"), job.progress)
