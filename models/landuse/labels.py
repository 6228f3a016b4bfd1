"""The classes of use, and the labels to learn from."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints, Texts, objects
from ..learning.validation import FOLDS, spatial_folds
from ..text import cut_to_bytes, folded
from .sites import Sites

LEAST_LABELS = 10
MOST_LABELS = 20_000
_KINDS = {"text": str, "integer": int, "real": float}


@dataclass(frozen=True)
class Classes:
    """The uses that occur. Arrays hold a use as its index here, and -1 for none."""

    names: tuple[str, ...]
    kind: str = "text"  # of the field that they came from, and of those that they go to

    def __len__(self) -> int:
        return len(self.names)

    @property
    def python_type(self) -> type:
        return _KINDS[self.kind]

    def codes(self, texts: Texts) -> Ints:
        """-1 for NULL. Case and Unicode form matter only where two classes differ by no more."""
        exact = {name: code for code, name in enumerate(self.names)}
        alike = {folded(name): code for name, code in exact.items()}
        number = {text: exact.get(text, alike.get(folded(text or ""), -1)) for text in set(texts)}
        return np.fromiter(map(number.__getitem__, texts), int, len(texts))

    def values(self, codes: Ints) -> Texts:
        return objects([*map(self.python_type, self.names), None])[codes]

    def field_names(self) -> list[str]:
        """For the probabilities. They stay distinct in a shapefile."""
        words = [re.sub(r"\W+", "_", name.lower()) for name in self.names]
        plain = [cut_to_bytes(f"p_{word}") for word in words]
        if len(set(plain)) == len(plain):
            return plain
        return [cut_to_bytes(f"p{number}_{word}") for number, word in enumerate(words, 1)]


@dataclass(frozen=True)
class Examples:
    """One labelled building for each site and class, in an order that ignores the rows'."""

    row: Ints
    site: Ints
    use: Ints

    def __len__(self) -> int:
        return len(self.row)

    @property
    def site_count(self) -> int:
        return len(np.unique(self.site))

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
    keys = [values[rows] for values in (*traits, labels, sites.of_row)]
    rows = rows[np.lexsort(keys)]
    site = sites.of_row[rows]
    use = labels[rows]
    is_new = (np.diff(site, prepend=-1) != 0) | (np.diff(use, prepend=-1) != 0)
    return Examples(rows, site, use)[is_new]
