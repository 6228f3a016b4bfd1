"""The polygons on which a forecast is mapped."""

from __future__ import annotations

import numpy as np
import shapely
from qgis.core import QgsWkbTypes

from ....models.arrays import Texts, objects
from ....models.messages import InhabitError, listed, tr
from ....models.migration.regions import best_name_field, find_regions
from ....models.progress import Progress
from ...io.frame import mended
from ...io.layer import Column, Layer, from_columns, with_geometry


def read_regions(
    layer: Layer, name_field: str, panel_field: str, regions: Texts, progress: Progress
) -> Layer:
    """One shape for each of `regions`; empty where no polygon has its name."""
    field = name_field or best_name_field(layer.table, regions, panel_field)
    region_of = find_regions(regions, layer.table.text(field)) if field else np.array([-1])
    if (region_of < 0).all():
        raise InhabitError(
            tr(
                "No polygon of {layer} is named like the panel's regions ({names}). Check "
                "REGIONS_FIELD, and use names in both or codes in both.",
                layer=layer.name,
                names=listed(regions, 3),
            )
        )
    progress.note(tr("{layer}: regions found by “{field}”.", layer=layer.name, field=field))
    polygons = mended(layer, layer.geometry, progress)
    parts = [polygons[region_of == region] for region in range(len(regions))]
    shapes = objects(own[0] if len(own) == 1 else shapely.union_all(own) for own in parts)
    if joined := [name for name, own in zip(regions, parts) if len(own) > 1]:
        progress.note(
            tr(
                "Regions whose several polygons were joined ({count}): {names}.",
                count=len(joined),
                names=listed(joined),
            )
        )
    missing = shapely.is_empty(shapes)
    if missing.any():
        progress.warn(
            tr(
                "Regions without a polygon, which are in the table but not on the map ({count}): "
                "{names}.",
                count=int(np.sum(missing)),
                names=listed(regions[missing]),
            )
        )
    names = from_columns(layer.name, [Column("region", "", regions)])
    return with_geometry(names, shapes, layer.crs, QgsWkbTypes.Type.MultiPolygon)
