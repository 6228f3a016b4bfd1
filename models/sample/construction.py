"""Buildings on the plots of each block, and the people in them."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from ..arrays import Floats, Ints, ranges
from ..progress import Progress
from .blocks import HOMES, HOUSES, SHOPS, SLABS, USES, Blocks, typical
from .landscape import RIVER_WIDTH, Landscape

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
class CityBuildings:
    block: Ints
    place: Floats
    along: Floats  # the front, from its west end to its east end
    depth: Floats
    outline: Ints  # into OUTLINES
    floor_area: Floats
    floors: Ints
    use: Ints  # into USES
    people: Ints


def place_buildings(
    landscape: Landscape, blocks: Blocks, rng: Generator, progress: Progress
) -> CityBuildings:
    block, place, plot_along, plot_depth = _plots(landscape, blocks, rng, progress)
    progress(0.5)
    count = len(block)

    def varied(between_blocks: float, within: float) -> Floats:
        """A random factor near 1 for each building, partly shared with its block."""
        shared = rng.normal(0, between_blocks, len(blocks.cell))[block]
        return np.exp(shared + rng.normal(0, within, count))

    # Some shops stand among the homes, and some homes among everything else.
    kind = blocks.kind[block]
    is_out_of_place = rng.random(count) < np.where(kind == HOUSES, 0.03, 0.1)
    kind = np.where(is_out_of_place, np.where(np.isin(kind, HOMES), SHOPS, SLABS), kind)

    along = plot_along * np.minimum(typical("width", kind) * varied(0.08, 0.12), 0.84)
    depth = plot_depth * np.minimum(typical("depth", kind) * varied(0.08, 0.12), 0.78)
    has_wings = rng.random(count) < typical("wing_share", kind)
    outline = np.where(has_wings, rng.integers(1, 3, count), 0)
    floors = typical("floors", kind) * (0.7 + 0.7 * blocks.centrality[block]) * varied(0.2, 0.15)
    floors = np.maximum(np.rint(floors), 1).astype(int)
    floor_area = np.abs(along) * depth * _COVER[outline] * floors
    progress(0.75)

    # No layer shows how full a neighbourhood's homes are, so no model can be perfect.
    neighbourhood = np.exp(0.15 * landscape.smooth_noise(rng, 3))[blocks.cell[block]]
    occupancy = neighbourhood * varied(0.15, 0.15)
    people = rng.poisson(floor_area * typical("residents", kind) / 100 * occupancy)
    uses = np.array([USES.index(use) for use in typical("use", np.arange(kind.max() + 1))])
    return CityBuildings(
        block, place, along, depth, outline, floor_area, floors, uses[kind], people
    )


def _plots(
    landscape: Landscape, blocks: Blocks, rng: Generator, progress: Progress
) -> tuple[Ints, Floats, Floats, Floats]:
    """The plots that get a building: their block, middle, front and depth."""
    block, plot = ranges(typical("across", blocks.kind) * typical("up", blocks.kind))
    cell = blocks.cell[block]
    across = typical("across", blocks.kind)[block]
    up = typical("up", blocks.kind)[block]
    # Each plot's size and middle, as fractions of its cell.
    wide = (1 - 2 * VERGE) / across
    deep = (1 - 2 * VERGE) / up
    east = VERGE + (plot % across + 0.5) * wide
    north = VERGE + (plot // across + 0.5) * deep
    place = landscape.place(cell, east, north)
    progress(0.15)
    along = (landscape.place(cell, 1, north) - landscape.place(cell, 0, north)) * wide
    depth = np.abs(landscape.place(cell, east, 1) - landscape.place(cell, east, 0)) * deep
    progress(0.3)

    # Plots stay empty on the river's banks, on the rim of a village, and more often out of town.
    rim = np.where(blocks.kind[block] == HOUSES, 1.3 * np.hypot(east - 0.5, north - 0.5), 0)
    vacancy = rng.random(len(block)) + rim - 0.4 * blocks.centrality[block]
    vacancy[landscape.river_distance(place) < RIVER_WIDTH + np.hypot(np.abs(along), depth) / 2] = (
        np.inf
    )
    kept = np.sort(np.argsort(vacancy)[: landscape.size.buildings])
    kept = kept[np.isfinite(vacancy[kept])]
    return block[kept], place[kept], along[kept], depth[kept]
