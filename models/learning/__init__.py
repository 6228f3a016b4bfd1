"""The forest, validation and model file that the workflows share.

`grow` fits a `Forest`, whose `predict` needs NumPy alone. `contributions` and
`permutation_importance` tell why it predicts what it does. `random_folds`, `spatial_folds` and
`scores` test it.
"""

from .explanation import contributions, permutation_importance
from .forest import Forest
from .growing import TreeSettings, grow
from .validation import random_folds, scores, spatial_folds

__all__ = [
    "Forest",
    "TreeSettings",
    "contributions",
    "grow",
    "permutation_importance",
    "random_folds",
    "scores",
    "spatial_folds",
]
