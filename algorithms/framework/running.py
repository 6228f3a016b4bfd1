"""One run of an algorithm, from its dialog to its committed outputs."""

from __future__ import annotations

import importlib
import importlib.util
import math
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from qgis.core import QgsProcessingAlgorithm, QgsProcessingContext, QgsProcessingFeedback

from ...models.messages import InhabitError, tr
from ...models.progress import Progress
from ..io import destinations
from ..io.context import Context, Output, Record
from . import settings
from .dialog import Dialog, as_options
from .job import Job


def execute(
    algorithm: QgsProcessingAlgorithm,
    parameters: dict[str, Any],
    qgis: QgsProcessingContext,
    feedback: QgsProcessingFeedback,
) -> dict[str, Any]:
    """Files take their real names only if the whole run succeeds."""
    group, _, name = type(algorithm).__module__.rpartition(".")
    dialog = Dialog(algorithm, parameters, qgis)
    values = dialog.values()
    record = Record(algorithm.displayName(), settings=dialog.settings())
    context = Context(qgis, _progress(feedback, record), record)
    try:
        _declare_files(algorithm, values, context)
        if importlib.util.find_spec(f"{group}.run.{name}") is None:
            with settings.library_threads_held():
                algorithm.compute(Job(context, algorithm, parameters, feedback, values))
        else:
            work = importlib.import_module(f"{group}.run.{name}")
            with settings.library_threads_held():
                work.run(as_options(work.Options, values), context)
        context.whole_run(1)
        context.files.commit()
        context.files.on_failure.clear()
    except OSError as error:
        raise InhabitError(
            tr("A file could not be read or written: {cause}", cause=error)
        ) from None
    finally:
        context.files.discard()
        for undo in context.files.on_failure:
            with suppress(OSError, RuntimeError):
                undo()
    return {name: _finite_or_none(value) for name, value in context.results.items()}


def _finite_or_none(value: Any) -> Any:
    """A score that could not be worked out is NULL to QGIS, and JSON has no NaN."""
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, float) and not math.isfinite(value):
        return None
    return value


def _declare_files(
    algorithm: QgsProcessingAlgorithm, values: dict[str, Any], context: Context
) -> None:
    """So that an output which would replace an input is refused before the work."""
    for definition in algorithm.parameterDefinitions():
        value = values[definition.name().lower()]
        for item in value if isinstance(value, list) else [value]:
            if isinstance(item, Path):
                context.files.protect(str(item))
                context.record.data_used.append((definition.description(), f"“{item.name}”", ""))
            elif isinstance(item, Output):
                path, table = destinations.file_of(context, item)
                if path:
                    context.files.claim(path, table)


def _progress(feedback: QgsProcessingFeedback, record: Record) -> Progress:
    return Progress(
        show=lambda done: feedback.setProgress(max(feedback.progress(), 100 * done)),
        is_cancelled=feedback.isCanceled,
        note=partial(_remark, record, feedback, False),
        warn=partial(_remark, record, feedback, True),
        threads=settings.thread_count(),
    )


def _remark(record: Record, feedback: QgsProcessingFeedback, is_warning: bool, text: str) -> None:
    if text not in record.remarks:
        record.remarks[text] = is_warning
        (feedback.pushWarning if is_warning else feedback.pushInfo)(text)
