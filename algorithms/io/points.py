"""Points from a table's columns."""

from __future__ import annotations

import numpy as np
import shapely
from qgis.core import QgsCoordinateReferenceSystem, QgsWkbTypes

from ...models.messages import InhabitError, tr
from ...models.progress import Progress
from .layer import Layer, with_geometry


def from_fields(
    layer: Layer, x_field: str, y_field: str, crs: QgsCoordinateReferenceSystem, progress: Progress
) -> Layer:
    """Rows with no position, or with (0, 0) in its place, get no geometry."""
    x = layer.table.numbers(x_field)
    y = layer.table.numbers(y_field)
    usable = np.isfinite(x) & np.isfinite(y) & ((x != 0) | (y != 0))
    if crs.isGeographic():
        off_earth = usable & ((np.abs(x) > 180) | (np.abs(y) > 90))
        if off_earth.sum() > usable.sum() / 2:
            row = np.argmax(off_earth)
            raise InhabitError(
                tr(
                    "{layer}, row {row}: “{x_field}” = {x} and “{y_field}” = {y} are no longitude "
                    "and latitude. If they are swapped, set X_FIELD and Y_FIELD; if they are "
                    "projected, load the file as a point layer with its CRS.",
                    layer=layer.name,
                    row=layer.table.rows[row],
                    x_field=x_field,
                    x=x[row],
                    y_field=y_field,
                    y=y[row],
                )
            )
        usable &= ~off_earth
    if not usable.all():
        progress.warn(
            tr(
                "{layer}: rows with empty, (0, 0) or impossible coordinates, which get no "
                "position: {count}.",
                layer=layer.name,
                count=int((~usable).sum()),
            )
        )
    points = np.full(len(layer), shapely.Point())
    points[usable] = shapely.points(x[usable], y[usable])
    return with_geometry(layer, points, crs, QgsWkbTypes.Type.Point)
