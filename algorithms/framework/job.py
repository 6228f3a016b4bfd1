"""The old way through a run. It goes when every algorithm has its run/ module."""

from __future__ import annotations

import dataclasses
from pathlib import Path
from typing import Any

from ..inputs.read.points import PointOptions, located
from ..io.context import Context
from ..io.file_outputs import output_file
from ..io.frame import Frame
from ..io.layer import Layer
from ..io.sinks import reserve_fields, write_layer
from ..io.sources import read_layer
from ..io.values import plain


class Job(Context):
    def __init__(
        self, run: Context, algorithm: Any, parameters: Any, feedback: Any, values: Any
    ) -> None:
        super().__init__(run.qgis, run.whole_run, run.record, run.files, run.results)
        self.algorithm, self.parameters, self.context = algorithm, parameters, run.qgis
        self.feedback, self.values = feedback, values

    def option(self, name: str) -> Any:
        return self.values.get(name.lower())

    def options(self, kind: Any) -> Any:
        found = {f.name: self.values.get(f.name) for f in dataclasses.fields(kind)}
        return kind(**{k: v or 0 if k == "point_datum" else v for k, v in found.items()})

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
        return Path(self.option(name))

    def layer(self, name: str, all_fields: bool = False, also: Any = None) -> Layer:
        return read_layer(self, self.option(name), all_fields, also)

    def points(self, name: str, all_fields: bool = False, required: bool = True) -> Layer:
        return located(self, self.layer(name, all_fields), self.options(PointOptions), required)

    def frame(self, layer: Layer) -> Frame:
        return Frame(self, layer)

    def reserve(self, layer: Layer, names: Any) -> None:
        reserve_fields(self.option("OUTPUT"), layer, names)

    def write(self, name: str, *arguments: Any, **more: Any) -> None:
        if self.given(name):
            write_layer(self, self.option(name), *arguments, **more)

    def output_file(self, name: str) -> Path:
        return output_file(self, self.option(name))

    def report(self, build: Any) -> None:
        if self.given("OUTPUT_REPORT"):
            from ..reports.page import write_report

            write_report(self, self.option("OUTPUT_REPORT"), build)

    def _get(self, getter: Any, name: str) -> Any:
        return getter(self.parameters, name, self.context) if self.given(name) else None
