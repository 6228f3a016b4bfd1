"""The city's truth, from which every dataset is drawn."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from ..progress import SILENT, Progress
from .blocks import Blocks, plan_blocks
from .catalogue import DEFAULT_SEED
from .construction import Buildings, construct
from .divisions import Streets, divide
from .ground import Ground, lay_ground
from .size import size_of


@dataclass(frozen=True)
class City:
    seed: int
    ground: Ground
    blocks: Blocks
    buildings: Buildings
    streets: Streets

    def random(self, purpose: str) -> Generator:
        """A stream for one purpose, so that adding a dataset changes no other."""
        return np.random.default_rng([self.seed, *purpose.encode()])


def make_city(scale: float = 1, seed: int = DEFAULT_SEED, progress: Progress = SILENT) -> City:
    rng = np.random.default_rng(seed)
    ground = lay_ground(size_of(scale), rng)
    blocks = plan_blocks(ground, rng, progress)
    buildings = construct(ground, blocks, rng, progress.part(0.3, 0.7))
    streets = divide(ground, blocks, buildings, rng, progress)
    progress(1)
    return City(seed, ground, blocks, buildings, streets)
