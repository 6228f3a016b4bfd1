"""The raster of people a cell, from buildings or from the cell model."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
from qgis.core import QgsCoordinateReferenceSystem

from ....models.arrays import Floats, Ints, Shapes, ratio
from ....models.messages import InhabitError, tr
from ....models.population.units.cells import CellModel, Cells
from ....models.population.units.gridding import PeopledShapes, lattice_like, square_lattice
from ....models.progress import Progress
from ....models.spatial.geometry import valid_polygons, with_short_edges
from ....models.spatial.tiles import MOST_GRID_CELLS, Weighing, spread
from ....models.spatial.window import Lattice
from ...display import styles
from ...inputs.read.raster_points import StudyArea
from ...io.context import Input, Output
from ...io.frame import missing_crs, move
from ...io.raster_outputs import write_raster
from ...io.rasters import open_raster
from .surroundings import Surroundings

_LONGEST_EDGE_M = 2000
_STYLE_CELLS = 1_000_000


@dataclass(frozen=True)
class GridLayout:
    lattice: Lattice
    crs: QgsCoordinateReferenceSystem
    name: str  # of the raster that it follows; empty on the run's own squares

    def place(self, study_area: StudyArea, shapes: Shapes) -> Shapes:
        """From the frame's metres to the grid's coordinates."""
        if not self.name:
            return shapes
        moved = study_area.frame.back(
            with_short_edges(shapes, _LONGEST_EDGE_M), self.crs, self.name
        )
        return valid_polygons(self.lattice.near(moved))[0]

    def in_metres(self, study_area: StudyArea, cells: Floats) -> Floats:
        xy = self.lattice.map_xy(cells)
        return move(xy, self.crs, study_area.frame.crs, study_area.context.qgis, self.name)

    def measure(self, study_area: StudyArea, centres: Floats) -> tuple[Floats, Floats, float]:
        """The cells' centres in metres, their km², and the usual length of their shorter side."""
        xy = self.in_metres(study_area, centres)
        if not self.name:  # true squares, all alike
            centres = centres[:1]
        middles = xy[: len(centres)]
        across = 2 * (self.in_metres(study_area, centres + (0.5, 0)) - middles)
        down = 2 * (self.in_metres(study_area, centres + (0, 0.5)) - middles)
        km2 = np.abs(across[:, 0] * down[:, 1] - across[:, 1] * down[:, 0]) / 1e6
        side = min(np.hypot(*across.T).mean(), np.hypot(*down.T).mean())
        return xy, np.broadcast_to(km2, len(xy)), float(side)


def lay_out(study_area: StudyArea, cell_size: float, like: Input | None) -> GridLayout:
    """Call it before the long work, as it refuses a grid that is too large."""
    if like is None:
        layout = GridLayout(square_lattice(study_area.shapes, cell_size), study_area.frame.crs, "")
    else:
        layout = _like(study_area, like)
    cells = np.prod(layout.lattice.size, dtype=float)
    if cells > MOST_GRID_CELLS:
        raise InhabitError(
            tr(
                "The grid would have {cells:,.0f} cells, and the limit is {limit:,}. Take cells "
                "{factor} times as wide (GRID_SIZE or GRID_LIKE), or fewer zones.",
                cells=cells,
                limit=MOST_GRID_CELLS,
                factor=int(np.ceil(np.sqrt(cells / MOST_GRID_CELLS))),
            )
        )
    return layout


def write_grid(
    output: Output,
    layout: GridLayout,
    peopled: PeopledShapes,
    surroundings: Surroundings,
    model: CellModel,
    sample: Cells,
    progress: Progress,
) -> None:
    study_area = surroundings.study_area
    zone_count = len(study_area.shapes)
    # Each rule's people in each zone, near enough to give both the same say there.
    sums = model.people(sample, progress.quiet()).by_zone(zone_count)
    balance = ratio(sums.first, sums.second, 1.0)

    def weights(shapes: Ints, centres: Floats, progress: Progress) -> Floats:
        zone = peopled.zone[shapes]
        xy, km2, side = layout.measure(study_area, centres)
        rules = model.people(surroundings.cells(xy, zone, km2, side, progress.quiet()), progress)
        return replace(rules, second=rules.second * balance[zone]).mean()

    shapes = layout.place(study_area, peopled.shapes)
    weighing = Weighing(peopled.zone >= 0, weights)
    cells = spread(shapes, peopled.people, layout.lattice, weighing, progress)
    shown = cells.ravel()[:: cells.size // _STYLE_CELLS + 1]
    note = tr("Each zone's people, shared among its cells by a model. No cell was counted.")
    style = styles.sequential("", shown[shown > 0]).with_unit(tr("people a cell")).with_note(note)
    write_raster(
        study_area.context, output, layout.lattice, layout.crs, {tr("People"): cells}, style
    )


def _like(study_area: StudyArea, chosen: Input) -> GridLayout:
    raster = open_raster(study_area.context, chosen)
    name = f"“{raster.name()}”"
    if not raster.crs().isValid():
        raise missing_crs(name)
    extent = raster.extent()
    size = np.array([raster.width(), raster.height()])
    to_map = [
        [extent.xMinimum(), extent.width() / size[0], 0],
        [extent.yMaximum(), 0, -extent.height() / size[1]],
    ]
    theirs = GridLayout(
        Lattice(np.array(to_map), size, raster.crs().isGeographic()), raster.crs(), name
    )
    lattice = lattice_like(theirs.lattice, theirs.place(study_area, study_area.shapes))
    return GridLayout(lattice, raster.crs(), name)
