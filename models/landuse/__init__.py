"""The use of every building, from the labels of a few hundred.

With footprints in metres, their floors, and each one's label as an index into `classes` or -1:

    sites = find_sites(shapes, floors)
    features = describe_buildings(shapes, floors, sites)
    training = train_classifier(features, labels, classes, sites, for_this_town=True)
    outcome = map_uses(training, build_graph(sites, LinkLimits()), labels)
    use = outcome.after.use
    totals = totals_by_use(sites, labels, outcome.before.chances, training)
    next_to_label = suggest(100, sites, labels, outcome.after.margin)
"""

from .correction import Correction, correct
from .features import describe_buildings
from .graph import LinkLimits, build_graph
from .labelling.suggestions import suggest
from .labels import Classes
from .merging import merge_parts
from .model import LandUseModel, Method
from .saving import SavedModel, load, save
from .sites import find_sites
from .totals import totals_by_use
from .training import map_uses, predictions_of, train_classifier

__all__ = [
    "Classes",
    "Correction",
    "LandUseModel",
    "LinkLimits",
    "Method",
    "SavedModel",
    "build_graph",
    "correct",
    "describe_buildings",
    "find_sites",
    "load",
    "map_uses",
    "merge_parts",
    "predictions_of",
    "save",
    "suggest",
    "totals_by_use",
    "train_classifier",
]
