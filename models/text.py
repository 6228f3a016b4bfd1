"""Text as people type it."""

from __future__ import annotations

import re
import unicodedata


def split_list(text: str) -> list[str]:
    """The items of a list that is separated by semicolons, Chinese or Western."""
    return [item.strip() for item in re.split("[;；]", text) if item.strip()]


def folded(text: str) -> str:
    """A form in which case, full width, Unicode composition and spacing make no difference."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())
