from __future__ import annotations

from qgis.core import (
    QgsProcessingOutputRasterLayer,
    QgsProcessingOutputVectorLayer,
    QgsProcessingParameterFolderDestination,
)

from ...models.messages import tr
from ...models.sample_catalogue import DEFAULT_SEED, LARGEST_SCALE, PAPER_SCALE, Dataset, datasets
from ..framework import parameters as p
from ..framework.base import About, Algorithm


class SampleCity(Algorithm):
    NAME = "samplecity"

    def about(self) -> About:
        return About(
            tr("Create a sample city"),
            tr(
                "Makes up a Chinese city to try the other algorithms on: streets, a census table, "
                "night lights, POIs, buildings and parcels, and counties around it with "
                "rain, rivers and past floods.\n\n"
                "Everything in it is synthetic. Fields that begin with true_ hold the truth to "
                "check results against, and README.txt in the folder describes each file."
            ),
            tr("sample, example, demo, tutorial, synthetic, test data"),
        )

    def define(self) -> list[p.Definition]:
        sizes = tr(
            "1 gives 60 streets and 4,000 buildings. {paper} gives 199 streets, 120,000 buildings "
            "and 170,000 POIs. {largest}, the limit, gives ten times that.",
            paper=PAPER_SCALE,
            largest=LARGEST_SCALE,
        )
        folder = QgsProcessingParameterFolderDestination("OUTPUT", tr("Folder"))
        return [
            p.number("SCALE", tr("Scale"), sizes, 1, 1, LARGEST_SCALE),
            p.flag(
                "LOAD_LAYERS",
                tr("Add the layers to the project"),
                tr("Untick it in a model that only reads them."),
                True,
            ),
            *p.advanced(
                p.integer(
                    "SEED", tr("Random seed"), tr("Each seed gives another city."), DEFAULT_SEED
                )
            ),
            p.described(
                folder, tr("Gets one file a layer. Only an earlier sample is ever replaced.")
            ),
            *(_output(dataset) for dataset in datasets()),
        ]


def _output(dataset: Dataset) -> p.Definition:
    if dataset.file.endswith(".tif"):
        return QgsProcessingOutputRasterLayer(dataset.output, dataset.title)
    kind = p.TABLE if dataset.file.endswith(".csv") else p.SHAPES
    return QgsProcessingOutputVectorLayer(dataset.output, dataset.title, kind)
