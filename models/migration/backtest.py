"""Forecasts from any past year, with the method and the interval that could be chosen then."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, ratio
from ..learning.intervals import LEVEL
from ..progress import Progress
from .history import History, Prediction, predict
from .learners import Method, Settings

RECENT_YEARS = 5
_ENOUGH_ERRORS = 30  # with few regions, "recent" reaches further back to find them
_LEAST_ERRORS = 9  # fewer cannot bound nine in ten

_Fit = tuple[Method, int, int, tuple[int, ...]]  # with the year, the years ahead and the delays


@dataclass(frozen=True)
class Outlook:
    """One year's forecast for every region. Years are indices into the history's."""

    year: int
    ahead: int
    method: Method
    estimate: Floats
    low: Floats
    high: Floats


class Backtest:
    """`methods` compete, and the first stands unless another clearly beats it.

    `scenario` holds indicators as regions × years × indicators, for the past and the future.
    """

    def __init__(
        self,
        history: History,
        methods: Sequence[Method],
        scenario: Floats | None,
        settings: Settings,
        progress: Progress,
    ) -> None:
        self._history, self._methods, self._scenario = history, methods, scenario
        self._settings, self._progress = settings, progress
        self._made: dict[_Fit, Prediction] = {}

    def prepare(self, wanted: Iterable[tuple[Method, int, int]]) -> None:
        """Fit on threads what the outlooks for these methods, years and steps ahead will need."""
        jobs: set[_Fit] = set()
        for method, year, ahead in wanted:
            past = self.recent_years(year - ahead) if method in self._methods else []
            delays = self._delays(year - ahead)
            jobs.update((method, each, ahead, delays) for each in (year, *past))
        self._progress.map(self._fitted, sorted(jobs, key=lambda job: job[::-1]))

    def prediction(self, method: Method, year: int, ahead: int) -> Prediction:
        return self._fitted((method, year, ahead, self._delays(year - ahead)))

    def _delays(self, origin: int) -> tuple[int, ...]:
        if origin < 0 or self._scenario is not None:
            return (0,) * len(self._history.labels)
        return self._history.until(origin).delays

    def _fitted(self, job: _Fit) -> Prediction:
        method, year, ahead, delays = job
        if year < ahead:
            return Prediction(np.full(len(self._history.regions), np.nan))
        if job not in self._made:
            self._progress.check()
            known = self._history.until(year - ahead).delayed(delays)
            given = None if self._scenario is None else self._scenario[:, year]
            quiet = self._progress.quiet()
            self._made[job] = predict(method, known, ahead, given, self._settings, quiet)
        return self._made[job]

    def recent_years(self, origin: int) -> list[int]:
        """The latest years with figures, up to `origin`."""
        counts = np.isfinite(self._history.migration[:, : max(origin + 1, 0)]).sum(axis=0)
        years = np.flatnonzero(counts)[::-1]
        enough = np.searchsorted(np.cumsum(counts[years]), _ENOUGH_ERRORS) + 1
        return sorted(years[: max(RECENT_YEARS, int(enough))].tolist())

    def outlook(self, year: int, ahead: int) -> Outlook:
        origin = year - ahead
        method = self._choose(origin, ahead)
        estimate = self.prediction(method, year, ahead).values
        # Where the last year is missing or rebased, the forecast reaches further than `ahead`.
        reach = self._history.age[:, origin] + ahead
        half = np.full(len(estimate), np.nan)
        for years in np.unique(reach[np.isfinite(reach)]).astype(int):
            bounds = [self._bound(method, origin, step) for step in range(1, years + 1)]
            half[reach == years] = np.max(bounds)
        half *= self._history.size[:, origin]
        return Outlook(year, ahead, method, estimate, estimate - half, estimate + half)

    def _misses(self, method: Method, origin: int, ahead: int) -> Floats:
        """Absolute errors as regions × recent years, with indicators as late as at `origin`."""
        years, delays = self.recent_years(origin), self._delays(origin)
        made = np.reshape(
            [self._fitted((method, year, ahead, delays)).values for year in years],
            (len(years), len(self._history.regions)),
        )
        return np.abs(made.T - self._history.migration[:, years])

    def _choose(self, origin: int, ahead: int) -> Method:
        """A rival must win by more than the standard error of its gain, or luck would choose."""
        chosen, *rivals = self._methods
        standing, best = self._misses(chosen, origin, ahead), 0.0
        for rival in rivals:
            gains = standing - self._misses(rival, origin, ahead)
            gains = gains[np.isfinite(gains)]
            if len(gains) < _LEAST_ERRORS:
                continue
            if gains.mean() > max(best, gains.std(ddof=1) / np.sqrt(len(gains))):
                chosen, best = rival, gains.mean()
        return chosen

    def _bound(self, method: Method, origin: int, ahead: int) -> float:
        """The error, as a share of a region's size, that nine in ten stay within (conformal)."""
        origins = np.maximum(np.array(self.recent_years(origin), int) - ahead, 0)
        shares = ratio(self._misses(method, origin, ahead), self._history.size[:, origins])
        shares = shares[np.isfinite(shares)]
        if len(shares) < _LEAST_ERRORS:
            return np.nan
        return float(np.quantile(shares, LEVEL, method="weibull"))
