"""Adds up a grid of people a cell, by polygon."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Floats
from ..progress import SILENT, Progress
from ..spatial.overlaps import repeated_ground
from ..spatial.zonal_tiles import Surface, zonal_sums


@dataclass(frozen=True)
class GridSums:
    people: Floats  # NaN for a polygon without data
    covered: Floats  # the share of each polygon that has data
    least: float  # of the cells that were summed
    in_any: float  # the people in the polygons, each counted once
    in_several: float


def sum_grid(grid: Surface, progress: Progress = SILENT) -> GridSums:
    """Each polygon gets its exact share of every cell's people. Polygons may overlap."""
    polygons = grid.zones.shapes
    # What polygons add up to, less the ground that they repeat, is what they hold together.
    twice = repeated_ground(polygons, progress.part(0, 0.3))
    thrice = repeated_ground(twice, progress.part(0.3, 0.4))
    shapes = np.concatenate([polygons, twice, thrice])
    sums = zonal_sums(
        replace(grid, zones=replace(grid.zones, shapes=shapes)), progress.part(0.4, 1)
    )
    own, repeats, further = np.split(sums.total, [len(polygons), len(polygons) + len(twice)])
    return GridSums(
        people=np.where(sums.known_area[: len(polygons)] > 0, own, np.nan),
        covered=sums.stats().covered[: len(polygons)],
        least=float(np.fmin.reduce(sums.least)),
        in_any=float(own.sum() - repeats.sum()),
        in_several=max(float(repeats.sum() - further.sum()), 0),
    )
