"""Cells that hold a code for "no data" which their raster does not declare."""

from __future__ import annotations

import numpy as np

from ..arrays import Floats, Mask
from ..words import word_table

_LARGEST = 1e18  # beyond any measurement: the limits of 64-bit integers and of floats, and 1e20
_VERY_LOW = -9998.5  # lower values, such as blends of -9999 and -99999, count as one code
_SAME = 1e-7  # single precision
# How near, as a share of a code, the other values may come.
_NEAREST = 0.9
_NEAREST_IF_DOUBTFUL = 0.5
_MANY = 20  # this many cells of one value, with nothing near it, are no chance


def coded_cells(values: Floats, data_type: str = "", declares_code: bool = False) -> Mask:
    """Which of a band's `values` are codes, by resources/words/raster_codes.csv.

    `values` is NaN where the band says that it has no data, and `data_type` is GDAL's name for
    the band's type. A sea floor that runs down through -999 keeps that value, and so does an
    image that saturates at 255.
    """
    least = np.fmin.reduce(values, axis=None)
    most = np.fmax.reduce(values, axis=None)
    is_sure = {
        float(row["word"]): row["kind"] == "sure"
        for row in word_table("raster_codes")
        if row["type"] in ("", data_type) and (row["kind"] == "sure" or not declares_code)
    }
    is_coded = np.zeros(values.shape, bool)
    # Codes lie beyond all other values, so most bands are cleared by their extremes.
    extremes = np.array([least, most])
    is_usual = least > _VERY_LOW and most < _LARGEST
    is_clear = is_usual and not any(_equals(extremes, code).any() for code in is_sure)
    if is_clear or np.isnan(least):
        return is_coded

    is_coded |= np.abs(values) > _LARGEST
    is_plain = np.isfinite(values) & ~is_coded
    suspects = {}
    for code in is_sure:
        # Most codes are outside the band's range, and need no look at its cells.
        if _equals(np.clip(code, least, most), code):
            suspects[code] = _equals(values, code)
            is_plain &= ~suspects[code]
    is_very_low = is_plain & (values < _VERY_LOW)
    if not (values[is_plain & ~is_very_low] < _NEAREST * _VERY_LOW).any():
        is_coded |= is_very_low
        is_plain &= ~is_very_low
    plain = values[is_plain]
    for code, cells in suspects.items():
        if _stands_apart(code, int(cells.sum()), is_sure[code], plain):
            is_coded |= cells
    return is_coded


def _equals(values: Floats, code: float) -> Mask:
    margin = _SAME * abs(code)
    return (values >= code - margin) & (values <= code + margin)


def _stands_apart(code: float, count: int, is_sure: bool, others: Floats) -> bool:
    if not is_sure and code > 0 and len(others) and not others.any():
        return False  # a mask of 0 and 255
    nearest = _NEAREST if is_sure or count >= _MANY else _NEAREST_IF_DOUBTFUL
    return not (others / code > nearest).any()
