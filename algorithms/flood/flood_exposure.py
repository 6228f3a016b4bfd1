from __future__ import annotations

from typing import TYPE_CHECKING

from ...models.messages import InhabitError, tr
from ..framework import parameters as p
from ..framework.base import About, Algorithm
from ..inputs import buildings

if TYPE_CHECKING:
    from ...models.arrays import Floats, Shapes
    from ..display.styles import MapClass
    from ..framework.job import Job
    from ..io.frame import Frame
    from ..io.layer import Layer


class FloodExposure(Algorithm):
    NAME = "floodexposure"

    def about(self) -> About:
        return About(
            tr("Count people in a flood"),
            tr(
                "Adds up the buildings, floor area and people inside a flood's extent, or by "
                "depth of water, for each unit.\n\n"
                "A building is flooded, with all its floors and people, if water reaches any part "
                "of it. It counts once, in the unit that holds most of it. “Estimate population” "
                "gives buildings their people."
            ),
            tr("flood, exposure, inundation, depth, people, buildings, affected"),
        )

    def define(self) -> list[p.Definition]:
        return [
            p.source("INPUT", tr("Units"), tr("The areas to sum by."), p.POLYGONS),
            p.source("BUILDINGS", tr("Buildings"), tr("Footprints or points."), p.SHAPES),
            p.figures_field(
                "POPULATION_FIELD",
                tr("People field"),
                tr("The people in each building. Left empty, a field “people” is used."),
                "BUILDINGS",
                optional=True,
            ),
            buildings.floors_field("BUILDINGS"),
            p.source("FLOOD_AREA", tr("Flood extent"), tr("Polygons of water."), p.POLYGONS, True),
            p.raster(
                "DEPTH", tr("Water depth"), tr("Instead of an extent: metres, 0 where dry."), True
            ),
            *p.advanced(
                p.text(
                    "DEPTH_CLASSES",
                    tr("Depth classes (m)"),
                    tr("The depths at which a new class starts, separated by semicolons."),
                    "0.5; 1; 2",
                ),
                p.number(
                    "MIN_DEPTH",
                    tr("Greatest depth that counts as dry (m)"),
                    tr("Leaves out puddles."),
                    0,
                ),
                p.flag(
                    "NODATA_IS_DRY",
                    tr("Cells without data are dry"),
                    tr("For a depth raster that has values only where there is water."),
                ),
                *buildings.height_options("BUILDINGS"),
                p.overwrite_fields(),
            ),
            p.sink(
                "OUTPUT",
                tr("Flood exposure"),
                tr(
                    "Gains the flooded buildings, floor_area and people, and people_pct. With "
                    "depths, it gains bld_d1, area_d1, people_d1 and so on for each class."
                ),
                p.POLYGONS,
            ),
            p.sink(
                "OUTPUT_BUILDINGS",
                tr("Flooded buildings"),
                tr("Those in the water, inside a unit or not, with their depth flood_m if known."),
                optional=True,
            ),
            p.number_output("PEOPLE", tr("People flooded in the units")),
            p.number_output("UNPLACED", tr("People flooded outside every unit")),
        ]

    def compute(self, job: Job) -> None:
        import numpy as np

        from ...models.census.people import read_people
        from ...models.features.buildings import place_buildings
        from ...models.flood import exposure
        from ...models.spatial.overlaps import check_overlaps
        from ..display import styles
        from ..inputs.zone_features import read_floors
        from ..io.layer import Column

        if job.given("FLOOD_AREA") == job.given("DEPTH"):
            raise InhabitError(tr("Give the flood in one way: set FLOOD_AREA or DEPTH."))
        breaks = exposure.depth_breaks(job.text("DEPTH_CLASSES"))
        layer, houses = (
            job.layer("INPUT"),
            job.layer("BUILDINGS", also=lambda name: name.lower() == "people"),
        )
        job.reserve(layer, ["buildings", "floor_area", "people"])
        frame, progress = job.frame(layer), job.progress
        units, places = frame.polygons(layer), frame.places(houses)
        check_overlaps(units, layer.table.rows, layer.name, progress.part(0, 0.1))
        field = job.text("POPULATION_FIELD") or "people" * houses.has("people")
        people = (
            read_people(houses.table, field, progress) if field else np.full(len(houses), np.nan)
        )
        floors = read_floors(job, houses)
        buildings = place_buildings(places, floors, units, houses.name, progress.part(0.1, 0.5))
        if not field:
            progress.warn(tr("POPULATION_FIELD is not set, so people is NULL."))
        if np.isnan(floors).all():
            progress.note(tr("Neither floors nor heights are set, so floor_area is NULL."))
        name, wet, depth = _water(job, frame, houses, places)
        exposure.report_gaps(buildings, people, wet, name, progress)

        whole = exposure.add_up(buildings, people, wet == 1, wet, len(layer))
        share = exposure.percent_of_all(whole.people, buildings, people)
        columns = [
            Column("buildings", tr("Buildings flooded"), whole.buildings, int),
            Column("floor_area", tr("Floor area flooded (m²)"), whole.floor_area),
            Column("people", tr("People flooded"), whole.people),
            Column("people_pct", tr("Share of people flooded (%)"), share),
        ]
        shown = columns[2 if field else 0]
        added = [Column("flooded", tr("Flooded"), wet, int)]
        look = styles.named("flooded", {1: (tr("Flooded"), styles.WATER[-2])})
        if depth is not None:
            unknown = exposure.unknown_by_unit(buildings, wet, len(layer))
            columns.append(Column("unknown_n", tr("Buildings of unknown depth"), unknown, int))
            look = styles.Style("flood_m", _depth_classes(breaks))
            added += [Column("flood_m", tr("Greatest water depth (m)"), depth)]
            for number, item in enumerate(look.classes, 1):
                counted = (wet == 1) & (depth >= item.low) & (depth < item.high)
                part = exposure.add_up(buildings, people, counted, wet, len(layer))
                columns += [
                    Column(f"{prefix}_d{number}", f"{all_.alias}, {item.label}", values, all_.kind)
                    for prefix, all_, values in zip(
                        ("bld", "area", "people"),
                        columns,
                        (part.buildings, part.floor_area, part.people),
                    )
                ]
        job.write("OUTPUT", layer, columns, styles.sequential(shown.name, shown.values))
        job.write("OUTPUT_BUILDINGS", houses, added, look, rows=wet == 1)
        for output, where in (("PEOPLE", buildings.zone >= 0), ("UNPLACED", buildings.zone < 0)):
            job.results[output] = (
                exposure.people_flooded(people[where], wet[where]) if field else None
            )


def _water(
    job: Job, frame: Frame, houses: Layer, places: Shapes
) -> tuple[str, Floats, Floats | None]:
    """The flood's name, whether each building is in it, and how deep."""
    from dataclasses import replace

    import numpy as np

    from ...models.flood import exposure
    from ..io.rasters import Window, open_raster

    progress = job.progress.part(0.5, 1)
    if job.given("FLOOD_AREA"):
        water = job.layer("FLOOD_AREA")
        return water.name, exposure.in_extent(places, frame.polygons(water), progress), None
    areas = replace(houses, geometry=exposure.with_area(places), crs=frame.crs)
    window = Window(job, open_raster(job, job.option("DEPTH")), areas)
    depth = exposure.greatest_depth(
        window.zones, window.read(), job.flag("NODATA_IS_DRY"), window.name, progress
    )
    return window.name, np.where(np.isnan(depth), np.nan, depth > job.number("MIN_DEPTH")), depth


def _depth_classes(breaks: list[float]) -> tuple[MapClass, ...]:
    from ..display.styles import WATER, MapClass

    edges = [0, *breaks, float("inf")]
    return tuple(
        MapClass(
            tr("{low:g} m or more", low=low)
            if number == len(breaks)
            else tr("{low:g} to under {high:g} m", low=low, high=high),
            WATER[2 + round(3 * number / max(len(breaks), 1))],
            None,
            low,
            high,
        )
        for number, (low, high) in enumerate(zip(edges, edges[1:]))
    )
