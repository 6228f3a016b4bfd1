"""Outputs that are plain files, such as reports and models."""

from __future__ import annotations

from pathlib import Path

from . import destinations
from .context import Context, Output


def output_file(context: Context, output: Output) -> Path:
    """Where to write a file output. It takes its real name when the run has succeeded."""
    definition = output.algorithm.parameterDefinition(output.name)
    destination = destinations.file_of(definition, output.value, context.qgis)
    if destination is None:  # QGIS makes up a temporary name
        path = output.algorithm.parameterAsFileOutput(output.parameters, output.name, context.qgis)
    else:
        path = destination.path
    context.results[output.name] = path
    return context.files.stage(path)
