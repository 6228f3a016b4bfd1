from __future__ import annotations

from typing import TYPE_CHECKING

from ...models.messages import tr
from ..framework import dependencies
from ..framework import parameters as p
from ..framework.base import About, Algorithm
from ..inputs import buildings
from . import _inputs

if TYPE_CHECKING:
    from ..framework.job import Job


class MapLandUse(Algorithm):
    NAME = "maplanduse"
    NEEDS = dependencies.LEARNING

    def about(self) -> About:
        return About(
            tr("Map land use"),
            tr(
                "From a few hundred labelled buildings to a use for every building.\n\n"
                "It measures shape and context, trains a classifier and corrects it by each "
                "building's neighbours. Labels never change. The scores come from labels hidden "
                "from every step. Label buildings drawn at random from the whole town, and give "
                "floors or heights if you have them."
            ),
            tr("land use, building function, classify, Gabriel graph, random forest"),
        )

    def define(self) -> list[p.Definition]:
        return [
            _inputs.buildings(),
            _inputs.label_field(),
            buildings.floors_field("INPUT"),
            _inputs.parcels(),
            *p.advanced(
                *buildings.height_options("INPUT"),
                _inputs.method(),
                _inputs.correction("CORRECTION"),
                p.field(
                    "FEATURES",
                    tr("Further features"),
                    tr("Numeric fields to learn from as well, such as the year of building."),
                    optional=True,
                    several=True,
                ),
                *_inputs.cuts(),
                *_inputs.poi_options(),
                p.seed(),
                p.overwrite_fields(),
            ),
            p.sink(
                "OUTPUT",
                tr("Land use"),
                tr("Gains use, use_prob, use_seen, cluster and changed."),
                p.POLYGONS,
            ),
            _inputs.edges_output(made=False),
            p.model_output(),
            p.report_output(),
            *_inputs.scores(with_before=True),
        ]

    def compute(self, job: Job) -> None:
        import numpy as np

        from ...models.landuse.checking import Corrector
        from ...models.landuse.correction import Correction, correct
        from ...models.landuse.features import source_of
        from ...models.landuse.labels import read_classes
        from ...models.landuse.training import beliefs_of
        from ..display import styles
        from ..inputs.read.model_features import chosen_features
        from ..io.layer import Column
        from ..reports import landuse as pages
        from . import _steps as steps
        from ._buildings import measured, read_buildings, read_stock

        layer, label_field, part = read_buildings(job), job.text("LABEL_FIELD"), job.progress.part
        job.reserve(layer, ["use", "use_prob", "use_seen", *steps.GROUP_FIELDS])
        classes, (labels,) = read_classes(layer.table, [label_field], job.progress)
        answers = [label_field, *steps.ANSWERS]
        further = chosen_features(layer, job.fields("FEATURES"), answers, source_of)
        stock = read_stock(job, layer, part(0, 0.1))
        features = list(
            {f.name: f for f in (*further, *measured(job, stock, part(0.1, 0.4)))}.values()
        )
        stock.thin()
        learner, training = steps.train_and_save(
            job, stock, features, classes, labels, part(0.4, 0.6)
        )
        del features  # the learner keeps those that it uses
        graph = steps.read_graph(job, stock, part(0.6, 0.7))
        method = Correction(job.choice("CORRECTION"))
        corrector = Corrector(
            graph, method, learner.beliefs, labels, training.examples, len(classes), learner.seed
        )
        graph, check = steps.check_and_tune(job, corrector, part(0.7, 0.8))
        first = beliefs_of(
            training.fit.model, learner.fields, np.arange(len(layer)), part(0.8, 0.95)
        )
        result = correct(graph, first, labels, method, part(0.95, 1))
        use = steps.use_column("use", tr("Use"), classes, result.use)
        columns = [use, Column("use_prob", tr("Probability of the use"), result.support)]
        columns.append(steps.seen_column(labels >= 0))
        style = styles.categories("use", use.values)
        job.write(
            "OUTPUT", layer, columns + steps.group_columns(graph, first.use, result.use), style
        )
        steps.write_edges(job, stock, graph)

        def report() -> pages.Report:
            drawn = pages.use_map(stock.shapes, use.values[:: stock.step], style)
            outcome = pages.Outcome(classes, labels, first.use, result.use, graph, check)
            return pages.whole_report(learner, training, outcome, drawn, job.progress.quiet())

        job.report(report)
