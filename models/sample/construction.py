"""Buildings on the plots of each block, and the people in them."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from ..arrays import Floats, Ints, ranges
from ..progress import Progress
from .blocks import HOMES, HOUSES, SHOPS, SLABS, USES, Blocks, trait
from .ground import RIVER_WIDTH, Ground

VERGE = 0.05  # the share of a cell, on each side, that belongs to the road

# A box, an L and a U within the unit square, and the share of it that each covers.
OUTLINES = tuple(
    np.array(corners) - (0.5 + 0.5j)
    for corners in (
        (0, 1, 1 + 1j, 1j),
        (0, 0.4, 0.4 + 0.5j, 1 + 0.5j, 1 + 1j, 1j),
        (0, 0.25, 0.25 + 0.5j, 0.75 + 0.5j, 0.75, 1, 1 + 1j, 1j),
    )
)
_COVER = np.array([1, 0.7, 0.75])


@dataclass(frozen=True)
class Buildings:
    block: Ints
    place: Floats
    along: Floats  # the front, from its west end to its east end
    depth: Floats
    outline: Ints  # into OUTLINES
    floor_area: Floats
    floors: Ints
    use: Ints  # into USES
    people: Ints


def construct(ground: Ground, blocks: Blocks, rng: Generator, progress: Progress) -> Buildings:
    block, place, plot_along, plot_depth = _plots(ground, blocks, rng, progress)
    progress(0.5)
    count = len(block)

    def varied(between_blocks: float, within: float) -> Floats:
        shared = rng.normal(0, between_blocks, len(blocks.cell))[block]
        return np.exp(shared + rng.normal(0, within, count))

    # Some shops stand among the homes, and some homes among everything else.
    kind = blocks.kind[block]
    stranger = rng.random(count) < np.where(kind == HOUSES, 0.03, 0.1)
    kind = np.where(stranger, np.where(np.isin(kind, HOMES), SHOPS, SLABS), kind)

    along = plot_along * np.minimum(trait("width", kind) * varied(0.08, 0.12), 0.84)
    depth = plot_depth * np.minimum(trait("depth", kind) * varied(0.08, 0.12), 0.78)
    outline = (rng.random(count) < trait("winged", kind)) * rng.integers(1, 3, count)
    floors = trait("floors", kind) * (0.7 + 0.7 * blocks.centrality[block]) * varied(0.2, 0.15)
    floors = np.maximum(np.rint(floors), 1).astype(int)
    floor_area = np.abs(along) * depth * _COVER[outline] * floors
    progress(0.75)

    # No layer shows how full a neighbourhood's homes are, so no model can be perfect.
    occupancy = np.exp(0.15 * ground.patches(rng, 3))[blocks.cell[block]] * varied(0.15, 0.15)
    people = rng.poisson(floor_area * trait("residents", kind) / 100 * occupancy)
    uses = np.array([USES.index(use) for use in trait("use", np.arange(kind.max() + 1))])
    return Buildings(block, place, along, depth, outline, floor_area, floors, uses[kind], people)


def _plots(
    ground: Ground, blocks: Blocks, rng: Generator, progress: Progress
) -> tuple[Ints, Floats, Floats, Floats]:
    """The plots that get a building: their block, middle, front and depth."""
    across, up = trait("across", blocks.kind), trait("up", blocks.kind)
    block, plot = ranges(across * up)
    cell, across, up = blocks.cell[block], across[block], up[block]
    wide, deep = (1 - 2 * VERGE) / across, (1 - 2 * VERGE) / up
    east, north = VERGE + (plot % across + 0.5) * wide, VERGE + (plot // across + 0.5) * deep
    place = ground.place(cell, east, north)
    progress(0.15)
    along = (ground.place(cell, 1, north) - ground.place(cell, 0, north)) * wide
    depth = np.abs(ground.place(cell, east, 1) - ground.place(cell, east, 0)) * deep
    progress(0.3)

    # Plots stay empty on the river's banks, on the rim of a village, and more often out of town.
    rim = np.where(blocks.kind[block] == HOUSES, 1.3 * np.hypot(east - 0.5, north - 0.5), 0)
    vacancy = rng.random(len(block)) + rim - 0.4 * blocks.centrality[block]
    vacancy[ground.from_river(place) < RIVER_WIDTH + np.hypot(np.abs(along), depth) / 2] = np.inf
    kept = np.sort(np.argsort(vacancy)[: ground.size.buildings])
    kept = kept[np.isfinite(vacancy[kept])]
    return block[kept], place[kept], along[kept], depth[kept]
