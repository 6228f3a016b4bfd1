"""From census counts to people per zone, building and cell.

    zones = describe(shapes, features)
    homes = describe_homes(buildings, len(zones))
    training = train(Evidence(zones, unpooled(counts), homes))
    training.population.final, training.validation.model.random.r2

`learn_weights` and `allocate` share people among buildings. `keep` and `save` write a model to a
file, and `load` and `apply` use it again. Shapes are Shapely polygons in metres.
"""

from .allocation import allocate, learn_weights
from .applying import apply, keep
from .counts import pooled, unpooled
from .model import Evidence, Method
from .saving import load, save
from .training import train
from .units.homes import describe_homes
from .zones import describe

__all__ = [
    "Evidence",
    "Method",
    "allocate",
    "apply",
    "describe",
    "describe_homes",
    "keep",
    "learn_weights",
    "load",
    "pooled",
    "save",
    "train",
    "unpooled",
]
