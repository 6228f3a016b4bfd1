"""Points from a layer or a table's columns, on WGS 84 or a Chinese web map's datum."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
import shapely
from qgis.core import QgsCoordinateReferenceSystem, QgsWkbTypes

from ...models.messages import InhabitError, tr
from ...models.progress import Progress
from ...models.spatial.datum import Datum, to_wgs84
from ...models.tables.coordinates import coordinate_fields
from .frame import reproject, wgs84
from .layer import Layer, with_geometry

if TYPE_CHECKING:
    from .job import Job


def located(job: Job, layer: Layer, required: bool = True) -> Layer:
    """Apply X_FIELD, Y_FIELD and POINT_DATUM. Unless `required`, a table may stay a table."""
    x_field, y_field = job.text("X_FIELD"), job.text("Y_FIELD")
    if bool(x_field) != bool(y_field):
        raise InhabitError(tr("Set both X_FIELD and Y_FIELD, or neither."))
    if x_field:
        layer = from_fields(layer, x_field, y_field, wgs84(), job.progress)
    elif not layer.is_spatial:
        guessed = coordinate_fields(layer.fields.names())
        if guessed is None:
            if not required:
                return layer
            raise InhabitError(
                tr(
                    "{layer} has no geometry and no fields named like coordinates. "
                    "Set X_FIELD and Y_FIELD.",
                    layer=layer.name,
                )
            )
        job.progress.note(
            tr(
                "{layer}: took “{x}” as longitude and “{y}” as latitude.",
                layer=layer.name,
                x=guessed[0],
                y=guessed[1],
            )
        )
        layer = from_fields(layer, *guessed, wgs84(), job.progress)
    datum = Datum(job.choice("POINT_DATUM"))
    if datum == Datum.LAYER:
        return layer
    moved = shapely.transform(reproject(layer, wgs84(), job.context), lambda p: to_wgs84(p, datum))
    flat_type = QgsWkbTypes.flatType(QgsWkbTypes.linearType(layer.wkb_type))
    return with_geometry(layer, moved, wgs84(), flat_type)


def from_fields(
    layer: Layer, x_field: str, y_field: str, crs: QgsCoordinateReferenceSystem, progress: Progress
) -> Layer:
    """Rows with no position, or with (0, 0) in its place, get no geometry."""
    x, y = layer.table.numbers(x_field), layer.table.numbers(y_field)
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
