"""90% intervals from the errors on rows that a model did not see."""

from __future__ import annotations

import numpy as np

from ..arrays import Floats

LEVEL = 0.9


def error_bounds(errors: Floats) -> Floats:
    """The two values between which a further error falls nine times in ten (conformal ranks)."""
    tail = (1 - LEVEL) / 2
    return np.nanquantile(errors, (tail, 1 - tail), method="weibull")


def share_covered(observed: Floats, low: Floats, high: Floats) -> float:
    return float(np.mean((low <= observed) & (observed <= high)))
