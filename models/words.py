"""The word lists under resources/words: units, usual field names, suffixes and codes."""

from __future__ import annotations

import csv
from functools import cache
from pathlib import Path

_FOLDER = Path(__file__).parents[1] / "resources" / "words"


@cache
def word_table(name: str) -> list[dict[str, str]]:
    """The rows of resources/words/`name`.csv. Lines that start with # explain the list."""
    lines = (_FOLDER / f"{name}.csv").read_text(encoding="utf-8").splitlines()
    return list(csv.DictReader(line for line in lines if not line.startswith("#")))


def words(name: str, **where: str) -> list[str]:
    """The column `word` of a list, from the rows that have the given values."""
    return [row["word"] for row in word_table(name) if where.items() <= row.items()]
