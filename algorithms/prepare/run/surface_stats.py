"""Night-light statistics by zone."""

from __future__ import annotations

import re
from dataclasses import dataclass

from ....models.features.lights import light_label
from ....models.messages import InhabitError, tr
from ....models.spatial.order_statistics import Statistic, order_statistics, parse_statistics
from ...display import styles
from ...framework import dependencies
from ...inputs.read.lights import LightOptions, measure_lights, open_lights
from ...io.context import Context, Input, Output
from ...io.layer import Column, columns_of
from ...io.sinks import reserve_fields, write_layer
from ...io.sources import read_layer


@dataclass(frozen=True)
class Options(LightOptions):
    input: Input
    raster: Input
    extra_statistics: str
    prefix: str
    output: Output


def run(options: Options, context: Context) -> None:
    prefix = options.prefix
    if not re.fullmatch("[A-Za-z][A-Za-z0-9]{0,2}", prefix):
        raise InhabitError(
            tr("PREFIX must be one to three ASCII letters or digits, and start with a letter.")
        )
    extras = parse_statistics(options.extra_statistics)
    if extras and (fault := dependencies.fault(dependencies.ORDER_STATISTICS)):
        raise InhabitError(fault)
    layer = read_layer(context, options.input)
    extra_names = [f"{prefix}_{statistic.suffix}" for statistic in extras]
    reserve_fields(options.output, layer, [f"{prefix}_mean", *extra_names])

    progress = context.progress
    middle = 0.4 if extras else 1
    window, radiance = open_lights(context, options.raster, layer, options, progress.part(0, 0.1))
    features, covered = measure_lights(window, radiance, prefix, progress.part(0.1, middle))
    columns = columns_of(features)
    if extras:
        found = order_statistics(radiance, extras, progress.part(middle, 1))
        for name, statistic, values in zip(extra_names, extras, found):
            columns.append(Column(name, _label(statistic, light_label(prefix)), values))

    columns.append(Column(f"{prefix}_cover", tr("Share with raster data"), covered))
    mean = features[1]
    style = styles.sequential(mean.name, mean.values, styles.PURPLE)
    write_layer(context, options.output, layer, columns, style)


def _label(statistic: Statistic, what: str) -> str:
    if statistic.percentile is None:
        return tr("{what}, commonest value", what=what)
    if statistic.suffix == "median":
        return tr("{what}, median", what=what)
    return tr("{what}, percentile {percentile:g}", what=what, percentile=statistic.percentile)
