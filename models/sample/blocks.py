"""The plan: which cells are built on, and with what kind of building."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from ..arrays import Floats, Ints
from ..progress import Progress
from .landscape import MIDDLE, RIVER_WIDTH, Landscape, nearest

USES = ("residential", "commercial", "office", "industrial", "education", "medical")


class BlockType(NamedTuple):
    """A kind of block, and the building that is typical of it."""

    use: str
    across: int  # plots in a block
    up: int
    width: float  # typical share of its plot that a building takes
    depth: float
    floors: float  # typical, halfway between the edge of town and its centre
    wing_share: float  # share that are L- or U-shaped
    residents: float  # for each 100 m² of floor


BLOCK_TYPES = (
    BlockType("residential", 3, 5, 0.76, 0.36, 6, 0.05, 2.5),
    BlockType("residential", 3, 3, 0.50, 0.32, 20, 0.25, 1.7),
    BlockType("residential", 6, 6, 0.50, 0.38, 2.4, 0.35, 2.6),
    BlockType("commercial", 4, 4, 0.74, 0.62, 3, 0.20, 0.15),
    BlockType("office", 3, 3, 0.56, 0.52, 13, 0.15, 0),
    BlockType("industrial", 2, 4, 0.74, 0.66, 1.3, 0.05, 0.05),
    BlockType("education", 3, 3, 0.72, 0.52, 4, 0.80, 0.5),
    BlockType("medical", 3, 3, 0.68, 0.62, 8, 0.55, 0),
)
SLABS, TOWERS, HOUSES, SHOPS, OFFICES, WORKS, SCHOOL, HOSPITAL = range(len(BLOCK_TYPES))
HOMES = (SLABS, TOWERS, HOUSES)

# Each kind in turn takes its share of the town's blocks: (kind, share, pull of the centre, patch).
_ZONING = (
    (OFFICES, 0.07, 6.0, 1.0),
    (WORKS, 0.13, -4.0, 2.0),
    (SHOPS, 0.10, 2.5, 0.6),
    (SCHOOL, 0.07, 0.0, 0.5),
    (HOSPITAL, 0.04, 1.0, 0.3),
    (TOWERS, 0.17, 2.0, 1.0),
)
_TOWN_BLOCKS_A_BUILDING = 0.062
_VILLAGES_A_BUILDING = 0.015


@dataclass(frozen=True)
class Blocks:
    cell: Ints
    kind: Ints
    centrality: Floats  # 1 downtown, falling to 0 at the edge of town and in villages


def typical(name: str, kind: Ints) -> Floats:
    """One field of `BlockType`, for each kind given."""
    return np.array([getattr(each, name) for each in BLOCK_TYPES])[kind]


def plan_blocks(landscape: Landscape, rng: Generator, progress: Progress) -> Blocks:
    cells = np.flatnonzero(landscape.inside)
    cells = cells[landscape.river_distance(landscape.place(cells)) > RIVER_WIDTH]
    remoteness = _remoteness(landscape, cells, rng, progress)
    ranked = cells[np.argsort(remoteness, kind="stable")]  # every centre ties at 0
    ranked = ranked[rng.random(len(ranked)) > 0.05]  # parks and waste land
    count = round(landscape.size.buildings * _TOWN_BLOCKS_A_BUILDING)
    town = ranked[:count]
    centrality = 1 - np.sqrt(np.arange(count) / count)

    country = ranked[round(1.3 * count) :]
    closeness = np.arange(count, count + len(country)) ** -0.5
    villages = rng.choice(
        country,
        round(landscape.size.buildings * _VILLAGES_A_BUILDING),
        replace=False,
        p=closeness / closeness.sum(),
    )
    return Blocks(
        np.append(town, villages),
        np.append(
            _zoning(landscape, town, centrality, rng, progress), np.full(len(villages), HOUSES)
        ),
        np.append(centrality, np.zeros(len(villages))),
    )


def _remoteness(landscape: Landscape, cells: Ints, rng: Generator, progress: Progress) -> Floats:
    """Distance from the city's centre or the nearest town's, in their own radii, made ragged."""
    places = landscape.place(cells)
    from_middle = np.abs(places - MIDDLE)
    count = landscape.size.streets // 18
    towns = rng.choice(places[from_middle > 0.42 * landscape.size.height], count, replace=False)
    radii = rng.uniform(0.6, 1.1, count) / np.sqrt(count + 3)
    town = nearest(towns, places, progress)
    remoteness = np.minimum(from_middle, np.abs(places - towns[town]) / radii[town])
    ragged = 0.12 * landscape.smooth_noise(rng, 1.5) + 0.08 * landscape.smooth_noise(rng, 6)
    return remoteness * np.exp(ragged[cells])


def _zoning(
    landscape: Landscape, town: Ints, centrality: Floats, rng: Generator, progress: Progress
) -> Ints:
    kinds = np.full(len(town), SLABS)
    for kind, share, pull, patch in _ZONING:
        progress.check()
        appeal = pull * centrality + landscape.smooth_noise(rng, patch)[town]
        appeal[kinds != SLABS] = -np.inf
        kinds[np.argsort(-appeal)[: round(share * len(town))]] = kind
    return kinds
