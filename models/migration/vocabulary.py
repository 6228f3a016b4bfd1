"""Looks headings and names up in the word lists of panels."""

from __future__ import annotations

import re
import unicodedata
from functools import cache

from ..text import folded
from ..words import words


def bare(text: str) -> str:
    """Only the letters and digits, in lower case and without accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", folded(text))))


def is_listed(text: str, word_list: str, kind: str) -> bool:
    """Whether the list has the text under this kind. A * in the list stands for anything."""
    return bool(_pattern(word_list, kind).fullmatch(bare(text)))


@cache
def _pattern(word_list: str, kind: str) -> re.Pattern[str]:
    listed = words(word_list, kind=kind)
    return re.compile("|".join(".*".join(map(bare, word.split("*"))) for word in listed))
