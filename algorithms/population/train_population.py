from __future__ import annotations

from typing import TYPE_CHECKING

from ...models.messages import tr
from ..framework import dependencies
from ..framework import parameters as p
from ..framework.base import About, Algorithm
from . import _inputs

if TYPE_CHECKING:
    from ..framework.job import Job


class TrainPopulation(Algorithm):
    NAME = "trainpopulation"
    NEEDS = dependencies.LEARNING

    def about(self) -> About:
        return About(
            tr("Train a population model"),
            tr(
                "Learns people from the features of counted zones, and tests the model on zones "
                "that it did not see.\n\n"
                "It needs at least 20 zones with a count. A count of 0 is kept but not learned "
                "from, as it often means “missing”. The report sets the scores beside plain rules."
            ),
            tr("population, random forest, train, cross-validation, census"),
        )

    def define(self) -> list[p.Definition]:
        return [
            p.source("INPUT", tr("Zones"), tr("Zones with counts and features."), p.POLYGONS),
            p.figures_field(
                "POPULATION_FIELD",
                tr("Count field"),
                tr("People counted; NULL if unknown."),
                usual="pop",
            ),
            p.field(
                "FEATURES",
                tr("Features"),
                tr("Left empty, all the night-light, POI and building fields are used."),
                optional=True,
                several=True,
            ),
            *p.advanced(
                _inputs.method(),
                _inputs.pool_field(),
                *_inputs.training_options(),
                p.overwrite_fields(),
            ),
            p.sink(
                "OUTPUT",
                tr("Held-out estimates"),
                tr(
                    "Gains pop_est, made without the zone's own count, its error pop_err, pop_lo, "
                    "pop_hi, in_range, pop_final and pop_km2."
                ),
                p.POLYGONS,
            ),
            *_inputs.training_outputs(),
        ]

    def compute(self, job: Job) -> None:
        from ...models.population.model import Method
        from ...models.population.training import usable
        from ...models.population.zones import describe, own_features, paper_features, source_of
        from ..display import styles
        from ..inputs.read.model_features import chosen_features
        from ..reports import population as pages
        from . import _steps as steps

        layer = job.layer("INPUT", all_fields=True)
        added = [*steps.ESTIMATE_FIELDS, *steps.COUNT_FIELDS]
        job.reserve(layer, added)
        counts = steps.read_counts(job, layer)
        names = job.fields("FEATURES") or own_features(layer.fields.names())
        features = chosen_features(layer, names, [job.text("POPULATION_FIELD"), *added], source_of)
        is_paper = job.choice("METHOD") == Method.PAPER
        if is_paper and not job.given("FEATURES"):
            features = paper_features(features)
        frame = job.frame(layer)
        shapes = steps.read_zones(job, layer, frame)
        zones = describe(shapes, usable(features, layer.name, job.progress), not is_paper)
        training = steps.train_and_save(job, layer, frame, zones, counts, {}, job.progress)
        columns = {
            c.name: c for c in steps.estimate_columns(job, zones, counts, training.estimates)
        }
        style = styles.diverging("pop_err", columns["pop_err"].values, "in_range")
        job.write("OUTPUT", layer, list(columns.values()), style)

        def report() -> pages.Report:
            sections = [
                pages.error_map(
                    shapes, columns["pop_err"].values, style, training.estimates.in_range
                ),
                pages.balance(counts, columns["pop_final"].values, None),
                *steps.training_sections(job, layer, training),
            ]
            return pages.estimate_report(counts, training.estimates, training, None, sections)

        job.report(report)
