"""Text as people type it."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable

SHAPEFILE_BYTES = 10  # in a field's name


def split_list(text: str) -> list[str]:
    """The items of a list that is separated by semicolons, Chinese or Western."""
    return [item.strip() for item in re.split("[;；]", text) if item.strip()]


def folded(text: str) -> str:
    """A form in which case, full width, Unicode composition and spacing make no difference."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def cut_to_bytes(name: str, size: int = SHAPEFILE_BYTES) -> str:
    """At most `size` bytes of UTF-8, in whole characters."""
    return name.encode()[:size].decode(errors="ignore")


def any_of(words: Iterable[str]) -> str:
    """A pattern for the longest of `words` that fits."""
    ordered = sorted(set(words), key=lambda word: (-len(word), word))
    return f"(?:{'|'.join(map(re.escape, ordered))})"
