"""Fits the loss model, and tests it on events that it did not see."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import astuple, dataclass

import numpy as np

from ..arrays import Floats, Ints, Mask, Texts, ratio
from ..features.feature import Feature, FeatureInfo, matrix
from ..learning import validation
from ..learning.intervals import share_covered
from ..messages import InhabitError, listed, tr
from ..progress import Progress
from .model import QUANTILES, Drop, Estimates, Fit, fit
from .skill import Skill, known_mean, skill

LEAST_ROWS = 30
_LEAST_EVENTS = 3
_MOST_FOLDS = 10
_LEAST_LEAD = 0.02
_RAIN = re.compile(r"rain|precip|prcp|imerg|chirps|雨|降水|_mm$", re.IGNORECASE)
_TOTAL = re.compile(r"total|sum|累计|过程", re.IGNORECASE)


@dataclass(frozen=True)
class Records:
    """One row a unit and event."""

    name: str
    features: Sequence[Feature]
    loss: Floats
    event: Texts | None = None
    rain: Floats | None = None  # for the plain rule that ranks by rainfall
    stock: Floats | None = None


@dataclass(frozen=True)
class Training:
    fit: Fit
    offered: list[FeatureInfo]  # before any was dropped
    used: Ints  # the records learned from, in the order of the arrays below
    values: Floats
    observed: Floats
    event: Ints
    event_names: list[str]  # empty without events
    held_out: Estimates
    plain_width: Floats  # of the 90% interval of the other folds' losses
    skills: dict[str, Skill]  # forest, mean, median, trend and, if known, rain
    out_of_bag_r2: float

    @property
    def covered(self) -> float:
        return share_covered(self.observed, self.held_out.low, self.held_out.high)

    @property
    def worst_covered(self) -> float:
        worst = self.observed >= np.quantile(self.observed, 0.9)
        return share_covered(
            *(v[worst] for v in (self.observed, self.held_out.low, self.held_out.high))
        )

    @property
    def relative_width(self) -> float:
        width = np.median(self.held_out.high - self.held_out.low)
        return float(ratio(width, np.median(self.plain_width)))

    @property
    def best_ranking(self) -> str:
        return self._best_on(np.ones(len(self.skills["forest"].totals), bool))

    @property
    def priority_correlation(self) -> float:
        """Each event scores the ranking that the other events chose: a best score flatters."""
        events = np.arange(len(self.skills["forest"].totals))
        own = [self.skills[self._best_on(events != at)].correlations[at] for at in events]
        return known_mean(np.array(own))

    def _best_on(self, events: Mask) -> str:
        if not events.any():  # rows without events make one group, which must also choose
            events = ~events
        rules = [rule for rule in ("forest", "trend", "rain") if rule in self.skills]
        means = [known_mean(self.skills[rule].correlations[events]) for rule in rules]
        return rules[int(np.argmax(np.nan_to_num(means, nan=-1)))]

    def unbeaten(self) -> list[str]:
        """The plain rules that the forest does not beat, each at what it is best at."""
        forest, skills = self.skills["forest"], self.skills
        beats = {
            "mean": forest.r2 > max(skills["mean"].r2, 0) + _LEAST_LEAD,
            "median": forest.mae < skills["median"].mae * (1 - _LEAST_LEAD),
        }
        if "rain" in skills and np.isfinite(forest.correlation):
            beats["rain"] = forest.ranks_better_than(skills["rain"])
        return [rule for rule, is_beaten in beats.items() if not is_beaten]

    def summary(self) -> dict[str, float]:
        """What a saved model remembers of its test."""
        forest = self.skills["forest"]
        factors = ratio(forest.reported, forest.totals)
        low, high = np.nanquantile(factors, (0.1, 0.9)) if self.event_names else (np.nan, np.nan)
        return {
            "r2": forest.r2,
            "mae": forest.mae,
            "r2_mean": self.skills["mean"].r2,
            "mae_median": self.skills["median"].mae,
            "r2_out_of_bag": self.out_of_bag_r2,
            **{f"rank_{rule}": each.correlation for rule, each in self.skills.items()},
            **{f"recall_{rule}": each.recall for rule, each in self.skills.items()},
            "rank_priority": self.priority_correlation,
            "covered": self.covered,
            "worst_covered": self.worst_covered,
            "total_low": float(low),
            "total_high": float(high),
            "events": len(self.event_names),
        }

    def spread(self, values: Floats, count: int) -> Floats:
        """Values of the rows used, in the order of all `count` records."""
        result = np.full(count, np.nan)
        result[self.used] = values
        return result


def rain_field(names: Sequence[str]) -> str:
    """The predictor most likely to be the event's rainfall, or ""."""
    found = [name for name in names if _RAIN.search(name.lower().replace("terrain", ""))]
    return next((name for name in found if _TOTAL.search(name)), found[0] if found else "")


def train(records: Records, drop: Drop, seed: int, progress: Progress) -> Training:
    values = matrix(records.features)
    used = _learnable(records, values, progress)
    names, event = [], np.zeros(len(used), int)
    if records.event is not None:
        found, event = np.unique(records.event[used].astype(str), return_inverse=True)
        names = found.tolist()
    order = validation.content_order(records.loss[used], values[used], event)
    order = order[np.argsort(records.loss[used][order], kind="stable")]
    used, event = used[order], event[order]
    values, loss = values[used], records.loss[used]
    stock = np.full(len(used), np.nan) if records.stock is None else records.stock[used]
    if over := int(np.sum(loss > stock)):
        progress.warn(tr("Rows that report more houses lost than exist: {count}.", count=over))
    fold = _folds(event, names, records.name, seed)
    offered = [feature.info for feature in records.features]

    def predict(hidden: Mask, quiet: Progress) -> Floats:
        seen = loss[~hidden]
        part = fit(offered, values[~hidden], seen, event[~hidden], drop, seed, quiet)
        estimates = part.model.predict(values[hidden][:, part.kept], stock[hidden], quiet)
        low, median, high = np.quantile(seen, QUANTILES)
        plain = np.tile([seen.mean(), median, high - low], (hidden.sum(), 1))
        return np.column_stack([*astuple(estimates), plain])

    *figures, mean, median, width = validation.held_out(fold, predict, progress.part(0, 0.9)).T
    held_out = Estimates(*figures)
    rules = {"forest": held_out.mean, "mean": mean, "median": median, "trend": held_out.trend}
    if records.rain is not None:
        rain = records.rain[used]
        rain = np.maximum(np.where(np.isnan(rain), np.nanmedian(rain), rain), 0)
        rules["rain"] = validation.in_proportion(loss, rain, fold)
    whole = fit(offered, values, loss, event, drop, seed, progress.part(0.9, 1))
    training = Training(
        *(whole, offered, used, values, loss, event, names, held_out, width),
        {rule: skill(loss, predicted, event) for rule, predicted in rules.items()},
        validation.scores(loss, whole.grown.out_of_bag()[:, 0]).r2,
    )
    if dropped := [info.name for info in offered if info not in whole.model.features]:
        progress.note(tr("Weak predictors, dropped: {names}.", names=listed(dropped)))
    for text in doubts(training.summary(), training.unbeaten()):
        progress.warn(text)
    return training


def doubts(scores: dict[str, float], unbeaten: Sequence[str]) -> list[str]:
    """Why not to trust a model, in training and whenever it is used."""
    texts = {
        "mean": tr(
            "The model does not beat the mean: its held-out R² is {r2:.2f}, against {r2_mean:.2f} "
            "for the same figure everywhere. Do not quote a unit's count without its interval.",
            **scores,
        ),
        "median": tr(
            "The model does not beat the median: its held-out mean error is {mae:,.1f} houses, "
            "against {mae_median:,.1f}.",
            **scores,
        ),
        "rain": tr(
            "The model does not beat ranking by rainfall beyond chance: its held-out rank "
            "correlation is {forest:.2f}, against {rain:.2f}.",
            forest=scores["rank_forest"],
            rain=scores.get("rank_rain", np.nan),
        ),
    }
    found = [texts[rule] for rule in unbeaten]
    if not scores["events"]:
        found.append(
            tr(
                "The model was tested on random rows and not on whole events, so its scores "
                "overstate its skill in a new event. Train with EVENT_FIELD set."
            )
        )
    return found


def _learnable(records: Records, values: Floats, progress: Progress) -> Ints:
    reported, complete = np.isfinite(records.loss), np.isfinite(values).all(axis=1)
    if not reported.all():
        progress.note(
            tr("Rows without a reported loss, left out: {count}.", count=int(np.sum(~reported)))
        )
    gappy = [f.name for f in records.features if np.isnan(f.values[reported]).any()]
    if gappy:
        progress.warn(
            tr(
                "Rows that lack a predictor ({names}), left out: {count}.",
                names=listed(gappy),
                count=int(np.sum(reported & ~complete)),
            )
        )
    usable = reported & complete
    if records.event is not None and (nameless := usable & ~records.event.astype(bool)).any():
        progress.warn(tr("Rows without an event, left out: {count}.", count=int(nameless.sum())))
        usable &= ~nameless
    if usable.sum() < LEAST_ROWS:
        raise InhabitError(
            tr(
                "{layer} has {count} rows with a loss and every predictor, and training needs "
                "{least}. Add past events, or leave out predictors with gaps ({names}).",
                layer=records.name,
                count=int(usable.sum()),
                least=LEAST_ROWS,
                names=listed(gappy) or "–",
            )
        )
    if records.rain is not None and np.isnan(records.rain[usable]).all():
        raise InhabitError(
            tr("{layer}: the rainfall field is empty. Check RAIN_FIELD.", layer=records.name)
        )
    if not np.ptp(records.loss[usable]):
        raise InhabitError(
            tr(
                "{layer}: every row has the same loss, so there is nothing to learn. Check "
                "LOSS_FIELD.",
                layer=records.name,
            )
        )
    return np.flatnonzero(usable)


def _folds(event: Ints, names: list[str], layer_name: str, seed: int) -> Ints:
    if not names:
        return validation.random_folds(len(event), seed)
    if len(names) < _LEAST_EVENTS:
        raise InhabitError(
            tr(
                "{layer} has {count} usable events, and holding events out needs {least}. Add "
                "events. For a weaker test on random rows, leave EVENT_FIELD empty and rename "
                "any field “event”.",
                layer=layer_name,
                count=len(names),
                least=_LEAST_EVENTS,
            )
        )
    # Dealt out by size, so that no fold holds most of the rows.
    by_size = np.argsort(-np.bincount(event), kind="stable")
    return (np.argsort(by_size) % _MOST_FOLDS)[event]
