"""The parameters of a night-light raster."""

from __future__ import annotations

from ...models.messages import tr
from ..framework import parameters as p


def calibration() -> p.Definition:
    return p.choice(
        "CALIBRATION",
        tr("Light values"),
        tr("VIIRS holds radiance already. Luojia-1 holds digital numbers, in which 0 is dark."),
        [tr("Use as they are"), tr("Luojia-1 digital numbers")],
    )


def light_band() -> p.Definition:
    return p.integer("BAND", tr("Band"), tr("The band of the raster to read."), 1, 1)
