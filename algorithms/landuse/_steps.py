"""The steps that the single algorithms and the whole job share."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import isfinite
from typing import TYPE_CHECKING, Any

import numpy as np
import shapely
from qgis.core import QgsFeature, QgsWkbTypes

from ...models.arrays import Ints, Mask, batches, objects
from ...models.features.feature import Feature
from ...models.landuse.checking import Check, Corrector
from ...models.landuse.features import with_likely_floors
from ...models.landuse.graph import STATUSES, Cuts, Graph, build_graph
from ...models.landuse.labels import LEAST_LABELS, Classes, Confusion, examples_of, to_learn_from
from ...models.landuse.model import KIND, LandUseModel, Method
from ...models.landuse.training import Learner, Training, train, usable, warn_of_uneven_floors
from ...models.learning import model_file
from ...models.messages import InhabitError, tr
from ...models.progress import Progress
from ...models.tables.table import Table
from ..display import styles
from ..io.layer import Column, Layer, from_columns, with_geometry
from ..reports.landuse import status_names
from ._buildings import Stock, floor_settings

if TYPE_CHECKING:
    from ..framework.job import Job

ANSWERS = ("use", "use_prob", "use_corr", "use_seen", "use_test", "use_right", "changed")
GROUP_FIELDS = ("cluster", "changed")
_CUT_PARAMETERS = ("MAX_DISTANCE", "MAX_FLOORS", "MAX_FOOTPRINT", "MAX_FLOOR_AREA")
# Unlike the colours of the uses, over which the links are drawn.
_STATUS_COLOURS = ("#111111", "#c9ced3", "#0050ff", "#00c853", "#ff00e6")


def load_model(job: Job) -> tuple[LandUseModel, dict[str, Any]]:
    """The model, and the settings that it was trained with."""
    with model_file.opened(job.input_file("MODEL"), [KIND]) as saved:
        floors, height = map(str, saved.settings["floor_fields"])
        settings = {
            "floor_fields": (floors, height),
            "floor_height": float(saved.settings["floor_height"]),
            "seed": int(saved.settings["seed"]),
        }
        return LandUseModel.from_file(saved), settings


def train_and_save(
    job: Job,
    stock: Stock,
    features: Sequence[Feature],
    classes: Classes,
    labels: Ints,
    progress: Progress,
    takes_all: bool = False,
) -> tuple[Learner, Training]:
    name, seed = stock.layer.name, job.integer("SEED")
    examples = examples_of(labels, stock.sites, [feature.values for feature in features])
    examples = to_learn_from(examples, classes, seed, name, progress)
    warn_of_uneven_floors(stock.sites, examples, name, progress)
    features = usable(with_likely_floors(features, stock.sites), examples, name, progress)
    learner = Learner(features, classes, Method(job.choice("METHOD")), seed, takes_all)
    training = train(learner, examples, stock.sites, job.given("OUTPUT_REPORT"), progress)
    own = training.own.random
    set_scores(job, own)
    if job.given("OUTPUT_MODEL"):
        scores = {"accuracy": own.accuracy, "kappa": own.kappa, "macro_f1": own.macro_f1}
        scores["accuracy_majority"] = training.majority.random.accuracy
        model, places = training.fit.model, stock.frame.lon_lat(stock.sites.xy[examples.site])
        model = replace(model, seen=replace(model.seen, places=places))
        saved = model.to_file({"seed": seed, **floor_settings(job)}, scores)
        saved.save(job.output_file("OUTPUT_MODEL"))
    return learner, training


def learned_from(
    model: LandUseModel, fields: Sequence[Feature], stock: Stock, progress: Progress
) -> Mask:
    """The buildings that `model` was trained on, and those that repeat their footprints."""
    sites = stock.sites
    is_seen = np.zeros(len(sites) + 1, bool)  # the last stands for no site
    for batch in batches(len(sites), 100_000):
        progress.check()
        is_seen[:-1][batch] = model.seen.has_places(stock.frame.lon_lat(sites.xy[batch]))
    return is_seen[sites.of_row] | model.has_seen(fields)


def seen_column(is_seen: Mask) -> Column:
    return Column("use_seen", tr("Learned from"), is_seen, int)


def set_scores(job: Job, result: Confusion | None, suffix: str = "") -> None:
    scores = (result.accuracy, result.kappa) if result else (np.nan, np.nan)
    for name, value in zip(("ACCURACY", "KAPPA"), scores):
        job.results[name + suffix] = value if isfinite(value) else None


def read_graph(job: Job, stock: Stock, progress: Progress) -> Graph:
    return build_graph(stock.sites, Cuts(*map(job.number, _CUT_PARAMETERS)), progress)


def check_and_tune(
    job: Job, corrector: Corrector, progress: Progress
) -> tuple[Graph, Check | None]:
    """The graph to correct on, and the held-out scores where there are labels enough."""
    graph, check, tune = corrector.graph, None, job.flag("TUNE")
    count = len(np.unique(corrector.examples.site))
    if count >= LEAST_LABELS:
        check = corrector.check(tune, job.given("OUTPUT_REPORT"), progress.part(0, 0.85))
    elif tune:
        raise InhabitError(
            tr(
                "Tuning needs at least {least} labelled buildings that the classifier did not "
                "learn from, and there are {count}. Set LABEL_FIELD and MODEL, or untick TUNE.",
                least=LEAST_LABELS,
                count=count,
            )
        )
    if tune:
        graph = corrector.tuned(progress.part(0.85, 1))
        progress.note(
            tr(
                "Tuned limits: {distance:g} m, {floors:g} floors, {footprint:g} m² of footprint "
                "and {floor_area:g} m² of floor area.",
                **graph.cuts._asdict(),
            )
        )
    set_scores(job, check.after.random if check else None)
    set_scores(job, check.before.random if check else None, "_BEFORE")
    return graph, check


def use_column(name: str, alias: str, classes: Classes, use: Ints) -> Column:
    return Column(name, alias, classes.values(use), classes.python_type)


def group_columns(graph: Graph, before: Ints, after: Ints) -> list[Column]:
    changed = np.where(after >= 0, before != after, np.nan)
    return [
        Column(
            "cluster", tr("Group of linked buildings"), graph.sites.to_rows(graph.cluster + 1), int
        ),
        Column("changed", tr("Changed by the neighbours or a label"), changed, int),
    ]


def write_edges(job: Job, stock: Stock, graph: Graph) -> None:
    if not job.given("OUTPUT_EDGES"):
        return
    a, b = stock.layer.table.rows[graph.sites.lead[graph.edges]].T
    columns = [
        Column("row_a", tr("Row of one building"), a),
        Column("row_b", tr("Row of the other"), b),
        Column("status", tr("Kept, or why it is cut"), objects(STATUSES)[graph.status], str),
        Column("length", tr("Length (m)"), graph.gaps[0]),
        Column("d_floors", tr("Difference in floors"), graph.gaps[1]),
        Column("d_foot", tr("Difference in footprint (m²)"), graph.gaps[2]),
        Column("d_area", tr("Difference in floor area (m²)"), graph.gaps[3]),
    ]
    layer = stock.layer
    ends = shapely.get_coordinates(
        stock.frame.back(shapely.points(graph.sites.xy), layer.crs, layer.name)
    )

    def some(batch: slice) -> Layer:
        rows = from_columns("", [replace(each, values=each.values[batch]) for each in columns])
        lines = shapely.linestrings(ends[graph.edges[batch]])
        return with_geometry(rows, lines, layer.crs, QgsWkbTypes.Type.LineString)

    def features() -> Iterator[QgsFeature]:
        # Built as they are written: all at once, a city's links would hold up a cancel.
        for batch in batches(len(a), 20_000):
            yield from some(batch).features()

    edges = replace(some(slice(0)), table=Table("", {}, np.arange(len(a)) + 1), features=features)
    looks = dict(zip(STATUSES, zip(status_names(), _STATUS_COLOURS)))
    job.write("OUTPUT_EDGES", edges, (), styles.named("status", looks))
