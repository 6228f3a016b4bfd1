from __future__ import annotations

from typing import TYPE_CHECKING

from ...models.messages import InhabitError, tr
from ..framework import parameters as p
from ..framework.base import About, Algorithm
from ..inputs import points

if TYPE_CHECKING:
    from ...models.arrays import Floats, Shapes
    from ...models.census.matching_types import Places
    from ...models.tables.table import Table
    from ..display.styles import Style
    from ..framework.job import Job
    from ..io.layer import Layer


class MatchCensus(Algorithm):
    NAME = "matchcensus"

    def about(self) -> About:
        return About(
            tr("Match a census to zones"),
            tr(
                "Gives each zone its census count, by code, by name and then by location. The "
                "census may be a table, points or the polygons of an earlier year.\n\n"
                "Every census row is accounted for in the table of matches. To correct it, edit "
                "its “zone” and “carved_of” fields and run again with that table as the "
                "overrides. Similar names are only suggested, never applied.\n\n"
                "A zone without a count stays NULL. One that was carved from a neighbour shares "
                "that neighbour's pool, so that later steps split the count and do not add to it."
            ),
            tr("census, join, match, names, townships, streets, boundary change, population"),
        )

    def define(self) -> list[p.Definition]:
        parent_help = tr("The district or county. It only tells namesakes apart.")
        code_help = tr("A code counts only where the names agree too, since codes get reused.")
        x_field, y_field, datum = points.point_options("CENSUS")
        return [
            p.source("INPUT", tr("Zones"), tr("Today's streets or townships."), p.TABLE),
            p.field(
                "NAME_FIELD", tr("Zone name field"), tr("The name of each zone."), usual="name"
            ),
            p.field("PARENT_FIELD", tr("Zone parent field"), parent_help, optional=True),
            p.field("CODE_FIELD", tr("Zone code field"), code_help, optional=True),
            p.source("CENSUS", tr("Census"), tr("A table, points or old polygons."), p.TABLE),
            p.field(
                "CENSUS_NAME_FIELD",
                tr("Census name field"),
                tr("The name of each row."),
                "CENSUS",
                usual="name",
            ),
            p.field("CENSUS_PARENT_FIELD", tr("Census parent field"), parent_help, "CENSUS", True),
            p.field("CENSUS_CODE_FIELD", tr("Census code field"), code_help, "CENSUS", True),
            p.figures_field(
                "CENSUS_COUNT_FIELD",
                tr("Census count field"),
                tr("People in each row."),
                "CENSUS",
                usual="population",
            ),
            datum,
            p.choice(
                "UNMATCHED_ZONES",
                tr("Zones without a census row"),
                tr(
                    "The people of a carved zone are in its neighbour's count. Those of a zone "
                    "that was never counted are estimated later, on top of the census."
                ),
                [
                    tr("Carved from a neighbour, but stop if over a fifth have no row"),
                    tr("Carved from a neighbour"),
                    tr("Never counted"),
                ],
            ),
            p.source(
                "OVERRIDES",
                tr("Overrides"),
                tr("An edited table of matches, or any table with the fields “name” and “zone”."),
                p.TABLE,
                optional=True,
            ),
            *p.advanced(
                p.field(
                    "CENSUS_GROUP_FIELDS",
                    tr("Age and sex fields"),
                    tr("Counts to carry over. Left empty, they are found by their names."),
                    "CENSUS",
                    optional=True,
                    several=True,
                ),
                x_field,
                y_field,
                p.overwrite_fields(),
            ),
            p.sink(
                "OUTPUT",
                tr("Zones with counts"),
                tr("Gains pop, match (how it was found), pool, and the age and sex fields."),
                p.TABLE,
            ),
            p.sink(
                "OUTPUT_MATCHES",
                tr("Table of matches"),
                tr("Each census row with its rule, zone, conflict and suggestion."),
                p.TABLE,
                optional=True,
            ),
            p.number_output("MATCHED_ROWS", tr("Census rows placed")),
            p.number_output("UNPLACED_ROWS", tr("Census rows not placed")),
            p.number_output("PLACED", tr("People placed")),
            p.number_output("UNPLACED", tr("People not placed")),
        ]

    def compute(self, job: Job) -> None:
        from ...models.census.matching import match_census, transfer
        from ...models.census.matching_audit import audit_table, read_overrides
        from ...models.census.matching_summary import summarise
        from ...models.census.matching_types import Rowless
        from ...models.census.people import name_in_persons, read_census_counts
        from ..io.layer import Column

        layer = job.layer("INPUT")
        source = job.points("CENSUS", all_fields=True, required=False)
        counts = read_census_counts(source.table, job.text("CENSUS_COUNT_FIELD"), job.progress)
        groups = {name_in_persons(f): v for f, v in _groups(job, source.table).items()}
        job.reserve(layer, ["pop", "match", "pool", *groups])
        zone_shapes, census_shapes = _shapes(job, layer, source)
        zones, census = (
            _places(job, layer, "", zone_shapes),
            _places(job, source, "CENSUS_", census_shapes),
        )
        overrides = None
        if job.given("OVERRIDES"):
            overrides = read_overrides(job.layer("OVERRIDES", all_fields=True).table, zones, census)
        rowless = Rowless(job.choice("UNMATCHED_ZONES"))
        matching = match_census(zones, census, counts, rowless, overrides, job.progress)
        balance = summarise(zones, census, counts, matching, job.progress)

        status = [rule.value for rule in matching.status]
        columns = [
            Column("pop", tr("Census count"), matching.population),
            Column("match", tr("How it was matched"), status),
            Column("pool", tr("Pool that shares a count"), matching.pool),
            *(
                Column(name, "", transfer(matching.placements, values, len(zones), counts))
                for name, values in groups.items()
            ),
        ]
        job.write("OUTPUT", layer, columns, _style(status) if layer.is_spatial else None)
        job.write("OUTPUT_MATCHES", _audit_layer(audit_table(zones, census, counts, matching)))
        job.results.update(
            MATCHED_ROWS=balance.matched_rows,
            UNPLACED_ROWS=balance.unplaced_rows,
            PLACED=balance.placed,
            UNPLACED=balance.unplaced,
        )


def _groups(job: Job, table: Table) -> dict[str, Floats]:
    from ...models.census.people import age_and_sex, read_census_counts

    chosen = job.fields("CENSUS_GROUP_FIELDS")
    if not chosen:
        return age_and_sex(table, list(job.option("CENSUS").chosen_fields), job.progress)
    if {"pop", "match", "pool"} & {field.lower() for field in chosen}:
        raise InhabitError(tr("An age or sex field cannot be named pop, match or pool. Rename it."))
    return {field: read_census_counts(table, field, job.progress) for field in chosen}


def _shapes(job: Job, zones: Layer, census: Layer) -> tuple[Shapes, Shapes]:
    """Both in metres. Without zone polygons there is nowhere to locate a row."""
    import numpy as np
    import shapely

    points = np.full(len(census), shapely.Point())
    if not (shapely.area(zones.geometry) > 0).any():
        return np.full(len(zones), shapely.Polygon()), points
    frame = job.frame(zones)
    if (shapely.area(census.geometry) > 0).any():
        return frame.polygons(zones), frame.polygons(census)
    if census.is_spatial:
        xy = frame.points(census)
        known = np.isfinite(xy).all(axis=1)
        points[known] = shapely.points(xy[known])
    return frame.polygons(zones), points


def _places(job: Job, layer: Layer, prefix: str, shapes: Shapes) -> Places:
    import numpy as np

    from ...models.census.matching_types import Places

    names, parents, codes = (
        layer.table.text(field) if field else np.full(len(layer), None)
        for field in (job.text(f"{prefix}{role}_FIELD") for role in ("NAME", "PARENT", "CODE"))
    )
    return Places(layer.name, layer.table.rows, names, parents, codes, shapes)


def _audit_layer(audit: Table) -> Layer:
    from ...models.census.matching_audit import AUDIT_FIELDS
    from ..io.layer import Column, from_columns

    aliases = {
        "row": tr("Census row"),
        "name": tr("Census name"),
        "parent": tr("Census parent"),
        "code": tr("Census code"),
        "count": tr("Census count"),
        "rule": tr("Rule"),
        "zone": tr("Zone (editable)"),
        "placed": tr("People placed"),
        "carved_of": tr("Carved out of (editable)"),
        "conflict": tr("Conflict"),
        "suggestion": tr("Suggestion"),
    }
    return from_columns(
        audit.name,
        [
            Column(name, aliases[name], audit.columns[name], kind)
            for name, kind in AUDIT_FIELDS.items()
        ],
    )


def _style(status: list[str]) -> Style:
    """Sure matches in cool colours, and what needs review in warm ones."""
    from ..display import styles

    looks = {
        "code": (tr("By code and name"), "#a6dba0"),
        "name": (tr("By name"), "#d9f0d3"),
        "location": (tr("By location"), "#92c5de"),
        "overlap": (tr("By overlap"), "#d1e5f0"),
        "summed": (tr("Sum of several rows"), "#4393c3"),
        "override": (tr("By override"), "#c2a5cf"),
        "carved": (tr("Carved from a neighbour"), "#fdae61"),
        "no_figure": (tr("Row without a figure"), "#fee08b"),
        "ambiguous": (tr("Namesakes not told apart"), "#d73027"),
        "uncounted": (tr("Never counted"), "#878787"),
    }
    return styles.named("match", {value: look for value, look in looks.items() if value in status})
