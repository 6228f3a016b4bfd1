"""Runs QGIS's own Python as a separate program, which sees the packages that QGIS sees."""

from __future__ import annotations

import os
import subprocess  # nosec B404
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from ....models.messages import InhabitError, tr
from ....models.progress import Progress

_POLL_SECONDS = 0.1


class Failed(Exception):
    """The program ended with an error. The text is all that it printed."""


def candidates() -> list[Path]:
    """Where the program may be. On Windows and macOS, `sys.executable` is QGIS itself."""
    name = f"python{sys.version_info.major}.{sys.version_info.minor}"
    running = Path(sys.executable or "")
    prefix = Path(sys.exec_prefix)
    if sys.platform == "win32":
        paths = [prefix / "python.exe", running.parent / "python3.exe"]
    elif sys.platform == "darwin":
        paths = [running.parent / each for each in ("python", name, f"bin/{name}", "bin/python3")]
    else:
        paths = []
    paths.append(prefix / "bin" / name)
    if running.name.lower().startswith("python"):
        paths.append(running)
    return [path for path in paths if path.is_file()]


@dataclass
class Interpreter:
    scratch: Path
    progress: Progress
    variables: dict[str, str]  # added to the environment
    first_on_path: list[Path] = field(default_factory=list)
    program: Path = field(init=False)

    def __post_init__(self) -> None:
        for program in candidates():
            self.program = program
            with suppress(Failed, OSError):
                version = self.run("-c", "import sys; print(sys.version_info[:2])")
                if str(sys.version_info[:2]) in version:
                    return
        raise InhabitError(
            tr(
                "QGIS's Python program was not found in “{folder}”. Repair or reinstall QGIS.",
                folder=sys.exec_prefix,
            )
        )

    def run(self, *arguments: str | Path, log: Callable[[str], object] = str) -> str:
        """What the program printed. `log` gets each line as it comes."""
        output = self.scratch / "output.txt"
        printed = ""
        # A file, unlike a pipe, can be read without waiting, so that a cancel is seen at once.
        with output.open("wb") as writer, output.open(encoding="utf-8", errors="replace") as reader:
            process = subprocess.Popen(  # nosec B603
                [self.program, *arguments],
                stdin=subprocess.DEVNULL,
                stdout=writer,
                stderr=writer,
                cwd=self.scratch,
                env=self._environment(),
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
            try:
                while process.returncode is None:
                    self.progress.check()
                    with suppress(subprocess.TimeoutExpired):
                        process.wait(_POLL_SECONDS)
                    for line in reader.readlines():
                        printed += line
                        log(line.rstrip())
            finally:
                process.kill()
                process.wait()
        if process.returncode:
            raise Failed(printed)
        return printed

    def _environment(self) -> dict[str, str]:
        path = [*map(str, self.first_on_path), *filter(os.path.isabs, sys.path)]
        return {
            **os.environ,
            **self.variables,
            # So that a cancelled run leaves no half-fetched files.
            **dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(self.scratch)),
            "PYTHONPATH": os.pathsep.join(path),
            "PYTHONIOENCODING": "utf-8",
            "PYTHONUNBUFFERED": "1",
        }
