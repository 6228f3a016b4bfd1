"""The towns' death rate, as a statistics bureau exports it."""

from __future__ import annotations

from ...messages import tr
from ...progress import Progress
from ..city import City
from ..content import Rows
from ..towns import export, record


def build(city: City, progress: Progress) -> Rows:
    about = tr("The towns' deaths per 1,000 people, as a bureau exports them.")
    return export(about, "人口死亡率(‰)", record(city).death_rate)
