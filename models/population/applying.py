"""Keeps a trained model with its ground, and applies it to another place or year."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Floats, Mask, ratio, sum_by
from ..learning.intervals import share_covered
from ..learning.validation import FOLDS, scores
from ..messages import tr
from ..progress import SILENT, Progress
from .fitting import with_units
from .model import Evidence, Method, Population, PopulationModel, settle
from .places import KnownZones, TrainingPlaces
from .recipe import Recipe
from .saving import SavedModel
from .scoring import MethodScores, Validation, plain_rules
from .training import Training
from .zone.model import ZoneEstimates


@dataclass(frozen=True)
class Application:
    model: PopulationModel  # the saved one, with models of buildings and cells if it lacked them
    population: Population
    validation: Validation | None  # on counted zones that the model never saw
    is_carried: Mask  # whether `final` is the training run's figure, carried forward
    is_seen: Mask  # whether the zone lies on ground that the model learned from


def to_saved_model(
    training: Training,
    evidence: Evidence,
    lon_lat: Floats,
    recipe: Recipe | None = None,
    method: Method = Method.DEFAULT,
    seed: int = 21,
    progress: Progress = SILENT,
) -> SavedModel:
    """A trained model with the zones that it learned from, in the form that `save` writes.

    Args:
        training: From `train`, which was given `evidence`, `method` and `seed`.
        lon_lat: Each zone's centroid in degrees.
        recipe: The settings that built the features, so that another run can build them again.
    """
    area = evidence.zones.area
    estimate = training.model.predict(evidence, progress).people
    adjusted = estimate
    if training.fit and not training.model.is_coarse:
        adjusted = training.fit.adjusted(estimate, evidence, np.ones(len(area), bool))
    people = training.population.final
    kept = np.isfinite(people) & (area > 0)
    factor = np.nan_to_num(ratio(adjusted, estimate, 1.0), nan=1.0)
    # A zone without features has no estimate, and its count is carried on all the same.
    estimate = np.where(np.isnan(estimate), people, estimate)
    columns = (lon_lat, area, people, estimate, factor, _signature(evidence, training.model))
    zones = KnownZones(*(column[kept] for column in columns))
    counted = evidence.counts.is_counted() & (area > 0)
    places = TrainingPlaces(lon_lat[counted], area[counted])
    summary = training.validation.summary() if training.validation else {}
    return SavedModel(training.model, places, zones, recipe, method, seed, summary)


def apply_model(
    saved: SavedModel, evidence: Evidence, lon_lat: Floats, progress: Progress = SILENT
) -> Application:
    """Estimate the zones of `evidence`, whose centroids are `lon_lat`, by a saved model.

    Counts are kept. A zone of the training run that has none gets that run's figure, changed by
    as much as its inputs have changed its estimate.
    """
    counts = evidence.counts
    model = saved.model
    here = TrainingPlaces(lon_lat, evidence.zones.area)
    estimates = model.predict(evidence, progress.part(0, 0.7))
    carried = np.full(len(evidence.zones), np.nan)
    if saved.zones:
        found = saved.zones.find(here)
        carried = saved.zones.carried(found, estimates.people, _signature(evidence, model))
        if model.bounds:
            people = estimates.people * saved.zones.factors(found)
            estimates = estimates.moved_to(people, model.bounds)
    is_known = np.isfinite(carried)
    figures = np.where(is_known, carried, estimates.people)

    weights = evidence.pool_weights(figures)
    population = settle(counts, estimates, weights, figures, np.zeros(len(figures), bool))
    is_unsettled = ~is_known & (population.source != "counted")
    is_incomplete = evidence.footprints.too_few_for(population.final)
    is_incomplete |= evidence.footprints.is_sparse & is_unsettled
    if saved.zones:  # format 1 keeps its in_range
        estimates = estimates.doubting(is_incomplete)
    population = replace(population, estimates=estimates, is_incomplete=is_incomplete)
    is_seen = saved.places.meets(here)
    return Application(
        _completed(saved, evidence, progress.part(0.7, 1)),
        population,
        _validation(evidence, estimates, is_seen),
        is_known & ~counts.is_counted(),
        is_seen,
    )


def _signature(evidence: Evidence, model: PopulationModel) -> Floats:
    """A number for each zone that changes when its own features or buildings do."""
    columns = list(np.nan_to_num(evidence.zones.values).T)
    homes = evidence.homes
    if homes and model.coding:
        columns.append(sum_by(homes.zone, homes.weight * (homes.use + 2), len(evidence.zones)))
    # Irrational factors, so that two changes do not cancel.
    return np.arcsinh(np.column_stack(columns)) @ np.sqrt(np.arange(len(columns)) + np.pi)


def _completed(saved: SavedModel, evidence: Evidence, progress: Progress) -> PopulationModel:
    """What the file lacks is learned from the counts given here, or else is left at its prior."""
    model = saved.model
    if (model.sharing or not evidence.homes) and (model.cells or not evidence.cells):
        return model
    fresh = with_units(model, evidence, evidence.counts.totals(), saved.seed, progress)
    return replace(fresh, sharing=model.sharing or fresh.sharing, cells=model.cells or fresh.cells)


def _validation(evidence: Evidence, estimates: ZoneEstimates, is_seen: Mask) -> Validation | None:
    counts = evidence.counts
    pools = evidence.zones.pooled(counts)
    totals = counts.totals()
    is_new = counts.add_up(is_seen) == 0
    scored = np.flatnonzero(np.isfinite(totals) & pools.can_be_estimated & is_new)
    if len(scored) < FOLDS:
        return None
    scored = scored[np.argsort(totals[scored])]
    observed = totals[scored]
    predicted = counts.add_up(estimates.people)[scored]
    ours = MethodScores(tr("This model"), scores(observed, predicted))
    rivals = plain_rules(pools[scored], observed, np.arange(len(scored)) % FOLDS)
    low = counts.add_up(estimates.low)[scored]
    high = counts.add_up(estimates.high)[scored]
    covered = share_covered(observed, low, high) if np.isfinite(low).all() else np.nan
    return Validation(observed, predicted, ours, rivals, covered)
