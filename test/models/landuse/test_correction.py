import numpy as np
import pytest
import shapely

from inhabit.models.landuse.correction import Correction, Predictions, correct, reach
from inhabit.models.landuse.features import describe_buildings, source_of
from inhabit.models.landuse.graph import STATUSES, LinkLimits, build_graph
from inhabit.models.landuse.labels import examples_of
from inhabit.models.landuse.sites import find_sites
from inhabit.models.landuse.validation.checking import Corrector
from inhabit.models.landuse.validation.plan import plan_test
from inhabit.models.progress import SILENT


def squares(x, y=0, side=10):
    x, y, half = np.broadcast_arrays(x, y, np.divide(side, 2))
    return shapely.box(x - half, y - half, x + half, y + half)


def graph_of(shapes, floors=2.0):
    return build_graph(find_sites(shapes, np.full(len(shapes), floors, float)), LinkLimits())


def bare(use):
    return Predictions(np.arange(len(use)), np.array(use), None, 3)


def town(seed, count=400):
    """Some footprints are repeated."""
    rng = np.random.default_rng(seed)
    x, y = rng.integers(0, 25, (2, count)) * 60
    probabilities = rng.dirichlet([1, 1, 1], count)
    labels = np.where(rng.random(count) < 0.2, rng.integers(0, 3, count), -1)
    return squares(x, y), probabilities, labels


def predicted(probabilities):
    return Predictions(
        np.arange(len(probabilities)), probabilities.argmax(axis=1), probabilities, 3
    )


def test_each_cut_and_unknown_floors():
    shapes = squares([0, 100, 201, 260, 320, 380, 440, 500], 0, [10, 10, 10, 10, 50, 50, 50, 50])
    graph = graph_of(shapes, [1, 7, 1, 8, 2, 4, np.nan, 40])
    assert [STATUSES[s] for s in graph.status] == [
        *("kept", "distance", "floors", "footprint", "floor_area", "kept", "kept")
    ]


@pytest.mark.parametrize(
    ("x", "use", "labels", "expected"),
    [
        ([0, 20, 40, 500], [0, 1, 0, 1], [-1] * 4, [0, 0, 0, 1]),
        ([0, 20, 40, 60, 80], [0, 1, 0, 1, 2], [-1] * 5, [0, 1, 0, 1, 2]),  # a tie
        ([0, 20, 40, 60], [0, 0, 0, 0], [-1, -1, -1, 2], [0, 0, 0, 2]),
        ([0, 0, 0, 20, 40], [1, 1, 1, 0, 0], [-1] * 5, [0] * 5),  # one site, one vote
        ([0, 20, 40], [0, -1, 0], [-1] * 3, [0, -1, 0]),
        ([0], [1], [-1], [1]),
    ],
)
def test_the_vote(x, use, labels, expected):
    result = correct(graph_of(squares(x)), bare(use), np.array(labels), Correction.VOTE)
    assert result.use.tolist() == expected


def test_smoothing_follows_its_formula():
    shapes, floors = squares([0, 20, 40, 60], 0, [10, 11, 12, 10]), np.array([2, 2, 3, np.nan])
    start = np.array([[0.5, 0.4, 0.1], [0.2, 0.5, 0.3], [0.6, 0.1, 0.3], [0, 0, 1]])
    steps = (np.diff(np.log1p(shapely.area(shapes))) / 0.5) ** 2 + np.nan_to_num(
        np.diff(floors)
    ) ** 2
    weights = np.diag(np.exp(-steps), 1) + np.diag(np.exp(-steps), -1)
    weights /= np.maximum(weights.sum(axis=1, keepdims=True), 1)
    weights += np.diag(1 - weights.sum(axis=1))
    smooth = start
    for _ in range(10):
        smooth = (start + weights @ smooth) / 2
        smooth[3] = start[3]
    labels = np.array([-1, -1, -1, 2])
    result = correct(graph_of(shapes, floors), predicted(start), labels, Correction.SMOOTHING)
    assert result.use.tolist() == (smooth / np.array([1, 1, 2]) ** 0.25).argmax(axis=1).tolist()
    assert result.support == pytest.approx(smooth[np.arange(4), result.use])


@pytest.mark.parametrize("method", Correction)
@pytest.mark.parametrize("seed", range(3))
def test_labels_stay_and_neither_row_order_nor_far_buildings_matter(method, seed):
    shapes, probabilities, labels = town(seed)
    graph, predictions = graph_of(shapes), predicted(probabilities)
    use = correct(graph, predictions, labels, method).use
    assert np.array_equal(use[labels >= 0], labels[labels >= 0])
    order = np.random.default_rng(seed).permutation(len(shapes))
    shuffled = graph_of(shapes[order])
    again = correct(shuffled, predicted(probabilities[order]), labels[order], method).use
    assert np.array_equal(again, use[order])
    assert np.array_equal(shuffled.cluster, graph.cluster)
    near = np.flatnonzero(reach(graph, method, graph.sites.of_row[:9]))
    assert np.array_equal(correct(graph, predictions.of(near), labels, method).use[:9], use[:9])


def test_a_repeated_footprint_is_never_on_both_sides_of_a_fold():
    shapes, probabilities, _ = town(0)
    shapes[::2] = shapely.transform(shapely.reverse(shapes[::2]), lambda xy: xy + 0.002)
    sites = graph_of(shapes).sites
    examples = examples_of(probabilities.argmax(axis=1), sites)
    place = np.round(shapely.bounds(shapes[examples.row])[:, :2]) @ (1, 1j)
    assert len(set(place)) < len(place)
    for fold in (
        examples.random_folds(1),
        examples.random_folds(1, 3),
        examples.spatial_folds(sites),
    ):
        assert len(set(zip(place, fold))) == len(set(place))


@pytest.mark.parametrize("method", [Correction.SMOOTHING, Correction.VOTE])
def test_hidden_labels_reach_no_step(method):
    """The labels are noise, and the classifier repeats any that it is shown."""
    shapes = np.tile(squares(*np.mgrid[:20, :15].reshape(2, -1) * 70), 2)
    labels = np.tile(np.random.default_rng(0).integers(0, 3, 300), 2)
    graph = graph_of(shapes)

    def parrot(known, rows, progress):
        use = np.where(np.isin(graph.sites.of_row[rows], known.site), labels[rows], 0)
        return Predictions(rows, use, np.eye(3)[use], 3)

    corrector = Corrector(graph, method, parrot, labels, examples_of(labels, graph.sites), 3, 1)
    check = corrector.check(
        plan_test(corrector.examples, graph.sites, 1, in_full=True), True, SILENT
    )
    for trial in (check.before, check.after):
        assert max(abs(trial.main.kappa), abs(trial.second.kappa)) < 0.15


def test_tuning_finds_the_distance_that_parts_the_groups():
    row = np.arange(300)
    shapes, truth = squares(row * 20 + row // 10 * 50), row // 10 % 3
    predictions = bare(np.where(row % 10 == 4, (truth + 1) % 3, truth))
    graph, labels = graph_of(shapes), np.where(row % 2 == 0, truth, -1)
    examples = examples_of(labels, graph.sites)
    corrector = Corrector(
        graph, Correction.VOTE, lambda _, rows, __: predictions.of(rows), labels, examples, 3, 1
    )
    assert corrector.tuned(SILENT).limits == LinkLimits(distance=50)
    plan = plan_test(examples, graph.sites, 1)
    assert corrector.check(plan, True, SILENT).after.main.accuracy == 1
    assert corrector.check(plan, False, SILENT).after.main.accuracy < 0.5


def test_context_of_a_terrace_with_a_repeat_and_an_unknown_height():
    shapes, floors = squares([0, 10, 20, 120, 10]), np.array([2, 4, np.nan, 6, 4])
    parcels = np.array([shapely.box(-10, -10, 40, 10)])
    features = describe_buildings(shapes, floors, find_sites(shapes, floors, parcels), parcels)
    found = {f.name: f.values for f in features}
    assert all(source_of(f.name) == f.source and len(f.name) <= 10 for f in features)
    assert found["wall_share"].tolist() == [0.25, 0.5, 0.25, 0, 0.5]
    assert (found["r50_n"][0], found["r200_n"][0], found["n5_floor"][0]) == (2, 3, 5)
    assert found["n5_dist"][0] == 50
    assert found["r50_far"][0] == pytest.approx(900 / (np.pi * 2500), abs=1e-4)
    assert found["shp_plot"][:4] == pytest.approx([0.9, 0.9, 0.9, np.nan], nan_ok=True)
    assert np.isnan(found["shp_farea"][2])
