"""Build dist/inhabit.zip, or install its contents in a QGIS profile."""

from __future__ import annotations

import argparse
import os
import re
import shutil
import sys
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SHIPPED = (
    "*.py",
    "metadata.txt",
    "LICENSE",
    "README*.md",
    "CHANGELOG.md",
    "algorithms/**/*.py",
    "models/**/*.py",
    "resources/**/*",
    "docs/**/*",
)


def addresses(repository: str, tracker: str) -> dict[str, str]:
    """The entries of metadata.txt that the QGIS plugin repository requires."""
    if not repository and not tracker:
        return {}
    home = repository.rstrip("/").removesuffix(".git")
    found = {"homepage": home, "repository": home, "tracker": tracker or f"{home}/issues"}
    for key in ("repository", "tracker"):
        if not re.fullmatch(r"https?://[^\s@/]+(/\S*)?", found[key]):
            sys.exit(
                f"{key.upper()} must be a web address with no login, such as https://host/name."
            )
    return found


def with_entries(metadata: bytes, entries: dict[str, str]) -> bytes:
    heading, rest = metadata.split(b"\n", 1)
    lines = [f"{key}={value}".encode() for key, value in entries.items()]
    return b"\n".join([heading, *lines, rest])


def build(archive: Path, entries: dict[str, str]) -> Path:
    """The same files always give the same bytes. `entries` are added to the metadata."""
    files = {file.relative_to(ROOT) for pattern in SHIPPED for file in ROOT.glob(pattern)}
    archive.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(archive, "w") as package:
        for file in sorted(files):
            if (ROOT / file).is_file() and not any(part.startswith(".") for part in file.parts):
                entry = zipfile.ZipInfo(f"inhabit/{file.as_posix()}")
                entry.external_attr = 0o100644 << 16
                content = (ROOT / file).read_bytes()
                if file == Path("metadata.txt"):
                    content = with_entries(content, entries)
                package.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return archive


def plugin_folder(profile: Path) -> Path:
    return profile / "python" / "plugins" / "inhabit"


def install(profile: Path) -> Path:
    """Unpack a fresh zip in place of an earlier one."""
    folder = plugin_folder(profile)
    if folder.is_symlink() or (folder / ".git").exists() or folder.resolve() == ROOT:
        sys.exit(f"{folder} is a working copy, so it was left alone. Move it away to install here.")
    with tempfile.TemporaryDirectory() as scratch:
        archive = build(Path(scratch) / "inhabit.zip", {})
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
    parser.add_argument("--repository", default="")
    parser.add_argument("--tracker", default="")
    parser.add_argument("--install", action="store_true")
    parser.add_argument("--profile", type=Path, default=default_profile())
    options = parser.parse_args()
    if options.install:
        print(f"Installed in {install(options.profile.expanduser())}")
        print("Restart QGIS and tick Inhabit under Plugins > Manage and Install Plugins.")
    else:
        entries = addresses(options.repository, options.tracker)
        print(f"Built {build(options.zip, entries)}")


if __name__ == "__main__":
    main()
