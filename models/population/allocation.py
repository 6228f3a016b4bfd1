"""Shares each zone's people among its buildings."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from ..arrays import Floats, Ints, Mask, Texts, ratio, sum_by
from ..features.buildings import Buildings
from ..learning import validation
from ..learning.validation import Scores, scores
from ..messages import InhabitError, listed, tr
from ..progress import Progress
from ..spatial.geometry import centroids
from ..tables.table import Table
from . import weights
from .counts import Counts


class Weighting(IntEnum):
    LEARNED = 0
    FOOTPRINT = 1
    FLOOR_AREA = 2
    FIELD = 3


@dataclass(frozen=True)
class Weights:
    values: Floats  # of each building; NaN where unknown
    held_out: dict[str, Scores]  # of zone totals, for the learned rule and the plain ones


@dataclass(frozen=True)
class Allocation:
    people: Floats  # of each building; NaN outside the zones and in a zone without a count
    unplaced: Floats  # of each zone
    zone: Ints  # of each building, or -1


def share_of(whole: Counts, parts: Counts, field: str, table: Table) -> Floats:
    """Each zone's share of a group such as the over-65s; a pool's zones have its share."""
    group, everyone = parts.totals(), parts.add_up(whole.own)
    if (too_many := (group > everyone * 1.001 + 0.5)[parts.pool]).any():
        raise InhabitError(
            tr(
                "{table}, row {row}: “{field}” holds more people than the zone. Choose fields "
                "that are parts of the people being shared out.",
                table=table.name,
                row=table.rows[np.argmax(too_many)],
                field=field,
            )
        )
    return np.where((everyone == 0) & (group == 0), 0, ratio(group, everyone))[parts.pool]


def can_learn_from(counts: Counts) -> bool:
    return bool(np.sum(counts.totals() > 0) >= weights.LEAST_ZONES)


def habitable(use: Texts | None, excluded: Sequence[str], count: int, layer_name: str) -> Mask:
    if not excluded:
        return np.ones(count, bool)
    if use is None:
        raise InhabitError(tr("Excluding uses needs the field that holds them. Set USE_FIELD."))
    present, unwanted = set(use), set(excluded)
    if unwanted - present:
        raise InhabitError(
            tr(
                "No building of {layer} has the use {missing}. Its uses are: {uses}.",
                layer=layer_name,
                missing=listed(sorted(unwanted - present)),
                uses=listed(sorted(present - {None}), 20),
            )
        )
    return np.array([value not in unwanted for value in use])


def floor_area(buildings: Buildings, layer_name: str) -> Floats:
    if np.isnan(buildings.floors).all():
        raise InhabitError(
            tr(
                "Floor area needs the floors of {layer}. Set FLOORS_FIELD or HEIGHT_FIELD.",
                layer=layer_name,
            )
        )
    return buildings.footprint_filled() * buildings.floors_filled()


def plain_weights(values: Floats, lived_in: Mask) -> Weights:
    return Weights(np.where(lived_in, values, 0), {})


def learned_weights(
    buildings: Buildings,
    counts: Counts,
    lived_in: Mask,
    poi_density: Floats | None,
    use: Texts | None,
    progress: Progress,
) -> Weights:
    if use is not None and len(set(use)) > weights.MOST_USES:
        raise InhabitError(
            tr(
                "USE_FIELD has {count} values, and the limit is {limit}. Choose a class field.",
                count=len(set(use)),
                limit=weights.MOST_USES,
            )
        )
    rows = np.flatnonzero(lived_in & (buildings.zone >= 0))
    pool, totals = counts.pool[buildings.zone[rows]], counts.totals()
    footprint = buildings.footprint_filled()[rows]
    floors = buildings.floors_filled()[rows]
    known = (totals > 0) & (np.bincount(pool, minlength=len(totals)) > 0)
    if known.sum() < weights.LEAST_ZONES:
        progress.note(
            tr(
                "With under {least} counted zones no weights can be learned, so people are shared "
                "by footprint.",
                least=weights.LEAST_ZONES,
            )
        )
        return plain_weights(buildings.footprint_filled(), lived_in)
    terms = weights.building_terms(
        footprint,
        floors,
        None if poi_density is None else poi_density[rows],
        None if use is None else use[rows],
    )
    values = np.zeros(len(lived_in))
    values[rows] = weights.learn(terms, footprint, pool, totals, known, progress.part(0, 0.2))
    if known.sum() < 2 * weights.LEAST_ZONES:
        return Weights(values, {})

    def by_pool(amounts: Floats) -> Floats:
        return sum_by(pool, amounts, len(totals))

    scored = np.flatnonzero(known)
    scored = scored[validation.content_order(totals[scored], by_pool(footprint)[scored])]
    fold = np.arange(len(scored)) % validation.FOLDS

    def predict(hidden: Mask, quiet: Progress) -> Floats:
        seen = np.isin(np.arange(len(totals)), scored[~hidden])
        return by_pool(weights.learn(terms, footprint, pool, totals, seen, quiet))[scored[hidden]]

    observed = totals[scored]
    predicted = {tr("Learned weights"): validation.held_out(fold, predict, progress.part(0.2, 1))}
    plain = {
        tr("Footprint only"): footprint,
        tr("Floor area only"): footprint * floors,
        tr("Building count only"): np.ones(len(rows)),
    }
    for label, amounts in plain.items():
        if np.isfinite(amounts).all():
            predicted[label] = validation.in_proportion(observed, by_pool(amounts)[scored], fold)
    return Weights(values, {label: scores(observed, v) for label, v in predicted.items()})


def allocate(
    buildings: Buildings, counts: Counts, weight: Floats, whole: bool, progress: Progress
) -> Allocation:
    """A pool whose buildings have no weight keeps its people, as unplaced."""
    pool = np.where(buildings.zone >= 0, counts.pool[buildings.zone], -1)
    totals = counts.totals()
    capacity = sum_by(pool, np.nan_to_num(weight), counts.pools)
    if whole:
        counted = np.flatnonzero(np.isfinite(totals))
        totals[counted] = _whole(totals[counted], np.zeros(len(counted), int), [capacity[counted]])
    people = np.where(pool >= 0, totals[pool] * ratio(weight, capacity[pool], 0.0), np.nan)
    people[np.isnan(weight)] = np.nan
    if whole:
        rows = np.flatnonzero(np.isfinite(people))
        place = centroids(buildings.shapes[rows]).round(1).T
        people[rows] = _whole(people[rows], pool[rows], list(place))
    nesting = buildings.nesting
    people[~nesting.is_host & np.isfinite(people[nesting.host])] = 0
    unplaced = counts.split(np.where(capacity > 0, 0, totals), counts.own)
    unplaced[np.isnan(totals)[counts.pool]] = np.nan
    if (unplaced > 0).any():
        progress.warn(
            tr(
                "{people:,.0f} people are in no building, as their zones have none to live in "
                "(zones: {count}). They are in the output of unplaced people, OUTPUT_UNPLACED.",
                people=np.nansum(unplaced),
                count=int(np.sum(unplaced > 0)),
            )
        )
    if unknown := int(np.sum(np.isnan(people) & (pool >= 0))):
        progress.warn(
            tr(
                "Buildings whose people are NULL, as their zone has no count or they have no "
                "weight: {count}.",
                count=unknown,
            )
        )
    return Allocation(people, unplaced, buildings.row_zone)


def _whole(amounts: Floats, group: Ints, tie_breakers: list[Floats]) -> Floats:
    """Largest remainders: whole numbers with each group's rounded sum."""
    floor = np.floor(amounts)
    remainder = amounts - floor
    spare = np.round(np.bincount(group, remainder))
    order = np.lexsort((*tie_breakers, -remainder.round(7), group))
    rank = np.arange(len(order)) - np.searchsorted(group[order], group[order])
    floor[order] += rank < spare[group[order]]
    return floor
