"""Where the plugin's own files are, and its version."""

from __future__ import annotations

import configparser
from pathlib import Path

ROOT = Path(__file__).parents[2]
RESOURCES = ROOT / "resources"


def version() -> str:
    metadata = configparser.ConfigParser()
    metadata.read(ROOT / "metadata.txt", encoding="utf-8")
    return metadata["general"]["version"]


def icon_path(name: str) -> str:
    return str(RESOURCES / "icons" / f"{name}.svg")
