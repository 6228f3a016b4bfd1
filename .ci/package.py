"""Build dist/inhabit.zip, or install its contents in a QGIS profile."""

from __future__ import annotations

import argparse
import os
import shutil
import sys
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SHIPPED = (
    "*.py",
    "metadata.txt",
    "LICENSE",
    "README*.md",
    "CHANGELOG.md",
    "algorithms/**/*.py",
    "models/**/*.py",
    "resources/**/*",
)


def build(archive: Path) -> Path:
    """The same files always give the same bytes."""
    files = {file.relative_to(ROOT) for pattern in SHIPPED for file in ROOT.glob(pattern)}
    archive.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(archive, "w") as package:
        for file in sorted(files):
            if (ROOT / file).is_file() and not any(part.startswith(".") for part in file.parts):
                entry = zipfile.ZipInfo(f"inhabit/{file.as_posix()}")
                entry.external_attr = 0o100644 << 16
                package.writestr(entry, (ROOT / file).read_bytes(), zipfile.ZIP_DEFLATED)
    return archive


def plugin_folder(profile: Path) -> Path:
    return profile / "python" / "plugins" / "inhabit"


def install(profile: Path) -> Path:
    """Unpack a fresh zip in place of an earlier one."""
    folder = plugin_folder(profile)
    if folder.is_symlink() or (folder / ".git").exists() or folder.resolve() == ROOT:
        sys.exit(f"{folder} is a working copy, so it was left alone. Move it away to install here.")
    with tempfile.TemporaryDirectory() as scratch:
        archive = build(Path(scratch) / "inhabit.zip")
        if folder.exists():
            shutil.rmtree(folder)
        shutil.unpack_archive(archive, folder.parent)
    return folder


def default_profile() -> Path:
    if sys.platform == "win32":
        data = Path(os.environ["APPDATA"])
    elif sys.platform == "darwin":
        data = Path.home() / "Library" / "Application Support"
    else:
        data = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share")
    return data / "QGIS" / "QGIS3" / "profiles" / "default"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--zip", type=Path, default=ROOT / "dist" / "inhabit.zip")
    parser.add_argument("--install", action="store_true")
    parser.add_argument("--profile", type=Path, default=default_profile())
    options = parser.parse_args()
    if options.install:
        print(f"Installed in {install(options.profile.expanduser())}")
        print("Restart QGIS and tick Inhabit under Plugins > Manage and Install Plugins.")
    else:
        print(f"Built {build(options.zip)}")


if __name__ == "__main__":
    main()
