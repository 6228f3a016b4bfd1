"""Pair census rows with zones by code and by name."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from difflib import SequenceMatcher

import shapely

from ..messages import tr
from ..progress import Progress
from .names import PlaceName, without_prefixes
from .places import MatchKind, Placement, Places

NEAR = 1_000.0  # metres: a town's point may lie just outside its boundary
FAR = 5_000.0
_SIMILAR = 0.6

_EXACT, _STEM, _PREFIXED = range(3)


@dataclass(frozen=True)
class Pair:
    """A row and a zone that bear one name, and what else speaks for or against them."""

    row: int
    zone: int
    spelling: int
    same_code: bool
    same_parent: bool | None  # None where either has none
    distance: float  # NaN where either has no shape


def namesakes(zones: Places, census: Places, progress: Progress) -> list[tuple[int, int, int]]:
    """Every row and zone whose names agree, with how closely they are spelt."""
    by_stem: dict[str, list[tuple[int, PlaceName, bool]]] = defaultdict(list)
    for zone, name in enumerate(zones.parsed):
        by_stem[name.stem].append((zone, name, False))
        for _, tail in without_prefixes(name):
            by_stem[tail.stem].append((zone, tail, True))
    found: dict[tuple[int, int], int] = {}
    for row, name in enumerate(census.parsed):
        progress.check()
        for zone, other, is_tail in by_stem.get(name.stem, ()):
            if name.agrees(other):
                closeness = _EXACT if name.whole == other.whole else _STEM
                found.setdefault((row, zone), _PREFIXED if is_tail else closeness)
        for _, tail in without_prefixes(name):
            for zone, other, is_tail in by_stem.get(tail.stem, ()):
                if not is_tail and tail.agrees(other):
                    found.setdefault((row, zone), _PREFIXED)
    return [(row, zone, spelling) for (row, zone), spelling in found.items()]


def match_names(
    zones: Places,
    census: Places,
    found: list[tuple[int, int, int]],
    row_parents: list[PlaceName],
    placements: list[Placement],
) -> None:
    """Place each row that one zone alone fits, trying the strongest evidence first."""
    zone_parents = parents_of(zones)
    found = [entry for entry in found if placements[entry[0]].kind is MatchKind.UNPLACED]
    distances = shapely.distance(
        census.shapes[[row for row, _, _ in found]], zones.shapes[[zone for _, zone, _ in found]]
    )
    pairs = [
        Pair(
            row,
            zone,
            spelling,
            bool(census.code_keys[row]) and census.code_keys[row] == zones.code_keys[zone],
            _same_parent(row_parents[row], zone_parents[zone]),
            distance,
        )
        for (row, zone, spelling), distance in zip(found, distances)
    ]
    # Another district and a distant point together mean another place of that name.
    pairs = [p for p in pairs if p.same_code or not (p.same_parent is False and p.distance > FAR)]
    rivals_of_row, rivals_of_zone = Counter(p.row for p in pairs), Counter(p.zone for p in pairs)
    surviving = {name.stem for name in zone_parents}

    def unopposed(pair: Pair) -> bool:
        """Homonyms pair off by elimination only where nothing speaks against it."""
        if rivals_of_row[pair.row] == rivals_of_zone[pair.zone] == 1:
            return True
        elsewhere = pair.same_parent is False and row_parents[pair.row].stem in surviving
        return not (elsewhere or pair.distance > FAR)

    tests: list[tuple[MatchKind, Callable[[Pair], bool]]] = [
        (MatchKind.CODE, lambda p: p.same_code),
        (MatchKind.NAME, lambda p: bool(p.same_parent)),
        (MatchKind.NAME, lambda p: bool(p.same_parent) and p.distance == 0),
        (MatchKind.NAME, lambda p: p.distance == 0),
        (MatchKind.NAME, lambda p: p.distance <= NEAR),
        (MatchKind.NAME, unopposed),
    ]
    open_pairs = pairs
    for rule, test in tests:
        for spelling in (_EXACT, _STEM, _PREFIXED):
            chosen = _one_to_one([p for p in open_pairs if p.spelling <= spelling and test(p)])
            for pair in chosen:
                placements[pair.row].put(rule, {pair.zone: 1.0})
                placements[pair.row].conflicts += _doubts(pair, zones)
            taken = {pair.zone for pair in chosen}
            open_pairs = [
                p for p in open_pairs if p.zone not in taken and not placements[p.row].shares
            ]
    for pair in pairs:
        if not placements[pair.row].shares:
            placements[pair.row].suggestions.append(pair.zone)
    for pair in open_pairs:
        placements[pair.row].kind = MatchKind.AMBIGUOUS
    _match_bare_codes(zones, census, placements)


def parents_of(places: Places) -> list[PlaceName]:
    """Each place's parent: from its field, or else from the front of its name."""
    parents = []
    for name, parent in zip(places.parsed, places.parsed_parents):
        readings = [] if parent.stem else without_prefixes(name)
        parents.append(readings[-1][0] if readings else parent)
    return parents


def _same_parent(one: PlaceName, other: PlaceName) -> bool | None:
    return one.agrees(other) if one.stem and other.stem else None


def _one_to_one(pairs: list[Pair]) -> list[Pair]:
    rows, zones = Counter(p.row for p in pairs), Counter(p.zone for p in pairs)
    return [p for p in pairs if rows[p.row] == zones[p.zone] == 1]


def _doubts(pair: Pair, zones: Places) -> list[str]:
    doubts = []
    if pair.same_parent is False and zones.parents[pair.zone]:
        doubts.append(tr("The zone's parent is {parent}.", parent=zones.parents[pair.zone]))
    if pair.distance > NEAR:
        doubts.append(tr("It lies {km} km from the zone.", km=round(pair.distance / 1000, 1)))
    return doubts


def _match_bare_codes(zones: Places, census: Places, placements: list[Placement]) -> None:
    """A code places a row only where no name contradicts it: codes get reused."""
    in_zones, in_census = Counter(zones.code_keys), Counter(census.code_keys)
    zone_of = {key: zone for zone, key in enumerate(zones.code_keys) if key and in_zones[key] == 1}
    for row, (key, placement) in enumerate(zip(census.code_keys, placements)):
        zone = zone_of.get(key)
        if (
            zone is None
            or zone in placement.shares
            or placement.kind in (MatchKind.TOTAL, MatchKind.PART)
        ):
            continue
        nameless = not (census.parsed[row].stem and zones.parsed[zone].stem)
        if nameless and in_census[key] == 1 and not placement.shares:
            placement.put(MatchKind.CODE, {zone: 1.0})
            continue
        placement.conflicts.append(tr("Its code belongs to {zone}.", zone=zones.labels[zone]))
        if not placement.shares and zone not in placement.suggestions:
            placement.suggestions.append(zone)


def suggest_similar(
    zones: Places, census: Places, placements: list[Placement], progress: Progress
) -> None:
    """Offer the free zones of most similar name. They are never applied: near misses abound."""
    taken = {zone for placement in placements for zone in placement.shares}
    free_with: dict[str, list[int]] = defaultdict(list)
    for zone, name in enumerate(zones.parsed):
        for piece in _pieces(name.stem) if zone not in taken else ():
            free_with[piece].append(zone)
    for name, placement in zip(census.parsed, placements):
        if placement.kind is not MatchKind.UNPLACED:
            continue
        progress.check()
        # A piece that hundreds of names share singles none out, and would only cost time.
        lists = [free_with[piece] for piece in _pieces(name.stem)]
        shared = Counter(zone for found in lists if len(found) < 500 for zone in found)
        likely = sorted(shared, key=lambda zone: (-shared[zone], zones.labels[zone]))[:10]
        scores = {z: SequenceMatcher(None, name.stem, zones.parsed[z].stem).ratio() for z in likely}
        best = [z for z in sorted(likely, key=lambda z: -scores[z])[:3] if scores[z] >= _SIMILAR]
        placement.suggestions = list(dict.fromkeys(best + placement.suggestions))


def _pieces(stem: str) -> set[str]:
    return {stem[i : i + 2] for i in range(len(stem) - 1)} if stem.isascii() else set(stem)
