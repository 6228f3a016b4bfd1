"""What the zip holds, and how it is installed."""

import configparser
import subprocess
import sys
import zipfile
from pathlib import Path, PurePosixPath

import pytest

ROOT = Path(__file__).parents[1]


def package(*arguments):
    command = [sys.executable, ROOT / ".ci/tools/package.py", *arguments]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    path = tmp_path_factory.mktemp("dist") / "inhabit.zip"
    package("--zip", path).check_returncode()
    with zipfile.ZipFile(path) as opened:
        yield opened


def test_the_zip_holds_the_whole_plugin_in_one_folder(archive):
    needed = {"__init__.py", "provider.py", "metadata.txt", "LICENSE"} | {
        file.relative_to(ROOT).as_posix()
        for folder in ("algorithms", "models", "resources")
        for file in (ROOT / folder).rglob("*.*")
        if file.suffix != ".pyc" and not file.name.startswith(".")
    }
    metadata = configparser.ConfigParser()
    metadata.read_string(archive.read("inhabit/metadata.txt").decode())
    needed.add(metadata["general"]["icon"])
    assert {f"inhabit/{name}" for name in needed} <= set(archive.namelist())
    assert all(name.startswith("inhabit/") for name in archive.namelist())


def test_the_zip_holds_no_development_files_and_fits_the_plugin_repository(archive):
    unwanted = {"test", "build", "dist", "__pycache__", "Makefile", "pyproject.toml", "conftest.py"}
    parts = {part for name in archive.namelist() for part in PurePosixPath(name).parts}
    assert not parts & unwanted
    assert not [part for part in parts if part.startswith((".", "test_"))]
    assert Path(archive.filename).stat().st_size < 25_000_000


def test_installing_replaces_an_earlier_copy_but_never_a_clone(tmp_path):
    folder = tmp_path / "python" / "plugins" / "inhabit"
    folder.mkdir(parents=True)
    (folder / "stale.py").touch()
    package("--install", "--profile", tmp_path).check_returncode()
    assert (folder / "metadata.txt").exists()
    assert not (folder / "stale.py").exists()

    (folder / ".git").mkdir()
    assert "working copy" in package("--install", "--profile", tmp_path).stderr
    assert (folder / ".git").exists()
