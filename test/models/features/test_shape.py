import numpy as np
import pytest
import shapely
from shapely import affinity

from inhabit.models.features.shape import measure
from inhabit.models.features.shape_walls import shared_walls


def of(shape):
    return {name: values[0] for name, values in measure(np.array([shape])).items()}


@pytest.mark.parametrize("turn", [0, 30, 90, 125])
def test_a_turned_rectangle(turn):
    shape = affinity.translate(affinity.rotate(shapely.box(0, 0, 40, 30), turn), 5e4, -7e4)
    cos, sin = abs(np.cos(np.radians(turn))), abs(np.sin(np.radians(turn)))
    expected = {"area": 1200, "perimeter": 140, "corners": 4, "hull_len": 50, "hull_area": 1200}
    expected.update(env_wid=40 * cos + 30 * sin, env_hgt=40 * sin + 30 * cos)
    for key in ("mar", "mwr"):
        expected.update({f"{key}_len": 40, f"{key}_wid": 30, f"{key}_dir": (90 - turn) % 180})
    assert {name: of(shape)[name] for name in expected} == pytest.approx(expected)


def test_an_l_a_courtyard_two_parts_and_nothing():
    ell = of(shapely.box(0, 0, 20, 20) - shapely.box(10, 10, 20, 20))
    assert (ell["area"], ell["hull_area"], ell["corners"]) == pytest.approx((300, 350, 6))
    assert ell["hull_perim"] == pytest.approx(60 + 10 * 2**0.5)
    yard = of(shapely.segmentize(shapely.box(0, 0, 20, 20) - shapely.box(5, 5, 15, 15), 1))
    assert (yard["area"], yard["perimeter"], yard["corners"]) == pytest.approx((300, 120, 8))
    pair = of(shapely.box(0, 0, 10, 10) | shapely.box(20, 0, 30, 10))
    assert (pair["area"], pair["mar_len"], pair["mar_wid"]) == pytest.approx((200, 30, 10))
    assert np.isnan(list(of(shapely.Polygon()).values())).all()


def test_a_circle_of_many_vertices():
    circle = of(shapely.Point(0, 0).buffer(10, 300))
    assert (circle["mwr_wid"], circle["hull_len"], circle["corners"]) == pytest.approx(
        (20, 20, 4), 1e-4
    )


def test_the_two_rectangles_agree_with_a_sweep_and_differ_from_each_other():
    points = np.random.default_rng(0).normal(size=(60, 7, 2))
    found = measure(shapely.convex_hull(shapely.multipoints(points)))
    turned = (points @ (1, 1j))[..., None] * np.exp(1j * np.linspace(0, np.pi, 8000))
    run, rise = np.ptp(turned.real, axis=1), np.ptp(turned.imag, axis=1)
    assert found["mar_len"] * found["mar_wid"] == pytest.approx((run * rise).min(axis=1), 2e-3)
    assert found["mwr_wid"] == pytest.approx(run.min(axis=1), 2e-3)
    assert found["hull_len"] == pytest.approx(run.max(axis=1), 1e-6)
    assert (found["mwr_wid"] < 0.99 * found["mar_wid"]).any()


def test_shared_walls_survive_rounding_and_leave_out_corners_and_alleys():
    boxes = [(0, 0, 10, 10), (10, 2, 20, 8), (-5, 10, 0, 15), (0, -6, 10, -1), (3, 10.01, 30, 14)]
    shapes = np.array([affinity.rotate(shapely.box(*box), 33, (1e4, 0)) for box in boxes])
    walls = {(a, b): length for a, b, length in zip(*shared_walls(shapes, 0.1)) if length > 1e-6}
    assert walls == pytest.approx({(0, 1): 6, (0, 4): 7})
