"""The land-use classifier: from a building's features to the probability of each use."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any

import numpy as np

from ..arrays import Floats, Ints, Mask, batches
from ..features.feature import Feature, FeatureInfo
from ..learning.explanation import contributions
from ..learning.forest import Forest
from ..learning.growing import Grown, TreeSettings
from ..learning.model_file import ModelFile
from ..learning.scaling import Scaling, fit_scaling
from ..messages import InhabitError, tr
from ..progress import SILENT, Progress
from .labels import Classes, Examples
from .seen import Seen
from .stack import Blend, Lesson, Svm, fit_blend, tuned_svm, tuned_tree

KIND = "landuse"
_CONTEXT_TREES = TreeSettings(trees=200, max_features=0.4, random_splits=True)
_PAPER_TREES = TreeSettings(trees=25, max_features="sqrt")
_PART_TYPES = {"tree": Forest, "svm": Svm, "forest": Forest, "blend": Blend}


class Method(IntEnum):
    CONTEXT = 0
    STACK = 1
    FOREST = 2
    SVM = 3
    TREE = 4

    @property
    def parts(self) -> tuple[str, ...]:
        return (("forest",), tuple(_PART_TYPES), ("forest",), ("svm",), ("tree",))[self]

    @property
    def label(self) -> str:
        return (
            *(tr("Forest with context"), tr("The paper's stack")),
            *(tr("Forest"), tr("SVM"), tr("Decision tree")),
        )[self]


@dataclass(frozen=True)
class LandUseModel:
    """Its methods take `fields`: a Feature for each of `features`, in their order."""

    method: Method
    features: list[FeatureInfo]
    classes: Classes
    scaling: Scaling
    parts: dict[str, Any]
    seen: Seen

    def probabilities(self, values: Floats) -> Floats:
        rows = self.scaling(values)
        members = [self.parts[name].predict(rows) for name in self.method.parts[:3]]
        return self.parts["blend"].predict(np.array(members)) if len(members) > 1 else members[0]

    def predict(
        self, fields: Sequence[Feature], rows: Ints | None = None, progress: Progress = SILENT
    ) -> Floats:
        """Rows × classes, for all buildings or `rows`. NaN for one without any feature."""
        chosen = np.arange(len(fields[0].values)) if rows is None else rows
        result = np.empty((len(chosen), len(self.classes)))

        def fill(batch: slice) -> None:
            values = gather(fields, chosen[batch])
            is_blank = np.isnan(values).all(axis=1, keepdims=True)
            result[batch] = np.where(is_blank, np.nan, self.probabilities(values))

        progress.map(fill, batches(len(chosen), 2000))
        return result

    def has_seen(self, fields: Sequence[Feature]) -> Mask:
        return self.seen.has_values([field.values for field in fields])

    def explain(
        self, fields: Sequence[Feature], progress: Progress = SILENT
    ) -> tuple[Floats, Floats]:
        """Each row's bias and contributions. They sum to the probability of its likeliest use."""
        if self.method in (Method.STACK, Method.SVM):
            raise InhabitError(
                tr("Only a forest or a tree can be explained. Train with METHOD 0, 2 or 4.")
            )
        use = likeliest(self.predict(fields, None, progress.part(0, 0.4)))
        bias, parts = np.full(len(use), np.nan), np.full((len(use), len(fields)), np.nan)
        for each in np.unique(use[use >= 0]):
            rows = np.flatnonzero(use == each)
            share = progress.part(0.4, 1).part(
                each / len(self.classes), (each + 1) / len(self.classes)
            )
            bias[rows], parts[rows] = contributions(
                self.parts[self.method.parts[0]], self.scaling(gather(fields, rows)), each, share
            )
        return bias, parts

    def scale_name(self) -> str:
        return tr("probability of the building's likeliest use")

    def to_file(self, settings: dict[str, Any], scores: dict[str, float]) -> ModelFile:
        own = {"method": self.method, "classes": self.classes.names, "type": self.classes.kind}
        saved = ModelFile(KIND, self.features, {**settings, **own}, scores)
        for name in self.method.parts:
            saved.put(name, self.parts[name])
        saved.put("scaling", self.scaling)
        saved.put("seen", self.seen)
        return saved

    @classmethod
    def from_file(cls, saved: ModelFile) -> LandUseModel:
        method = Method(saved.settings["method"])
        classes = Classes(tuple(map(str, saved.settings["classes"])), saved.settings["type"])
        parts: dict[str, Any] = {name: saved.take(name, _PART_TYPES[name]) for name in method.parts}
        scaling, seen = saved.take("scaling", Scaling), saved.take("seen", Seen)
        model = cls(method, saved.features, classes, scaling, parts, seen)
        trial = model.probabilities(scaling.fill[None])
        if trial.shape != (1, len(set(classes.values(np.arange(len(classes)))))):
            raise ValueError("the classes do not fit the model")
        return model


@dataclass(frozen=True)
class Fit:
    model: LandUseModel
    grown: Grown | None  # where the model is one forest


def gather(fields: Sequence[Feature], rows: Ints) -> Floats:
    return np.column_stack([field.values[rows] for field in fields])


def likeliest(probabilities: Floats) -> Ints:
    """-1 where there are none."""
    return np.where(probabilities.sum(axis=1) > 0, probabilities.argmax(axis=1), -1)


def fit(
    fields: Sequence[Feature],
    examples: Examples,
    classes: Classes,
    method: Method,
    seed: int,
    progress: Progress = SILENT,
) -> Fit:
    """All that is learned, tuned or filled in comes from `examples`."""
    values = gather(fields, examples.row)
    scaling = fit_scaling(values, logarithmic=True)
    lesson = Lesson(scaling(values), examples, len(classes), seed, progress)
    parts: dict[str, Any] = {}
    grown = None
    if "tree" in method.parts:
        tree, by_tree = tuned_tree(replace(lesson, progress=progress.quiet()))
        parts["tree"] = tree.forest
    if "svm" in method.parts:
        parts["svm"], by_svm = tuned_svm(lesson)
    if "forest" in method.parts:
        grown = lesson.trees(_CONTEXT_TREES if method == Method.CONTEXT else _PAPER_TREES)
        parts["forest"] = grown.forest
    if method == Method.STACK:
        members = np.array([by_tree, by_svm, lesson.held_out_trees(_PAPER_TREES)])
        parts["blend"], grown = fit_blend(lesson, members), None
    features, seen = [field.info for field in fields], Seen.of(list(values.T))
    return Fit(LandUseModel(method, features, classes, scaling, parts, seen), grown)
