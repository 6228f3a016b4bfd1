"""Census rows onto zones: by code, by name, then by location, with every row accounted for."""

from __future__ import annotations

from collections import defaultdict

import numpy as np
import shapely

from ..arrays import Floats, Ints, sum_by
from ..messages import InhabitError, listed, tr
from ..progress import SILENT, Progress
from .by_name import match_names, namesakes, parents_of, suggest_similar
from .by_shape import match_points, match_polygons, propose_parents, withhold_part_counts
from .names import PlaceName
from .overrides import Overrides, apply_overrides
from .places import Matching, MatchKind, Placement, Places, UnmatchedZones
from .totals import mark_parts, mark_totals, ranks_above

MOST_CARVED = 0.2  # beyond this share of zones without a row, carving is an unlikely cause


def match_census(
    zones: Places,
    census: Places,
    counts: Floats,
    unmatched: UnmatchedZones = UnmatchedZones.CARVED_IF_FEW,
    overrides: Overrides | None = None,
    progress: Progress = SILENT,
) -> Matching:
    """Give each zone its census count, its status and its pool.

    Parameters
    ----------
    zones, census : names, and any parents, codes and shapes. Shapes are in metres.
    counts : persons in each census row; NaN where the figure is missing.
    unmatched : whether a zone without a row was carved from a neighbour or never counted.
    overrides : the user's decisions, from `read_overrides`.
    """
    for places in (zones, census):
        if not len(places):
            raise InhabitError(
                tr("{table} has no rows. Check its filter and selection.", table=places.table)
            )
    overrides = overrides or Overrides()
    placements = _place_rows(zones, census, counts, overrides, progress.part(0, 0.7))
    apply_overrides(overrides, census, counts, placements)
    if not any(placement.shares for placement in placements):
        raise _nothing_matches(zones, census)
    suggest_similar(zones, census, placements, progress)
    population = transfer(placements, counts, len(zones))
    status = _zone_status(placements, population)
    carved_from = _carve(
        zones, census, placements, population, status, unmatched, overrides, progress.part(0.8, 1)
    )
    for zone in np.flatnonzero(carved_from >= 0):
        status[zone] = MatchKind.CARVED
    pool = np.where(carved_from >= 0, carved_from, np.arange(len(zones))) + 1
    return Matching(placements, population, status, carved_from, pool)


def transfer(
    placements: list[Placement], values: Floats, zones: int, counts: Floats | None = None
) -> Floats:
    """Sum a census column by zone; NaN where no row has a figure.

    Given the `counts`, it is NaN too where a row with people lacks the figure, since a part of an
    age group would pass for the whole.
    """
    links = [(r, z, share) for r, p in enumerate(placements) for z, share in p.shares.items()]
    row = np.array([row for row, _, _ in links], int)
    zone = np.array([zone for _, zone, _ in links], int)
    moved = values[row] * np.array([share for _, _, share in links])
    known = ~np.isnan(moved)
    complete = sum_by(zone, known, zones) > 0
    if counts is not None:
        complete &= sum_by(zone, ~known & (counts[row] > 0), zones) == 0
    return np.where(complete, sum_by(zone[known], moved[known], zones), np.nan)


def _place_rows(
    zones: Places, census: Places, counts: Floats, overrides: Overrides, progress: Progress
) -> list[Placement]:
    placements = [Placement() for _ in range(len(census))]
    found = namesakes(zones, census, progress)
    parents = parents_of(census)
    named = {row for row, _ in found}
    mark_totals(zones, census, counts, named, parents, placements)
    _refuse_duplicates(census, named, parents, placements, overrides)
    progress(0.2)
    match_names(zones, census, found, parents, placements)
    is_area = shapely.area(census.shapes) > 0
    has_shape = ~shapely.is_empty(census.shapes)
    if not shapely.is_empty(zones.shapes).all():
        higher = ranks_above(zones, census)
        # A district's point falls in one street, but its people do not live there.
        points = [
            row
            for row in np.flatnonzero(has_shape & ~is_area).tolist()
            if placements[row].kind in (MatchKind.UNPLACED, MatchKind.AMBIGUOUS) and not higher[row]
        ]
        match_points(zones, census, points, placements, progress.part(0.4, 0.6))
        areas = [
            row
            for row in np.flatnonzero(is_area).tolist()
            if not placements[row].is_counted_elsewhere
        ]
        match_polygons(zones, census, counts, areas, placements, progress.part(0.6, 1))
    mark_parts(census, counts, placements)
    withhold_part_counts(zones, census, counts, placements)
    return placements


def _refuse_duplicates(
    census: Places,
    named: set[int],
    parents: list[PlaceName],
    placements: list[Placement],
    overrides: Overrides,
) -> None:
    """Repeated rows do no harm where they have neither a zone's name nor a place on the map."""
    alike = defaultdict(list)
    boxes = np.nan_to_num(shapely.bounds(census.shapes)).round().tolist()
    for row, name in enumerate(census.parsed):
        could_be_placed = row in named or not census.shapes[row].is_empty
        if name.whole and could_be_placed and placements[row].kind is MatchKind.UNPLACED:
            key = (name.whole, parents[row].whole, census.code_keys[row], tuple(boxes[row]))
            alike[key].append(row)
    repeated = [
        tr("{name} (rows {rows})", name=census.names[rows[0]], rows=listed(census.rows[rows]))
        for rows in alike.values()
        if len(rows) > 1 and not all(row in overrides.weights for row in rows)
    ]
    if repeated:
        raise InhabitError(
            tr(
                "{table} has rows of the same name with nothing to tell them apart: {repeated}. "
                "Delete the wrong row or, if they are different places, choose a parent or code "
                "field (CENSUS_PARENT_FIELD, CENSUS_CODE_FIELD).",
                table=census.table,
                repeated=listed(repeated),
            )
        )


def _zone_status(placements: list[Placement], population: Floats) -> list[MatchKind]:
    status = [MatchKind.UNCOUNTED] * len(population)
    kinds_of_rows = defaultdict(list)
    for placement in placements:
        for zone in placement.shares:
            kinds_of_rows[zone].append(placement.kind)
        if placement.kind is MatchKind.AMBIGUOUS:
            for zone in placement.suggestions:
                status[zone] = MatchKind.AMBIGUOUS
    for zone, kinds in kinds_of_rows.items():
        if np.isnan(population[zone]):
            status[zone] = MatchKind.NO_FIGURE
        elif len(kinds) == 1 or set(kinds) == {MatchKind.OVERLAP}:
            status[zone] = kinds[0]
        else:
            status[zone] = MatchKind.SUMMED
    return status


def _carve(
    zones: Places,
    census: Places,
    placements: list[Placement],
    population: Floats,
    status: list[MatchKind],
    unmatched: UnmatchedZones,
    overrides: Overrides,
    progress: Progress,
) -> Ints:
    """The zone that each was carved from, or -1."""
    carved_from = np.full(len(zones), -1)
    for zone, parent in overrides.carved_from.items():
        # A line about a zone lapses once another line has given that zone a row.
        if status[zone] in (MatchKind.UNCOUNTED, MatchKind.AMBIGUOUS) and parent >= 0:
            if np.isnan(population[parent]):
                raise _nothing_to_share(zones.labels[zone], zones.labels[parent])
            carved_from[zone] = parent
    children = [
        zone
        for zone, kind in enumerate(status)
        if kind is MatchKind.UNCOUNTED and zone not in overrides.carved_from
    ]
    if unmatched is UnmatchedZones.CARVED_IF_FEW and len(children) > MOST_CARVED * len(zones):
        raise _too_many_without_rows(zones, census, children)
    if unmatched is not UnmatchedZones.UNCOUNTED:
        # A count of 0 often stands for "missing", and would leave the child empty too.
        proposed = propose_parents(zones, census, placements, children, population > 0, progress)
        for zone, parents in proposed.items():
            carved_from[zone] = parents[0] if parents else -1
    return carved_from


def _nothing_matches(zones: Places, census: Places) -> InhabitError:
    return InhabitError(
        tr(
            "No row of {census} matches a zone of {zones}. The rows are named {rows}; the "
            "zones are named {names}. Check the name fields, and that both cover one place.",
            census=census.table,
            zones=zones.table,
            rows=listed(census.labels, 3),
            names=listed(zones.labels, 3),
        )
    )


def _nothing_to_share(zone: str, parent: str) -> InhabitError:
    return InhabitError(
        tr(
            "The overrides say that {zone} was carved from {parent}, which has no "
            "count to share. Name a zone with a count, or leave “carved_of” empty.",
            zone=zone,
            parent=parent,
        )
    )


def _too_many_without_rows(zones: Places, census: Places, without_rows: list[int]) -> InhabitError:
    return InhabitError(
        tr(
            "{count} of the {total} zones of {zones} have no row in {census}: {names}. That is "
            "over a fifth, so set “Zones without a census row” (UNMATCHED_ZONES): were they "
            "carved from neighbours, whose counts include their people, or never counted? "
            "With either choice, the table of matches shows any names that only differ.",
            count=len(without_rows),
            total=len(zones),
            zones=zones.table,
            census=census.table,
            names=listed(zones.labels[zone] for zone in without_rows),
        )
    )
