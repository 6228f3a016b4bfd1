"""Build a panel from yearbook tables."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from ....models.messages import InhabitError, tr
from ....models.migration.exports import read_export
from ....models.migration.merging import merge
from ....models.tables.reader import SUFFIXES, ReadOptions, read_table
from ...io.context import Context, Output
from ...io.layer import Column, from_columns
from ...io.sinks import write_layer


@dataclass(frozen=True)
class Options:
    inputs: list[Path]
    encoding: str
    output: Output


def run(options: Options, context: Context) -> None:
    _check_files(options.inputs)
    how = ReadOptions(encoding=options.encoding or None)
    reading = context.progress.part(0, 0.8)
    count = len(options.inputs)
    series = []
    for done, path in enumerate(options.inputs):
        progress = reading.part(done / count, (done + 1) / count)
        series += read_export(read_table(path, how, progress), progress)

    panel = merge(series, context.progress.part(0.8, 1))

    columns = [
        Column("region", tr("Region"), panel.regions),
        Column("year", tr("Year"), panel.years),
        *(Column(name, "", values) for name, values in panel.columns.items()),
    ]
    write_layer(context, options.output, from_columns(tr("Panel"), columns))


def _check_files(paths: list[Path]) -> None:
    if not paths:
        raise InhabitError(tr("Choose at least one file (INPUTS)."))
    for path in paths:
        if path.suffix.lower() not in SUFFIXES:
            raise InhabitError(
                tr(
                    "{table} is not a CSV, text or spreadsheet file. Save it as CSV.",
                    table=path.name,
                )
            )
