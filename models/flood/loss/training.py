"""Fits the loss model, and tests it on events that it did not see."""

from __future__ import annotations

from dataclasses import astuple, dataclass

import numpy as np

from ...arrays import Floats, Ints, Mask, ratio
from ...features.feature import FeatureInfo, matrix
from ...learning import validation
from ...learning.intervals import share_covered
from ...progress import SILENT, Progress
from . import remarks
from .model import QUANTILES, Drop, Estimates, Fit, fit
from .records import Records, check_event_count, learnable_rows
from .skill import Skill, known_mean, skill

#: The ways to put an event's units in order of need.
RANKINGS = ("forest", "trend", "rain")
_MOST_FOLDS = 10
_LEAST_LEAD = 0.02


@dataclass(frozen=True)
class Training:
    """A fitted model, and its test on held-out events."""

    fit: Fit
    drop: Drop
    seed: int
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
        low = self.held_out.low[worst]
        high = self.held_out.high[worst]
        return share_covered(self.observed[worst], low, high)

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
        rules = [rule for rule in RANKINGS if rule in self.skills]
        means = [known_mean(self.skills[rule].correlations[events]) for rule in rules]
        return rules[int(np.argmax(np.nan_to_num(means, nan=-1)))]

    def unbeaten(self) -> list[str]:
        """The plain rules that the forest does not beat, each at what it is best at."""
        skills = self.skills
        forest = skills["forest"]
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


def train(
    records: Records, drop: Drop = Drop.NONE, seed: int = 21, progress: Progress = SILENT
) -> Training:
    """Fit the forest of Guo and Liu (2018), and test it on whole events that it did not see.

    records: at least 30 rows of three events. Without events, random rows are held out.
    drop: which weak predictors to leave out, judged anew in each fold.
    seed: the same seed and rows give the same model, in any order of rows.
    """
    values = matrix(records.features)
    used = learnable_rows(records, values, progress)
    event_names = []
    event = np.zeros(len(used), int)
    if records.event is not None:
        distinct, event = np.unique(records.event[used].astype(str), return_inverse=True)
        event_names = distinct.tolist()
        check_event_count(len(event_names), records.name)

    order = validation.content_order(records.loss[used], values[used], event)
    order = order[np.argsort(records.loss[used][order], kind="stable")]
    used = used[order]
    event = event[order]
    values = values[used]
    loss = records.loss[used]
    stock = np.full(len(used), np.nan) if records.stock is None else records.stock[used]
    fold = _event_folds(event) if event_names else validation.random_folds(len(used), seed)
    offered = [feature.info for feature in records.features]

    def predict(hidden: Mask, quiet: Progress) -> Floats:
        """A column for each part of the estimates, and three for the plain rules."""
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
        rain = np.where(np.isnan(rain), np.nanmedian(rain), rain)
        rules["rain"] = validation.in_proportion(loss, np.maximum(rain, 0), fold)

    whole = fit(offered, values, loss, event, drop, seed, progress.part(0.9, 1))
    training = Training(
        fit=whole,
        drop=drop,
        seed=seed,
        offered=offered,
        used=used,
        values=values,
        observed=loss,
        event=event,
        event_names=event_names,
        held_out=held_out,
        plain_width=width,
        skills={rule: skill(loss, predicted, event) for rule, predicted in rules.items()},
        out_of_bag_r2=validation.scores(loss, whole.grown.out_of_bag()[:, 0]).r2,
    )
    remarks.report_dropped(offered, whole.model.features, progress)
    for text in remarks.doubts(training.summary(), training.unbeaten()):
        progress.warn(text)
    return training


def _event_folds(event: Ints) -> Ints:
    """Events are dealt out by size, so that no fold holds most of the rows."""
    by_size = np.argsort(-np.bincount(event), kind="stable")
    return (np.argsort(by_size) % _MOST_FOLDS)[event]
