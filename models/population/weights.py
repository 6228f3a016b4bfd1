"""Learns how many people a building holds, from the zones' totals alone.

weight = footprint × exp(β · terms), by penalised quasi-Poisson likelihood. The penalty pulls β to
a plain rule, which prevails where there are few zones or they say little.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_matrix

from ..arrays import Floats, Ints, Mask, Texts
from ..progress import Progress

LEAST_ZONES = 5
MOST_USES = 50
# What is believed of a coefficient before the data speak, as a standard deviation.
_PRIOR_LINEAR, _PRIOR_CURVED, _PRIOR_USE = 0.5, 0.1, 1.5


@dataclass(frozen=True)
class Terms:
    values: Floats  # buildings × terms, centred; the first is the constant
    prior: Floats
    plain_rules: Floats  # rules × terms: the β of footprint, building count and floor area


def building_terms(
    footprint: Floats, floors: Floats, poi_density: Floats | None, use: Texts | None
) -> Terms:
    """`floors` are all known or all NaN."""
    size = _centred(np.log(footprint))
    # Beyond the bulk of the buildings a fitted curve would run away, so it is held level there.
    held_size = _held(size)
    terms = [(np.ones(len(size)), 1e3), (size, _PRIOR_CURVED)]
    has_floors = bool(np.isfinite(floors).all())
    if has_floors:
        height = _centred(np.log(floors))
        held_height = _held(height)
        terms += [(height, _PRIOR_CURVED), (held_height, _PRIOR_LINEAR)]
        terms += [(held_height**2, _PRIOR_CURVED), (held_size * held_height, _PRIOR_CURVED)]
    terms += [(held_size, _PRIOR_LINEAR), (held_size**2, _PRIOR_CURVED)]
    if poi_density is not None:
        terms.append((_held(_centred(np.log1p(poi_density))), _PRIOR_LINEAR))
    if use is not None:
        terms += [(use == name, _PRIOR_USE) for name in sorted(set(use) - {None})]
    rules = np.zeros((3, len(terms)))
    rules[1, 1] = -1
    rules[2, 2] = has_floors
    values, prior = zip(*terms)
    return Terms(np.column_stack(values), np.array(prior), rules)


def learn(
    terms: Terms, footprint: Floats, pool: Ints, totals: Floats, known: Mask, progress: Progress
) -> Floats:
    """Every building's expected people, learned from the pools that are `known`."""
    members = np.flatnonzero(known[pool])
    row = (np.cumsum(known) - 1)[pool[members]]
    adding = csr_matrix((footprint[members], (row, members)), (known.sum(), len(pool)))
    observed = totals[known]

    def rates(beta: Floats) -> Floats:
        return np.exp(np.clip(terms.values @ beta, -50, 50))

    def deviance(expected: Floats) -> float:
        return float(2 * np.sum(observed * np.log(observed / expected) - observed + expected))

    rules = terms.plain_rules.copy()
    rules[:, 0] = [np.log(observed.sum() / (adding @ rates(rule)).sum()) for rule in rules]
    centre = min(rules, key=lambda rule: deviance(adding @ rates(rule)))
    beta, precision = centre, terms.prior**-2.0
    rate = rates(beta)
    expected, fitted = adding @ rate, 1.0
    for _ in range(30):
        progress.check()
        # Real zones scatter far more than Poisson counts; unscaled, they would drown the penalty.
        dispersion = max(deviance(expected) / max(len(observed) - fitted, 1), 1)
        slopes = adding.multiply(rate).tocsr() @ terms.values
        information = slopes.T @ (slopes / expected[:, None]) / dispersion
        gradient = slopes.T @ (observed / expected - 1) / dispersion - precision * (beta - centre)
        covariance = np.linalg.inv(information + np.diag(precision))
        fitted, step = float(np.trace(covariance @ information)), covariance @ gradient
        before = deviance(expected) / dispersion + precision @ (beta - centre) ** 2
        for _ in range(20):
            rate = rates(beta + step)
            expected = adding @ rate
            if deviance(expected) / dispersion + precision @ (beta + step - centre) ** 2 <= before:
                break
            step = step / 2
        beta = beta + step
        if np.abs(step).max() < 1e-3:
            break
    return footprint * rates(beta)


def _centred(values: Floats) -> Floats:
    return values - values.mean()


def _held(values: Floats) -> Floats:
    return np.clip(values, *np.quantile(values, (0.005, 0.995)))
