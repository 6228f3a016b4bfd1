"""The use of every building, from the labels of a few hundred.

With footprints in metres, their floors, and each one's label as an index into `classes` or -1:

    sites = find_sites(shapes, floors)
    features = describe(shapes, floors, sites)
    training = train_classifier(features, labels, classes, sites)
    rows = np.arange(len(shapes))
    first = predictions_of(training.fit.model, training.learner.fields, rows)
    use = correct(build_graph(sites, LinkLimits()), first, labels).use
"""

from .correction import Correction, correct
from .features import describe
from .graph import LinkLimits, build_graph
from .labels import Classes
from .merging import merge_parts
from .model import LandUseModel, Method
from .saving import SavedModel, load, save
from .sites import find_sites
from .training import predictions_of, train_classifier

__all__ = [
    "Classes",
    "Correction",
    "LandUseModel",
    "LinkLimits",
    "Method",
    "SavedModel",
    "build_graph",
    "correct",
    "describe",
    "find_sites",
    "load",
    "merge_parts",
    "predictions_of",
    "save",
    "train_classifier",
]
