from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from qgis.core import QgsProcessing, QgsProcessingParameterMultipleLayers

from ...models.messages import InhabitError, tr
from ..framework import parameters as p
from ..framework.base import About, Algorithm

if TYPE_CHECKING:
    from ..framework.job import Job


class BuildPanel(Algorithm):
    NAME = "buildpanel"

    def about(self) -> About:
        return About(
            tr("Build a panel from yearbook tables"),
            tr(
                "Joins a statistics bureau's exports, as they were downloaded, into one table with "
                "a row for each region and year and a field for each indicator.\n\n"
                "Years may run across or down. Titles, footnotes and totals such as 全国 are left "
                "out, and 北京, 北京市 and Beijing are one region. A field is named after the "
                "indicator that its file states, or else after the file."
            ),
            tr("migration, panel, yearbook, statistics bureau, NBS, merge, reshape, Excel"),
        )

    def define(self) -> list[p.Definition]:
        files = QgsProcessingParameterMultipleLayers(
            "INPUTS", tr("Files"), QgsProcessing.SourceType.TypeFile
        )
        return [
            p.described(files, tr("CSV, text or spreadsheet files, usually one an indicator.")),
            *p.advanced(
                p.text(
                    "ENCODING",
                    tr("Encoding"),
                    tr("Of all the text files, such as utf-8 or gb18030. Left empty, it is found."),
                )
            ),
            p.sink("OUTPUT", tr("Panel"), tr("Fields region, year and the indicators."), p.TABLE),
        ]

    def compute(self, job: Job) -> None:
        from ...models.migration.exports import read_export
        from ...models.migration.merging import merge
        from ...models.tables.reader import SUFFIXES, ReadOptions, read_table
        from ..io.layer import Column, from_columns

        paths = list(map(Path, self.parameterAsFileList(job.parameters, "INPUTS", job.context)))
        if not paths:
            raise InhabitError(tr("Choose at least one file (INPUTS)."))
        found, options = [], ReadOptions(encoding=job.text("ENCODING") or None)
        for done, path in enumerate(paths):
            if path.suffix.lower() not in SUFFIXES:
                raise InhabitError(
                    tr(
                        "{table} is not a CSV, text or spreadsheet file. Save it as CSV.",
                        table=path.name,
                    )
                )
            job.files.protect(str(path))
            progress = job.progress.part(0, 0.8).part(done / len(paths), (done + 1) / len(paths))
            table = read_table(path, options, progress)
            found += read_export(table, progress)
        panel = merge(found, job.progress.part(0.8, 1))
        columns = [
            Column("region", tr("Region"), panel.regions),
            Column("year", tr("Year"), panel.years),
            *(Column(name, "", values) for name, values in panel.columns.items()),
        ]
        job.write("OUTPUT", from_columns(tr("Panel"), columns))
