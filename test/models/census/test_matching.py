import numpy as np
import pytest
import shapely

from inhabit.models.arrays import objects
from inhabit.models.census.audit import audit_table
from inhabit.models.census.matching import match_census, transfer
from inhabit.models.census.overrides import read_overrides
from inhabit.models.census.places import Places, UnmatchedZones
from inhabit.models.census.summary import summarise
from inhabit.models.messages import InhabitError
from inhabit.models.progress import SILENT
from inhabit.models.tables.table import Table

KM = 1000


def places(names, parents=None, codes=None, shapes=None):
    names = names.split() if isinstance(names, str) else names
    texts = [objects(text.split() if text else [None] * len(names)) for text in (parents, codes)]
    shapes = objects([shapely.Point()] * len(names) if shapes is None else shapes)
    return Places("t", np.arange(len(names)) + 2, objects(names), *texts, shapes)


def strip(west, east):
    return shapely.box(west * KM, 0, east * KM, KM)


def zones(names, **more):
    """Squares of 1 km from west to east."""
    return places(names, shapes=[strip(i, i + 1) for i in range(len(names.split()))], **more)


def at(*eastings):
    return [shapely.Point() if x is None else shapely.Point(x * KM, 500) for x in eastings]


def match(zones, census, counts, unmatched=UnmatchedZones.UNCOUNTED, overrides=None):
    if isinstance(overrides, dict):
        rows = np.arange(len(overrides["zone"]))
        overrides = Table("o", {key: objects(cells) for key, cells in overrides.items()}, rows)
    if overrides is not None:
        overrides = read_overrides(overrides, zones, census)
    return match_census(zones, census, np.array(counts, dtype=float), unmatched, overrides)


def pop(matching):
    return [None if np.isnan(value) else round(value, 6) for value in matching.population]


def rules(matching):
    return " ".join(placement.kind.value for placement in matching.placements)


def status(matching):
    return " ".join(rule.value for rule in matching.status)


def test_code_then_name_then_location():
    census = places("甲甲镇 乙乙乡 旧名镇 小村镇", codes="1 9 8 7", shapes=at(2.5, 0.5, 2.5, 2.6))
    result = match(zones("甲甲街道 乙乙街道 丙丙街道", codes="1 2 3"), census, [0, 20, 30, 4])
    assert rules(result) == "code name location location"
    assert (pop(result), status(result)) == ([0, 20, 34], "code name summed")


def test_reused_codes_and_similar_names_only_suggest():
    census = places("须水街道 西流湖街道 龙湖街道 刘集镇", codes="1 2 9 4")
    result = match(
        zones("西流湖街道 须水街道 龙子湖街道 八岗镇", codes="1 2 3 4"), census, [1, 2, 3, 4]
    )
    assert pop(result) == [2, 1, None, None]
    assert [p.suggestions for p in result.placements] == [[], [], [2], [3]]
    assert "西流湖街道" in result.placements[0].conflicts[0]


def test_a_parent_breaks_ties_but_does_not_veto():
    here = zones("城关街道 城关镇 北站街道", parents="中牟县 荥阳市 静安区")
    census = places("城关镇 城关乡 北站街道", parents="中牟 荥阳县 闸北区")
    assert pop(match(here, census, [1, 2, 3])) == [1, 2, 3]


def test_namesakes_are_settled_by_location_or_left_alone():
    here = zones("城关镇 城关镇 其他镇")
    assert pop(match(here, places("城关镇 城关镇", shapes=at(1.5, 0.5)), [1, 2])) == [2, 1, None]
    census = places("城关镇 城关镇 其他镇", parents="甲甲县 乙乙县 乙乙县")
    result = match(here, census, [1, 2, 3], UnmatchedZones.CARVED)
    assert (pop(result), status(result)) == ([None, None, 3], "ambiguous ambiguous name")
    assert len(set(result.pool)) == 3


def test_two_rows_of_one_name_in_one_zone_are_not_summed():
    census = places("城关镇 城关镇 其他镇", shapes=at(0.4, 0.6, 1.5))
    assert rules(match(zones("城关镇 其他镇"), census, [1, 2, 3])) == "ambiguous ambiguous name"


def test_a_distant_namesake_in_another_district_is_another_place():
    census = places("城关镇 其他镇", parents="丙丙县 甲甲县", shapes=at(90, 1.5))
    assert pop(match(zones("城关镇 其他镇", parents="甲甲县 甲甲县"), census, [1, 2])) == [None, 2]


def test_subtotals_are_not_placed_and_tell_namesakes_apart():
    here = zones("城关镇 东风乡 城关镇", parents="甲甲县 甲甲县 乙乙县")
    census = places("某某市 乙乙县 城关镇 甲甲县 城关镇 东风乡")
    result = match(here, census, [70, 40, 40, 30, 10, 20])
    assert (rules(result), pop(result)) == ("total total name total name name", [10, 20, 40])


def test_a_district_or_a_breakdown_never_doubles_people():
    census = places("金水区 甲甲镇 东村 西村 其中：农场", shapes=at(0.5, 0.5, 0.2, 0.8, 0.5))
    result = match(zones("甲甲镇 金水街道"), census, [999, 30, 10, 20, 5])
    assert (rules(result), pop(result)) == ("unplaced name part part part", [30, None])


@pytest.mark.parametrize("shapes", [at(0.5, 1.5, 2.5), [strip(i, i + 1) for i in range(3)]])
@pytest.mark.parametrize("names", ["x y z", "a y z"])
def test_a_chance_sum_is_no_total(shapes, names):
    assert pop(match(zones("a b c"), places(names, shapes=shapes), [30, 10, 20])) == [30, 10, 20]


def test_carved_zones_share_the_pool_of_a_counted_parent():
    census = places("a c d e", shapes=at(0.5, 1.5, 3.5, 4.5))  # c's point is left behind in b
    result = match(zones("a b c d e f g"), census, [10, 20, None, 0], UnmatchedZones.CARVED)
    assert status(result) == "name carved name no_figure name carved carved"
    assert pop(result) == [10, None, 20, None, 0, None, None]
    assert result.pool.tolist() == [1, 3, 3, 4, 5, 3, 3]


def test_the_longest_border_in_the_district_gives_the_parent():
    shapes = [shapely.box(0, 0, 3000, 1000), strip(-1, 0), shapely.box(0, 1000, 3000, 2000)]
    for parents, expected in ((None, 2), ("p p q", 1)):
        here = places("new a b", parents=parents, shapes=shapes)
        assert match(here, places("a b"), [1, 2], UnmatchedZones.CARVED).carved_from[0] == expected


def test_over_a_fifth_without_a_row_needs_a_choice():
    default = UnmatchedZones.CARVED_IF_FEW
    assert match(zones("a b c d e"), places("a b c d"), [1] * 4, default).carved_from[4] == 3
    with pytest.raises(InhabitError, match=r"1 of the 4 zones.*UNMATCHED_ZONES"):
        match(zones("a b c d"), places("a b c"), [1] * 3, default)


def test_old_polygons_keep_their_total_but_a_neighbour_brings_only_its_share():
    old = places(
        "x y z all", shapes=[strip(-0.5, 1.5), strip(1.5, 2.5), strip(2.5, 7.5), strip(-1, 8)]
    )
    counts = np.array([90.0, 40, 100, 230])
    result = match(zones("a b c"), old, counts)
    assert (pop(result), rules(result)) == ([60, 50, 30], "overlap overlap overlap total")
    assert summarise(zones("a b c"), old, counts, result, SILENT).unplaced == pytest.approx(90)


def test_a_neighbours_fringe_is_not_a_zones_count():
    old = places("x y", shapes=[strip(0, 1.05), strip(1.05, 2)])
    result = match(zones("a b"), old, [100, None])
    assert (pop(result), status(result)) == ([100, None], "overlap no_figure")


def test_a_group_is_null_where_a_row_lacks_it():
    counts = np.array([10.0, 5, 8])
    result = match(zones("a b"), places("a x b", shapes=at(0.5, 0.5, 1.5)), counts)
    men = transfer(result.placements, np.array([4, np.nan, 3]), 2, counts)
    np.testing.assert_array_equal(men, [np.nan, 3])


def test_overrides_place_split_and_exclude_rows():
    lines = {"name": ["x", "x", "b"], "zone": ["c", "d", None], "placed": [3, 1, None]}
    result = match(zones("a b c d"), places("a b x"), [1, 2, 40], overrides=lines)
    assert (pop(result), rules(result)) == ([1, None, 30, 10], "name excluded override")


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ({"name": ["q"], "zone": ["a"]}, "has no “q”"),
        ({"name": ["a"], "zone": ["c"]}, "could be any of c #4, c #5"),
        ({"name": ["a", "a"], "zone": ["a", "b"]}, "several zones"),
        ({"zone": ["b"], "carved_of": ["c #4"]}, "no count to share"),
    ],
)
def test_faulty_overrides(lines, message):
    with pytest.raises(InhabitError, match=message):
        match(zones("a b c c"), places("a"), [1], overrides=lines)


@pytest.mark.parametrize("seed", range(20))
def test_people_are_kept_in_any_order_and_an_unedited_audit_changes_nothing(seed):
    random = np.random.default_rng(seed)
    names = objects(f"第{i}镇" for i in random.integers(0, 25, 30))
    edges = np.sort(random.uniform(-3, 22, 19))
    west, east = edges[:-1], np.minimum(edges[1:], edges[:-1] + 1.7)
    old = objects(at(*west) if seed % 2 else map(strip, west, east))
    new = objects(strip(i, i + 1) for i in range(20))
    counts = np.where(random.random(18) < 0.1, np.nan, random.integers(1, 10**6, 18))
    here, census = places(names[:20], shapes=new), places(names[12:], shapes=old)
    result = match(here, census, counts, UnmatchedZones.CARVED)
    balance = summarise(here, census, counts, result, SILENT)
    assert balance.placed + balance.unplaced == pytest.approx(np.nansum(counts))
    carved = result.carved_from >= 0
    assert np.isnan(result.population[carved]).all()
    assert (result.population[result.carved_from[carved]] > 0).all()
    assert len(set(result.pool)) == (~carved).sum()

    z, r = random.permutation(20), random.permutation(18)
    shuffled = match(
        places(names[:20][z], shapes=new[z]), places(names[12:][r], shapes=old[r]), counts[r]
    )
    np.testing.assert_allclose(shuffled.population, result.population[z])

    again = match(here, census, counts, overrides=audit_table(here, census, counts, result))
    assert (pop(again), rules(again), status(again)) == (pop(result), rules(result), status(result))
    assert again.pool.tolist() == result.pool.tolist()


FRENCH = ["Aubel", "Brenac", "Corlay", "Dornes"]
FRENCH_CODES = "01100 01101 01102 01103"


@pytest.mark.parametrize(
    ("name", "expected", "kind"),
    [
        ("La Tourelle", 3300, "code"),
        ("Tourelle-en-Bresse", 3300, "code"),
        ("Tourelles", 3300, "code"),
        ("Турель", 3300, "code"),
        ("Valromey", None, "uncounted"),
    ],
)
def test_a_namesake_never_beats_the_row_with_the_right_code(name, expected, kind):
    here = places(["Tourelle", *FRENCH], codes=f"01049 {FRENCH_CODES}")
    census = places([name, *FRENCH, "Tourelle"], codes=f"1049 {FRENCH_CODES} 24045")
    result = match(here, census, [3300, 11, 23, 47, 95, 250])
    assert (pop(result)[0], result.status[0].value) == (expected, kind)


def test_a_namesake_nearby_is_left_for_review_when_another_row_has_the_code():
    here = places(["Tourelle", *FRENCH], codes=f"01049 {FRENCH_CODES}")
    census = places(["Valromey", *FRENCH, "Tourelle"], codes=f"01049 {FRENCH_CODES} 01400")
    result = match(here, census, [3300, 11, 23, 47, 95, 250], UnmatchedZones.CARVED)
    assert (pop(result)[0], result.status[0].value) == (None, "ambiguous")


@pytest.mark.parametrize(("code", "expected"), [("24045", None), ("01400", 250)])
def test_a_lone_namesake_may_have_a_new_code_but_not_another_regions(code, expected):
    here = places(["Tourelle", *FRENCH], codes=f"01049 {FRENCH_CODES}")
    census = places([*FRENCH, "Tourelle"], codes=f"{FRENCH_CODES} {code}")
    assert pop(match(here, census, [11, 23, 47, 95, 250]))[0] == expected


@pytest.mark.parametrize(
    ("zone_names", "row_names"),
    [
        (["Alpha", "Beta"], ["Alpha County, Ohio", "Beta County, Ohio"]),
        (["101", "102"], ["Census Tract 101; Ohio", "Census Tract 102; Ohio"]),
        (["Dongcheng", "Xicheng"], ["东城区", "西城区"]),
        (["Bavaria", "Saxony"], ["Bayern", "Sachsen"]),
        (["浦东", "黄浦"], ["浦东新区", "黄浦区"]),
    ],
)
def test_agreeing_codes_join_names_in_another_form(zone_names, row_names):
    result = match(places(zone_names, codes="71 72"), places(row_names, codes="71 72"), [5, 8])
    assert (pop(result), rules(result)) == ([5, 8], "code code")


def test_one_code_under_a_new_name_or_far_away_is_only_a_suggestion():
    result = match(
        zones("甲甲镇 乙乙镇", codes="1 2"), places("甲甲镇 丁丁镇", codes="1 2"), [5, 8]
    )
    assert (pop(result), result.placements[1].suggestions) == ([5, None], [1])
    census = places(["Alpha", "Beta Falls"], codes="1 2", shapes=at(0.5, 90))
    assert pop(match(zones("Alpha Beta", codes="1 2"), census, [5, 8])) == [5, None]


def test_row_numbers_given_as_codes_do_not_overrule_names():
    here = places(["Ward North", "Ward South", "Ward"], codes="1 2 3")
    census = places(["Ward South", "Ward", "Ward North"], codes="1 2 3")
    assert pop(match(here, census, [1, 20, 300])) == [300, 1, 20]


def test_a_parent_within_the_name_tells_namesakes_apart():
    here = places(["Lake", "Lake", "千代田区"], parents="Ohio Utah 東京都")
    census = places(["Lake County, Utah", "Lake County, Ohio", "Lake, Iowa", "東京都千代田区"])
    assert pop(match(here, census, [1, 20, 300, 4000])) == [20, 1, 4000]
    here = places(["Richmond city", "Richmond County"])
    census = places(["Richmond County, Virginia", "Richmond city, Virginia"])
    assert pop(match(here, census, [1, 20])) == [20, 1]


@pytest.mark.parametrize(
    ("names", "counts", "expected"),
    [
        ("x a b c", [30, 10, 20, 7], "unplaced name name name"),
        ("c x a b", [7, 30, 10, 20], "name unplaced name name"),
        ("a b x c", [10, 20, 30, 7], "name name unplaced name"),
        ("a x y b c", [30, 10, 20, 7, 9], "name unplaced unplaced name name"),
        ("x a b c", [37, 10, 20, 7], "total name name name"),
        ("x a b y c", [30, 10, 20, 7, 7], "total name name total name"),
        ("a b x c z y", [10, 20, 30, 7, 4, 11], "name name total name unplaced total"),
        ("a w x b y z c", [30, 10, 20, 7, 3, 4, 9], "name part part name part part name"),
        ("a 东村 西村 b c", [30, 10, 20, 7, 9], "name part part name name"),
        ("a darunter:x b Dontreix c", [30, 10, 20, 7, 9], "name part name unplaced name"),
    ],
)
def test_a_sum_is_a_total_only_where_the_table_bears_it_out(names, counts, expected):
    assert rules(match(places("a b c"), places(names), counts)) == expected


def test_a_long_table_of_ordinary_places_has_no_totals():
    counts = np.random.default_rng(0).lognormal(6, 1.3, 5000).round() + 1
    names = [f"place {number}" for number in range(5000)]
    result = match(places(names[::10]), places(names), counts)
    assert set(rules(result).split()) == {"name", "unplaced"}


def test_two_chance_sums_side_by_side_in_a_long_table_are_no_totals():
    names = [f"place {number}" for number in range(100)]
    counts = [30, 10, 20, 7, 3, 4, *range(1000, 1094)]
    assert "total" not in rules(match(places(names[-1:]), places(names), counts))


def test_repeated_rows_that_name_no_zone_are_only_unplaced():
    result = match(places("a b"), places("a x b x"), [1, 20, 300, 4000])
    assert rules(result) == "name unplaced name unplaced"
