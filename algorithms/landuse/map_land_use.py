from __future__ import annotations

from ...models.messages import tr
from ..framework import dependencies
from ..framework import parameters as p
from ..framework.base import About, Algorithm
from ..inputs import buildings
from . import _parameters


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
            _parameters.buildings(),
            _parameters.label_field(),
            buildings.floors_field("INPUT"),
            _parameters.parcels(),
            *p.advanced(
                *buildings.height_options("INPUT"),
                _parameters.method(),
                _parameters.correction("CORRECTION"),
                p.field(
                    "FEATURES",
                    tr("Further features"),
                    tr("Numeric fields to learn from as well, such as the year of building."),
                    optional=True,
                    several=True,
                ),
                *_parameters.link_limits(),
                *_parameters.poi_options(),
                p.seed(),
                p.overwrite_fields(),
            ),
            p.sink(
                "OUTPUT",
                tr("Land use"),
                tr("Gains use, use_prob, use_seen, cluster and changed."),
                p.POLYGONS,
            ),
            _parameters.edges_output(made=False),
            p.model_output(),
            p.report_output(),
            *_parameters.scores_before_and_after(),
        ]
