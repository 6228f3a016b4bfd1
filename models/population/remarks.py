"""What the user is told of a population run."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import shapely

from ..arrays import Floats, Mask, Shapes, Texts
from ..features.feature import Feature
from ..messages import InhabitError, listed, tr
from ..progress import Progress
from .model import Population
from .scoring import Validation
from .zones import Zones


def too_few_zones(layer_name: str, count: int, least: int) -> InhabitError:
    return InhabitError(
        tr(
            "{layer} has too few zones to learn from: {count} have a count above 0 and features, "
            "and at least {least} are needed. The default method of “Estimate population” needs "
            "only two.",
            layer=layer_name,
            count=count,
            least=least,
        )
    )


def too_few_totals(layer_name: str, count: int) -> InhabitError:
    return InhabitError(
        tr(
            "{layer} has too few totals to learn from: {count}. At least two are needed, and one "
            "above 0. Use a saved model, or allocate the count to buildings directly.",
            layer=layer_name,
            count=count,
        )
    )


def only_zeros(layer_name: str) -> InhabitError:
    return InhabitError(
        tr(
            "{layer}: every count to learn from is 0. Check that POPULATION_FIELD is the right "
            "field, and that the inputs cover the peopled zones.",
            layer=layer_name,
        )
    )


def part_exceeds_whole(table_name: str, row: int, field: str) -> InhabitError:
    return InhabitError(
        tr(
            "{table}, row {row}: “{field}” holds more people than the zone. Choose fields "
            "that are parts of the people being shared out.",
            table=table_name,
            row=row,
            field=field,
        )
    )


def no_floors(layer_name: str) -> InhabitError:
    return InhabitError(
        tr(
            "Floor area needs the floors of {layer}. Set FLOORS_FIELD or HEIGHT_FIELD.",
            layer=layer_name,
        )
    )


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


def note_gaps(zones: Zones, progress: Progress) -> None:
    if gaps := int(np.isnan(zones.values).any(axis=1).sum()):
        progress.note(
            tr(
                "Zones with gaps in their features, filled with the training zones' medians: "
                "{count}.",
                count=gaps,
            )
        )


def verdict(validation: Validation) -> str:
    values = {
        "r2": round(validation.model.random.r2, 2) + 0.0,  # never "-0.00"
        "rival": validation.best_rival.label,
        "rival_r2": round(validation.best_rival.random.r2, 2) + 0.0,
    }
    if validation.adds_nothing:
        return tr(
            "The model adds nothing here. On counts that it did not see, its R² is {r2:.2f}, and "
            "the plain rule “{rival}” reaches {rival_r2:.2f}.",
            **values,
        )
    return tr(
        "On counts that it did not see, the model reaches R² {r2:.2f}, where 1 is perfect. The "
        "best plain rule, “{rival}”, reaches {rival_r2:.2f}.",
        **values,
    )


def warn_of_results(population: Population, names: Texts, progress: Progress) -> None:
    warn_of_incomplete(population.is_incomplete, population.final, names, progress)
    _warn_of_zeros(population, names, progress)
    warn_of_doubtful(population, progress)


def _warn_of_zeros(population: Population, names: Texts, progress: Progress) -> None:
    counts = population.final[population.source == "counted"]
    if not counts.any():
        return
    expected = population.estimates.people
    is_zero = (population.source == "counted") & (population.final == 0)
    small, median = np.quantile(counts[counts > 0], [0.1, 0.5])
    # Where zones are of like size, even the small ones hold many people.
    is_doubtful = is_zero & (expected > min(small, median / 4))
    if is_doubtful.any():
        progress.warn(
            tr(
                "Zones with a count of 0 where the model expects many people: {count} (about "
                "{people:,.0f} people): {names}. If 0 means “missing” there, empty those cells, or "
                "tick ZERO_IS_MISSING.",
                count=int(is_doubtful.sum()),
                people=expected[is_doubtful].sum(),
                names=_largest_first(names, is_doubtful, expected),
            )
        )


def warn_of_incomplete(
    is_incomplete: Mask, people: Floats, names: Texts, progress: Progress
) -> None:
    if is_incomplete.any():
        progress.warn(
            tr(
                "Zones whose buildings look incomplete: {count} ({names}). They have far fewer "
                "than their people or their surroundings suggest, so their estimates are unsure, "
                "and the buildings that they have may get too many people.",
                count=int(is_incomplete.sum()),
                names=_largest_first(names, is_incomplete, people, 20),
            )
        )


def warn_of_doubtful(population: Population, progress: Progress) -> None:
    estimates = population.estimates
    is_relied_on = population.source != "counted"
    if unknown := int(np.sum(np.isnan(estimates.people) & is_relied_on)):
        progress.warn(
            tr("Zones without area or features, whose estimate is NULL: {count}.", count=unknown)
        )
    outside = int(np.sum((estimates.in_range == 0) & is_relied_on))
    if outside > is_relied_on.sum() / 5:
        progress.warn(
            tr(
                "{count} of {total} estimated zones are unlike any that the model learned from "
                "(in_range is 0). Its scores and intervals do not hold for them.",
                count=outside,
                total=int(is_relied_on.sum()),
            )
        )


def warn_of_unplaced(unplaced: Floats, unknown_buildings: int, progress: Progress) -> None:
    if (unplaced > 0).any():
        progress.warn(
            tr(
                "{people:,.0f} people are in no building, as their zones have none to live in "
                "(zones: {count}). They are in the output of unplaced people, OUTPUT_UNPLACED.",
                people=np.nansum(unplaced),
                count=int(np.sum(unplaced > 0)),
            )
        )
    if unknown_buildings:
        progress.warn(
            tr(
                "Buildings whose people are NULL, as their zone has no count or they have no "
                "weight: {count}.",
                count=unknown_buildings,
            )
        )


def refuse_shapeless(zones: Shapes, people: Floats, names: Texts) -> None:
    is_lost = shapely.is_empty(zones) & (people > 0)
    if is_lost.any():
        raise InhabitError(
            tr(
                "{people:,.0f} people would be lost from the grid, as their zones have no shape: "
                "{names}. Give those zones a shape, or filter them out.",
                people=people[is_lost].sum(),
                names=listed(names[is_lost]),
            )
        )


def tell_of_known_ground(
    seen: int, carried: int, not_carried: int, holds_figures: bool, progress: Progress
) -> None:
    """Of the zones on a saved model's own ground: those with a count, and those without."""
    if seen:
        progress.warn(
            tr(
                "Counted zones on ground that the saved model learned from, whose pop_est is not "
                "held-out and is not scored: {count}.",
                count=seen,
            )
        )
    if carried:
        progress.note(
            tr("Zones whose pop_final is carried on from the training run: {count}.", count=carried)
        )
    if not_carried and holds_figures:
        progress.warn(
            tr(
                "Zones on the model's own ground whose boundaries have changed, so that no count "
                "is carried on: {count}. Their figures are plain estimates, and a difference from "
                "the census is no sign of change.",
                count=not_carried,
            )
        )
    elif not_carried:
        progress.warn(
            tr(
                "This model file is of format 1, which holds no counts to carry on. A difference "
                "from the census is therefore no sign of change. Train it again to compare years."
            )
        )


def _largest_first(names: Texts, chosen: Mask, sizes: Floats, most: int = 8) -> str:
    return listed(names[chosen][np.argsort(-sizes[chosen], kind="stable")], most)
