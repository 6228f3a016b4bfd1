"""Census matching on real boundary and name changes, through the algorithm."""

import csv
from collections import Counter

import numpy as np
from harness import Check, data

from helpers import run

NEW_TOWNSHIPS = {"万里街道", "九里亭街道", "广富林街道", "浦锦街道", "西渡街道"}
SHANGHAI_TOTAL = 22_829_280


def checks():
    yield from shanghai()
    yield from shanghai_districts()
    yield from zhengzhou()


def match_shanghai():
    return run(
        "matchcensus",
        INPUT=data("population/shanghai/zones.gpkg") + "|layername=townships_later",
        NAME_FIELD="town",
        PARENT_FIELD="district",
        CENSUS=data("population/shanghai/census_2010_points.csv"),
        CENSUS_NAME_FIELD="town",
        CENSUS_PARENT_FIELD="district",
        CENSUS_COUNT_FIELD="pop2010",
        OUTPUT_MATCHES="TEMPORARY_OUTPUT",
    )


def shanghai():
    result = match_shanghai()
    with open(data("population/shanghai/overlap_2010_later.csv"), encoding="utf-8") as file:
        overlaps = list(csv.DictReader(file))
    covered, key = Counter(), Counter()
    for pair in overlaps:
        covered[pair["tid"]] += float(pair["share_of_2010"])
    for pair in overlaps:
        share = float(pair["share_of_2010"]) / covered[pair["tid"]]
        key[pair["code_later"]] += share * int(pair["pop2010"])
    placed = np.nan_to_num(result.numbers("pop"))
    wrong = np.abs(placed - [key[code] for code in result.column("code")]).sum()
    score = 1 - wrong / (2 * SHANGHAI_TOTAL)
    yield Check(
        "Shanghai: share of people placed rightly", f"{score:.4f}", "≥ 0.977", score >= 0.977
    )
    total = placed.sum()
    yield Check("Shanghai: sum of pop", f"{total:,.0f}", "22,829,280", total == SHANGHAI_TOTAL)

    lines = zip(*(result.column(field, "OUTPUT_MATCHES") for field in ("zone", "carved_of")))
    carved = {zone: parent for zone, parent in lines if parent}
    flagged = (
        f"{len(carved.keys() & NEW_TOWNSHIPS)}, and {len(carved.keys() - NEW_TOWNSHIPS)} others"
    )
    yield Check("Shanghai: new townships flagged", flagged, "5", carved.keys() == NEW_TOWNSHIPS)
    right = {(pair["town_later"], pair["town"]) for pair in overlaps} & set(carved.items())
    yield Check(
        "Shanghai: proposed parents that the key confirms", f"{len(right)} of {len(carved)}"
    )


def shanghai_districts():
    zones = data("population/shanghai/zones.gpkg")
    result = run(
        "matchcensus",
        INPUT=f"{zones}|layername=townships_later",
        NAME_FIELD="town",
        CENSUS=f"{zones}|layername=districts_2010",
        CENSUS_NAME_FIELD="district",
        CENSUS_COUNT_FIELD="pop2010",
    )
    pools = len(set(result.column("pool")))
    is_right = pools == 17 and result["PLACED"] == SHANGHAI_TOTAL
    found = f"{pools} pools of {result['PLACED']:,.0f} people"
    yield Check("Shanghai: districts onto townships", found, "17 of 22,829,280", is_right)


def zhengzhou():
    # The lists hold no counts and no polygons, so the code stands in for a count.
    for given, codes in (
        ("names", {}),
        ("names and codes", {"CODE_FIELD": "code", "CENSUS_CODE_FIELD": "code"}),
    ):
        result = run(
            "matchcensus",
            INPUT=data("population/zhengzhou/townships_2023.csv"),
            NAME_FIELD="name",
            PARENT_FIELD="county",
            CENSUS=data("population/zhengzhou/townships_2016.csv"),
            CENSUS_NAME_FIELD="name",
            CENSUS_PARENT_FIELD="county",
            CENSUS_COUNT_FIELD="code",
            OUTPUT_MATCHES="TEMPORARY_OUTPUT",
            **codes,
        )
        lines = zip(*(result.column(field, "OUTPUT_MATCHES") for field in ("name", "zone")))
        pairs = [(name, zone) for name, zone in lines if name and zone]
        yield Check(
            f"Zhengzhou, by {given}: rows matched",
            f"{len(pairs)} of 181",
            "≥ 165",
            len(pairs) >= 165,
        )
        loose = sum(bare(name) != bare(zone) for name, zone in pairs)
        yield Check(f"Zhengzhou, by {given}: matched by similarity", str(loose), "0", loose == 0)


def bare(label):
    """Written apart from the plugin's own rules, to check them."""
    name = label.split(" (")[0]
    for suffix in ("办事处", "街道", "镇", "乡"):
        name = name.removesuffix(suffix)
    return name
