"""The forecast with its backtest, and the paper's same-year estimate."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..learning.intervals import share_covered
from ..messages import InhabitError, listed, tr
from ..progress import Progress
from .backtest import Backtest, Outlook
from .history import OLDEST, History, damping
from .learners import LEARNERS, LEAST_ROWS, Anatomy, Method, Settings, fit
from .trials import Metrics, Trial


@dataclass(frozen=True)
class Test:
    """The backtest at one step ahead. Its `outlooks` are what the run would have given then."""

    ahead: int
    method: Method
    trial: Trial
    outlooks: list[Outlook]

    def grid(self, part: str) -> Floats:
        return np.column_stack([getattr(outlook, part) for outlook in self.outlooks])

    @property
    def own(self) -> Metrics:
        return self.trial.metrics(self.grid("estimate"))

    @property
    def baseline(self) -> Metrics:
        return self.trial.metrics(self.trial.baseline)

    @property
    def covered(self) -> float:
        low, high = self.grid("low"), self.grid("high")
        cells = self.trial.scored & np.isfinite(low)
        if not cells.any():
            return np.nan
        return share_covered(self.trial.observed[cells], low[cells], high[cells])


@dataclass(frozen=True)
class Forecast:
    history: History
    outlooks: list[Outlook]  # one a future year
    tests: list[Test]  # from one year ahead, as far as the history allows
    damping: float
    anatomy: Anatomy | None  # of the PDTR for the first future year
    has_scenario: bool

    def year_of(self, outlook: Outlook) -> int:
        return int(self.history.years[0]) + outlook.year


@dataclass(frozen=True)
class Estimate:
    training_year: int
    trial: Trial
    anatomy: Anatomy | None


def forecast(
    history: History,
    method: Method,
    horizon: int,
    test_years: Sequence[int],
    scenario: Floats | None,
    settings: Settings,
    progress: Progress,
) -> Forecast:
    """`scenario` holds the future indicators, as regions × `horizon` × indicators."""
    everyone = (Method.DAMPED, *LEARNERS)
    rivals: Sequence[Method] = everyone if method is Method.BEST else (method,)
    if scenario is not None:
        # Persistence would ignore the scenario.
        rivals = (Method.FOREST, Method.PDTR, Method.SVR) if method is Method.BEST else rivals
        scenario = np.concatenate([history.indicators, scenario], axis=1)
    backtest = Backtest(history, rivals, scenario, settings, progress)
    origin, steps = len(history.years) - 1, range(1, horizon + 1)
    tested = _places(history, test_years, 0, progress) or backtest.recent_years(origin)
    backtest.prepare(
        (each, year, ahead)
        for ahead in steps
        for each in (everyone if ahead == 1 else rivals)
        for year in (*tested, origin + ahead)
    )
    outlooks = [backtest.outlook(origin + ahead, ahead) for ahead in steps]
    _check_outlooks(history, outlooks, progress)
    tests = []
    for ahead in steps:
        test = _test(backtest, history, method, everyone if ahead == 1 else (), tested, ahead)
        if test is None:
            break
        tests.append(test)
    if not tests:
        raise _too_short(history, method, 1)
    anatomy = backtest.prediction(Method.PDTR, origin + 1, 1).anatomy
    kept = damping(history.migration)
    return Forecast(history, outlooks, tests, kept, anatomy, scenario is not None)


def estimate(
    history: History,
    training_year: int,
    test_years: Sequence[int],
    settings: Settings,
    progress: Progress,
) -> Estimate:
    """The paper's protocol: learn from one year, and apply it to later years' own indicators."""
    at = training_year - int(history.years[0])
    described = np.isfinite(history.indicators).any(axis=2)
    usable = described & np.isfinite(history.migration)
    if not 0 <= at < len(history.years) - 1 or usable[:, at].sum() < LEAST_ROWS:
        raise InhabitError(
            tr(
                "{table} cannot be trained on {year}. Set TRAIN_YEAR to a year before {last} that "
                "is not rebased, and in which {least} regions have net migration and FEATURES.",
                table=history.name,
                year=training_year,
                last=history.years[-1],
                least=LEAST_ROWS,
            )
        )
    later = [year for year in range(at + 1, len(history.years)) if usable[:, year].any()]
    years = _places(history, test_years, at, progress) or later
    rows, target = (grid[usable[:, at], at] for grid in (history.indicators, history.migration))
    same_year = np.zeros(len(rows), int)
    fits = progress.map(
        lambda method: fit(method, rows, target, same_year, settings, progress.quiet()), LEARNERS
    )
    new = history.indicators[:, years].reshape(-1, rows.shape[1])
    if not len(new):
        raise _too_short(history, Method.PDTR, 1)
    predicted = {
        method: np.where(described[:, years], fitted.predict(new).reshape(-1, len(years)), np.nan)
        for method, fitted in zip(LEARNERS, fits)
    }
    baseline = np.repeat(history.last[:, [at]], len(years), axis=1)
    trial = Trial(history.years[years], history.migration[:, years], baseline, predicted)
    return Estimate(training_year, trial, fits[0].anatomy)


def _test(
    backtest: Backtest,
    history: History,
    method: Method,
    compared: Sequence[Method],
    tested: list[int],
    ahead: int,
) -> Test | None:
    outlooks = [backtest.outlook(year, ahead) for year in tested if year >= ahead]
    outlooks = [outlook for outlook in outlooks if np.isfinite(outlook.estimate).any()]
    if not outlooks:
        return None
    years = np.array([outlook.year for outlook in outlooks])
    observed = history.migration[:, years]
    predicted = {method: np.column_stack([outlook.estimate for outlook in outlooks])}
    for each in compared:
        grid = np.column_stack([backtest.prediction(each, y, ahead).values for y in years])
        if np.isfinite(grid + observed).any():
            predicted[each] = grid
    trial = Trial(history.years[years], observed, history.last[:, years - ahead], predicted)
    return Test(ahead, method, trial, outlooks) if trial.scored.any() else None


def _places(history: History, years: Sequence[int], after: int, progress: Progress) -> list[int]:
    """Where the chosen test years lie in the history, past the place `after`."""
    usable = np.isfinite(history.migration).any(axis=0) & (np.arange(len(history.years)) > after)
    places = np.flatnonzero(usable & np.isin(history.years, years))
    if years and not len(places):
        raise InhabitError(
            tr(
                "{table} has no net migration to test on in {years}. Choose TEST_YEARS among "
                "{usable}.",
                table=history.name,
                years=listed(years),
                usable=listed(history.years[usable], 30),
            )
        )
    if skipped := sorted(set(years) - set(history.years[places])):
        progress.warn(
            tr("Test years skipped as empty, rebased or too early: {years}.", years=listed(skipped))
        )
    return list(places.tolist())


def _check_outlooks(history: History, outlooks: list[Outlook], progress: Progress) -> None:
    age = history.age[:, -1]
    for outlook in outlooks:
        if np.isnan(outlook.estimate).all():
            raise _too_short(history, outlook.method, outlook.ahead)
        if (bare := np.isfinite(outlook.estimate) & np.isnan(outlook.low)).any():
            progress.warn(
                tr(
                    "No interval for {year}, as the history is too short to test so far ahead, or "
                    "the population is missing ({count}): {names}.",
                    year=history.years[0] + outlook.year,
                    count=int(bare.sum()),
                    names=listed(history.regions[bare]),
                )
            )
    if (blind := np.isnan(outlooks[0].estimate) & np.isfinite(age)).any():
        progress.warn(
            tr(
                "No forecast by “{method}” for regions without indicators ({count}): {names}.",
                method=outlooks[0].method.label,
                count=int(blind.sum()),
                names=listed(history.regions[blind]),
            )
        )
    if np.isnan(age).any():
        progress.warn(
            tr(
                "No forecast for regions without net migration since {year} ({count}): {names}.",
                year=history.years[-1] - OLDEST,
                count=int(np.isnan(age).sum()),
                names=listed(history.regions[np.isnan(age)]),
            )
        )
    if (age > 0).any():
        progress.warn(
            tr(
                "Forecast from an earlier year, as {year} is missing or rebased ({count}): "
                "{names}.",
                year=history.years[-1],
                count=int(np.sum(age > 0)),
                names=listed(history.regions[age > 0]),
            )
        )


def _too_short(history: History, method: Method, ahead: int) -> InhabitError:
    return InhabitError(
        tr(
            "{table} has too short a history to fit and test “{method}” (years ahead: {ahead}). "
            "Its usable years are {years}. Add years or regions, or lower HORIZON, or choose "
            "damped persistence.",
            table=history.name,
            method=method.label,
            ahead=ahead,
            years=listed(history.years[np.isfinite(history.migration).any(axis=0)], 30),
        )
    )
