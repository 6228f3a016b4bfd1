"""Shapefiles that are cut short, or do not say how their text is encoded."""

from __future__ import annotations

import mmap
import re
import struct
from itertools import islice
from pathlib import Path

from qgis.core import QgsVectorLayer

from ...models.messages import InhabitError, tr
from ...models.progress import Progress
from ...models.tables.grids import best_reading

# What QGIS falls back on. Any other encoding is the user's choice, or the file's.
_ASSUMED = {"", "system", "utf-8", "iso-8859-1", "windows-1252", "cp1252"}
_CODECS = {"utf_8": "UTF-8", "gb18030": "GB18030"}
_FOREIGN_WORD = re.compile(rb"[\x80-\xff][\x21-\xff]*")
_SAMPLE_WORDS = 2000
# A .dbf may name its code page. Many programs write “Western” there, whatever the text is.
_LANGUAGE_BYTE, _NO_LANGUAGE = 29, (0x00, 0x03, 0x57)


def chosen_encoding(layer: QgsVectorLayer) -> str | None:
    """An encoding set on the layer that our reader would not find by itself, such as Big5."""
    encoding = layer.dataProvider().encoding()
    return None if encoding.lower() in _ASSUMED or encoding.upper().startswith("GB") else encoding


def readable(layer: QgsVectorLayer, path: Path, progress: Progress) -> QgsVectorLayer | None:
    """A clone that reads the text rightly, if the layer does not. The layer is left as it is."""
    parts = {file.suffix.lower(): file for file in path.parent.iterdir() if file.stem == path.stem}
    for suffix in parts.keys() & {".shp", ".dbf"}:
        _require_whole(parts[suffix])
    current = layer.dataProvider().encoding()
    if ".cpg" in parts or ".dbf" not in parts or current.lower() not in _ASSUMED:
        return None
    words = _foreign_words(parts[".dbf"])
    best = best_reading(b" ".join(words)) if words else None
    codec = _CODECS.get(best.encoding) if best else None
    if codec is None or codec.lower() == current.lower() or layer.isModified():
        return None
    clone = layer.clone()
    clone.setProviderEncoding(codec)
    progress.note(
        tr(
            "“{layer}” has no .cpg file, and was read as {encoding}. If names look garbled, set "
            "the encoding in its Layer Properties.",
            layer=layer.name(),
            encoding=codec,
        )
    )
    return clone


def _require_whole(path: Path) -> None:
    """GDAL stops without a word where a file ends early, and the last rows would be lost."""
    with path.open("rb") as file:
        head = file.read(32).ljust(32, b"\0")
    if path.suffix.lower() == ".dbf":
        rows, start, width = struct.unpack_from("<IHH", head, 4)
        stated = start + rows * width
    else:
        stated = 2 * struct.unpack_from(">I", head, 24)[0]
    if path.stat().st_size < max(stated, len(head)):
        raise InhabitError(
            tr(
                "“{file}” is cut short, so rows are missing. Copy or download it again.",
                file=path.name,
            )
        )


def _foreign_words(path: Path) -> list[bytes]:
    """The text beyond ASCII, without the padding and digits that would drown it.

    There is none for a file that names its own code page.
    """
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        if content[_LANGUAGE_BYTE] not in _NO_LANGUAGE:
            return []
        records = int.from_bytes(content[8:10], "little")
        names = b" ".join(content[at : at + 11] for at in range(32, records - 32, 32))
        values = islice(_FOREIGN_WORD.finditer(content, records), _SAMPLE_WORDS)
        words = _FOREIGN_WORD.findall(names) + [bytes(match[0]) for match in values]
        del values  # it holds the mapping open
    return words
