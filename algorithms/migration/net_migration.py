from __future__ import annotations

from typing import TYPE_CHECKING

from ...models.messages import InhabitError, tr
from ..framework import parameters as p
from ..framework.base import About, Algorithm
from . import _inputs

if TYPE_CHECKING:
    from ..framework.job import Job


class NetMigration(Algorithm):
    NAME = "netmigration"

    def about(self) -> About:
        return About(
            tr("Net migration"),
            tr(
                "Finds each year's net migration as the change in population that births and "
                "deaths do not explain.\n\n"
                "The result is in the population's own unit, and is NULL in a region's first year "
                "and after a gap. When a census corrects the series, the correction looks like "
                "migration: such years get 1 in the field rebased, and forecasts skip them."
            ),
            tr("migration, residual method, births, deaths, census, rebased, panel"),
        )

    def define(self) -> list[p.Definition]:
        return [
            *_inputs.panel(),
            p.figures_field(
                "POPULATION_FIELD",
                tr("Population field"),
                tr("Residents at the end of the year, in any unit."),
                usual="pop",
            ),
            p.figures_field("BIRTH_FIELD", tr("Birth rate field"), tr("Births during the year.")),
            p.figures_field("DEATH_FIELD", tr("Death rate field"), tr("Deaths during the year.")),
            p.choice(
                "RATE_UNIT",
                tr("Unit of births and deaths"),
                tr("China's yearbooks give rates per 1,000 people."),
                [
                    tr("Per 1,000 (‰)"),
                    tr("Per 100 (%)"),
                    tr("Per person"),
                    tr("Counts, in the population's unit"),
                ],
            ),
            *p.advanced(
                p.text(
                    "REBASED_YEARS",
                    tr("Years rebased by a census"),
                    tr("Such as 2005, 2010; or 0 for none. Left empty, they are found."),
                ),
                p.overwrite_fields(),
            ),
            p.sink("OUTPUT", tr("Net migration"), tr("Gains net_mig and rebased."), p.TABLE),
        ]

    def compute(self, job: Job) -> None:
        from ...models.migration.labels import parse_years
        from ...models.migration.panel import index_panel, read_population
        from ...models.migration.residual import RateUnit, net_migration
        from ..display import styles
        from ..io.layer import Column

        layer = job.layer("INPUT")
        job.reserve(layer, ["net_mig", "rebased"])
        table, progress = layer.table, job.progress
        vital = [job.text("BIRTH_FIELD"), job.text("DEATH_FIELD")]
        if vital[0] == vital[1]:
            raise InhabitError(
                tr("Births and deaths are both read from “{field}”. Choose two.", field=vital[0])
            )
        stated = job.text("REBASED_YEARS").strip()
        years = [] if stated == "0" else parse_years(stated, "REBASED_YEARS") or None
        fields = job.text("REGION_FIELD"), job.text("YEAR_FIELD")
        panel = index_panel(table, *fields, progress, keep_totals=True)
        people = panel.grid(read_population(table, job.text("POPULATION_FIELD"), progress))
        births, deaths = (panel.grid(table.not_negative(field)) for field in vital)
        unit = RateUnit(job.choice("RATE_UNIT"))
        result = net_migration(panel, people, births, deaths, unit, years, progress)
        net = panel.rows(result.net)
        columns = [
            Column("net_mig", tr("Net migration"), net),
            Column("rebased", tr("Rebased by a census"), panel.rows(result.rebased), int),
        ]
        style = styles.diverging("net_mig", net) if layer.is_spatial else None
        job.write("OUTPUT", layer, columns, style, page_by=job.text("YEAR_FIELD"))
