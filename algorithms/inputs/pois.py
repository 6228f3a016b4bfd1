"""The parameters of points of interest."""

from __future__ import annotations

from ...models.messages import tr
from ..framework import parameters as p


def pois(optional: bool = False) -> p.Definition:
    help = tr("Points, or a table with longitude and latitude.")
    return p.source("POIS", tr("Points of interest"), help, p.TABLE, optional)


def poi_category() -> p.Definition:
    return p.field(
        "CATEGORY_FIELD",
        tr("POI category field"),
        tr("A category, an Amap type or type code, or an OSM tag. Without one, all are one group."),
        "POIS",
        optional=True,
    )


def poi_radius() -> p.Definition:
    return p.number(
        "RADIUS", tr("POI radius (m)"), tr("How far a point's kernel reaches."), 1000, 1
    )


def poi_options() -> list[p.Definition]:
    return [
        p.choice(
            "GROUPING",
            tr("POI groups"),
            tr("The paper's are residential and business, commercial, public, and transport."),
            [tr("The data's own main categories"), tr("The paper's four groups"), tr("My table")],
        ),
        p.source(
            "GROUP_TABLE",
            tr("POI grouping table"),
            tr("Fields category and group. Start from the plugin's resources/poi_groups.csv."),
            p.TABLE,
            optional=True,
        ),
        poi_radius(),
        p.number(
            "CELL_SIZE",
            tr("Density cell size (m)"),
            tr("Left empty, it is a tenth of the radius."),
            None,
        ),
    ]
