"""A report's parts, and the one self-contained page that they make."""

from __future__ import annotations

import platform
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from math import isfinite
from typing import Union

from jinja2 import Environment, FileSystemLoader
from qgis.core import Qgis

from ...models.messages import tr
from ..framework import about
from ..io.context import Context, Output, Record
from ..io.file_outputs import output_file


@dataclass(frozen=True)
class Chart:
    svg: str
    caption: str
    legend: Sequence[tuple[str, str]] = ()  # labels and colours


@dataclass(frozen=True)
class Figures:
    """A table. Columns after the first `text_columns` are set as numbers."""

    header: Sequence[str]
    rows: Sequence[Sequence[object]]
    text_columns: int = 1
    strong_row: int | None = None
    bars: Sequence[float] = ()  # one length a row, drawn beside it

    def bar_widths(self) -> list[int]:
        longest = max(*self.bars, 1e-300)
        return [round(100 * max(bar, 0) / longest) for bar in self.bars]


Block = Union[str, Chart, Figures]


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[Block]


@dataclass(frozen=True)
class Report:
    title: str
    verdict: Sequence[str]
    sections: Sequence[Section]
    in_doubt: bool = False


def score(value: float) -> str:
    return f"{round(value, 2) + 0.0:.2f}" if isfinite(value) else "–"


def percent(share: float) -> str:
    return f"{share:.0%}" if isfinite(share) else "–"


def write_report(context: Context, output: Output, build: Callable[[], Report]) -> None:
    """Write the report, if it is wanted. Call it last, so that it holds every remark."""
    if output.is_wanted:
        page = render(build(), context.record)
        output_file(context, output).write_text(page, encoding="utf-8")


def render(report: Report, record: Record) -> str:
    """Adds what every report has: warnings, data, corrections, settings and versions."""
    notes = [text for text, is_warning in record.remarks.items() if not is_warning]
    data = Figures([tr("Input"), tr("Name"), tr("Size and CRS")], record.data_used, 3)
    settings = Figures([tr("Setting"), tr("Parameter"), tr("Value")], record.settings, 3)
    closing = [
        Section(tr("Data used"), [data]),
        Section(tr("Corrections and notes"), notes or [tr("None were needed.")]),
        Section(tr("Settings and versions"), [settings, _versions()]),
    ]
    said = set(report.verdict)
    templates = Environment(
        loader=FileSystemLoader(about.RESOURCES / "templates"), autoescape=True, trim_blocks=True
    )
    return templates.get_template("report.html").render(
        report=report,
        sections=[*report.sections, *closing],
        warnings=[
            text for text, is_warning in record.remarks.items() if is_warning and text not in said
        ],
        byline=f"{record.algorithm_title} · {datetime.now():%Y-%m-%d %H:%M}",
        language=tr("en"),
    )


def _versions() -> str:
    versions = {
        "Inhabit": about.version(),
        "QGIS": Qgis.version(),
        "Python": platform.python_version(),
    }
    for name in ("numpy", "scipy", "sklearn", "shapely"):
        if name in sys.modules:
            versions[name] = sys.modules[name].__version__
    return ", ".join(f"{name} {version}" for name, version in versions.items())
