"""The polygons of the panel's towns."""

from __future__ import annotations

from ...arrays import objects
from ...messages import tr
from ...progress import Progress
from ..city import City
from ..content import Vector
from ..towns import NAMES, outlines


def build(city: City, progress: Progress) -> Vector:
    about = tr("The towns of the panel, east of the city.")
    return Vector(about, outlines(city), {"region": objects(NAMES)}, "region", "#8066a182")
