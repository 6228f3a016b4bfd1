"""Sorts POIs into the groups whose densities become features."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Ints, Texts
from ..messages import InhabitError, listed, tr
from ..progress import Progress
from ..tables.table import Table

MOST_GROUPS = 12
_LEAST_SHARE = 0.01
# Amap's six-digit type codes, which may have lost a leading zero.
_TYPE_CODE = re.compile(r"\d{5,6}")
_LEVELS = re.compile("[;；]")


@dataclass(frozen=True)
class Groups:
    prefixes: list[str]
    labels: list[str]
    member: Ints  # each point's group, or -1


def paper_groups() -> dict[str, str]:
    return {
        "res": tr("Residential and business POIs"),
        "com": tr("Commercial POIs"),
        "pub": tr("Public service POIs"),
        "tra": tr("Transport POIs"),
    }


def one_group(count: int) -> Groups:
    return Groups(["poi"], [tr("POIs")], np.zeros(count, int))


def main_category(value: str | None) -> str:
    """The a of a;b;c or a|d, and the 05 of Amap's 050101. Empty where there is none."""
    first = _LEVELS.split((value or "").split("|")[0])[0].strip()
    return first.zfill(6)[:2] if _TYPE_CODE.fullmatch(first) else first


def main_counts(values: Texts) -> Counter[str]:
    counts: Counter[str] = Counter()
    for value, count in Counter(values).items():
        counts[main_category(value)] += count
    return counts


def common_categories(values: Texts) -> list[str]:
    """The main categories with 1% of the points or more, the largest first."""
    counts = main_counts(values)
    common = [name for name in counts if name and counts[name] >= _LEAST_SHARE * len(values)]
    return sorted(common, key=lambda name: (-counts[name], name))[:MOST_GROUPS]


def by_category(values: Texts, categories: Sequence[str]) -> Groups:
    """A group for each of `categories`, and a last one for all other points."""
    place = {name: index for index, name in enumerate(categories)}
    group = {value: place.get(main_category(value), len(place)) for value in set(values)}
    labels = [tr("POIs of “{category}”", category=name) for name in categories]
    prefixes = [f"poi{number}" for number in range(1, len(place) + 1)]
    member = np.array([group[value] for value in values], int)
    return Groups([*prefixes, "poi0"], [*labels, tr("Other POIs")], member)


def read_mapping(table: Table) -> dict[str, str]:
    """Category to group, from the fields `category` and `group`. An empty group leaves out."""
    mapping: dict[str, str] = {}
    for category, group in zip(table.text("category"), table.text("group")):
        if category and mapping.setdefault(_key(category), group or "") != (group or ""):
            raise InhabitError(
                tr(
                    "{table} puts “{category}” in two groups. Keep one of the rows.",
                    table=table.name,
                    category=category,
                )
            )
    if not 1 <= len(set(mapping.values()) - {""}) <= MOST_GROUPS:
        raise InhabitError(
            tr("{table} must name 1 to {most} groups.", table=table.name, most=MOST_GROUPS)
        )
    return mapping


def by_mapping(values: Texts, mapping: Mapping[str, str]) -> Groups:
    """The most specific entry wins: "a;b" over "a", and 0801 over 08."""
    paper, names = paper_groups(), set(mapping.values()) - {""}
    known, own = [name for name in paper if name in names], sorted(names - set(paper))
    place = {name: index for index, name in enumerate(known + own)}
    group = {
        value: place.get(next((mapping[k] for k in _keys(value) if k in mapping), ""), -1)
        for value in set(values)
    }
    return Groups(
        known + [f"poi{number}" for number in range(1, len(own) + 1)],
        [paper[name] for name in known] + [tr("POIs of “{category}”", category=n) for n in own],
        np.array([group[value] for value in values], int),
    )


def require_categories(
    groups: Groups, categories: Sequence[str], layer_name: str, progress: Progress
) -> None:
    """Categories from another run must be in these POIs too, or their density would read as 0."""
    sizes = np.bincount(groups.member, minlength=len(categories))
    missing = [name for name, size in zip(categories, sizes) if not size]
    if missing and (missing[0] == categories[0] or len(missing) > len(categories) / 4):
        raise InhabitError(
            tr(
                "{layer} has no POIs of these categories: {categories}. Use POIs of the same "
                "source and the same CATEGORY_FIELD as in training.",
                layer=layer_name,
                categories=listed(missing),
            )
        )
    if missing:
        progress.warn(
            tr(
                "{layer} has no POIs of these categories, whose density is 0: {categories}.",
                layer=layer_name,
                categories=listed(missing),
            )
        )


def report_sizes(groups: Groups, progress: Progress) -> None:
    sizes = np.bincount(groups.member + 1, minlength=len(groups.labels) + 1)[1:]
    each = (f"{p}: {name} ({n:,})" for p, name, n in zip(groups.prefixes, groups.labels, sizes))
    progress.note(tr("POI groups and their points. {groups}", groups="; ".join(each)))


def report_unmapped(values: Texts, groups: Groups, layer_name: str, progress: Progress) -> None:
    unmapped = main_counts(values[groups.member < 0])
    worst = listed(f"“{name}” ({count})" for name, count in unmapped.most_common())
    if sum(unmapped.values()) == len(values):
        raise InhabitError(
            tr(
                "The grouping table knows none of the categories of {layer}: {categories}. Check "
                "CATEGORY_FIELD, or group by the data's own categories.",
                layer=layer_name,
                categories=worst,
            )
        )
    if unmapped:
        progress.warn(
            tr(
                "{layer}: POIs that the grouping table does not map, and that are left out: "
                "{count}. They are {categories}.",
                layer=layer_name,
                count=sum(unmapped.values()),
                categories=worst,
            )
        )


def _key(text: str) -> str:
    """Spreadsheets drop leading zeros, from the table and from the data."""
    key = ";".join(level.strip() for level in _LEVELS.split(text.lower()))
    return key.zfill(len(key) + len(key) % 2) if key.isdecimal() else key


def _keys(value: str | None) -> Iterator[str]:
    for alternative in map(_key, (value or "").split("|")):
        levels = alternative.split(";")
        yield from (";".join(levels[:depth]) for depth in range(len(levels), 0, -1))
        if alternative.isdecimal():
            yield from (alternative[:4], alternative[:2])
        yield from alternative.split("=")[::-1]  # an OSM tag's value, then its key
