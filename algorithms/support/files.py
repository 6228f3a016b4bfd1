"""Keeps inputs safe, and lets output files appear only when a run succeeds."""

from __future__ import annotations

import os
import shutil
import tempfile
from pathlib import Path

from ...models.messages import InhabitError, tr


class Files:
    def __init__(self) -> None:
        self._inputs: list[tuple[str, str | None]] = []
        self._outputs: list[tuple[str, str | None]] = []
        self._stages: dict[Path, Path] = {}

    def protect(self, path: str, table: str | None = None) -> None:
        """Mark a file, or one table of it, as an input."""
        if path and os.path.exists(path):
            self._inputs.append((_canonical(path), table))

    def claim(self, path: str, table: str | None = None) -> None:
        """Refuse an output that would replace an input or another output."""
        place = _canonical(path)
        for used, used_table in self._inputs + self._outputs:
            if used == place and (None in (table, used_table) or table == used_table):
                raise InhabitError(
                    tr(
                        "Writing “{file}” would replace an input or another output of this run. "
                        "Choose another file.",
                        file=Path(path).name,
                    )
                )
        self._outputs.append((place, table))

    def stage(self, path: str) -> Path:
        """Where to write `path` for now. `commit` moves it into place with its side files."""
        self.claim(path)
        folder = Path(path).absolute().parent
        if folder not in self._stages:
            folder.mkdir(parents=True, exist_ok=True)
            self._stages[folder] = Path(tempfile.mkdtemp(prefix=".inhabit-", dir=folder))
        return self._stages[folder] / Path(path).name

    def commit(self) -> None:
        for folder, stage in self._stages.items():
            # Statistics cached for an earlier raster of this name would be shown for the new one.
            for file in stage.iterdir():
                (folder / f"{file.name}.aux.xml").unlink(missing_ok=True)
            for file in list(stage.iterdir()):
                file.replace(folder / file.name)

    def discard(self) -> None:
        for stage in self._stages.values():
            shutil.rmtree(stage, ignore_errors=True)


def _canonical(path: str) -> str:
    return os.path.normcase(os.path.realpath(path))
