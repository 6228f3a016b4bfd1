"""The parameters of the user's own covariates."""

from __future__ import annotations

from qgis.core import QgsProcessingParameterMapLayer

from ...models.messages import tr
from ..framework import parameters as p


def covariate_rasters() -> p.Definition:
    help = tr("Rasters of amounts, such as built-up surface, slope or travel time. Band 1 is read.")
    return p.layers("COVARIATES", tr("Further rasters"), help, p.RASTERS)


def further_covariates() -> list[p.Definition]:
    mask = QgsProcessingParameterMapLayer(
        "MASK", tr("Where nobody lives"), None, True, [p.POLYGONS, p.RASTERS]
    )
    return [
        p.layers(
            "CLASS_RASTERS",
            tr("Class rasters"),
            tr("Rasters of codes, such as land cover. Each common class becomes a share."),
            p.RASTERS,
        ),
        p.layers(
            "DISTANCE_LAYERS",
            tr("Layers to measure distance to"),
            tr("Points, lines or polygons, such as stations, roads or water."),
            p.SHAPES,
        ),
        p.field(
            "FEATURES",
            tr("Fields to learn from"),
            tr("The zones' own fields: numbers, or text such as “urban” and “rural”."),
            optional=True,
            several=True,
        ),
        p.described(
            mask, tr("Polygons such as lakes and airports, or a raster that is not 0 there.")
        ),
    ]
