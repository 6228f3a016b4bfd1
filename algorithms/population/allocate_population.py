from __future__ import annotations

from typing import TYPE_CHECKING

from ...models.messages import InhabitError, tr
from ..framework import dependencies
from ..framework import parameters as p
from ..framework.base import About, Algorithm
from ..inputs import buildings, points, pois
from . import _inputs

if TYPE_CHECKING:
    from ..framework.job import Job


class AllocatePopulation(Algorithm):
    NAME = "allocatepopulation"
    NEEDS = dependencies.REPORTING

    def about(self) -> About:
        return About(
            tr("Allocate people to buildings"),
            tr(
                "Shares each zone's people among its buildings, and keeps every zone's total.\n\n"
                "By default it learns from the zones' totals how size, floors, use and nearby POIs "
                "bear on a building's people. A building outside the zones, or in a zone without "
                "a count, gets NULL. People with no building go to an output of their own."
            ),
            tr("population, buildings, dasymetric, disaggregate, allocate, floor area"),
        )

    def define(self) -> list[p.Definition]:
        return [
            p.source("INPUT", tr("Buildings"), tr("Building footprints."), p.POLYGONS),
            p.source("ZONES", tr("Zones"), tr("Zones with the people to share out."), p.POLYGONS),
            _inputs.people_field("ZONES"),
            buildings.floors_field("INPUT"),
            p.choice(
                "METHOD",
                tr("Weights"),
                tr("What a building's share follows."),
                [tr("Learned"), tr("Footprint"), tr("Floor area"), tr("A field")],
            ),
            *p.advanced(
                p.field(
                    "WEIGHT_FIELD",
                    tr("Weight field"),
                    tr("For weights from a field, such as dwellings."),
                    optional=True,
                ),
                *buildings.height_options("INPUT"),
                *_inputs.allocation_options("INPUT", "ZONES"),
                _inputs.pool_field("ZONES"),
                pois.pois(optional=True),
                pois.poi_radius(),
                *points.point_options("POIS"),
                p.overwrite_fields(),
            ),
            p.sink("OUTPUT", tr("People in buildings"), tr("Gains people."), p.POLYGONS),
            *_inputs.unplaced_zones(),
            p.report_output(),
        ]

    def compute(self, job: Job) -> None:
        from ...models.features.pois import density_at
        from ...models.population.allocation import Rule, allocate
        from ..inputs import zone_features
        from ..reports import population as pages
        from . import _steps as steps

        rule = Rule(job.choice("METHOD"))
        if (rule == Rule.FIELD) != job.given("WEIGHT_FIELD"):
            raise InhabitError(
                tr("Weights from a field need both WEIGHT_FIELD and METHOD 3 (a field).")
            )
        zone_layer, layer = job.layer("ZONES", all_fields=True), job.layer("INPUT")
        job.reserve(layer, ["people", *job.fields("SHARE_FIELDS")])
        counts, frame = steps.read_counts(job, zone_layer), job.frame(zone_layer)
        zones, progress = steps.read_zones(job, zone_layer, frame), job.progress
        buildings = zone_features.read_buildings(job, layer, frame, zones, progress.part(0, 0.4))
        density, radius = None, job.number("RADIUS")
        if job.given("POIS") and rule == Rule.LEARNED:
            pois = zone_features.read_pois(job, frame, zones, radius)
            density = density_at(buildings.shapes, zones, pois.xy, radius, progress.part(0.4, 0.6))
        weights = steps.building_weights(
            job, layer, buildings, counts, rule, density, progress.part(0.6, 1)
        )
        result = allocate(buildings, counts, weights.values, job.flag("WHOLE_PEOPLE"), progress)
        steps.write_allocation(job, "OUTPUT", layer, zone_layer, counts, result)

        def report() -> pages.Report:
            sections = [
                pages.people_map(buildings.shapes, result.people, tr("People in each building.")),
                pages.balance(counts, None, result),
                *pages.weights_skill(weights),
            ]
            return pages.allocation_report(result, sections)

        job.report(report)
