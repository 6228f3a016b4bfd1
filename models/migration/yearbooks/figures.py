"""One indicator of one file."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import PurePath

from ...arrays import Floats, Ints, Mask, Texts


@dataclass(frozen=True)
class IndicatorFigures:
    """The arrays have one entry a figure, in the file's order."""

    file: str
    indicator: str  # empty where the file does not say
    unit: str  # likewise
    regions: Texts
    years: Ints
    values: Floats
    rows: Ints  # as the user sees them, for messages

    @property
    def label(self) -> str:
        return self.indicator or PurePath(self.file).stem

    def only(self, kept: Mask) -> IndicatorFigures:
        return replace(
            self,
            regions=self.regions[kept],
            years=self.years[kept],
            values=self.values[kept],
            rows=self.rows[kept],
        )
