"""Predict population with a model."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ....models.population import remarks, saving
from ....models.population.counts import unpooled
from ....models.population.model import settle
from ...io.context import Context, Input, Output
from ...io.sinks import reserve_fields, write_layer
from ...io.sources import read_layer
from .estimates import ESTIMATE_FIELDS, density_style, population_columns
from .fields import read_for_zone_model


@dataclass(frozen=True)
class Options:
    input: Input
    model: Path
    output: Output


def run(options: Options, context: Context) -> None:
    progress = context.progress
    saved = saving.load(options.model)
    layer = read_layer(context, options.input, all_fields=True)
    reserve_fields(options.output, layer, ESTIMATE_FIELDS)
    model, zones, local_factor = read_for_zone_model(context, layer, saved)

    estimates = model.predict(zones, progress)
    if model.bounds:
        estimates = estimates.moved_to(estimates.people * local_factor, model.bounds)

    no_counts = unpooled(np.full(len(zones), np.nan))
    people = estimates.people
    population = settle(no_counts, estimates, people, people, np.zeros(len(zones), bool))
    remarks.warn_of_doubtful(population, progress)
    columns = population_columns(population, zones.area)
    wanted = [columns[name] for name in ESTIMATE_FIELDS]
    write_layer(context, options.output, layer, wanted, density_style(columns, population))
