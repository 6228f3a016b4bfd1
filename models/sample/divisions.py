"""Streets (街道, 镇, 乡) and districts, and how the census differs from the map."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from scipy.spatial import cKDTree

from ..arrays import Floats, Ints, Texts, objects, sum_by
from ..progress import Progress
from .blocks import HOMES, HOUSES, Blocks
from .construction import CityBuildings
from .landscape import Landscape, nearest, xy

_FIRST_CHARACTERS = (
    "东西南北金银青白红翠长永新古清明安宁平兴德福瑞嘉云松"
    "柳桃梅竹荷桂枫杏石玉龙凤鹤鹿双三五九文武春秋朝望"
)
_SECOND_CHARACTERS = (
    "山河湖溪泉桥岗岭塘湾洲港林园田庄寨营集店门关亭台楼堂"
    "寺坊里川谷峰坡原丰和华阳光泽源江滩渡沟庙屯堡岸坪"
)


@dataclass(frozen=True)
class Streets:
    of_cell: Ints  # -1 outside the city
    seat: Floats  # a place in the street, among its homes
    name: Texts
    district: Texts
    code: Texts
    people: Ints
    case: Texts  # same, suffix, renamed, homonym, blank, carved or parent
    census_name: Texts  # None for a street that has no row
    counted_in: Ints  # the street whose row holds this street's people


def draw_streets(
    landscape: Landscape,
    blocks: Blocks,
    buildings: CityBuildings,
    rng: Generator,
    progress: Progress,
) -> Streets:
    count = landscape.size.streets
    block_people = sum_by(buildings.block, buildings.people, len(blocks.cell))
    lived_in = np.flatnonzero(np.isin(blocks.kind, HOMES) & (block_people > 0))
    seat_block = lived_in[
        _evenly_spaced(landscape.place(blocks.cell[lived_in]), count, rng, progress)
    ]
    seat = landscape.place(blocks.cell[seat_block])
    cells = np.flatnonzero(landscape.inside)
    of_cell = np.full(landscape.inside.size, -1)
    of_cell[cells] = nearest(
        _distorted(landscape, seat), _distorted(landscape, landscape.place(cells)), progress
    )
    district_seats = _evenly_spaced(seat, count // 12, rng, progress)
    district = nearest(seat[district_seats], seat, progress)

    stems = rng.permutation(objects(a + b for a in _FIRST_CHARACTERS for b in _SECOND_CHARACTERS))
    stem, district_stem, former_stem = np.split(stems, [count, count + len(district_seats)])
    rural = blocks.kind[seat_block] == HOUSES
    suffix = np.where(rural, rng.choice(["镇", "乡"], count), "街道").astype(object)
    district_name = district_stem + np.where(rural[district_seats], "县", "区").astype(object)

    case, partner = _census_cases(_distorted(landscape, seat), district, rng)
    stem = np.where(case == "homonym", stem[partner], stem)
    suffix = np.where(case == "homonym", suffix[partner], suffix)
    census_stem = stem.copy()
    census_stem[case == "renamed"] = former_stem[: np.sum(case == "renamed")]
    former_suffix = objects({"街道": "街道办事处", "镇": "乡", "乡": "镇"}[each] for each in suffix)
    census_name = census_stem + np.where(case == "suffix", former_suffix, suffix)
    census_name[case == "carved"] = None

    return Streets(
        of_cell=of_cell,
        seat=seat,
        name=stem + suffix,
        district=district_name[district],
        code=_codes(district),
        people=sum_by(of_cell[blocks.cell], block_people, count).astype(int),
        case=case,
        census_name=census_name,
        counted_in=np.where(case == "carved", partner, np.arange(count)),
    )


def _distorted(landscape: Landscape, places: Floats) -> Floats:
    """Distort the plane, so that borders halfway between seats are not straight."""
    wave = 0.14 * np.sqrt(landscape.size.width * landscape.size.height / landscape.size.streets)
    return places + 0.35 * wave * (np.sin(places.imag / wave) + 1j * np.sin(places.real / wave))


def _evenly_spaced(places: Floats, count: int, rng: Generator, progress: Progress) -> Ints:
    """Draw places, then move each to the middle of those nearest to it, so that none crowd."""
    chosen = rng.choice(len(places), count, replace=False)
    for _ in range(4):
        group = nearest(places[chosen], places, progress)
        middle = sum_by(group, places.real, count) + 1j * sum_by(group, places.imag, count)
        off_middle = np.abs(places - (middle / np.bincount(group))[group])
        order = np.lexsort((off_middle.round(3), group))
        chosen = order[np.searchsorted(group[order], np.arange(count))]
    return chosen


def _census_cases(seat: Floats, district: Ints, rng: Generator) -> tuple[Texts, Ints]:
    """One of each hard case for every 60 streets, with the other street that it involves."""
    count = len(seat)
    case = np.full(count, "same", dtype=object)
    partner = np.arange(count)
    neighbour = cKDTree(xy(seat)).query(xy(seat), k=2)[1][:, 1]

    def draw(allowed: Floats | bool = True) -> int:
        return int(rng.choice(np.flatnonzero((case == "same") & allowed)))

    for _ in range(count // 60):
        child = draw((case[neighbour] == "same") & (district[neighbour] == district))
        partner[child] = neighbour[child]
        case[child] = "carved"
        case[partner[child]] = "parent"
        first = draw()
        second = draw(district != district[first])
        case[[first, second]] = "homonym"
        partner[second] = first
        case[draw()] = "renamed"
        case[draw()] = "blank"
    case[(case == "same") & (rng.random(count) < 0.4)] = "suffix"
    return case, partner


def _codes(district: Ints) -> Texts:
    """Nine digits, like real ones, under 99: a number that no province has."""
    order = np.argsort(district, kind="stable")
    number = np.empty(len(district), dtype=int)
    number[order] = np.arange(len(order)) - np.searchsorted(district[order], district[order])
    return objects(f"99{d + 101:04d}{n + 1:03d}" for d, n in zip(district, number))
