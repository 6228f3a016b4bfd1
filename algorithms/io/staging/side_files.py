"""The files that belong with a file, as a shapefile's .dbf and .prj do."""

from __future__ import annotations

from pathlib import Path

# Added to the whole name: GDAL's statistics and overviews, and SQLite's journals.
_ENDINGS = (".aux.xml", ".ovr", ".msk", "-wal", "-shm", "-journal")
_SHAPEFILE = (".shp", ".shx", ".dbf", ".prj", ".cpg", ".qpj", ".qix", ".sbn", ".sbx")
_GML = (".xsd", ".gfs")
_ESRI_GRID = (".prj", ".hdr")
# These take the place of the file's own suffix.
_SUFFIXES = {
    ".shp": _SHAPEFILE,
    ".dbf": _SHAPEFILE,
    ".csv": (".csvt",),
    ".tab": (".dat", ".map", ".id", ".ind"),
    ".mif": (".mid",),
    ".gml": _GML,
    ".xml": _GML,
    ".asc": _ESRI_GRID,
    ".bil": _ESRI_GRID,
    ".bip": _ESRI_GRID,
    ".bsq": _ESRI_GRID,
    ".flt": _ESRI_GRID,
    ".sdat": (".prj", ".sgrd"),
}


def with_side_files(path: Path) -> list[Path]:
    """The file first, then every name that a reader would take for a part of it."""
    files = [path, *(path.with_name(path.name + ending) for ending in _ENDINGS)]
    for suffix in _SUFFIXES.get(path.suffix.lower(), ()):
        files.append(path.with_suffix(suffix))
        files.append(path.with_suffix(suffix.upper()))
    return list(dict.fromkeys(files))


def existing(path: Path) -> list[Path]:
    """Those of the file and its side files that are on the disk."""
    return [file for file in with_side_files(path) if file.exists()]


def neighbour_sharing(path: Path) -> Path | None:
    """Another dataset that would lose a file to this one, as town.asc does to town.shp."""
    own = set(with_side_files(path))
    for suffix in _SUFFIXES:
        neighbour = path.with_suffix(suffix)
        if neighbour.is_file() and neighbour not in own and own.intersection(existing(neighbour)):
            return neighbour
    table = path.with_suffix(".dbf")
    is_lone_table = table.is_file() and not path.with_suffix(".shx").exists() and not path.exists()
    return table if table in own and is_lone_table else None
