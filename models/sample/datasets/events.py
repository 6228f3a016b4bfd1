"""The dates of past floods."""

from __future__ import annotations

from ...messages import tr
from ...progress import Progress
from .. import region
from ..city import City
from ..content import Rows


def build(city: City, progress: Progress) -> Rows:
    storms = (region.storm(city, number) for number in range(region.EVENTS))
    rows = [[storm.name, storm.days[0], storm.days[-1]] for storm in storms]
    return Rows(tr("Past floods, with their first and last days."), ["event", "start", "end"], rows)
