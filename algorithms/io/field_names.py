"""The names that an output's format lets its fields have."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from qgis.core import QgsField

from ...models.messages import listed, tr
from ...models.progress import Progress
from ...models.text import SHAPEFILE_BYTES, cut_to_bytes
from .values import is_integer

_LONGEST_NAME = 1000
_OWN_COLUMNS = {".gpkg": {"geom"}, ".sqlite": {"geometry", "ogc_fid"}}


def fit(old: Sequence[QgsField], new: Sequence[QgsField], path: str, progress: Progress) -> None:
    """Rename fields that the file could not hold. A run's `new` fields have the first choice.

    Left to GDAL, ntl_s_mean_2010 would be cut to the name of a result, and pass for it.
    """
    suffix = Path(path).suffix.lower()
    fields = [*new, *old]
    size = SHAPEFILE_BYTES if suffix == ".shp" else _LONGEST_NAME
    reserved = set(_OWN_COLUMNS.get(suffix, ()))
    # A GeoPackage takes a field named fid for its key, which must be a whole number.
    keys = [field for field in fields if field.name().lower() == "fid"]
    if suffix == ".gpkg" and not all(map(is_integer, keys)):
        reserved.add("fid")

    def must_change(field: QgsField) -> bool:
        return field.name().lower() in reserved or cut_to_bytes(field.name(), size) != field.name()

    taken = set(reserved)
    changes = []
    for field in sorted(fields, key=must_change):
        stem = f"{field.name()}_old" if field.name().lower() in reserved else field.name()
        name = _free_name(stem, size, taken)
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


def _free_name(stem: str, size: int, taken: set[str]) -> str:
    name = cut_to_bytes(stem, size)
    copy = 1
    while name.lower() in taken:
        copy += 1
        ending = f"_{copy}"
        name = cut_to_bytes(stem, size - len(ending)) + ending
    return name
