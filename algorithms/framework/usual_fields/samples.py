"""A look at a layer's first rows, to tell what its fields hold."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from qgis.core import QgsFeatureRequest, QgsProcessingFeatureSource, QgsWkbTypes

from ...io.values import plain

_ROWS = 20_000
_NO_SHAPES = QgsFeatureRequest.Flag.NoGeometry
_UNCHECKED = QgsProcessingFeatureSource.Flag.FlagSkipGeometryValidityChecks


@dataclass(frozen=True)
class Sample:
    fields: Sequence[str]
    values: Callable[[str], Sequence[Any]]  # read only for a field with a usual name
    place_count: Callable[[], int]  # rows may repeat a place by year or event
    has_polygons: bool = False
    is_in_feet: bool = False


def of_source(source: Any) -> Sample:
    """Of a vector layer, or of a Processing source."""

    def rows(request: QgsFeatureRequest) -> Any:
        is_source = isinstance(source, QgsProcessingFeatureSource)
        return source.getFeatures(request.setLimit(_ROWS), *([_UNCHECKED] if is_source else []))

    @cache
    def values(field: str) -> list[Any]:
        request = QgsFeatureRequest().setSubsetOfAttributes([field], source.fields())
        return [plain(row[field]) for row in rows(request.setFlags(request.flags() | _NO_SHAPES))]

    @cache
    def place_count() -> int:
        places = set()
        for row in rows(QgsFeatureRequest().setNoAttributes()):
            places.add(row.geometry().boundingBox().toString() if row.hasGeometry() else row.id())
        return len(places)

    return Sample(
        source.fields().names(),
        values,
        place_count,
        QgsWkbTypes.geometryType(source.wkbType()) == QgsWkbTypes.GeometryType.PolygonGeometry,
        "foot" in source.sourceCrs().toWkt().lower(),
    )


def of_table(columns: Mapping[str, Any]) -> Sample:
    rows = len(next(iter(columns.values()), ()))
    return Sample(
        list(columns), lambda field: list(columns[field][:_ROWS]), lambda: min(rows, _ROWS)
    )
