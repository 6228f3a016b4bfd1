"""The names that an output's format lets its fields have."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import count
from pathlib import Path

from qgis.core import QgsField

from ...models.messages import listed, tr
from ...models.progress import Progress
from .values import is_integer

SHAPEFILE_BYTES = 10
_OWN_COLUMNS = {".gpkg": {"geom"}, ".sqlite": {"geometry", "ogc_fid"}}


def cut(name: str, size: int = SHAPEFILE_BYTES) -> str:
    """At most `size` bytes of UTF-8, in whole characters."""
    return name.encode()[:size].decode(errors="ignore")


def fit(old: Sequence[QgsField], new: Sequence[QgsField], path: str, progress: Progress) -> None:
    """Rename fields that the file could not hold. A run's `new` fields have the first choice.

    Left to GDAL, ntl_s_mean_2010 would be cut to the name of a result, and pass for it.
    """
    suffix, fields = Path(path).suffix.lower(), [*new, *old]
    size = SHAPEFILE_BYTES if suffix == ".shp" else 1000
    taken, changes = set(_OWN_COLUMNS.get(suffix, ())), []
    # A GeoPackage takes a field named fid for its key, which must be a whole number.
    if suffix == ".gpkg" and any(f.name().lower() == "fid" and not is_integer(f) for f in fields):
        taken.add("fid")
    reserved = set(taken)
    for field in sorted(
        fields, key=lambda f: f.name().lower() in reserved or cut(f.name(), size) != f.name()
    ):
        stem = f"{field.name()}_old" if field.name().lower() in reserved else field.name()
        endings = ("" if copy == 1 else f"_{copy}" for copy in count(1))
        names = (cut(stem, size - len(ending)) + ending for ending in endings)
        name = next(name for name in names if name.lower() not in taken)
        taken.add(name.lower())
        if name != field.name():
            changes.append(f"{field.name()} → {name}")
            field.setName(name)
    if changes:
        progress.warn(
            tr(
                "Fields renamed, as “{file}” cannot hold their names: {fields}.",
                file=Path(path).name or tr("the output"),
                fields=listed(changes, 30),
            )
        )
