"""Houses lost by unit: learned from past events, and estimated for a new one, also as it reports.

    training = train(Records("past", features, loss, event), Drop.NONE, seed=21)
    found = assess(TrainedModel.of(training), rows, event=np.zeros(len(rows), int))
    later = update(TrainedModel.of(training), units, ReportOrder.WORST_FIRST)

`models.flood.saving` writes a `TrainedModel` to a file and reads it back.
"""

from .assessment import Assessment, TrainedModel, assess
from .evidence import ReportOrder
from .model import Drop, FloodModel, LossEstimates
from .records import Records, Unreported
from .training import Training, train
from .updating import EventUnits, Update, update

__all__ = [
    "Assessment",
    "Drop",
    "EventUnits",
    "FloodModel",
    "LossEstimates",
    "Records",
    "ReportOrder",
    "TrainedModel",
    "Training",
    "Unreported",
    "Update",
    "assess",
    "train",
    "update",
]
