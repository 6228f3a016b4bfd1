"""From census counts to people per zone, building and cell.

    zones = describe_zones(shapes, features)
    homes = describe_homes(buildings, len(zones))
    training = train(Evidence(zones, unpooled(counts), homes))
    training.population.final, training.validation.model.random.r2

`learn_weights` and `allocate` share people among buildings. `to_saved_model` and `save` write a
model to a file, and `load` and `apply_model` use it again. Shapes are Shapely polygons in metres.
"""

from .allocation import allocate, learn_weights
from .applying import apply_model, to_saved_model
from .counts import pooled, unpooled
from .model import Evidence, Method
from .saving import load, save
from .training import train
from .units.homes import describe_homes
from .zones import describe_zones

__all__ = [
    "Evidence",
    "Method",
    "allocate",
    "apply_model",
    "describe_homes",
    "describe_zones",
    "learn_weights",
    "load",
    "pooled",
    "save",
    "to_saved_model",
    "train",
    "unpooled",
]
