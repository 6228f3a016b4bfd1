"""What is known of each region in each year, and each method's forecast from it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..arrays import Floats, Ints, Texts, ratio
from ..messages import tr
from ..progress import Progress
from .learners import LEAST_ROWS, Anatomy, Method, Settings, fit

OLDEST = 3  # years: a region whose last figure is older than this gets no forecast
MOST_ROWS = 4000  # the latest ones; SVR's time grows with their square


@dataclass(frozen=True)
class History:
    """Grids of regions × years."""

    name: str
    regions: Texts
    years: Ints
    migration: Floats  # NaN also where rebased
    population: Floats | None
    indicators: Floats  # regions × years × indicators
    labels: tuple[str, ...]

    def until(self, origin: int) -> History:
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
        """The years since each indicator was out for half the regions that lately had it."""
        counts = np.isfinite(self.indicators).sum(axis=0)
        published = (counts > 0) & (2 * counts >= counts[-OLDEST - 1 :].max(axis=0))
        return tuple(np.argmax(published[::-1], axis=0).tolist())

    def delayed(self, delays: tuple[int, ...]) -> History:
        """As if each indicator came out so many years late."""
        age = np.arange(len(self.years))[::-1, None]
        return replace(self, indicators=np.where(age < delays, np.nan, self.indicators))

    def latest_indicators(self) -> Floats:
        """In each year, the indicators of as many years before as they are late now."""
        latest = self.indicators.copy()
        for at, delay in enumerate(self.delays):
            latest[:, :, at] = _lagged(latest[:, :, at], delay)
        return latest

    @cached_property
    def age(self) -> Floats:
        """The years since each region's last figure; NaN before the first, and after too long."""
        step = np.arange(len(self.years), dtype=float)
        age = step - _carried(np.where(np.isfinite(self.migration), step, np.nan))
        return np.where(age <= OLDEST, age, np.nan)

    @cached_property
    def last(self) -> Floats:
        return np.where(np.isnan(self.age), np.nan, _carried(self.migration))

    @cached_property
    def size(self) -> Floats:
        """What a region's errors grow with: its population, or else its flows so far."""
        if self.population is not None:
            return _carried(self.population)
        own = _running_mean(np.abs(self.migration), len(self.years))
        # A region that has been quiet may not stay so.
        size = own + ratio(np.nansum(own, axis=0), np.isfinite(own).sum(axis=0)) / 2
        return np.where(size == 0, 1.0, size)

    def own_past(self) -> tuple[Floats, list[str]]:
        """Regions × years × inputs from the series itself, and their labels."""
        grids = {
            tr("Last net migration"): self.last,
            tr("Mean of the last three years"): _running_mean(self.last, 3),
        }
        if self.population is not None:
            grids[tr("Population")] = self.size
        return np.stack(list(grids.values()), axis=2), list(grids)


@dataclass(frozen=True)
class Prediction:
    values: Floats  # one a region; all NaN where the history is too short for the method
    anatomy: Anatomy | None = None


def damping(migration: Floats) -> float:
    """The share of a year's migration that lasts into the next, by least absolute error."""
    before, after = migration[:, :-1].ravel(), migration[:, 1:].ravel()
    pairs = np.isfinite(before + after) & (before != 0)
    if not pairs.any():
        return 1.0
    shares = after[pairs] / before[pairs]
    order = np.argsort(shares)
    weight = np.cumsum(np.abs(before[pairs])[order])
    return float(np.clip(shares[order][np.searchsorted(weight, weight[-1] / 2)], 0, 1))


def predict(
    method: Method,
    known: History,
    ahead: int,
    scenario: Floats | None,
    settings: Settings,
    progress: Progress,
) -> Prediction:
    """`ahead` years past the end of `known`.

    A learner relates migration to the indicators that were out `ahead` years before. Given a
    `scenario` (regions × indicators, for the year to predict), it takes those of the same year.
    """
    if method is Method.DAMPED:
        kept = damping(known.migration) ** (known.age[:, -1] + ahead)
        return Prediction(known.last[:, -1] * kept)
    if scenario is None:
        latest = known.latest_indicators()
        # A region's own last figure says more than the mean of all regions.
        inputs, new = _lagged(latest, ahead), _carried(latest)[:, -1]
    else:
        inputs, new = known.indicators, scenario
    usable = np.isfinite(inputs).any(axis=2)
    if method is Method.FOREST or not known.labels:
        past, _ = known.own_past()
        inputs = np.concatenate([inputs, _lagged(past, ahead)], axis=2)
        new = np.column_stack([new, past[:, -1]])
        usable = np.isfinite(_lagged(known.last, ahead))
    region, year = np.nonzero(usable & np.isfinite(known.migration))
    if len(region) < LEAST_ROWS:
        return Prediction(np.full(len(known.regions), np.nan))
    if len(region) > MOST_ROWS:
        drawn = np.random.default_rng(settings.seed).random(len(region))
        latest = np.sort(np.lexsort((drawn, year))[-MOST_ROWS:])
        region, year = region[latest], year[latest]
    rows, target = inputs[region, year], known.migration[region, year]
    fitted = fit(method, rows, target, year, settings, progress)
    progress.check()
    silent = np.isnan(known.age[:, -1]) | np.isnan(new).all(axis=1)
    if scenario is not None:
        silent |= np.isnan(scenario).all(axis=1)
    return Prediction(np.where(silent, np.nan, fitted.predict(new)), fitted.anatomy)


def _lagged(grid: Floats, years: int) -> Floats:
    lagged = np.full(grid.shape, np.nan)
    lagged[:, years:] = grid[:, : max(grid.shape[1] - years, 0)]
    return lagged


def _carried(grid: Floats) -> Floats:
    """Each gap takes the last figure before it."""
    years = np.arange(grid.shape[1]).reshape(-1, *[1] * (grid.ndim - 2))
    source = np.where(np.isfinite(grid), years, 0)
    return np.take_along_axis(grid, np.maximum.accumulate(source, axis=1), axis=1)


def _running_mean(grid: Floats, years: int) -> Floats:
    sums = np.cumsum(np.nan_to_num(grid), axis=1), np.cumsum(np.isfinite(grid), axis=1)
    total, count = (each - np.nan_to_num(_lagged(each, years)) for each in sums)
    return ratio(total, count)
