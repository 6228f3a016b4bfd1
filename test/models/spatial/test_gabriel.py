from itertools import combinations

import numpy as np
import pytest

from inhabit.models.spatial import gabriel
from inhabit.models.spatial.gabriel import gabriel_edges


def by_definition(xy):
    rows = np.sort(np.unique(xy, axis=0, return_index=True)[1])
    squared = ((xy[rows, None] - xy[rows]) ** 2).sum(axis=2)
    return [
        [rows[a], rows[b]]
        for a, b in combinations(range(len(rows)), 2)
        if np.sum(squared[a, b] >= squared[a] + squared[b]) == 2
    ]


def grid(columns, rows):
    return np.mgrid[:columns, :rows].reshape(2, -1).T.astype(float)


def layouts():
    rng = np.random.default_rng(0)
    scattered = rng.random((200, 2))
    return {
        "scattered": scattered,
        "far from the origin": scattered * 300 + (500_000, 3_840_000),
        "villages": rng.normal(size=(200, 2)) + rng.integers(0, 3, (200, 2)) * 500,
        "a stray": np.vstack([scattered * 100, (-4e6, 3e6)]),
        "grid": grid(14, 13) * (10, 15),
        "turned grid": grid(12, 12) @ [[3, 4], [-4, 3]],
        "grid with gaps and repeats": rng.integers(0, 14, (200, 2)).astype(float),
        "level line": grid(60, 1),
        "sloping line": rng.permutation(90)[:, None] * np.array([3.0, 7.0]),
        "circle": np.array([(x, y) for x, y in grid(131, 131) - 65 if x * x + y * y == 65**2]),
        "all at one place": np.ones((30, 2)),
        **{f"{count} points": scattered[:count] for count in (0, 1, 2, 3, 4, 16, 17)},
        "right angle": grid(2, 2)[:3],
        "three in line": grid(3, 1),
    }


@pytest.mark.parametrize("tile", [15_000, 70])
@pytest.mark.parametrize("name", layouts())
def test_the_graph_is_the_definition(name, tile, monkeypatch):
    monkeypatch.setattr(gabriel, "_TILE", tile)
    xy = layouts()[name]
    assert gabriel_edges(xy).tolist() == by_definition(xy)


@pytest.mark.parametrize("seed", range(3))
def test_tiles_change_nothing(seed, monkeypatch):
    rng = np.random.default_rng(seed)
    xy = (
        rng.normal(size=(6000, 2)) * rng.choice([1, 30], (6000, 1))
        + rng.integers(0, 3, (6000, 2)) * 90
    )
    whole = gabriel_edges(xy)
    monkeypatch.setattr(gabriel, "_TILE", 500)
    assert np.array_equal(gabriel_edges(xy), whole)


def test_each_group_has_a_graph_of_its_own():
    rng = np.random.default_rng(1)
    xy, groups = rng.integers(0, 30, (400, 2)).astype(float), rng.geometric(0.1, 400) - 2
    expected = []
    for group in np.unique(groups):
        rows = np.flatnonzero(groups == group)
        expected += [rows[edge].tolist() for edge in by_definition(xy[rows])]
    assert gabriel_edges(xy, groups).tolist() == sorted(expected)


def test_slack_keeps_diagonals_out_of_a_slightly_bent_grid():
    bent = grid(9, 9) + np.random.default_rng(2).normal(0, 1e-7, (81, 2))
    assert len(gabriel_edges(bent)) > 144
    assert gabriel_edges(bent, slack=1e-5).tolist() == by_definition(grid(9, 9))
