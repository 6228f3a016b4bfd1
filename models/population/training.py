"""Trains the population model, and tests it on zones that it did not see."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import astuple, dataclass

import numpy as np

from ..arrays import Floats, Ints, Mask
from ..features.feature import Feature
from ..learning import validation
from ..learning.insight import joint_contributions
from ..learning.intervals import share_covered
from ..learning.validation import Scores, scores
from ..messages import InhabitError, listed, tr
from ..progress import Progress
from .counts import Counts
from .zone_model import Estimates, Fit, Method, can_estimate, fit
from .zones import Zones

LEAST_ZONES = 20
# R² moves by about this much with the folds' seed, so a smaller lead proves nothing.
_LEAST_LEAD = 0.02


@dataclass(frozen=True)
class Comparison:
    """Held-out scores of one way to estimate people."""

    label: str
    random: Scores
    spatial: Scores


@dataclass(frozen=True)
class Training:
    fit: Fit
    units: Zones  # the zones, or pools of zones, that were learned from
    unit_of_zone: Ints  # -1 for a zone that was not
    estimates: Estimates  # of every zone; held-out for one with a count
    observed: Floats  # of the units
    predicted: Floats  # of the units, held-out
    model: Comparison
    rivals: list[Comparison]
    out_of_bag: Scores
    one_split: Scores  # the paper's 8:2
    covered: float  # the share of held-out counts inside their 90% interval

    @property
    def best_rival(self) -> Comparison:
        return min(self.rivals, key=lambda rival: -np.nan_to_num(rival.random.r2))

    @property
    def adds_nothing(self) -> bool:
        return not self.model.random.r2 > self.best_rival.random.r2 + _LEAST_LEAD

    def first_zones(self) -> Ints:
        """One zone of each unit."""
        units, first = np.unique(self.unit_of_zone, return_index=True)
        return first[units >= 0]

    def summary(self) -> dict[str, float]:
        return {
            "r2": self.model.random.r2,
            "mae": self.model.random.mae,
            "r2_spatial": self.model.spatial.r2,
            "r2_best_rival": self.best_rival.random.r2,
            "covered": self.covered,
            "zones": len(self.observed),
        }


@dataclass(frozen=True)
class Interaction:
    zone: int
    observed: float
    predicted: float
    features: list[str]
    contribution: float


def usable(features: Sequence[Feature], layer_name: str, progress: Progress) -> list[Feature]:
    """The features that hold any value."""
    empty = [feature.name for feature in features if feature.is_empty]
    if len(empty) == len(features):
        raise InhabitError(
            tr(
                "{layer} has no features to learn from. Choose FEATURES, or first add night-light, "
                "POI or building statistics.",
                layer=layer_name,
            )
        )
    if empty:
        progress.note(tr("Features without any value, left out: {names}.", names=listed(empty)))
    return [feature for feature in features if feature.name not in empty]


def train(
    zones: Zones, counts: Counts, method: Method, seed: int, layer_name: str, progress: Progress
) -> Training:
    pools, totals = zones.pooled(counts), counts.totals()
    learned = _learnable(pools, totals, layer_name, progress)
    learned = learned[
        validation.content_order(totals[learned], pools.xy[learned].round(), pools.values[learned])
    ]
    units, observed = pools[learned], totals[learned]
    unit_of_pool = np.full(counts.pools, -1)
    unit_of_pool[learned] = np.arange(len(learned))
    unit = unit_of_pool[counts.pool]

    def estimate(hidden: Mask, quiet: Progress) -> tuple[Mask, Estimates]:
        members = (unit >= 0) & hidden[unit]
        model = fit(units[~hidden], observed[~hidden], method, seed, quiet).model
        return members, model.predict(zones[members], quiet)

    def cross_validate(fold: Ints, progress: Progress) -> Floats:
        """Zones × the four parts of an estimate."""
        parts = np.full((len(unit), 4), np.nan)
        for _, (members, estimates) in validation.each_fold(fold, estimate, progress):
            parts[members] = np.column_stack(astuple(estimates))
        return parts

    def of_units(values: Floats) -> Floats:
        return counts.add_up(values)[learned]

    folds = validation.random_folds(len(learned), seed), validation.spatial_folds(units.xy)
    parts = cross_validate(folds[0], progress.part(0, 0.43))
    spatial = of_units(cross_validate(folds[1], progress.part(0.43, 0.86))[:, 0])
    final = fit(units, observed, method, seed, progress.part(0.86, 0.98))
    rest = final.model.predict(zones[unit < 0], progress.part(0.98, 1))
    parts[unit < 0] = np.column_stack(astuple(rest))
    predicted, low, high = (of_units(part) for part in parts.T[:3])
    training = Training(
        final,
        units,
        unit,
        Estimates(*parts.T),
        observed,
        predicted,
        Comparison(tr("This model"), scores(observed, predicted), scores(observed, spatial)),
        _rivals(units, observed, folds),
        scores(observed, final.out_of_bag),
        scores(observed[folds[0] == 0], predicted[folds[0] == 0]),
        share_covered(observed, low, high),
    )
    if training.adds_nothing:
        progress.warn(verdict(training))
    _warn_of_zeros(totals, counts.add_up(parts[:, 0]), observed, progress)
    return training


def verdict(training: Training) -> str:
    values = {
        "r2": round(training.model.random.r2, 2) + 0.0,  # never "-0.00"
        "rival": training.best_rival.label,
        "rival_r2": round(training.best_rival.random.r2, 2) + 0.0,
    }
    if training.adds_nothing:
        return tr(
            "The model adds nothing here. On zones that it did not see, its R² is {r2:.2f}, and "
            "the plain rule “{rival}” reaches {rival_r2:.2f}.",
            **values,
        )
    return tr(
        "On zones that it did not see, the model reaches R² {r2:.2f}. The best plain rule, "
        "“{rival}”, reaches {rival_r2:.2f}.",
        **values,
    )


def worst_interactions(training: Training, count: int, progress: Progress) -> list[Interaction]:
    """The three strongest sets of features in each of the worst-predicted units."""
    worst = np.argsort(-np.abs(training.predicted - training.observed))[:count]
    grown, names = training.fit.grown, [feature.name for feature in training.units.features]
    found = []
    for unit, joint in zip(worst, joint_contributions(grown, grown.rows[worst], progress)):
        sets = sorted((-abs(value), key) for key, value in joint.items() if len(key) > 1)
        figures = training.first_zones()[unit], training.observed[unit], training.predicted[unit]
        found += [Interaction(*figures, [names[i] for i in key], joint[key]) for _, key in sets[:3]]
    return found


def scores_elsewhere(
    seen: Mask, zones: Zones, counts: Counts, estimates: Estimates, progress: Progress
) -> dict[str, Scores]:
    """A saved model's scores on the counts of zones that it never saw, and then plain rules'."""
    pools, totals = zones.pooled(counts), counts.totals()
    counted = np.flatnonzero((totals > 0) & can_estimate(pools))
    seen = counts.add_up(seen)[counted] > 0
    if seen.any():
        progress.warn(
            tr(
                "Counted zones on ground that the saved model learned from, whose pop_est is not "
                "held-out and is not scored: {count}.",
                count=int(seen.sum()),
            )
        )
    counted = counted[~seen]
    if len(counted) < validation.FOLDS:
        return {}
    counted = counted[np.argsort(totals[counted])]
    observed, fold = totals[counted], np.arange(len(counted)) % validation.FOLDS
    rivals = {r.label: r.random for r in _rivals(pools[counted], observed, (fold, fold))}
    return {tr("This model"): scores(observed, counts.add_up(estimates.people)[counted]), **rivals}


def _learnable(pools: Zones, totals: Floats, layer_name: str, progress: Progress) -> Ints:
    learned = np.flatnonzero((totals > 0) & can_estimate(pools))
    if len(learned) < LEAST_ZONES:
        raise InhabitError(
            tr(
                "{layer} has too few zones to learn from: {count} have a count above 0 and "
                "features, and at least {least} are needed. Use smaller zones or a saved model, "
                "or allocate the counts to buildings directly.",
                layer=layer_name,
                count=len(learned),
                least=LEAST_ZONES,
            )
        )
    if gaps := int(np.isnan(pools.values[learned]).any(axis=1).sum()):
        progress.note(
            tr(
                "Zones with gaps in their features, filled with the training zones' medians: "
                "{count}.",
                count=gaps,
            )
        )
    return learned


def _rivals(units: Zones, observed: Floats, folds: Sequence[Ints]) -> list[Comparison]:
    """People in proportion to one quantity, at the rate of the other folds."""
    quantities = {
        tr("The same in every zone"): np.ones(len(observed)),
        tr("Area only"): units.area,
        tr("Footprint only"): units.column("bld_foot"),
        tr("Floor area only"): units.column("bld_area"),
    }

    def score(quantity: Floats, fold: Ints) -> Scores:
        return scores(observed, validation.in_proportion(observed, quantity, fold))

    return [
        Comparison(label, *(score(quantity, fold) for fold in folds))
        for label, quantity in quantities.items()
        if quantity is not None and np.isfinite(quantity).all()
    ]


def _warn_of_zeros(totals: Floats, expected: Floats, observed: Floats, progress: Progress) -> None:
    if zeros := int(np.sum(totals == 0)):
        progress.note(
            tr(
                "Zones with a count of 0, which keep it but are left out of the fit: {count}.",
                count=zeros,
            )
        )
    doubtful = (totals == 0) & (expected > np.quantile(observed, 0.1))
    if doubtful.any():
        progress.warn(
            tr(
                "Zones with a count of 0 where the model expects many people: {count} (about "
                "{people:,.0f} people). If 0 means “missing” there, empty those cells.",
                count=int(doubtful.sum()),
                people=expected[doubtful].sum(),
            )
        )
