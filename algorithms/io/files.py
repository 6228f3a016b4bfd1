"""Keeps inputs safe, and lets output files appear only when a run succeeds."""

from __future__ import annotations

import os
import shutil
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

from ...models.messages import InhabitError, tr

# Caches and indexes of an earlier file of the same name, which would be taken for the new one's.
_STALE_ENDINGS = (".aux.xml", ".ovr", "-wal", "-shm")
_STALE_SHAPEFILE_PARTS = (".qix", ".sbn", ".sbx", ".prj")


class _Place(NamedTuple):
    file: str
    table: str  # empty for the whole file

    @classmethod
    def of(cls, path: str, table: str | None) -> _Place:
        stem, suffix = os.path.splitext(path)
        if suffix.lower() in (".shp", ".dbf"):  # writing either replaces the other's table
            path, table = f"{stem}.shp", None
        return cls(os.path.normcase(os.path.realpath(path)), (table or "").lower())


class Files:
    def __init__(self) -> None:
        self._inputs: list[_Place] = []
        self._outputs: list[_Place] = []
        self._stages: dict[Path, Path] = {}
        self.on_failure: list[Any] = []

    def protect(self, path: str, table: str | None = None) -> None:
        """Mark a file, or one table of it, as an input. No output may replace it."""
        if path and os.path.isfile(path):
            self._inputs.append(_Place.of(path, table))
            _refuse_clash(self._inputs[-1], self._outputs)

    def claim(self, path: str, table: str | None = None) -> None:
        """Mark an output. It may replace neither an input nor another output."""
        place = _Place.of(path, table)
        _refuse_clash(place, self._inputs + self._outputs)
        self._outputs.append(place)

    def stage(self, path: str) -> Path:
        """Where to write `path` for now. `commit` moves it into place with its side files."""
        folder = Path(path).absolute().parent
        if folder not in self._stages:
            folder.mkdir(parents=True, exist_ok=True)
            self._stages[folder] = Path(tempfile.mkdtemp(prefix=".inhabit-", dir=folder))
        return self._stages[folder] / Path(path).name

    def commit(self) -> None:
        for folder, stage in self._stages.items():
            targets = [folder / file.name for file in stage.iterdir()]
            for target in targets:
                stale = [target.with_name(target.name + ending) for ending in _STALE_ENDINGS]
                if target.suffix.lower() == ".shp":
                    stale += map(target.with_suffix, _STALE_SHAPEFILE_PARTS)
                if target.suffix.lower() == ".csv":  # an earlier table's column types
                    stale.append(target.with_suffix(".csvt"))
                (stage / target.name).replace(target)
                for file in set(stale) - set(targets):
                    file.unlink(missing_ok=True)

    def discard(self) -> None:
        for stage in self._stages.values():
            shutil.rmtree(stage, ignore_errors=True)


def _refuse_clash(place: _Place, others: list[_Place]) -> None:
    for other in others:
        is_same_table = not place.table or not other.table or place.table == other.table
        if place.file == other.file and is_same_table:
            raise InhabitError(
                tr(
                    "Writing “{file}” would replace an input or another output of this run. "
                    "Choose another file.",
                    file=Path(place.file).name,
                )
            )
