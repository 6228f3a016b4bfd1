"""A file's cells as rows of text: from delimited text, or from a spreadsheet through GDAL."""

from __future__ import annotations

import csv
import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from ..messages import InhabitError, listed, tr
from ..progress import Progress

MAX_MEGABYTES = 250  # of the file, or of a zipped workbook once unpacked
MAX_CELLS = 30_000_000

Row = tuple[str, ...]

_SEPARATORS = "\t;,|，"  # a tie goes to the first: commas also occur inside numbers
_SAMPLE_ROWS = 200
_BATCH_ROWS = 20_000
_DRIVERS = ("XLSX", "XLS", "ODS")


@dataclass(frozen=True)
class Grid:
    """Row i is the one that a spreadsheet would number i + 1."""

    name: str
    rows: list[Row]
    separator: str | None = None  # None for a sheet


def check_size(path: Path) -> None:
    """Refuse a file past the limit before reading it."""
    size = path.stat().st_size
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            size = max(size, sum(entry.file_size for entry in archive.infolist()))
    if size > MAX_MEGABYTES * 1e6:
        raise InhabitError(
            tr(
                "{table} holds {size} MB, and the limit for a table file is {limit} MB. Split it, "
                "or save it as a GeoPackage.",
                table=path.name,
                size=round(size / 1e6),
                limit=MAX_MEGABYTES,
            )
        )


def check_cells(name: str, cells: int) -> None:
    """Refuse a table that would not fit in memory."""
    if cells > MAX_CELLS:
        raise InhabitError(
            tr(
                "{table} has more than {limit} cells, the limit for a table file. Remove the "
                "columns you do not need, or save it as a GeoPackage.",
                table=name,
                limit=f"{MAX_CELLS:,}",
            )
        )


def read_delimited(
    path: Path, encoding: str | None, separator: str | None, progress: Progress
) -> Grid:
    """The cells of a CSV or other text file."""
    text = _decode(path, encoding, progress).lstrip("\ufeff").rstrip("\x1a")
    declared = re.match(r'"?sep=(.)"?(?=[\r\n])', text)  # Excel's hint, on a line of its own
    if declared:
        text, separator = text[declared.end() :], separator or declared[1]
    separator = separator or _likeliest_separator(text[:200_000])
    stream = io.StringIO(text, newline="")
    reader = csv.reader(stream, delimiter=separator, skipinitialspace=True, strict=True)
    rows: list[Row] = []
    cells = 0
    try:
        while True:
            done = len(rows)
            # Tuples of text, unlike lists, are soon left alone by the garbage collector.
            rows.extend(map(tuple, islice(reader, _BATCH_ROWS)))
            if len(rows) == done:
                return Grid(path.name, rows, separator)
            cells += sum(map(len, rows[done:]))
            check_cells(path.name, cells)
            progress(stream.tell() / len(text))
    except csv.Error as error:
        raise InhabitError(
            tr(
                "{table}, row {row} cannot be split into cells ({error}). Look for a stray "
                "quotation mark there, or save the file again as CSV.",
                table=path.name,
                row=len(rows) + 1,
                error=error,
            )
        ) from None


def best_reading(content: bytes) -> Any:
    """charset_normalizer's likeliest reading of the bytes, or None."""
    from charset_normalizer import from_bytes

    # At the default threshold, version 3.0 rejects short Chinese tables as too disorderly.
    encodings = ["utf_8", "gb18030", "cp1252", "utf_16"]
    return from_bytes(content, cp_isolation=encodings, threshold=1.0).best()


def _decode(path: Path, encoding: str | None, progress: Progress) -> str:
    try:
        if encoding:
            return path.read_bytes().decode(encoding)
    except (LookupError, UnicodeError) as error:
        raise InhabitError(
            tr(
                "{table} cannot be read as {encoding} ({error}). Set another ENCODING, or leave "
                "it empty.",
                table=path.name,
                encoding=encoding,
                error=error,
            )
        ) from None
    best = best_reading(path.read_bytes())
    if best is None:
        raise InhabitError(
            tr(
                "{table} is not text in UTF-8, GBK, Windows-1252 or UTF-16. Save it as UTF-8, or "
                "run “Read table” on it with ENCODING set.",
                table=path.name,
            )
        )
    if not (best.encoding == "utf_8" or best.bom):
        progress.note(
            tr(
                "{table}: read as {encoding}. If names look garbled, run “Read table” on it with "
                "ENCODING set.",
                table=path.name,
                encoding=best.encoding,
            )
        )
    return str(best)


def _likeliest_separator(sample: str) -> str:
    """The one that splits most rows. A mark inside values, as in a;b;c, misses the header."""

    def split_rows(separator: str) -> int:
        reader = csv.reader(io.StringIO(sample, newline=""), delimiter=separator)
        try:
            count = sum(len(row) > 1 for row in islice(reader, _SAMPLE_ROWS))
        except csv.Error:
            return 0
        return count if count > 1 else 0

    best = max(_SEPARATORS, key=split_rows)
    return best if split_rows(best) else ","


def read_sheets(path: Path, sheet: str | None, progress: Progress) -> list[Grid]:
    """The cells of the named sheet, or of every sheet."""
    from osgeo import gdal

    try:
        with _cells_as_text(gdal):
            book = gdal.OpenEx(str(path), gdal.OF_VECTOR, allowed_drivers=list(_DRIVERS))
            if book is None:
                raise RuntimeError
            layers = [book.GetLayer(i) for i in range(book.GetLayerCount())]
            chosen = [layer for layer in layers if sheet in (None, layer.GetName())]
            if sheet is not None and not chosen:
                raise InhabitError(
                    tr(
                        "{table} has no sheet “{sheet}”. Choose one of: {sheets}.",
                        table=path.name,
                        sheet=sheet,
                        sheets=listed(layer.GetName() for layer in layers),
                    )
                )
            return [Grid(layer.GetName(), _sheet_rows(layer, path, progress)) for layer in chosen]
    except RuntimeError:
        raise InhabitError(
            tr(
                "{table} cannot be opened as a spreadsheet: it is damaged, has a password, or is "
                "another kind of file. Open it in a spreadsheet program and save it as .xlsx.",
                table=path.name,
            )
        ) from None


@contextmanager
def _cells_as_text(gdal: Any) -> Iterator[None]:
    """Stop GDAL from guessing headers and types, on this thread only."""
    settings = {f"OGR_{driver}_HEADERS": "DISABLE" for driver in _DRIVERS}
    settings.update({f"OGR_{driver}_FIELD_TYPES": "STRING" for driver in _DRIVERS})
    before = {key: gdal.GetThreadLocalConfigOption(key, None) for key in settings}
    for key, value in settings.items():
        gdal.SetThreadLocalConfigOption(key, value)
    try:
        yield
    finally:
        for key, value in before.items():
            gdal.SetThreadLocalConfigOption(key, value)


def _sheet_rows(layer: Any, path: Path, progress: Progress) -> list[Row]:
    count, fields = layer.GetFeatureCount(), range(layer.GetLayerDefn().GetFieldCount())
    check_cells(path.name, count * len(fields))
    rows: list[Row] = []
    for feature in layer:
        if len(rows) % 1000 == 0:
            progress(min(1.0, len(rows) / max(count, 1)))
        rows.extend([()] * (feature.GetFID() - 1 - len(rows)))
        rows.append(tuple(map(feature.GetFieldAsString, fields)))
    return rows
