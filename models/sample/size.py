"""How much city a scale stands for."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..messages import InhabitError, tr
from ..sample_catalogue import LARGEST_SCALE, PAPER_SCALE


@dataclass(frozen=True)
class CitySize:
    streets: int
    buildings: int
    pois: int
    width: float
    height: float


def size_of(scale: float) -> CitySize:
    """Buildings and POIs grow in step with the scale. So do land and streets, past the paper's."""
    if not 1 <= scale <= LARGEST_SCALE:
        raise InhabitError(
            tr(
                "The sample city cannot be built at scale {scale}. Choose 1 to {largest}.",
                scale=scale,
                largest=LARGEST_SCALE,
            )
        )

    def between(*marks: float) -> float:
        scales = np.log([1, PAPER_SCALE, LARGEST_SCALE])
        return float(np.exp(np.interp(np.log(scale), scales, np.log(marks))))

    width = between(10_000, 110_000, 348_000)
    return CitySize(
        streets=round(between(60, 199, 2_000)),
        buildings=round(120_000 * scale / PAPER_SCALE),
        pois=round(170_000 * scale / PAPER_SCALE),
        width=width,
        height=width * 69 / 110,
    )
