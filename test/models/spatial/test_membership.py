import numpy as np
import pytest
import shapely
from shapely import box

from inhabit.models.spatial.membership import catchments, home_zones

WEST = box(0, 0, 100, 100)
EAST = box(100, 0, 200, 100)


def scattered(seed, count, least, most):
    random = np.random.default_rng(seed)
    centres = shapely.points(random.uniform(0, 500, (count, 2)))
    return shapely.buffer(centres, random.uniform(least, most, count), quad_segs=3)


def shares(shapes, zones):
    inside = shapely.area(shapely.intersection(shapes[:, None], zones))
    return np.round(inside / shapely.area(shapes)[:, None], 4)


def members(shapes, zones):
    return sorted(zip(*(rows.tolist() for rows in catchments(np.array(shapes), np.array(zones)))))


def test_a_building_that_is_mostly_outside_belongs_nowhere():
    shapes = [box(-6, 0, 4, 9), box(-4, 0, 6, 9), box(-9, 0, 0, 9), box(94, 96, 104, 103)]
    shapes += [shapely.Point(0, 50), shapely.Point(-1, 50), shapely.Polygon()]
    assert home_zones(np.array(shapes), np.array([WEST, EAST])).tolist() == [
        -1,
        0,
        -1,
        0,
        0,
        -1,
        -1,
    ]


def test_zones_that_hold_the_same_piece_do_not_add_up():
    zones = np.array([WEST, box(0, 0, 50, 200)])
    assert home_zones(np.array([box(-6, 0, 4, 9)]), zones).tolist() == [-1]


@pytest.mark.parametrize("seed", range(3))
def test_homes_agree_with_a_full_overlay(seed):
    shapes = scattered(seed, 400, 2, 25)
    sites = shapely.multipoints(shapely.centroid(scattered(seed + 9, 30, 1, 2)))
    cells = shapely.get_parts(shapely.voronoi_polygons(sites))[:22]
    zones = shapely.difference(cells, shapely.buffer(sites, 15))
    share = shares(shapes, zones)
    expected = np.where(share.sum(axis=1) >= 0.5, share.argmax(axis=1), -1)
    assert home_zones(shapes, zones).tolist() == expected.tolist()


def test_each_catchment_gets_what_it_would_get_alone():
    shapes = scattered(0, 600, 2, 12)
    circles = shapely.buffer(shapely.points([(200, 200), (260, 220), (230, 280), (240, 240)]), 120)
    expected = sorted(zip(*np.nonzero(shares(shapes, circles) >= 0.5)))
    assert members(shapes, circles) == expected


@pytest.mark.parametrize(("overlap", "count"), [(4.9, 1), (5.1, 2)])
def test_a_sliver_counts_a_building_once(overlap, count):
    assert len(members([box(97, 0, 99, 9)], [WEST, box(100 - overlap, 0, 200, 100)])) == count


def test_a_small_circle_inside_a_large_district_is_no_sliver():
    assert members([box(1, 1, 2, 2)], [WEST, box(0, 0, 5, 5)]) == [(0, 0), (0, 1)]


def test_districts_under_their_city_still_divide_their_buildings():
    zones = [WEST, EAST, box(0, 100, 200, 200), box(0, 0, 200, 200)]
    in_halves = box(95, 0, 105, 9)
    in_thirds = box(94, 93, 104, 103)
    assert members([in_halves, in_thirds], zones) == [(0, 0), (0, 3), (1, 0), (1, 3)]
