from __future__ import annotations

from typing import TYPE_CHECKING

from ...models.messages import tr
from ..framework import parameters as p
from ..framework.base import About, Algorithm
from ..inputs import buildings

if TYPE_CHECKING:
    from collections.abc import Iterator

    from qgis.core import QgsFeature

    from ...models.landuse.merging import Wholes
    from ..framework.job import Job
    from ..io.layer import Layer


class MergeBuildings(Algorithm):
    NAME = "mergebuildings"

    def about(self) -> About:
        return About(
            tr("Merge building parts"),
            tr(
                "Joins the parts of each building, sums their floor area and measures the "
                "outline.\n\n"
                "Without an id field, parts that share a wall or overlap are joined, and so is a "
                "whole terrace: use this only where the layer splits buildings, by height say. "
                "A building keeps the attributes of its largest part, with empty ones filled from "
                "the next largest."
            ),
            tr("buildings, merge, dissolve, parts, floor area, land use"),
        )

    def define(self) -> list[p.Definition]:
        return [
            p.source("INPUT", tr("Building parts"), tr("Footprints of the parts."), p.POLYGONS),
            p.field(
                "ID_FIELD",
                tr("Building id field"),
                tr("Parts with the same value are joined. Left empty, touching parts are."),
                optional=True,
            ),
            buildings.floors_field("INPUT"),
            *p.advanced(
                *buildings.height_options("INPUT"),
                p.field(
                    "SUM_FIELDS",
                    tr("Fields to sum"),
                    tr("Counts such as people or dwellings, which add up over the parts."),
                    optional=True,
                    several=True,
                ),
                p.number(
                    "GAP",
                    tr("Widest gap (m)"),
                    tr("Walls this close touch, and the gap between them is closed."),
                    0.05,
                    0,
                    5,
                ),
                p.overwrite_fields(),
            ),
            p.sink(
                "OUTPUT",
                tr("Whole buildings"),
                tr(
                    "Gains parts, footprint, perimeter, floor_area, floors_max and floors_eq, "
                    "which is floor area over footprint and serves later steps as the floors."
                ),
                p.POLYGONS,
            ),
        ]

    def compute(self, job: Job) -> None:
        from dataclasses import replace

        from qgis.core import QgsWkbTypes

        from ...models.landuse import merging
        from ...models.spatial.geometry import valid_polygons
        from ..display import styles
        from ..inputs import zone_features
        from ..io.layer import Column, with_geometry

        layer, gap, progress = job.layer("INPUT"), job.number("GAP"), job.progress
        job.reserve(
            layer, ["parts", "footprint", "perimeter", "floor_area", "floors_eq", "floors_max"]
        )
        frame = job.frame(layer)
        shapes, floors = frame.polygons(layer), zone_features.read_floors(job, layer)
        if job.given("ID_FIELD"):
            group = merging.by_id(layer.table.text(job.text("ID_FIELD")))
        else:
            group = merging.by_touching(shapes, gap, progress.part(0, 0.3))
        wholes = merging.merge(shapes, floors, group, gap, progress.part(0.3, 0.9))
        progress.note(
            tr(
                "{parts:,} parts make {count:,} buildings.",
                parts=len(layer),
                count=len(wholes.lead),
            )
        )
        outlines, joined = layer.geometry[wholes.lead], wholes.parts > 1
        # Where an outline touches itself, moving it can make it cross.
        moved = frame.back(wholes.shapes[joined], layer.crs, layer.name)
        outlines[joined], _ = valid_polygons(moved, progress)
        footprint, perimeter, mean_floors = wholes.measures()
        columns = [
            Column("parts", tr("Parts"), wholes.parts),
            Column("footprint", tr("Footprint (m²)"), footprint),
            Column("perimeter", tr("Perimeter (m)"), perimeter),
            Column("floor_area", tr("Floor area (m²)"), wholes.floor_area),
            Column("floors_eq", tr("Floor area over footprint"), mean_floors),
            Column("floors_max", tr("Floors of the highest part"), wholes.most_floors),
        ]
        merged = replace(layer, features=lambda: _merged_rows(job, layer, wholes))
        merged = with_geometry(
            _without_measures(job, merged), outlines, layer.crs, QgsWkbTypes.Type.MultiPolygon
        )
        job.write(
            "OUTPUT", merged, columns, styles.sequential("parts", wholes.parts, styles.PURPLE)
        )


def _without_measures(job: Job, layer: Layer) -> Layer:
    """Later steps would take a part's shape and context for the whole building's."""
    from dataclasses import replace

    from qgis.core import QgsFields

    from ...models.landuse.features import CONTEXT, SHAPE, source_of

    names = layer.fields.names()
    kept = [at for at, name in enumerate(names) if source_of(name) not in (SHAPE, CONTEXT)]
    if not layer.has("shp_perim") or not layer.has("wall_share"):  # namesakes, not our own
        return layer
    job.progress.note(
        tr(
            "Shape and context fields that describe the parts, left out: {count}.",
            count=len(names) - len(kept),
        )
    )
    fields = QgsFields()
    for at in kept:
        fields.append(layer.fields[at])

    def features() -> Iterator[QgsFeature]:
        for feature in layer.features():
            values = feature.attributes()
            feature.setFields(fields)
            feature.setAttributes([values[at] for at in kept])
            yield feature

    return replace(layer, fields=fields, features=features)


def _merged_rows(job: Job, layer: Layer, wholes: Wholes) -> Iterator[QgsFeature]:
    from ..io.layer import Column
    from ..io.values import plain

    is_joined = (wholes.parts > 1)[wholes.of_part]
    attributes = {}
    for row, feature in enumerate(layer.features()):
        job.progress.check()
        if is_joined[row]:
            attributes[row] = feature.attributes()
    merged: dict[int, list[object]] = {}
    for row in wholes.by_size[is_joined[wholes.by_size]]:
        pairs = zip(merged.get(wholes.of_part[row], attributes[row]), attributes.pop(row))
        merged[wholes.of_part[row]] = [b if plain(a) in (None, "") else a for a, b in pairs]
    for name in job.fields("SUM_FIELDS"):
        totals = wholes.total(layer.table.numbers(name))
        kind = int if not (totals % 1 > 0).any() else float
        totals_by_building, at = (
            list(Column(name, "", totals, kind).attributes()),
            layer.fields.lookupField(name),
        )
        for building, values in merged.items():
            values[at] = totals_by_building[building]
    for row, feature in enumerate(layer.features()):
        if wholes.lead[wholes.of_part[row]] == row:
            if is_joined[row]:
                feature.setAttributes(merged[wholes.of_part[row]])
            yield feature
