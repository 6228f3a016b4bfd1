from __future__ import annotations

from typing import TYPE_CHECKING

from qgis.core import QgsProcessingParameterCrs, QgsProcessingUtils

from ...models.messages import InhabitError, tr
from ..framework import parameters as p
from ..framework.base import About, Algorithm
from ..inputs import points

if TYPE_CHECKING:
    from ..framework.job import Job
    from ..io.layer import Layer

_SEPARATORS = (None, ",", ";", "\t", "|", " ")
_DECIMALS = (None, ".", ",")


class ReadTable(Algorithm):
    NAME = "readtable"

    def about(self) -> About:
        return About(
            tr("Read table"),
            tr(
                "Turns a CSV, text or spreadsheet file, as it was saved, into a clean table with "
                "typed fields, or into points.\n\n"
                "It finds the encoding, the separator and the header, leaves out titles and "
                "footnotes, and reads numbers with thousands marks or full-width digits. Dashes "
                "become NULL, and codes keep their leading zeros. Where a file is ambiguous, it "
                "stops and names the option to set."
            ),
            tr("CSV, Excel, xls, xlsx, GBK, encoding, import, yearbook, coordinates"),
        )

    def define(self) -> list[p.Definition]:
        found = tr("Find it")
        guessed = tr("Left empty, it is found by the usual names.")
        return [
            p.file(
                "INPUT",
                tr("File"),
                tr("A CSV, text or spreadsheet file. Other vector files are read as they are."),
                tr("Tables") + " (*.csv *.tsv *.txt *.xlsx *.xlsm *.xls *.ods *.json *.geojson)",
            ),
            p.flag(
                "MAKE_POINTS",
                tr("Make points from coordinate fields"),
                tr("Untick it for a plain table."),
                True,
            ),
            points.point_datum(),
            *p.advanced(
                p.text("X_FIELD", tr("Longitude field"), guessed),
                p.text("Y_FIELD", tr("Latitude field"), guessed),
                p.described(
                    QgsProcessingParameterCrs("CRS", tr("CRS of the coordinates"), None, True),
                    tr("Needed only where they are not longitude and latitude."),
                ),
                p.text("SHEET", tr("Sheet"), tr("Its name, where several sheets hold tables.")),
                p.integer(
                    "HEADER_ROW",
                    tr("Row of the field names"),
                    tr("Counted from 1; 0 if the file has none. Left empty, it is found."),
                    None,
                ),
                p.text("ENCODING", tr("Encoding"), tr("Such as gb18030, big5 or shift_jis.")),
                p.choice(
                    "SEPARATOR",
                    tr("Separator"),
                    tr("What divides the cells of a text file."),
                    [found, tr("Comma"), tr("Semicolon"), tr("Tab"), tr("Bar"), tr("Space")],
                ),
                p.choice(
                    "DECIMAL",
                    tr("Decimal mark"),
                    tr("Decides whether 1,234 is over a thousand or just over one."),
                    [found, tr("Point (1,234.5)"), tr("Comma (1.234,5)")],
                ),
            ),
            p.sink("OUTPUT", tr("Clean table"), tr("A typed table, or points."), p.TABLE),
        ]

    def compute(self, job: Job) -> None:
        from ...models.tables.coordinates import coordinate_fields
        from ..inputs.read.points import PointOptions, located
        from ..io.points import from_fields

        layer = _read(job)
        crs = self.parameterAsCrs(job.parameters, "CRS", job.context)
        if job.flag("MAKE_POINTS") and crs.isValid() and not layer.is_spatial:
            axes = (job.text("X_FIELD"), job.text("Y_FIELD"))
            fields = axes if any(axes) else coordinate_fields(layer.fields.names())
            if not fields or not all(fields) or job.choice("POINT_DATUM"):
                raise InhabitError(tr("With a CRS, set X_FIELD and Y_FIELD, but no POINT_DATUM."))
            layer = from_fields(layer, *fields, crs, job.progress)
        elif job.flag("MAKE_POINTS"):
            layer = located(
                job, layer, job.options(PointOptions), required=bool(job.choice("POINT_DATUM"))
            )
        job.progress.note(
            tr(
                "{table}: read {rows} rows of {fields} fields.",
                table=layer.name,
                rows=len(layer),
                fields=layer.fields.count(),
            )
        )
        job.write("OUTPUT", layer)


def _read(job: Job) -> Layer:
    from ...models.census.people import with_units_in_names
    from ...models.tables.reader import SUFFIXES, ReadOptions, read_table
    from ..io.layer import from_source, from_table

    path = job.input_file("INPUT")
    if path.is_file() and path.suffix.lower() not in SUFFIXES:
        source = QgsProcessingUtils.variantToSource(str(path), job.context)
        if source is not None:
            return from_source(source, path.name, None, job.progress)
    options = ReadOptions(
        sheet=job.text("SHEET") or None,
        encoding=job.text("ENCODING") or None,
        separator=_SEPARATORS[job.choice("SEPARATOR")],
        decimal=_DECIMALS[job.choice("DECIMAL")],
        header_row=job.integer("HEADER_ROW") if job.given("HEADER_ROW") else None,
    )
    axes = [job.text("X_FIELD"), job.text("Y_FIELD")]
    table = read_table(path, options, job.progress, axes)
    if not len(table):
        raise InhabitError(
            tr("{table} has no rows below its header. Check HEADER_ROW.", table=table.name)
        )
    table.refuse_ambiguous()
    for field, row, value in table.stray_text():
        job.progress.warn(
            tr(
                "{table}, field “{field}” is kept as text, because “{value}” in row {row} is not a "
                "number.",
                table=table.name,
                field=field,
                row=row,
                value=value,
            )
        )
    return from_table(with_units_in_names(table, job.progress, axes))
