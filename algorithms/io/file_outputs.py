"""Outputs that are plain files, such as reports and models."""

from __future__ import annotations

from pathlib import Path

from .context import Context, Output


def output_file(context: Context, output: Output) -> Path:
    """Where to write a file output. It takes its real name when the run has succeeded."""
    path = output.algorithm.parameterAsFileOutput(output.parameters, output.name, context.qgis)
    context.results[output.name] = path
    return context.files.stage(path)
