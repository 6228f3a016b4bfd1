"""A report's parts, and the one self-contained page that they make."""

from __future__ import annotations

import platform
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from math import isfinite
from typing import TYPE_CHECKING, Union

from jinja2 import Environment, FileSystemLoader
from qgis.core import Qgis

from ...models.messages import tr
from ..support import about

if TYPE_CHECKING:
    from ..support.job import Job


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


def render(report: Report, job: Job) -> str:
    """Adds what every report has: warnings, data, corrections, settings and versions."""
    notes = [text for text, is_warning in job.remarks.items() if not is_warning]
    data = Figures([tr("Input"), tr("Name"), tr("Size and CRS")], job.data_used, 3)
    settings = Figures([tr("Setting"), tr("Parameter"), tr("Value")], _settings(job), 3)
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
            text for text, is_warning in job.remarks.items() if is_warning and text not in said
        ],
        byline=f"{job.algorithm.displayName()} · {datetime.now():%Y-%m-%d %H:%M}",
        language=tr("en"),
    )


def _settings(job: Job) -> list[tuple[str, str, str]]:
    """Paths and connection strings stay out: a report gets passed on."""
    rows = []
    for definition in job.algorithm.parameterDefinitions():
        name, kind = definition.name(), definition.type()
        if not job.given(name):
            continue
        if kind == "enum":
            value = definition.options()[job.choice(name)]
        elif kind == "boolean":
            value = tr("Yes") if job.flag(name) else tr("No")
        elif kind == "number":
            value = f"{job.number(name):.10g}"
        elif kind == "field" and definition.allowMultiple():
            value = ", ".join(job.fields(name))
        elif kind in ("field", "string"):
            value = job.text(name)
        else:
            continue
        rows.append((definition.description(), name, value))
    return rows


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
