"""Floods: the predictors of loss, and the people in the water.

`models.flood.loss` learns and estimates houses lost, and `models.flood.saving` keeps its models.
"""

from .depth import greatest_depth
from .extent import in_extent
from .indices import river_features, river_index, terrain_features, terrain_index
from .rain import Daily, Period, event_rain

__all__ = [
    "Daily",
    "Period",
    "event_rain",
    "greatest_depth",
    "in_extent",
    "river_features",
    "river_index",
    "terrain_features",
    "terrain_index",
]
