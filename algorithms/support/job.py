"""One run of an algorithm: its inputs, its outputs, and what it has to say."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING, Any

from qgis.core import (
    QgsProcessingAlgorithm,
    QgsProcessingContext,
    QgsProcessingFeedback,
    QgsProcessingParameterField,
)

from ...models.arrays import Mask
from ...models.messages import InhabitError, tr
from ...models.progress import Progress
from . import canvas, destinations, settings, sinks, sources
from .files import Files
from .frame import Frame
from .layer import Column, Layer
from .points import located
from .styles import Style
from .values import plain

if TYPE_CHECKING:
    from ..reports.page import Report

# The shares of the progress bar that go to reading and, from the end, to writing.
_READING, _WRITING = 0.1, 0.15


class Job:
    """A getter gives an empty value for a parameter that is unset or that the algorithm lacks."""

    def __init__(
        self,
        algorithm: QgsProcessingAlgorithm,
        parameters: dict[str, Any],
        context: QgsProcessingContext,
        feedback: QgsProcessingFeedback,
    ) -> None:
        self.algorithm, self.parameters, self.context = algorithm, parameters, context
        self.feedback = feedback
        self.files = Files()
        self.results: dict[str, Any] = {}
        self.on_failure: list[Callable[[], None]] = []
        self.data_used: list[tuple[str, str, str]] = []  # role, name, size and CRS
        self.remarks: dict[str, bool] = {}  # each text, and whether it is a warning
        self._whole = Progress(
            show=lambda done: feedback.setProgress(max(feedback.progress(), 100 * done)),
            is_cancelled=feedback.isCanceled,
            note=partial(_remark, self.remarks, feedback, False),
            warn=partial(_remark, self.remarks, feedback, True),
            threads=settings.thread_count(),
        )
        self.progress = self._whole.part(_READING, 1 - _WRITING)

    def __enter__(self) -> Job:
        for output in self.algorithm.destinationParameterDefinitions():
            path, table = destinations.file_of(self, output.name())
            if path:
                self.files.claim(path, table)
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        try:
            if error is None:
                self._whole(1)
                self.files.commit()
                self.on_failure.clear()
        except OSError as failure:
            error = failure
        finally:
            self.files.discard()
            for undo in self.on_failure:
                with suppress(OSError, RuntimeError):
                    undo()
        if isinstance(error, OSError):
            raise InhabitError(tr("A file could not be read or written: {cause}", cause=error))

    def given(self, name: str) -> bool:
        """Whether an input is set, or an output is wanted."""
        definition = self.algorithm.parameterDefinition(name)
        if definition is None:
            return False
        value = plain(self.parameters.get(name))
        if value is None:
            value = plain(definition.defaultValue())
        return value is not None and not (isinstance(value, (str, list)) and not value)

    def text(self, name: str) -> str:
        """A string, a field's name or a file's path."""
        return self._get(self.algorithm.parameterAsString, name) or ""

    def fields(self, name: str) -> list[str]:
        getter = getattr(self.algorithm, "parameterAsStrings", None)
        return list(self._get(getter or self.algorithm.parameterAsFields, name) or [])

    def choice(self, name: str) -> int:
        return self._get(self.algorithm.parameterAsEnum, name) or 0

    def flag(self, name: str) -> bool:
        return bool(self._get(self.algorithm.parameterAsBoolean, name))

    def number(self, name: str) -> float:
        return self._get(self.algorithm.parameterAsDouble, name) or 0.0

    def integer(self, name: str) -> int:
        return self._get(self.algorithm.parameterAsInt, name) or 0

    def input_file(self, name: str) -> Path:
        path = Path(self._get(self.algorithm.parameterAsFile, name) or "")
        self.files.protect(str(path))
        self.record(name, f"“{path.name}”", "")
        return path

    def fields_chosen_from(self, name: str) -> list[str]:
        """Every field that a field parameter picks from the layer `name`."""
        return [
            field
            for definition in self.algorithm.parameterDefinitions()
            if isinstance(definition, QgsProcessingParameterField)
            and definition.parentLayerParameterName() == name
            for field in (
                self.fields(definition.name())
                if definition.allowMultiple()
                else [self.text(definition.name())]
            )
            if field
        ]

    def layer(
        self, name: str, all_fields: bool = False, also: Callable[[str], bool] | None = None
    ) -> Layer:
        """A layer or table with the fields that parameters pick and `also` takes, or with all."""
        wanted = None if all_fields else self.fields_chosen_from(name)
        if wanted is not None and also is not None:
            source = self.algorithm.parameterAsSource(self.parameters, name, self.context)
            wanted += filter(also, source.fields().names() if source is not None else [])
        layer = sources.read(self, name, wanted, self._whole.part(0, _READING))
        if not len(layer):
            raise InhabitError(
                tr(
                    "{layer} has no rows. Check its filter, and “Selected features only”.",
                    layer=layer.name,
                )
            )
        size = tr("{count:,} rows", count=len(layer))
        self.record(name, layer.name, f"{size} {layer.crs.authid()}")
        return layer

    def points(self, name: str, all_fields: bool = False, required: bool = True) -> Layer:
        """A layer with X_FIELD, Y_FIELD and POINT_DATUM applied."""
        return located(self, self.layer(name, all_fields), required)

    def frame(self, layer: Layer) -> Frame:
        return Frame(layer, self.context, self.progress)

    def record(self, name: str, data_name: str, detail: str) -> None:
        """List an input in the report."""
        role = self.algorithm.parameterDefinition(name).description()
        self.data_used.append((role, data_name, detail))

    def reserve(self, layer: Layer, names: Iterable[str]) -> None:
        """Fail before the long work if these new fields would clash."""
        sinks.clashes(layer, names, self.flag("OVERWRITE_FIELDS"))

    def write(
        self,
        name: str,
        layer: Layer,
        columns: Sequence[Column] = (),
        style: Style | None = None,
        rows: Mask | None = None,
        page_by: str = "",
    ) -> None:
        """Write `layer` (or its `rows`) with `columns` added, if the output is wanted.

        `page_by` names the year or event field, if there is one, by which shapes repeat.
        """
        if not self.given(name):
            return
        outputs = [each.name() for each in self.algorithm.destinationParameterDefinitions()]
        done, wanted = sum(each in self.results for each in outputs), sum(map(self.given, outputs))
        progress = self._whole.part(1 - _WRITING, 1).part(done / wanted, (done + 1) / wanted)
        self.results[name] = sinks.write(self, name, layer, columns, rows, progress)
        aliases = {field.name(): field.alias() for field in layer.fields if field.alias()}
        aliases.update({column.name: column.alias for column in columns})
        # A memory layer drops its fields' aliases, which the next step of a model reads.
        held = self.context.temporaryLayerStore().mapLayer(self.results[name])
        if held is not None:
            canvas.set_aliases(held, aliases)
        values = {**layer.table.columns, **{column.name: column.values for column in columns}}
        if style is not None and page_by in values:
            style = style.paged(page_by, values[page_by])
        if rows is not None and not rows.any():
            canvas.do_not_load(self.context, self.results[name])
        canvas.dress_on_loading(
            self.context, self.results[name], style, aliases, None, outputs.index(name)
        )

    def output_file(self, name: str) -> Path:
        """Where to write a file output. It takes its real name when the run has succeeded."""
        self.results[name] = self.algorithm.parameterAsFileOutput(
            self.parameters, name, self.context
        )
        return self.files.stage(self.results[name])

    def report(self, build: Callable[[], Report]) -> None:
        """Write OUTPUT_REPORT, if it is wanted. Call it last, so that it holds every remark."""
        if self.given("OUTPUT_REPORT"):
            from ..reports.page import render

            self.output_file("OUTPUT_REPORT").write_text(render(build(), self), encoding="utf-8")

    def _get(self, getter: Callable[..., Any], name: str) -> Any:
        return getter(self.parameters, name, self.context) if self.given(name) else None


def _remark(
    remarks: dict[str, bool], feedback: QgsProcessingFeedback, is_warning: bool, text: str
) -> None:
    """Not a method: a cycle through the job would keep its layers open until a garbage sweep."""
    if text not in remarks:
        remarks[text] = is_warning
        (feedback.pushWarning if is_warning else feedback.pushInfo)(text)
