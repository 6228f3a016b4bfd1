"""Net migration."""

from __future__ import annotations

from dataclasses import dataclass

from ....models.messages import InhabitError, tr
from ....models.migration import RateUnit, index_panel, net_migration
from ....models.migration.panel import read_population
from ....models.migration.years import parse_years
from ...display import styles
from ...io.context import Context, Input, Output
from ...io.layer import Column
from ...io.sinks import reserve_fields, write_layer
from ...io.sources import read_layer


@dataclass(frozen=True)
class Options:
    input: Input
    region_field: str
    year_field: str
    population_field: str
    birth_field: str
    death_field: str
    rate_unit: int
    rebased_years: str
    output: Output


def run(options: Options, context: Context) -> None:
    progress = context.progress
    layer = read_layer(context, options.input)
    reserve_fields(options.output, layer, ["net_mig", "rebased"])
    if options.birth_field == options.death_field:
        raise InhabitError(
            tr(
                "Births and deaths are both read from “{field}”. Choose two.",
                field=options.birth_field,
            )
        )
    rebased_years = _stated_years(options.rebased_years)
    table = layer.table
    panel = index_panel(table, options.region_field, options.year_field, progress, keep_totals=True)

    result = net_migration(
        panel,
        read_population(table, options.population_field, progress),
        table.not_negative(options.birth_field),
        table.not_negative(options.death_field),
        RateUnit(options.rate_unit),
        rebased_years,
        progress,
    )

    columns = [
        Column("net_mig", tr("Net migration"), result.migration),
        Column("rebased", tr("Rebased by a census"), result.rebased, int),
    ]
    style = styles.diverging("net_mig", result.migration) if layer.is_spatial else None
    write_layer(context, options.output, layer, columns, style, page_by=options.year_field)


def _stated_years(text: str) -> list[int] | None:
    """None where the user leaves them to be found."""
    if text.strip() == "0":
        return []
    return parse_years(text, "REBASED_YEARS") or None
