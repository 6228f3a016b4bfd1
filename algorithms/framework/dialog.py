"""Reads a run's parameters, once, into plain values and typed options."""

from __future__ import annotations

import dataclasses
from pathlib import Path
from typing import Any, TypeVar

from qgis.core import QgsProcessingAlgorithm, QgsProcessingContext, QgsProperty

from ...models.messages import tr
from ..io.context import Input, Output
from ..io.values import plain
from .parameters import FILES, Definition

Options = TypeVar("Options")
# These are used up by the framework, or come with each Output, so no options list them.
_NO_OPTIONS = {"overwrite_fields", "title", "find_fields"}


def as_options(kind: type[Options], values: dict[str, Any]) -> Options:
    """An option that no parameter declares raises, and so does a parameter that none takes."""
    names = {field.name for field in dataclasses.fields(kind)}  # type: ignore[arg-type]
    if odd := names ^ (set(values) - _NO_OPTIONS):
        raise TypeError(f"{kind.__module__}: options and parameters differ in {sorted(odd)}")
    return kind(**{name: values[name] for name in names})


class Dialog:
    """The parameters as the user set them.

    | Parameter | Value | When unset |
    |---|---|---|
    | Layer, raster | Input | None |
    | Several layers, files or fields | list of Input, Path or str | [] |
    | Text, field | str | "" |
    | Number, choice, file, CRS | float or int, int, Path, CRS | None |
    | Flag | bool | False |
    | Destination | Output | An Output that is not wanted |
    """

    def __init__(
        self,
        algorithm: QgsProcessingAlgorithm,
        parameters: dict[str, Any],
        context: QgsProcessingContext,
    ) -> None:
        self._algorithm = algorithm
        self._parameters = parameters
        self._context = context
        self._definitions = algorithm.parameterDefinitions()

    def values(self) -> dict[str, Any]:
        """By the parameters' names in lower case."""
        return {each.name().lower(): self._value(each) for each in self._definitions}

    def settings(self) -> list[tuple[str, str, str]]:
        """Label, name and value. Paths and connection strings stay out: a report gets passed on."""
        return [
            (each.description(), each.name(), self._as_text(each))
            for each in self._definitions
            if each.type() in ("enum", "boolean", "number", "field", "string")
            and self._is_set(each)
        ]

    def _is_set(self, definition: Definition) -> bool:
        value = plain(self._parameters.get(definition.name()))
        if value is None:
            value = plain(definition.defaultValue())
        return value is not None and not (isinstance(value, (str, list)) and not value)

    def _value(self, definition: Definition) -> Any:
        kind = definition.type()
        if definition.isDestination():
            return self._output(definition)
        if kind == "multilayer" or (kind == "field" and definition.allowMultiple()):
            return self._several(definition) if self._is_set(definition) else []
        if not self._is_set(definition):
            return {"string": "", "field": "", "boolean": False}.get(kind)
        if kind in ("source", "raster", "layer", "vector"):
            return self._input(definition, self._parameters[definition.name()])
        if kind == "file":
            return Path(self._get("File", definition))
        if kind == "number":
            is_whole = definition.dataType() == type(definition).Type.Integer
            return self._get("Int" if is_whole else "Double", definition)
        getters = {"enum": "Enum", "boolean": "Boolean", "crs": "Crs"}
        return self._get(getters.get(kind, "String"), definition)

    def _several(self, definition: Definition) -> list[Any]:
        if definition.type() == "field":
            is_recent = hasattr(self._algorithm, "parameterAsStrings")
            return list(self._get("Strings" if is_recent else "Fields", definition))
        if definition.layerType() == FILES:
            return [Path(path) for path in self._get("FileList", definition)]
        # QGIS's own list of layers would open a NetCDF file as a vector layer.
        items = self._flattened(self._parameters[definition.name()])
        return [self._input(definition, item) for item in items]

    def _flattened(self, value: Any) -> list[Any]:
        if isinstance(value, QgsProperty):
            value = value.value(self._context.expressionContext())[0]
        if isinstance(value, (list, tuple)):
            return [item for part in value for item in self._flattened(part)]
        return [] if plain(value) in (None, "") else [value]

    def _input(self, definition: Definition, value: Any) -> Input:
        fields: list[str] = []
        for each in self._definitions:
            if each.type() == "field" and each.parentLayerParameterName() == definition.name():
                chosen = self._value(each)
                fields += chosen if each.allowMultiple() else [chosen]
        return Input(self._algorithm, definition.name(), value, tuple(filter(None, fields)))

    def _output(self, definition: Definition) -> Output:
        name = definition.name()
        names = [each.name() for each in self._definitions if each.isDestination()]
        overwrite = self._algorithm.parameterDefinition("OVERWRITE_FIELDS")
        title = self._algorithm.parameterDefinition("TITLE")
        return Output(
            self._algorithm,
            name,
            self._parameters.get(name),
            is_wanted=self._is_set(definition),
            position=names.index(name),
            overwrites_fields=overwrite is not None and self._value(overwrite),
            title="" if title is None else self._value(title).strip(),
        )

    def _get(self, kind: str, definition: Definition) -> Any:
        getter = getattr(self._algorithm, f"parameterAs{kind}")
        return getter(self._parameters, definition.name(), self._context)

    def _as_text(self, definition: Definition) -> str:
        value = self._value(definition)
        if definition.type() == "enum":
            return str(definition.options()[value])
        if definition.type() == "boolean":
            return tr("Yes") if value else tr("No")
        if definition.type() == "number":
            return f"{value:.10g}"
        return ", ".join(value) if isinstance(value, list) else str(value)
