"""Parameters that the migration algorithms share."""

from __future__ import annotations

from ...models.messages import tr
from ..framework import parameters as p


def panel() -> list[p.Definition]:
    return [
        p.source("INPUT", tr("Panel"), tr("A table with one row a region and year."), p.TABLE),
        p.field(
            "REGION_FIELD",
            tr("Region field"),
            tr("A name or a code. 北京 and 北京市 are one."),
            usual="region",
        ),
        p.figures_field(
            "YEAR_FIELD", tr("Year field"), tr("Such as 2016 or 2016年."), usual="year"
        ),
    ]
