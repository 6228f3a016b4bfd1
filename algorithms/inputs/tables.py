"""The parameters that say how a text or spreadsheet file is read."""

from __future__ import annotations

from ...models.messages import tr
from ..framework import parameters as p


def table_options() -> list[p.Definition]:
    """SHEET, HEADER_ROW, ENCODING, SEPARATOR and DECIMAL, for what the reader cannot tell."""
    found = tr("Find it")
    return [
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
    ]
