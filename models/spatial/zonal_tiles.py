"""Zonal statistics of a raster of any size, one tile at a time."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Floats, Ints, batches
from ..progress import SILENT, Progress
from .grid import Placed
from .zonal import Coverage, ZonalSums, coverage

TILE_SIDE = 1024  # 8 MB for each array of a tile


@dataclass(frozen=True)
class Tile:
    rows: slice
    columns: slice
    zones: Ints  # those whose boxes meet it

    @property
    def shape(self) -> tuple[int, int]:
        return self.rows.stop - self.rows.start, self.columns.stop - self.columns.start

    def cover(self, zones: Placed, progress: Progress) -> Coverage:
        """Of its own zones, which are numbered from 0."""
        first = (self.columns.start, self.rows.start)
        own = replace(zones, shapes=zones.shapes[self.zones], first_cell=zones.first_cell + first)
        return coverage(own, self.shape, progress)


@dataclass(frozen=True)
class Surface:
    """Zones on a grid whose cells are read piece by piece."""

    zones: Placed
    shape: tuple[int, int]
    read: Callable[[slice, slice], Floats]  # of rows and columns; NaN for no data

    def converted(self, convert: Callable[[Floats], Floats]) -> Surface:
        """The surface with `convert` applied to its values, cell by cell."""
        return replace(self, read=lambda rows, columns: convert(self.read(rows, columns)))

    def tiles(self, progress: Progress = SILENT) -> Iterator[tuple[Tile, Progress]]:
        """The tiles that zones may meet, each with its stretch of `progress`."""
        met = [tile for tile in tiles_of(self.zones, self.shape) if len(tile.zones)]
        for number, tile in enumerate(met):
            progress(number / len(met))
            yield tile, progress.step(number, len(met))

    def covers(self, progress: Progress = SILENT) -> Iterator[tuple[Tile, Coverage]]:
        """The tiles that zones do meet, and the cells that they cover there."""
        for tile, part in self.tiles(progress):
            cover = tile.cover(self.zones, part.part(0, 0.5))
            if len(cover.zone):
                yield tile, cover


def tiles_of(zones: Placed, shape: tuple[int, int]) -> Iterator[Tile]:
    """Every tile of a grid of (rows, columns), row by row."""
    left, top, right, bottom = zones.bounds().T
    for rows in batches(shape[0], TILE_SIDE):
        in_rows = np.flatnonzero((bottom > rows.start) & (top < rows.stop))
        for columns in batches(shape[1], TILE_SIDE):
            meets = (right[in_rows] > columns.start) & (left[in_rows] < columns.stop)
            yield Tile(rows, columns, in_rows[meets])


def zonal_sums(surface: Surface, progress: Progress = SILENT) -> ZonalSums:
    """Each zone's sum of the cells, by their exact shares. Its `stats()` give the mean."""

    def values(tile: Tile) -> list[Floats]:
        return [surface.read(tile.rows, tile.columns)]

    return derived_sums(surface, values, 1, progress)[0]


def derived_sums(
    surface: Surface,
    derive: Callable[[Tile], Iterable[Floats]],
    count: int,
    progress: Progress = SILENT,
) -> list[ZonalSums]:
    """Like `zonal_sums`, for each of the `count` arrays that `derive` gives for a tile."""
    return sums_over(surface.covers(progress), surface.zones.areas(), derive, count, progress)


def sums_over(
    covers: Iterable[tuple[Tile, Coverage]],
    zone_area: Floats,
    derive: Callable[[Tile], Iterable[Floats]],
    count: int,
    progress: Progress = SILENT,
) -> list[ZonalSums]:
    """Like `derived_sums`, from `covers` that serve several rasters on one grid."""
    sums = [ZonalSums.of_nothing(zone_area) for _ in range(count)]
    for tile, cover in covers:
        for so_far, values in zip(sums, derive(tile)):
            progress.check()
            so_far.add(tile.zones, cover.sums(values))
    return sums
