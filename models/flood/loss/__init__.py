"""Houses lost by unit: learned from past events, and estimated for a new one.

    training = train(Records("past", features, loss, event), Drop.NONE, seed=21)
    found = assess(TrainedModel.of(training), rows, event=np.zeros(len(rows), int))

`models.flood.saving` writes a `TrainedModel` to a file and reads it back.
"""

from .assessment import Assessment, TrainedModel, assess
from .model import Drop, Estimates, FloodModel
from .records import Records
from .training import Training, train

__all__ = [
    "Assessment",
    "Drop",
    "Estimates",
    "FloodModel",
    "Records",
    "TrainedModel",
    "Training",
    "assess",
    "train",
]
