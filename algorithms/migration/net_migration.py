from __future__ import annotations

from ...models.messages import tr
from ..framework import parameters as p
from ..framework.base import About, Algorithm
from . import _parameters


class NetMigration(Algorithm):
    NAME = "netmigration"

    def about(self) -> About:
        return About(
            tr("Net migration"),
            tr(
                "Finds each year's net migration as the change in population that births and "
                "deaths do not explain.\n\n"
                "The result is in the population's own unit, and is NULL in a region's first year "
                "and after a gap. A census, a new boundary or a change of revision makes a step "
                "that looks like migration: such rows get 1 in the field rebased, and forecasts "
                "skip them."
            ),
            tr("migration, residual method, births, deaths, census, rebased, panel"),
        )

    def define(self) -> list[p.Definition]:
        return [
            *_parameters.panel(),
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
            p.text(
                "REBASED_YEARS",
                tr("Years rebased by a census"),
                tr("Such as 2005, 2010; or 0 for none. Left empty, they are found."),
            ),
            p.choice(
                "POPULATION_DATE",
                tr("Date of the population"),
                tr("It is the year's end, unless the field's name says 1 January, as JAN does."),
                [tr("Find it"), tr("End of the year"), tr("Start of the year")],
            ),
            *p.advanced(p.overwrite_fields()),
            p.sink("OUTPUT", tr("Net migration"), tr("Gains net_mig and rebased."), p.TABLE),
        ]
