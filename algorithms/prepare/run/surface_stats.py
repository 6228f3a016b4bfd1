"""Night-light statistics by zone."""

from __future__ import annotations

import re
from dataclasses import dataclass

from ....models.messages import InhabitError, tr
from ...display import styles
from ...inputs.read.lights import LightOptions, read_lights
from ...io.context import Context, Input, Output
from ...io.layer import Column, columns_of
from ...io.sinks import reserve_fields, write_layer
from ...io.sources import read_layer


@dataclass(frozen=True)
class Options(LightOptions):
    input: Input
    raster: Input
    prefix: str
    output: Output


def run(options: Options, context: Context) -> None:
    prefix = options.prefix
    if not re.fullmatch("[A-Za-z][A-Za-z0-9]{0,2}", prefix):
        raise InhabitError(
            tr("PREFIX must be one to three ASCII letters or digits, and start with a letter.")
        )
    layer = read_layer(context, options.input)
    reserve_fields(options.output, layer, [f"{prefix}_mean"])

    features, covered = read_lights(
        context, options.raster, layer, options, context.progress, prefix
    )

    cover = Column(f"{prefix}_cover", tr("Share with raster data"), covered)
    mean = features[1]
    style = styles.sequential(mean.name, mean.values, styles.PURPLE)
    write_layer(context, options.output, layer, [*columns_of(features), cover], style)
