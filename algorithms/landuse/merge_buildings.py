from __future__ import annotations

from ...models.messages import tr
from ..framework import parameters as p
from ..framework.base import About, Algorithm
from . import _parameters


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
            *_parameters.floors(),
            *p.advanced(
                _parameters.floor_height(),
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
