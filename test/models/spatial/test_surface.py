import numpy as np
import pytest

from inhabit.models.spatial.surface import ground_distance, luojia_radiance, slope_and_curvature


def surfaces(values, width, height=None):
    rows = np.ones(len(values))
    return slope_and_curvature(np.array(values, float), rows * width, rows * (height or width))


def test_horns_worked_example():
    slope, _ = surfaces([[50, 45, 50], [30, 30, 30], [8, 10, 10]], 5)
    assert slope[1, 1] == pytest.approx(75.2576, abs=1e-4)


def test_a_peak_has_positive_curvature():
    y, x = np.mgrid[-2:3, -2:3] * [[[20.0]], [[10.0]]]
    _, curvature = surfaces(-(x**2) - 2 * y**2, 10, 20)
    assert curvature[1:-1, 1:-1] == pytest.approx(600)


def test_a_plane_keeps_its_slope_at_edges_and_beside_gaps():
    y, x = np.mgrid[:7, :7] * 10.0
    values = 0.3 * x - 0.4 * y
    values[3, 3] = np.nan
    slope, curvature = surfaces(values, 10)
    known = np.isfinite(values)
    assert slope[known] == pytest.approx(np.degrees(np.arctan(0.5)))
    assert curvature[known] == pytest.approx(0, abs=1e-9)
    assert np.isnan([slope[3, 3], curvature[3, 3]]).all()


def test_luojia_radiance_does_not_overflow():
    numbers = np.array([0, 2_000_000_000], np.int32)
    assert luojia_radiance(numbers) == pytest.approx([0, 8944.2719])


def test_a_degree_at_sixty_north():
    start, ends = np.array([[10, 60.0], [10, 59.5]]), np.array([[11, 60.0], [10, 60.5]])
    assert ground_distance(start, ends) == pytest.approx([55_800, 111_412], abs=1)
