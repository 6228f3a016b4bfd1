"""Groups of things that are linked in pairs."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from scipy.sparse import coo_matrix
from scipy.sparse.csgraph import connected_components

from .arrays import Ints


def linked_groups(first: Sequence[int] | Ints, second: Sequence[int] | Ints, count: int) -> Ints:
    """The group of each of `count` nodes, numbered in the order of the groups' first nodes."""
    links = coo_matrix((np.ones(len(first), bool), (first, second)), shape=(count, count))
    return connected_components(links, directed=False)[1].astype(np.intp)
