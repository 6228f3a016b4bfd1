"""The graph of neighbouring buildings, and the cuts that part unlike ones."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_matrix, diags

from ..arrays import Floats, Ints
from ..progress import SILENT, Progress
from ..spatial.gabriel import gabriel_edges
from .sites import Sites, components

# Projecting bends a regular grid's right angles by up to this, which must not let diagonals in.
_RIGHT_ANGLE_SLACK = 2e-5
_AREA_SCALE = 0.5
STATUSES = ("kept", "distance", "floors", "footprint", "floor_area")


class Cuts(NamedTuple):
    """An edge is cut where its length, or a difference between its ends, is over the limit."""

    distance: float = 100
    floors: float = 6
    footprint: float = 2000
    floor_area: float = 4000


@dataclass(frozen=True)
class Graph:
    sites: Sites
    edges: Ints  # pairs of sites
    gaps: Floats  # 4 × edges, as in Cuts; NaN where floors are unknown
    cuts: Cuts

    @cached_property
    def status(self) -> Ints:
        """Into STATUSES: kept, or the first limit that the edge is over."""
        is_over = self.gaps > np.array(self.cuts)[:, None]
        return np.where(is_over.any(axis=0), is_over.argmax(axis=0) + 1, 0)

    @cached_property
    def cluster(self) -> Ints:
        """Each site's group."""
        a, b = self.edges[self.status == 0].T
        return components(a, b, len(self.sites))

    @cached_property
    def mixing(self) -> csr_matrix:
        """Rows sum to 1. A site with no neighbour like it keeps the weight for itself."""
        kept, count = self.status == 0, len(self.sites)
        (a, b), size = self.edges[kept].T, np.log1p(self.sites.area)
        unlike = ((size[a] - size[b]) / _AREA_SCALE) ** 2 + np.nan_to_num(self.gaps[1, kept]) ** 2
        weights = csr_matrix((np.exp(-unlike), (a, b)), (count, count))
        weights = weights + weights.T
        total = weights @ np.ones(count)
        return csr_matrix(
            diags(1 / np.maximum(total, 1)) @ weights + diags(np.maximum(1 - total, 0))
        )


def build_graph(sites: Sites, cuts: Cuts, progress: Progress = SILENT) -> Graph:
    edges = gabriel_edges(sites.xy, sites.parcel, _RIGHT_ANGLE_SLACK, progress)
    a, b = edges.T
    traits = sites.floors, sites.area, sites.area * sites.floors
    gaps = [np.hypot(*(sites.xy[a] - sites.xy[b]).T), *(np.abs(v[a] - v[b]) for v in traits)]
    return Graph(sites, edges, np.round(gaps, 3), cuts)
