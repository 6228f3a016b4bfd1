"""The towns' population, as a statistics bureau exports it."""

from __future__ import annotations

from ...messages import tr
from ...progress import Progress
from ..city import City
from ..content import Rows
from ..towns import export, record


def build(city: City, progress: Progress) -> Rows:
    about = tr("The towns' population as a bureau exports it, with titles and a total row.")
    return export(about, "年末常住人口(人)", record(city).people, total=True)
