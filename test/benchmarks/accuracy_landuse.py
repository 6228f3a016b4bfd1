"""The land-use workflow on Nantes, Atlantic City and the sample city, with default settings."""

import tempfile

import numpy as np
import shapely
from harness import Check, data
from qgis.core import QgsVectorLayer
from sklearn.metrics import accuracy_score, cohen_kappa_score, f1_score

from helpers import column, make_layer, run, shapes

LABELS, DRAWS = 600, 3


def town(path, field, is_distinct=False):
    layer = QgsVectorLayer(path)
    footprints = shapes(layer)
    rows = np.arange(len(footprints))
    if is_distinct:
        rows = np.sort(np.unique(shapely.to_wkb(footprints), return_index=True)[1])
    truth, size = (np.array(column(layer, name), object)[rows] for name in ("label", field))

    def labelled(labels):
        crs = layer.crs().authid()
        return make_layer(footprints[rows], crs, "MultiPolygon", label=labels, **{field: size})

    return labelled, truth


def scores(truth, guess):
    truth, guess = truth.astype(str), np.array(guess, str)
    return (
        accuracy_score(truth, guess),
        cohen_kappa_score(truth, guess),
        f1_score(truth, guess, average="macro"),
    )


def shown(result):
    return "accuracy {:.3f}, kappa {:.3f}, macro-F1 {:.3f}".format(*result)


def on_real_data(name, labelled, truth, least_accuracy, least_kappa, **inputs):
    variants = {
        "default": {},
        "no correction": {"CORRECTION": 2},
        "the paper's stack": {"METHOD": 1, "CORRECTION": 2},
        "the paper's stack and vote": {"METHOD": 1, "CORRECTION": 1},
    }
    found, reported = {}, []
    has_truth = truth.astype(bool)
    for draw in range(DRAWS):
        known = np.random.default_rng(draw).choice(np.flatnonzero(has_truth), LABELS, replace=False)
        is_known = np.isin(np.arange(len(truth)), known)
        layer, tested = labelled(np.where(is_known, truth, None)), has_truth & ~is_known
        for variant, options in variants.items():
            result = run("maplanduse", INPUT=layer, LABEL_FIELD="label", **inputs, **options)
            guess = np.array(result.column("use"), object)[tested]
            found.setdefault(variant, []).append(scores(truth[tested], guess))
            if not options:
                reported.append((result["ACCURACY"], result["KAPPA"]))
        uses, counts = np.unique(truth[known], return_counts=True)
        commonest = np.full(tested.sum(), uses[counts.argmax()])
        found.setdefault("the commonest class", []).append(scores(truth[tested], commonest))
    means = {variant: np.mean(each, axis=0) for variant, each in found.items()}
    accuracy, kappa, _ = means["default"]
    yield Check(
        f"{name}, accuracy", f"{accuracy:.3f}", f"≥ {least_accuracy}", accuracy >= least_accuracy
    )
    yield Check(f"{name}, kappa", f"{kappa:.3f}", f"≥ {least_kappa}", kappa >= least_kappa)
    gain = kappa - means["no correction"][1]
    yield Check(f"{name}, kappa gained by the correction", f"{gain:+.3f}", "≥ −0.01", gain >= -0.01)
    for variant, mean in means.items():
        yield Check(f"{name}, {variant}", shown(mean))
    own = "accuracy {:.3f}, kappa {:.3f}".format(*np.mean(reported, axis=0))
    yield Check(f"{name}, the default's own estimate from its labels", own)


def with_flipped_classes():
    with tempfile.TemporaryDirectory() as folder:
        run("samplecity", OUTPUT=folder, LOAD_LAYERS=False)
        city = QgsVectorLayer(f"{folder}/buildings.gpkg")
        uses, truth = np.unique(column(city, "true_use"), return_inverse=True)
        rng = np.random.default_rng(0)
        shift = rng.integers(1, len(uses), len(truth)) * (rng.permutation(len(truth)) % 5 == 0)
        noisy = uses[(truth + shift) % len(uses)]
        layer = make_layer(shapes(city), noisy=noisy, floors=column(city, "floors"))
        inputs = {"CLASS_FIELD": "noisy", "FLOORS_FIELD": "floors"}
        result = run("correctlanduse", INPUT=layer, PARCELS=f"{folder}/parcels.gpkg", **inputs)
    before, after = (scores(uses[truth], v)[1] for v in (noisy, result.column("use_corr")))
    what = "Sample city with a fifth of the classes flipped, kappa"
    yield Check(what, f"{before:.3f} → {after:.3f}", "rises", after > before)


def checks():
    nantes = data("landuse/nantes/nantes.gpkg")
    yield from on_real_data(
        "Nantes",
        *town(f"{nantes}|layername=buildings", "height_m"),
        0.806,
        0.504,
        HEIGHT_FIELD="height_m",
        PARCELS=f"{nantes}|layername=blocks",
    )
    atlantic_city = town(data("landuse/atlantic_city/buildings.gpkg"), "floors", is_distinct=True)
    yield from on_real_data("Atlantic City", *atlantic_city, 0.863, 0.767, FLOORS_FIELD="floors")
    yield from with_flipped_classes()
