"""The paper's preparation of the indicators: mean fill, scaling and principal components."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from ...arrays import Floats

_NOISE = 1e-8  # a singular value below this share of the first is only rounding


@dataclass(frozen=True)
class Components:
    scaler: Any
    loadings: Floats  # components × inputs
    explained: Floats  # each component's share of the variance

    def scores(self, rows: Floats) -> Floats:
        return np.asarray(self.scaler.transform(rows) @ self.loadings.T)


def fit_scaler(rows: Floats) -> Any:
    """A scikit-learn transformer that fills gaps with the mean, and then standardises."""
    from sklearn import impute, pipeline, preprocessing

    fill = impute.SimpleImputer(keep_empty_features=True)
    return pipeline.make_pipeline(fill, preprocessing.StandardScaler()).fit(rows)


def fit_components(rows: Floats, most: int) -> Components:
    """At most rows − 1 components, and none that is only rounding noise."""
    from sklearn.decomposition import PCA

    scaler = fit_scaler(rows)
    with np.errstate(invalid="ignore"):  # inputs that never vary have no variance to share out
        pca = PCA(svd_solver="full").fit(scaler.transform(rows))
    sizes = pca.singular_values_
    rank = np.count_nonzero(sizes > _NOISE * sizes[0])
    count = max(1, min(most, len(rows) - 1, int(rank)))
    axes = pca.components_[:count]
    # Versions of scikit-learn point an axis different ways. Point it along its largest loading.
    largest = np.abs(axes).round(9).argmax(axis=1)
    signs = np.sign(axes[np.arange(count), largest])
    explained = np.nan_to_num(pca.explained_variance_ratio_[:count])
    return Components(scaler, axes * signs[:, None], explained)
