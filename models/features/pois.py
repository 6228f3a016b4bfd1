"""POI density features of zones."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import shapely
from scipy.ndimage import map_coordinates

from ..arrays import Floats, Mask, Shapes
from ..messages import InhabitError, tr
from ..progress import SILENT, Progress
from ..spatial.density import kernel_density
from ..spatial.geometry import centroids
from ..spatial.grid import MOST_CELLS, Grid, grid_over, least_cell
from ..spatial.zonal import ZonalStats, coverage
from .feature import Feature, from_stats
from .poi_groups import Groups

_CELLS_A_RADIUS = 10
_MOST_CELLS_A_RADIUS = 500


@dataclass(frozen=True)
class Densities:
    features: list[Feature]
    grid: Grid
    surfaces: dict[str, Floats]  # by the groups' labels; empty unless asked for


def poi_features(
    zones: Shapes,
    xy: Floats,
    groups: Groups,
    radius: float,
    cell: float = 0,
    progress: Progress = SILENT,
    keep_surfaces: bool = False,
) -> Densities:
    """Least, mean and greatest density of each group. A `cell` of 0 is a tenth of the radius."""
    grid = density_grid(zones, radius, cell)
    cells = grid.rows * grid.columns * len(groups.labels)
    if keep_surfaces and cells > 4 * MOST_CELLS:
        raise InhabitError(
            tr(
                "The density raster would hold {cells:,} values, and the limit is {limit:,}. "
                "Cells of {fitting:g} m would fit (CELL_SIZE).",
                cells=cells,
                limit=4 * MOST_CELLS,
                fitting=np.ceil(1.02 * grid.cell * np.sqrt(cells / (4 * MOST_CELLS))),
            )
        )
    cover = coverage(grid.place(zones), grid.shape, progress.part(0, 0.2))
    inner = progress.quiet() if len(groups.labels) > 1 else progress.part(0.2, 1)

    def measure(group: int) -> tuple[ZonalStats, Floats | None]:
        surface = kernel_density(xy[groups.member == group], grid, radius, inner)
        return cover.stats(surface), surface if keep_surfaces else None

    measured = progress.part(0.2, 1).map(measure, range(len(groups.labels)))
    features, surfaces = [], {}
    for prefix, label, (stats, surface) in zip(groups.prefixes, groups.labels, measured):
        features += from_stats(prefix, label, stats, tr("per km²"), "pois")
        if surface is not None:
            surfaces[label] = surface
    return Densities(features, grid, surfaces)


def density_at(
    places: Shapes, zones: Shapes, xy: Floats, radius: float, progress: Progress
) -> Floats:
    """The density of the points at the middle of each place, which lies in or by the zones."""
    grid = density_grid(zones, radius)
    cells = np.nan_to_num(grid.to_cells(centroids(places))) - 0.5
    surface = kernel_density(xy, grid, radius, progress)
    return map_coordinates(surface, cells.T[::-1], output=float, order=1, mode="nearest")


def density_grid(zones: Shapes, radius: float, cell: float = 0) -> Grid:
    cell = cell or max(radius / _CELLS_A_RADIUS, least_cell(zones))
    if not 2 <= radius / cell <= _MOST_CELLS_A_RADIUS:
        raise InhabitError(
            tr(
                "A radius of {radius:g} m does not suit cells of {cell:g} m: it must span 2 to "
                "{most} cells. Change RADIUS or CELL_SIZE.",
                radius=radius,
                cell=cell,
                most=_MOST_CELLS_A_RADIUS,
            )
        )
    return grid_over(zones, cell)


def within_reach(
    zones: Shapes, xy: Floats, radius: float, layer_name: str, progress: Progress
) -> Mask:
    """Which points are near enough to the zones' extent to count."""
    bounds = shapely.total_bounds(zones)
    near = ((xy > bounds[:2] - radius) & (xy < bounds[2:] + radius)).all(axis=1)
    if not near.any():
        raise InhabitError(
            tr(
                "No point of {layer} lies near the zones. Check both layers' CRS, and that "
                "longitude and latitude are not swapped.",
                layer=layer_name,
            )
        )
    if not near.all():
        progress.note(
            tr(
                "{layer}: points without a position or far from the zones, left out: {count}.",
                layer=layer_name,
                count=int((~near).sum()),
            )
        )
    return near
