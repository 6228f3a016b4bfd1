"""What a user must be told of a matching: where the people went, and what needs review."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..messages import listed, tr
from ..progress import Progress
from .places import Matching, MatchKind, PlaceList


@dataclass(frozen=True)
class Balance:
    """People in the census, without totals and parts, are `placed` + `unplaced`."""

    placed: float
    unplaced: float
    matched_rows: int
    unplaced_rows: int


def summarise(
    zones: PlaceList, census: PlaceList, matching: Matching, progress: Progress
) -> Balance:
    """Report on the rows and the zones."""
    placements = matching.placements
    counts = matching.counts
    repeats = np.array([placement.is_counted_elsewhere for placement in placements])
    placed_shares = np.array([sum(placement.shares.values()) for placement in placements])
    left = np.where(repeats, 0, np.round(1 - placed_shares, 9))
    rules = Counter(p.kind.value for p in placements if p.shares)
    balance = Balance(
        float(np.nansum(matching.population)),
        float(np.nansum(counts * left)),
        sum(rules.values()),
        int((left > 0).sum()),
    )
    progress.note(
        tr(
            "{table}: placed {people} people from {rows} rows ({rules}).",
            table=census.table,
            people=f"{balance.placed:,.0f}",
            rows=balance.matched_rows,
            rules=listed(f"{rule}: {count}" for rule, count in sorted(rules.items())),
        )
    )
    if repeats.any():
        progress.note(
            tr(
                "Rows that are totals or parts of other rows, and not counted again ({count}): "
                "{names}.",
                count=int(repeats.sum()),
                names=listed(census.labels[row] for row in np.flatnonzero(repeats)),
            )
        )
    if balance.unplaced_rows:
        progress.warn(
            tr(
                "{people} people are in no zone. Their rows ({count}): {names}. Fill in “zone” in "
                "the table of matches, and give that table as the overrides.",
                people=f"{balance.unplaced:,.0f}",
                count=balance.unplaced_rows,
                names=listed(census.labels[row] for row in np.flatnonzero(left > 0)),
            )
        )
    doubted = [row for row, p in enumerate(placements) if p.shares and p.conflicts]
    if doubted:
        progress.warn(
            tr(
                "Rows placed although their name, code, parent or location disagrees ({count}): "
                "{names}. See “conflict” in the table of matches.",
                count=len(doubted),
                names=listed(census.labels[row] for row in doubted),
            )
        )
    _report_zones(zones, counts, matching, progress)
    return balance


def _report_zones(zones: PlaceList, counts: Floats, matching: Matching, progress: Progress) -> None:
    def having(kind: MatchKind) -> list[str]:
        return [label for label, status in zip(zones.labels, matching.status) if status is kind]

    def facts(names: list[str]) -> dict[str, object]:
        return {"count": len(names), "names": listed(names)}

    if names := having(MatchKind.SUMMED):
        progress.note(
            tr("Zones that hold the sum of several rows ({count}): {names}.", **facts(names))
        )
    if names := having(MatchKind.POOLED):
        progress.note(
            tr(
                "Zones that share a larger area's count: {count}, in {pools} pools. A pool's count "
                "stands on one of its zones, and “Estimate population” splits it. The zones must "
                "cover the whole of that area.",
                count=len(names),
                pools=len(
                    {p for p, s in zip(matching.pool, matching.status) if s is MatchKind.POOLED}
                ),
            )
        )
    if names := having(MatchKind.NO_FIGURE):
        progress.warn(
            tr(
                "Zones left NULL because their row has no figure ({count}): {names}.",
                **facts(names),
            )
        )
    if names := having(MatchKind.AMBIGUOUS):
        progress.warn(
            tr(
                "Zones left NULL because namesakes could not be told apart ({count}): {names}. "
                "Choose the parent fields of both layers, or use overrides.",
                **facts(names),
            )
        )
    if names := having(MatchKind.UNCOUNTED):
        progress.warn(
            tr("Zones with no row, left NULL as never counted ({count}): {names}.", **facts(names))
        )
    carved = [(zone, parent) for zone, parent in enumerate(matching.carved_from) if parent >= 0]
    if names := [f"{zones.labels[zone]} ← {zones.labels[parent]}" for zone, parent in carved]:
        progress.warn(
            tr(
                "Zones with no row, taken as carved from a neighbour whose count they share "
                "({count}): {names}. Review “carved_of” in the table of matches.",
                **facts(names),
            )
        )
    blank_rows = np.flatnonzero(np.isnan(counts))
    lacking = {
        matching.head[zone] for row in blank_rows for zone in matching.placements[row].shares
    }
    if names := [zones.labels[z] for z in sorted(lacking) if matching.population[z] >= 0]:
        progress.warn(
            tr(
                "Zones whose count is too low, because one of their rows has no figure ({count}): "
                "{names}.",
                **facts(names),
            )
        )
    if names := [zones.labels[z] for z in np.flatnonzero(matching.population == 0)]:
        progress.warn(
            tr(
                "Zones with a count of 0 ({count}): {names}. If 0 stands for a missing figure, "
                "empty those counts in the census or the table of matches.",
                **facts(names),
            )
        )
