"""True metres, whatever CRS the layers come in."""

from __future__ import annotations

import struct

import numpy as np
import shapely
from qgis.core import (
    Qgis,
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransform,
    QgsCsException,
    QgsGeometry,
    QgsProcessingContext,
)

from ...models.arrays import Floats, Shapes, batches
from ...models.messages import InhabitError, tr
from ...models.progress import SILENT, Progress
from ...models.spatial import geometry
from .context import Context
from .layer import Layer

# A straight edge bends in another projection, by about 0.1 m at this length.
_LONGEST_EDGE_M = 2000
_METRES_A_DEGREE = 111_000


def wgs84() -> QgsCoordinateReferenceSystem:
    return QgsCoordinateReferenceSystem("EPSG:4326")


class Frame:
    """An equal-area projection centred on a layer.

    Areas are exact everywhere, and distances are within 0.1% up to 500 km from the centre.
    """

    def __init__(self, context: Context, layer: Layer) -> None:
        self._context = context.qgis
        self._progress = context.progress
        _require_crs(layer)
        bounds = shapely.bounds(layer.geometry)
        bounds = bounds[np.isfinite(bounds).all(axis=1)]
        if not len(bounds):
            raise InhabitError(tr("{layer} has no feature with a shape.", layer=layer.name))
        middle = np.median((bounds[:, :2] + bounds[:, 2:]) / 2, axis=0, keepdims=True)
        # Rounded, so that the same place gets the same grids from any CRS.
        lon, lat = np.round(move(middle, layer.crs, wgs84(), context.qgis, layer.name)[0] * 2) / 2
        self.crs = QgsCoordinateReferenceSystem.fromProj(
            f"+proj=laea +lat_0={lat} +lon_0={lon} +datum=WGS84 +units=m +no_defs"
        )

    def shapes(self, layer: Layer) -> Shapes:
        """Any geometry in metres, as it is."""
        return reproject(layer, self.crs, self._context, self._progress)

    def polygons(self, layer: Layer, consume: bool = False) -> Shapes:
        """Valid polygons in metres. A feature without area gets an empty one.

        `consume` empties `layer.geometry` on the way: a million shapes take 600 MB.
        """
        shapes = reproject(layer, self.crs, self._context, self._progress, consume)
        return mended(layer, shapes, self._progress)

    def places(self, layer: Layer) -> Shapes:
        """Valid polygons in metres, and a point for each feature that has a place but no area."""
        shapes = self.shapes(layer)
        places, _ = geometry.valid_polygons(shapes, self._progress)
        flat = shapely.is_empty(places) & ~shapely.is_empty(shapes)
        places[flat] = shapely.points(geometry.centroids(shapes[flat]))
        return places

    def points(self, layer: Layer) -> Floats:
        """One (x, y) in metres a feature, inside its shape; NaN where it has no position."""
        _require_crs(layer)
        xy = geometry.inner_points(layer.geometry)
        known = np.isfinite(xy).all(axis=1)
        if layer.crs.isGeographic():
            on_earth = (np.abs(xy) <= (360, 90)).all(axis=1)
            # A few strays are dropped; where most are off, `move` says what is wrong.
            known &= on_earth | (on_earth.sum() < known.sum() / 2)
        xy[~known] = np.nan
        xy[known] = move(xy[known], layer.crs, self.crs, self._context, layer.name)
        return xy

    def lon_lat(self, xy: Floats) -> Floats:
        """NaN stays NaN."""
        known, degrees = np.isfinite(xy).all(axis=1), np.full(xy.shape, np.nan)
        degrees[known] = move(xy[known], self.crs, wgs84(), self._context, "")
        return degrees

    def back(self, shapes: Shapes, crs: QgsCoordinateReferenceSystem, name: str) -> Shapes:
        """From metres to `crs`, which is that of the data set `name`."""
        return shapely.transform(shapes, lambda xy: move(xy, self.crs, crs, self._context, name))


def mended(layer: Layer, shapes: Shapes, progress: Progress) -> Shapes:
    """`shapes`, which are the layer's in other coordinates, as valid polygons."""
    shapes, repaired = geometry.valid_polygons(shapes, progress)
    empty = int(shapely.is_empty(shapes).sum())
    if empty == len(layer):
        raise InhabitError(
            tr("{layer} holds no polygons. Choose a polygon layer.", layer=layer.name)
        )
    if repaired:
        progress.note(
            tr(
                "{layer}: invalid shapes repaired for measuring: {count}.",
                layer=layer.name,
                count=repaired,
            )
        )
    if empty:
        progress.warn(tr("{layer}: features without area: {count}.", layer=layer.name, count=empty))
    return shapes


def reproject(
    layer: Layer,
    crs: QgsCoordinateReferenceSystem,
    context: QgsProcessingContext,
    progress: Progress = SILENT,
    consume: bool = False,
) -> Shapes:
    _require_crs(layer)
    shapes = layer.geometry.copy()
    if consume:
        layer.geometry.fill(shapely.Polygon())
    if layer.crs == crs:
        return shapes
    longest = _LONGEST_EDGE_M / (_METRES_A_DEGREE if layer.crs.isGeographic() else 1)
    if layer.crs.isGeographic():
        _require_degrees(shapely.total_bounds(shapes).reshape(2, 2), layer.crs, layer.name)
    for rows in batches(len(shapes), 50_000):
        progress.check()
        shapes[rows] = shapely.transform(
            geometry.with_short_edges(shapes[rows], longest),
            lambda xy: move(xy, layer.crs, crs, context, layer.name),
        )
    return shapes


def move(
    xy: Floats,
    source: QgsCoordinateReferenceSystem,
    target: QgsCoordinateReferenceSystem,
    context: QgsProcessingContext,
    name: str,
) -> Floats:
    """Transform coordinates in bulk, as one line, with the project's datum choices."""
    if source.isGeographic():
        _require_degrees(xy, source, name)
    if source == target or not len(xy):
        return xy
    line = QgsGeometry()
    line.fromWkb(struct.pack("<BII", 1, 2, len(xy)) + np.ascontiguousarray(xy, "<f8").tobytes())
    transform = QgsCoordinateTransform(source, target, context.transformContext())
    try:
        outcome = line.transform(transform)
    except QgsCsException:
        raise _misfit(name, source) from None
    moved = np.frombuffer(line.asWkb().data(), "<f8", offset=9).reshape(-1, 2).copy()
    succeeded = transform.isValid() and outcome == Qgis.GeometryOperationResult.Success
    if not (succeeded and np.isfinite(moved).all()):
        raise _misfit(name, source)
    return moved


def _require_crs(layer: Layer) -> None:
    if not layer.is_spatial:
        raise InhabitError(
            tr("{layer} is a table without geometry. Choose a map layer.", layer=layer.name)
        )
    # A GeoPackage saved without a CRS reports an "undefined" one.
    if not layer.crs.isValid() or layer.crs.toWkt().split('"')[1].lower().startswith("undefined"):
        raise missing_crs(layer.name)


def missing_crs(name: str) -> InhabitError:
    return InhabitError(
        tr(
            "{layer} has no CRS, so nothing in it can be measured in metres. Set its CRS in "
            "Layer Properties, or with Assign Projection.",
            layer=name,
        )
    )


def _require_degrees(xy: Floats, crs: QgsCoordinateReferenceSystem, name: str) -> None:
    if (np.abs(xy) > (361, 91)).any():
        raise _misfit(name, crs)


def _misfit(name: str, crs: QgsCoordinateReferenceSystem) -> InhabitError:
    return InhabitError(
        tr(
            "The coordinates of {layer} do not fit its CRS ({crs}), or lie far from the other "
            "layers. Check the CRS, and that longitude and latitude are not swapped.",
            layer=name,
            crs=crs.authid() or crs.description(),
        )
    )
