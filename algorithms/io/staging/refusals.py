"""Why a destination cannot be written, found out before the work."""

from __future__ import annotations

import os
import stat
from pathlib import Path

from ....models.messages import InhabitError, tr
from . import databases, side_files

_FOLDER_FORMAT = ".gdb"


def check_file(path: Path, appends: bool) -> None:
    """For an output that takes the place of a whole file."""
    _check_kind(path, appends)
    if neighbour := side_files.neighbour_sharing(path):
        raise InhabitError(
            tr(
                "Writing “{file}” would replace a file that belongs to “{other}”. Choose another "
                "name.",
                file=path.name,
                other=neighbour.name,
            )
        )
    holds_layers = databases.is_database(path) or path.is_dir()
    if holds_layers and not appends and databases.layer_count(path) > 1:
        raise InhabitError(
            tr(
                "“{file}” holds several layers, which would all be lost. Choose another file, or "
                "name one layer of a GeoPackage, as in results.gpkg|layername=people.",
                file=path.name,
            )
        )
    for file in side_files.existing(path):
        if _is_read_only(file) or _is_held_open(file):
            raise _unwritable(file)


def check_table(path: Path, appends: bool) -> None:
    """For an output that is one table of a database file, which may stay open in QGIS."""
    _check_kind(path, appends)
    if path.exists() and (_is_read_only(path) or not databases.can_change(path)):
        raise InhabitError(
            tr(
                "No layer can be written into “{file}”: it is read-only, locked by another "
                "program, or no GeoPackage. Choose another file.",
                file=path.name,
            )
        )


def _check_kind(path: Path, appends: bool) -> None:
    is_data_folder = path.is_dir() and path.suffix.lower() == _FOLDER_FORMAT
    if path.exists() and not path.is_file() and not is_data_folder:
        raise InhabitError(
            tr("“{file}” is a folder or a device. Give the name of a file.", file=path.name)
        )
    if appends and not path.exists():
        raise InhabitError(tr("There is no “{file}” to append to.", file=path.name))


def _is_read_only(file: Path) -> bool:
    # An administrator has access even to a file that is marked read-only.
    marks = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH
    return not os.access(file, os.W_OK) or not file.stat().st_mode & marks


def _is_held_open(file: Path) -> bool:
    """Windows renames no file that is open, not even to its own name."""
    try:
        os.rename(file, file)
    except PermissionError:
        return True
    return False


def _unwritable(file: Path) -> InhabitError:
    return InhabitError(
        tr(
            "“{file}” is read-only or open, and cannot be replaced. Close it in other programs and "
            "remove it from the QGIS project, or choose another file.",
            file=file.name,
        )
    )
