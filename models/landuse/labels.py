"""Classes, the labels to learn from, and scores."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints, Texts, objects, ratio
from ..learning.validation import FOLDS, spatial_folds
from ..messages import InhabitError, listed, tr
from ..progress import Progress
from ..tables.table import Table
from .sites import Sites

LEAST_LABELS = 10
MOST_LABELS = 20_000
_KINDS = {"text": str, "integer": int, "real": float}


@dataclass(frozen=True)
class Classes:
    names: tuple[str, ...]
    kind: str = "text"  # of the field that they came from, and of those that they go to

    def __len__(self) -> int:
        return len(self.names)

    @property
    def python_type(self) -> type:
        return _KINDS[self.kind]

    def codes(self, texts: Texts) -> Ints:
        """-1 for NULL."""
        number = {name: code for code, name in enumerate(self.names)}
        return np.array([number.get(text, -1) for text in texts], int)

    def values(self, codes: Ints) -> Texts:
        return objects([*map(self.python_type, self.names), None])[codes]

    def field_names(self) -> list[str]:
        """For the probabilities. They stay distinct in a shapefile."""
        words = [re.sub(r"\W+", "_", name.lower()) for name in self.names]
        plain = [_cut(f"p_{word}") for word in words]
        if len(set(plain)) == len(plain):
            return plain
        return [_cut(f"p{number}_{word}") for number, word in enumerate(words, 1)]


def _cut(name: str) -> str:
    return name.encode()[:10].decode(errors="ignore")


def read_classes(
    table: Table, fields: Sequence[str], progress: Progress
) -> tuple[Classes, list[Ints]]:
    """The classes that occur in any of `fields`, and each field as their numbers."""
    texts = [table.text(field) for field in fields]
    for field, column in zip(fields, texts):
        count, filled = len(set(column) - {None}), int(np.sum(column.astype(bool)))
        if not filled:
            raise InhabitError(
                tr(
                    "{layer}: “{field}” is empty in every row. Choose a field that holds uses.",
                    layer=table.name,
                    field=field,
                )
            )
        if count > max(20, filled / 2):
            raise InhabitError(
                tr(
                    "{layer}: “{field}” has {count:,} different values in {rows:,} rows, like a "
                    "name or a measure. Choose a field that holds uses.",
                    layer=table.name,
                    field=field,
                    count=count,
                    rows=filled,
                )
            )
    names = sorted(set().union(*texts) - {None})
    spellings = Counter(name.casefold() for name in names)
    if alike := [f"“{name}”" for name in names if spellings[name.casefold()] > 1]:
        progress.warn(
            tr(
                "{layer}: {classes} differ only in their capitals, and count as separate classes. "
                "If they are one use, spell them alike.",
                layer=table.name,
                classes=listed(alike),
            )
        )
    types = {type(value) for field in fields for value in table.column(field)} - {type(None)}
    kind = "text"
    if types <= {int, float}:
        names.sort(key=float)
        kind = "integer" if all(name.lstrip("-").isdigit() for name in names) else "real"
    classes = Classes(tuple(names), kind)
    return classes, [classes.codes(column) for column in texts]


@dataclass(frozen=True)
class Examples:
    """One labelled building for each site and class, in an order that ignores the rows'."""

    row: Ints
    site: Ints
    use: Ints

    def __len__(self) -> int:
        return len(self.row)

    def __getitem__(self, kept: Ints) -> Examples:
        return Examples(self.row[kept], self.site[kept], self.use[kept])

    def random_folds(self, seed: int, folds: int = FOLDS) -> Ints:
        """Whole sites, dealt out class by class."""
        _, first, site = np.unique(self.site, return_index=True, return_inverse=True)
        order = np.lexsort((np.random.default_rng(seed).random(len(first)), self.use[first]))
        return np.argsort(order)[site] % folds

    def spatial_folds(self, sites: Sites) -> Ints:
        distinct, site = np.unique(self.site, return_inverse=True)
        return spatial_folds(np.round(sites.xy[distinct], 3))[site]

    def at_most(self, count: int, seed: int) -> Ints:
        """A random choice that keeps a few of every class."""
        order = np.random.default_rng(seed).permutation(len(self))
        is_first = np.zeros(len(self), bool)
        for use in np.unique(self.use):
            is_first[np.flatnonzero(self.use[order] == use)[:5]] = True
        return np.sort(order[np.argsort(~is_first, kind="stable")[:count]])


def examples_of(labels: Ints, sites: Sites, traits: Sequence[Floats] = ()) -> Examples:
    """`traits` decide among a site's buildings of one class."""
    rows = np.flatnonzero((labels >= 0) & (sites.of_row >= 0))
    rows = rows[np.lexsort((*(trait[rows] for trait in traits), labels[rows], sites.of_row[rows]))]
    site, use = sites.of_row[rows], labels[rows]
    is_new = (np.diff(site, prepend=-1) != 0) | (np.diff(use, prepend=-1) != 0)
    return Examples(rows, site, use)[is_new]


def to_learn_from(
    examples: Examples, classes: Classes, seed: int, layer_name: str, progress: Progress
) -> Examples:
    counts, places = np.bincount(examples.use, minlength=len(classes)), len(set(examples.site))
    if places < LEAST_LABELS:
        raise InhabitError(
            tr(
                "{layer}: labelled buildings with a footprint of their own: {count}. Label at "
                "least {least}, and better a few hundred.",
                layer=layer_name,
                count=places,
                least=LEAST_LABELS,
            )
        )
    if np.count_nonzero(counts) < 2:
        raise InhabitError(
            tr(
                "Every label of {layer} is “{use}”. Label buildings of at least two classes.",
                layer=layer_name,
                use=classes.names[counts.argmax()],
            )
        )
    if rare := [f"“{name}” ({n})" for name, n in zip(classes.names, counts) if n < FOLDS]:
        progress.warn(
            tr(
                "Classes with too few labels to be learned or tested well: {classes}. Label more "
                "of them, or join them with another class.",
                classes=listed(rare),
            )
        )
    if disputed := int(np.sum(np.bincount(examples.site) > 1)):
        progress.warn(tr("Repeated footprints with conflicting labels: {count}.", count=disputed))
    if len(examples) > MOST_LABELS:
        progress.note(
            tr(
                "The classifier learns from {most:,} of the {count:,} labels, drawn at random.",
                most=MOST_LABELS,
                count=len(examples),
            )
        )
    return examples[examples.at_most(MOST_LABELS, seed)]


@dataclass(frozen=True)
class Confusion:
    counts: Ints  # labelled class × predicted class

    @classmethod
    def of(cls, labelled: Ints, predicted: Ints, classes: int) -> Confusion:
        cells = np.bincount(labelled * classes + predicted, minlength=classes**2)
        return cls(cells.reshape(classes, classes))

    @property
    def accuracy(self) -> float:
        return float(ratio(np.trace(self.counts), self.counts.sum()))

    @property
    def kappa(self) -> float:
        chance = self.counts.sum(axis=0) @ self.counts.sum(axis=1) / self.counts.sum() ** 2
        return float(ratio(self.accuracy - chance, 1 - chance))

    @property
    def recall(self) -> Floats:
        return ratio(np.diag(self.counts), self.counts.sum(axis=1))

    @property
    def precision(self) -> Floats:
        return ratio(np.diag(self.counts), self.counts.sum(axis=0))

    @property
    def macro_f1(self) -> float:
        both = self.counts.sum(axis=0) + self.counts.sum(axis=1)
        return float(np.nanmean(ratio(2 * np.diag(self.counts), both)))
