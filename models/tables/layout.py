"""Where the table lies in a grid of cells: titles, header, units, body and footers."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from ..messages import InhabitError, tr
from .grids import Grid, Row
from .numerals import is_missing, is_numeral
from .table import field_key

_LOOK_AHEAD = 100  # rows with something in them
_YEAR = re.compile(r"(19|20)\d\d(\.0+)?")
_NOTE = re.compile(
    r"[#*※`]|[（(]?(注|注释|备注|附注|说明|单位|(数据|资料)?来源|制表人?|填表人)\s*\d*[:：.]"
    r"|(data )?(sources?|notes?|units?)\s*[:：]|(exported|generated|printed) |©",
    re.IGNORECASE,
)
_UNIT = re.compile(
    r"[(（\[].*[)）\]]|[万千亿]?[人户元个]|平方公里|平方千米|公顷|[%‰°]|utc|degrees?\w*|persons?"
    r"|people|thousands?|millions?|[-–—]+|(mm|cm|m|km|ha)[23²³]?(/\w+)?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Layout:
    """`names` has one entry a column, empty where the header has none."""

    names: list[str]
    body: list[int]  # indices of the grid's rows
    titles: tuple[str, ...]
    units: Row  # empty where there is no row of units
    footers: tuple[str, ...]


def find_layout(grid: Grid, header_row: int | None, wanted: Sequence[str]) -> Layout:
    """Lay out a grid. `header_row` counts from 1; 0 says that there is no header."""
    rows = grid.rows
    used = [i for i, row in enumerate(rows) if row and (row[0].strip() or "".join(row).strip())]
    if not used:
        raise InhabitError(tr("{table} is empty. Choose a file with a table.", table=grid.name))
    if header_row == 0:
        return Layout([""] * max(map(len, rows)), used, (), (), ())
    if header_row is None:
        at = _find_header(grid, used[:_LOOK_AHEAD], wanted)
    elif header_row - 1 in used:
        at = used.index(header_row - 1)
    else:
        raise InhabitError(
            tr(
                "{table} has nothing in row {row}. Set HEADER_ROW to the row of the field names.",
                table=grid.name,
                row=header_row,
            )
        )
    first, last = _header_span([rows[i] for i in used[: at + _LOOK_AHEAD]], at)
    if header_row is not None:
        first = at
    header = [rows[i] for i in used[first : last + 1]]
    body = used[last + 1 :]
    units = [i for i in body[:1] if all(map(_UNIT.fullmatch, _filled(rows[i])))]
    body = body[len(units) :]
    end = _footer_start(rows, body, len(_filled(header[-1])))
    titles = [rows[i] for i in used[:first]]
    repeated = set(header + titles)  # printed tables repeat them on each page
    starts = {row[0] for row in repeated}
    return Layout(
        _names(header),
        [i for i in body[:end] if rows[i][0] not in starts or rows[i] not in repeated],
        tuple(map(_line, titles)),
        rows[units[0]] if units else (),
        tuple(_line(rows[i]) for i in body[end:]),
    )


def _filled(row: Row) -> list[str]:
    return [cell.strip() for cell in row if cell.strip()]


def _line(row: Row) -> str:
    return " ".join(_filled(row))


def _numerals(row: Row) -> list[str]:
    return [cell for cell in _filled(row) if is_numeral(cell)]


def _find_header(grid: Grid, used: list[int], wanted: Sequence[str]) -> int:
    """The header's place in `used`: the row with the wanted names, or else the first full one."""
    rows = [grid.rows[i] for i in used]
    keys = set(map(field_key, wanted))
    widths = Counter(len(_filled(row)) for row in rows if len(_filled(row)) > 1)
    usual = max(widths, key=lambda width: (widths[width], width), default=1)
    least = max(min(2, usual), 0.6 * usual)
    for at, row in enumerate(rows):
        if keys and keys <= set(map(field_key, row)) and len(_filled(row)) >= min(2, usual):
            return at
    for at, row in enumerate(rows):
        cells = _filled(row)
        # A header's corner cell is often empty.
        if len(cells) + (not row[0].strip() and usual == len(row) == 2) < least:
            continue
        if any(map(_NOTE.match, cells)) and not (cells[0] == "#" or len(cells) >= max(usual, 3)):
            continue
        if at + 1 < len(rows) and _is_preamble(rows, used, at):
            continue
        if _looks_like_data(row, rows[at + 1 :]):
            raise InhabitError(
                tr(
                    "{table} seems to have no header: row {row} holds figures ({cells}). Add a row "
                    "of field names, or run “Read table” with HEADER_ROW set to the row that has "
                    "them, or to 0 if none has.",
                    table=grid.name,
                    row=used[at] + 1,
                    cells=_line(row)[:80],
                )
            )
        return at
    return 0


def _is_preamble(rows: list[Row], used: list[int], at: int) -> bool:
    """A line such as "Region, Henan", with a gap and then the true header below it."""
    if _filled(rows[at])[0].endswith((":", "：")):
        return True
    for below in range(at + 1, min(at + 8, len(rows) - 1)):
        if used[below] > used[below - 1] + 1:
            wide = len(_filled(rows[below])) >= len(_filled(rows[at]))
            return wide and _is_labels(rows[below], rows[below + 1 :]) and rows[below] != rows[at]
        if len(_filled(rows[below])) > 2 or _numerals(rows[below]):
            return False
    return False


def _is_labels(row: Row, below: list[Row]) -> bool:
    """Whether a row has no figure, and has words over a column of figures."""
    return not _numerals(row) and any(
        not is_missing(cell) and _holds_figures(below, column) for column, cell in enumerate(row)
    )


def _holds_figures(rows: list[Row], column: int) -> bool:
    cells = [row[column] for row in rows if column < len(row) and not is_missing(row[column])]
    return 2 * sum(map(is_numeral, cells)) > len(cells)


def _looks_like_data(row: Row, below: list[Row]) -> bool:
    """Figures make a row data, unless they are years or ages that label columns."""
    figures = _numerals(row)
    if all(map(_YEAR.fullmatch, figures)):
        columns = [i for i, cell in enumerate(row) if cell.strip() in figures]
        return len(below) > 1 and any(
            all(i < len(other) and _YEAR.fullmatch(other[i].strip()) for other in below)
            for i in columns
        )
    ages = [int(cell) for cell in figures if cell.isdecimal() and len(cell) < 4]
    steps = {after - before for before, after in zip(ages, ages[1:])}
    return not (len(ages) == len(figures) > 2 and steps in ({1}, {5}, {10}))


def _header_span(rows: list[Row], at: int) -> tuple[int, int]:
    """Merged cells spread a header over rows, each of which fills gaps in the others."""

    def fills(row: Row, others: list[Row]) -> bool:
        columns = zip_longest(row, *others, fillvalue="")
        return any(cell.strip() and not "".join(rest).strip() for cell, *rest in columns)

    first = last = at
    while first > max(0, at - 2):
        above = rows[first - 1]
        cells = _filled(above)
        if len(cells) < 2 or any(map(_NOTE.match, cells)) or not fills(above, rows[first : at + 1]):
            break
        first -= 1
    while last < min(at + 2, len(rows) - 2):
        row, header = rows[last + 1], rows[first : last + 1]
        hangs = fills(row, header) or not row[0].strip()
        if not hangs or all(map(_UNIT.fullmatch, _filled(row))):
            break
        if not _is_labels(row, rows[last + 2 :]):
            break
        last += 1
    return first, last


def _names(header: list[Row]) -> list[str]:
    """Each column's lowest label, with the labels above it where that alone is not unique."""
    paths: list[list[str]] = []
    spanning = [""] * len(header)
    for column in zip_longest(*header, fillvalue=""):
        labels = [" ".join(cell.split()) for cell in column]
        levels = [level for level, label in enumerate(labels) if label]
        if levels:
            spanning[levels[0] :] = labels[levels[0] :]
        paths.append(list(dict.fromkeys(filter(None, spanning))) if levels else [""])
    leaves = Counter(path[-1] for path in paths)
    return [path[-1] if leaves[path[-1]] == 1 else "_".join(path) for path in paths]


def _footer_start(rows: list[Row], body: list[int], width: int) -> int:
    """Where notes begin. A last row with only a name is data: its figures are missing."""
    start = len(body)
    for at in range(len(body) - 1, max(0, len(body) - _LOOK_AHEAD), -1):
        row = rows[body[at]]
        cells = _filled(row)
        is_note = bool(_NOTE.match(cells[0]))
        is_prose = bool(re.search("[。：]|: ", cells[0]))
        if len(cells) > 1 and (_numerals(row) or not (is_note or is_prose)):
            break
        lone = len(cells) == 1 < width and not _numerals(row)
        after_first_gap = body[at] > body[at - 1] + 1 and body[at - 1] - body[0] == at - 1 > 0
        if is_note or (lone and (after_first_gap or is_prose)):
            start = at
    return start
