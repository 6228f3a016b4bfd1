"""The towns' birth rate, as a statistics bureau exports it."""

from __future__ import annotations

from ...messages import tr
from ...progress import Progress
from ..city import City
from ..content import Rows
from ..towns import export, record


def build(city: City, progress: Progress) -> Rows:
    about = tr("The towns' births per 1,000 people, as a bureau exports them.")
    return export(about, "人口出生率(‰)", record(city).birth_rate)
