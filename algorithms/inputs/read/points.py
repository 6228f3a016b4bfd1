"""Points from a layer or a table, on WGS 84 or a Chinese web map's datum."""

from __future__ import annotations

from dataclasses import dataclass

import shapely
from qgis.core import QgsWkbTypes

from ....models.messages import InhabitError, tr
from ....models.spatial.datum import Datum, to_wgs84
from ....models.tables.coordinates import coordinate_fields
from ...io.context import Context
from ...io.frame import reproject, wgs84
from ...io.layer import Layer, with_geometry
from ...io.points import from_fields


@dataclass(frozen=True)
class PointOptions:
    x_field: str
    y_field: str
    point_datum: int


def located(context: Context, layer: Layer, options: PointOptions, required: bool = True) -> Layer:
    """Apply X_FIELD, Y_FIELD and POINT_DATUM. Unless `required`, a table may stay a table."""
    x_field, y_field = options.x_field, options.y_field
    if bool(x_field) != bool(y_field):
        raise InhabitError(tr("Set both X_FIELD and Y_FIELD, or neither."))
    if x_field:
        layer = from_fields(layer, x_field, y_field, wgs84(), context.progress)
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
        context.progress.note(
            tr(
                "{layer}: took “{x}” as longitude and “{y}” as latitude.",
                layer=layer.name,
                x=guessed[0],
                y=guessed[1],
            )
        )
        layer = from_fields(layer, *guessed, wgs84(), context.progress)
    datum = Datum(options.point_datum)
    if datum == Datum.LAYER:
        return layer
    moved = shapely.transform(reproject(layer, wgs84(), context.qgis), lambda p: to_wgs84(p, datum))
    flat_type = QgsWkbTypes.flatType(QgsWkbTypes.linearType(layer.wkb_type))
    return with_geometry(layer, moved, wgs84(), flat_type)
