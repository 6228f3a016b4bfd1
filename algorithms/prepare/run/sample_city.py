"""Makes the sample city, and writes its files."""

from __future__ import annotations

from dataclasses import dataclass

from ....models.messages import tr
from ....models.sample import build_dataset, make_city
from ....models.sample_catalogue import datasets
from ...io.context import Context, Output
from .sample_files import SampleFolder


@dataclass(frozen=True)
class Options:
    scale: float
    load_layers: bool
    seed: int
    output: Output


def run(options: Options, context: Context) -> None:
    wanted = datasets()
    folder = SampleFolder(context, options.output, wanted)
    city = make_city(options.scale, options.seed, context.progress.part(0, 0.1))
    writing = context.progress.part(0.1, 1)
    for number, dataset in enumerate(wanted):
        progress = writing.step(number, len(wanted))
        content = build_dataset(dataset.name, city, progress.part(0, 0.1))
        folder.add(dataset, content, progress.part(0.1, 1))
    folder.describe(options.scale, options.seed)
    if options.load_layers:
        folder.load()
    context.progress.note(
        tr(
            "Made a synthetic city of {people:,} people in {streets:,} streets and "
            "{buildings:,} buildings.",
            people=city.streets.people.sum(),
            streets=len(city.streets.name),
            buildings=len(city.buildings.place),
        )
    )
