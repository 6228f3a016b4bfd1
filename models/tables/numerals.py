"""Numbers as people type them: thousands marks, decimal commas, full-width digits, dashes."""

from __future__ import annotations

import re
from collections.abc import Iterable
from enum import Enum


class Decimal(Enum):
    """What is known of the decimal mark, which decides what 1,234 and 1.234 mean."""

    POINT = "."
    COMMA = ","
    POINT_LIKELY = "likely"  # 1.234 has decimals; 1,234 is ambiguous
    UNKNOWN = "unknown"  # both are ambiguous


class AmbiguousMark(ValueError):
    """A number whose mark could set off thousands or decimals."""


# Not NFKC, which would turn a footnote mark such as ① into one more digit.
_PLAIN = str.maketrans(
    "０１２３４５６７８９．，＋－−–’\u00a0\u2009\u202f\u3000", "0123456789.,+---'    "
)
_DASHES = "-‐‑‒–—―−－─….·/ "
_NO_VALUE = frozenset({"na", "n/a", "n.a.", "#n/a", "nan", "null", "none", "\\n", "[]", "无"})


def _numeral(mark: str, group: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:[{group} ']\d{{3}})+|[1-9]\d?(?:{group}\d\d)+{group}\d{{3}}"
    return re.compile(
        rf"[+-]?(?:(?:\d+|{grouped})(?:{mark}\d*)?|{mark}\d+)(?:[eE][+-]?\d{{1,3}})?", re.ASCII
    )


_WITH_POINT = _numeral(r"\.", ",")
_WITH_COMMA = _numeral(",", r"\.")
_TO_PYTHON = {
    Decimal.POINT: str.maketrans("", "", ", '"),
    Decimal.COMMA: str.maketrans(",", ".", ". '"),
}


def is_blank(text: str) -> bool:
    """Empty, or only the dashes and dots that stand for "no figure"."""
    return not text.strip().strip(_DASHES)


def is_missing(text: str) -> bool:
    """Blank, or a word such as NA. Only among numbers: elsewhere NA may be Namibia."""
    return is_blank(text) or text.strip().lower() in _NO_VALUE


def is_numeral(text: str) -> bool:
    """Whether the text is a number under either decimal mark."""
    text = _plain(text)
    return bool(_WITH_POINT.fullmatch(text) or _WITH_COMMA.fullmatch(text))


def proven_marks(texts: Iterable[str]) -> set[Decimal]:
    """The decimal marks that some of these numbers cannot be read without."""
    marks = set()
    for text in map(_plain, texts):
        if "," in text or "." in text:
            point, comma = bool(_WITH_POINT.fullmatch(text)), bool(_WITH_COMMA.fullmatch(text))
            if point != comma:
                marks.add(Decimal.POINT if point else Decimal.COMMA)
    return marks


def column_mark(proven: set[Decimal], otherwise: Decimal) -> Decimal:
    """A column's own proof outranks what is assumed of its table."""
    if len(proven) == 1:
        return next(iter(proven))
    return Decimal.UNKNOWN if proven else otherwise


def parse_number(text: str, decimal: Decimal) -> int | float | None:
    """None where missing. Raises ValueError for other text, AmbiguousMark where it cannot tell."""
    if is_missing(text):
        return None
    text = _plain(text)
    if decimal not in _TO_PYTHON:
        point, comma = _WITH_POINT.fullmatch(text), _WITH_COMMA.fullmatch(text)
        if point and comma and ("," in text or ("." in text and decimal is Decimal.UNKNOWN)):
            raise AmbiguousMark(text)
        decimal = Decimal.POINT if point else Decimal.COMMA
    if not (_WITH_POINT if decimal is Decimal.POINT else _WITH_COMMA).fullmatch(text):
        raise ValueError(text)
    text = text.translate(_TO_PYTHON[decimal])
    return int(text) if text.lstrip("+-").isdigit() else float(text)


def _plain(text: str) -> str:
    # Spreadsheet users type a leading apostrophe to keep a number as text.
    return (text if text.isascii() else text.translate(_PLAIN)).strip().lstrip("'")
