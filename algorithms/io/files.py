"""Keeps inputs safe, and lets outputs appear only when a run succeeds, all together."""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from ...models.messages import InhabitError, tr
from ...models.progress import Progress
from .staging import checks, databases, refusals, side_files
from .staging.databases import StagedTable, Transaction
from .staging.stage import Stage


class _Place(NamedTuple):
    """What a dataset takes up. Case is ignored, as on Windows and macOS."""

    files: frozenset[str]
    table: str  # empty for the whole file

    @classmethod
    def of(cls, path: str, table: str | None) -> _Place:
        files = side_files.with_side_files(Path(os.path.abspath(path)))
        names = frozenset(os.path.realpath(file).casefold() for file in files)
        is_table = table is not None and databases.is_database(Path(path))
        return cls(names, str(table).casefold() if is_table else "")

    def meets(self, other: _Place) -> bool:
        is_other_table = self.table and other.table and self.table != other.table
        return not is_other_table and not self.files.isdisjoint(other.files)


class Files:
    """The inputs and outputs of one run."""

    def __init__(self) -> None:
        self._inputs: set[_Place] = set()
        self._outputs: dict[_Place, str] = {}  # with the name that messages give each
        self._stages: dict[Path, Stage] = {}
        self._tables: dict[Path, list[StagedTable]] = {}

    def protect(self, path: str, table: str | None = None) -> None:
        """Mark a file, or one table of it, as an input. No output may replace it."""
        if not path or not os.path.exists(path) or not Path(os.path.abspath(path)).name:
            return
        place = _Place.of(path, table)
        self._inputs.add(place)
        for output, name in self._outputs.items():
            if place.meets(output):
                raise clash(name)

    def claim(self, path: str, table: str | None = None, appends: bool = False) -> None:
        """Mark an output, and refuse it if it cannot be written or would replace what it must not.

        Only a database file has a `table`.
        """
        file = Path(path).absolute()
        place = _Place.of(path, table)
        if any(place.meets(other) for other in (*self._inputs, *self._outputs)):
            raise clash(file.name)
        stage = self._stage_in(file.parent)
        if table is None:
            refusals.check_file(file, appends)
        else:
            refusals.check_table(file, appends)
        # Finds a name that the file system does not allow.
        (stage.new / file.name).touch()
        (stage.new / file.name).unlink()
        self._outputs[place] = file.name

    def claim_folder(self, path: str) -> None:
        """Refuse a folder that cannot be made or written to."""
        self._stage_in(Path(path).absolute())

    def stage(self, path: str, table: str | None = None, appends: bool = False) -> Path:
        """Where to write for now. With `appends`, the file there is ready to be appended to."""
        if _Place.of(path, table) not in self._outputs:
            self.claim(path, table, appends)
        file = Path(path).absolute()
        stage = self._stage_in(file.parent)
        if table is not None:
            return self._stage_table(stage, file, table, appends)
        if appends:
            for part in side_files.existing(file):
                copy = shutil.copytree if part.is_dir() else shutil.copyfile
                copy(part, stage.new / part.name)
        return stage.new / file.name

    @contextmanager
    def all_or_nothing(self, progress: Progress) -> Iterator[None]:
        """What the block stages is committed if it succeeds, and otherwise thrown away."""
        try:
            yield
            self._commit(progress)
        except OSError as error:
            raise InhabitError(
                tr("A file could not be read or written: {cause}", cause=error)
            ) from None
        finally:
            for stage in reversed(self._stages.values()):
                stage.close()

    def _stage_in(self, folder: Path) -> Stage:
        folder = Path(os.path.realpath(folder))
        if folder not in self._stages:
            try:
                self._stages[folder] = Stage.create(folder)
            except OSError as error:
                raise InhabitError(
                    tr(
                        "Nothing can be written in the folder “{folder}”: {cause}. Choose another.",
                        folder=folder,
                        cause=error.strerror,
                    )
                ) from None
        return self._stages[folder]

    def _stage_table(self, stage: Stage, file: Path, table: str, appends: bool) -> Path:
        count = sum(len(tables) for tables in self._tables.values())
        folder = stage.root / f"table{count}"
        folder.mkdir()
        # QGIS names the table after the file, and its versions differ on where that name ends.
        rows = folder / (file.stem.replace(".", "_") + file.suffix)
        if appends:
            databases.copy_without_rows(file, table, rows)
        database = Path(os.path.realpath(file))
        self._tables.setdefault(database, []).append(StagedTable(rows, table, appends))
        return rows

    def _commit(self, progress: Progress) -> None:
        """All that takes time or room is done before anything changes."""
        with ExitStack() as stack:
            transactions = []
            for database, tables in self._tables.items():
                written = [table for table in tables if table.file.exists()]
                if written and database.exists():
                    transactions.append(stack.enter_context(Transaction(database)))
                    for table in written:
                        transactions[-1].write(table, progress)
                elif written:
                    self._stage_database(database, written, progress)
            for stage in self._stages.values():
                for file in stage.new.rglob("*"):
                    if file.is_file():
                        checks.check_on_disk(file)
            progress.check()
            self._swap(transactions)

    def _stage_database(self, path: Path, tables: list[StagedTable], progress: Progress) -> None:
        staged = self._stage_in(path.parent).new / path.name
        databases.create(staged)
        with Transaction(staged) as transaction:
            for table in tables:
                transaction.write(table, progress)
            transaction.commit()

    def _swap(self, transactions: list[Transaction]) -> None:
        stages = list(self._stages.values())
        new = [file for stage in stages for file in stage.files()]
        earlier = [file for stage in stages for file in stage.earlier_files()]
        # One file takes another's place in a single step, which no kill can interrupt.
        is_one_step = len(new) == len(earlier) == 1 and new[0].name == earlier[0].name
        if is_one_step and new[0].is_file() and not transactions:
            os.replace(new[0], earlier[0])
            return
        try:
            for stage in stages:
                stage.set_earlier_aside()
            for stage in stages:
                stage.put_in_place()
            # Last, as a transaction is the one step that cannot be taken back.
            for transaction in transactions:
                transaction.commit()
        except BaseException:
            for stage in stages:
                stage.take_back()
            raise


def clash(name: str) -> InhabitError:
    return InhabitError(
        tr(
            "Writing “{file}” would replace an input or another output of this run. "
            "Choose another file.",
            file=name,
        )
    )
