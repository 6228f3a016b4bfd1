"""What is known of each region in each year."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..arrays import Floats, Ints, Texts, ratio

OLDEST = 3  # years: a region whose last figure is older than this gets no forecast


@dataclass(frozen=True)
class MigrationHistory:
    """Grids of regions × years, with NaN for a gap. `years` has every year, in order."""

    name: str  # of the table, for messages
    regions: Texts
    years: Ints
    migration: Floats  # NaN also where rebased
    population: Floats | None
    indicators: Floats  # regions × years × indicators
    labels: tuple[str, ...]  # of the indicators

    def until(self, origin: int) -> MigrationHistory:
        """All that a forecast made in the year at index `origin` may see."""
        known = slice(origin + 1)
        return replace(
            self,
            years=self.years[known],
            migration=self.migration[:, known],
            population=None if self.population is None else self.population[:, known],
            indicators=self.indicators[:, known],
        )

    @property
    def delays(self) -> tuple[int, ...]:
        """How many years late each indicator is: since half its regions last had a figure."""
        counts = np.isfinite(self.indicators).sum(axis=0)
        usual_count = counts[-OLDEST - 1 :].max(axis=0)
        published = (counts > 0) & (2 * counts >= usual_count)
        return tuple(np.argmax(published[::-1], axis=0).tolist())

    def delayed(self, delays: tuple[int, ...]) -> MigrationHistory:
        """As if each indicator came out so many years late."""
        years_ago = np.arange(len(self.years))[::-1, None]
        return replace(self, indicators=np.where(years_ago < delays, np.nan, self.indicators))

    def latest_indicators(self) -> Floats:
        """In each year, the indicators of as many years before as they are late now."""
        latest = self.indicators.copy()
        for at, delay in enumerate(self.delays):
            latest[:, :, at] = lagged(latest[:, :, at], delay)
        return latest

    @cached_property
    def years_since_figure(self) -> Floats:
        """NaN before a region's first net migration, and after more than OLDEST years."""
        index = np.arange(len(self.years), dtype=float)
        since = index - carried(np.where(np.isfinite(self.migration), index, np.nan))
        return np.where(since <= OLDEST, since, np.nan)

    @cached_property
    def last_figure(self) -> Floats:
        return np.where(np.isnan(self.years_since_figure), np.nan, carried(self.migration))

    @cached_property
    def size(self) -> Floats:
        """What a region's errors grow with: its population, or else its flows so far."""
        if self.population is not None:
            return carried(self.population)
        own_flow = _running_mean(np.abs(self.migration), len(self.years))
        common_flow = ratio(np.nansum(own_flow, axis=0), np.isfinite(own_flow).sum(axis=0))
        size = own_flow + common_flow / 2  # a region that has been quiet may not stay so
        return np.where(size == 0, 1.0, size)

    def own_past(self) -> Floats:
        """Regions × years × inputs: the last figure, the mean of three, and any population."""
        grids = [self.last_figure, _running_mean(self.last_figure, 3)]
        if self.population is not None:
            grids.append(self.size)
        return np.stack(grids, axis=2)


def lagged(grid: Floats, years: int) -> Floats:
    """Each year takes the figure of so many years before."""
    shifted = np.full(grid.shape, np.nan)
    shifted[:, years:] = grid[:, : max(grid.shape[1] - years, 0)]
    return shifted


def carried(grid: Floats) -> Floats:
    """Each gap takes the last figure before it."""
    filled = grid.copy()
    for year in range(1, grid.shape[1]):
        filled[:, year] = np.where(np.isfinite(grid[:, year]), grid[:, year], filled[:, year - 1])
    return filled


def _running_mean(grid: Floats, years: int) -> Floats:
    return ratio(_running_sum(np.nan_to_num(grid), years), _running_sum(np.isfinite(grid), years))


def _running_sum(grid: Floats, years: int) -> Floats:
    so_far = np.cumsum(grid, axis=1)
    return so_far - np.nan_to_num(lagged(so_far, years))
