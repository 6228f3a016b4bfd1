from inhabit.models.census import join_names


def test_every_row_of_a_place_gets_its_unit():
    names = ["北京", "ALPHA county", "北京", "Omega", "Total", None]
    assert join_names(names, ["Alpha", "北京市"]).tolist() == [1, 0, 1, -1, -1, -1]


def test_two_places_never_share_a_unit():
    assert join_names(["Quezon City", "Quezon"], ["Quezon"]).tolist() == [-1, 0]


def test_namesakes_need_a_code_or_a_parent():
    names = ["San Jose", "San Jose"]
    assert join_names(names, names).tolist() == [-1, -1]
    assert join_names(names, names, codes=["2", "1"], unit_codes=["01", "02"]).tolist() == [1, 0]
    assert join_names(names, names, parents="ba", unit_parents="ab").tolist() == [1, 0]


def test_codes_alone_and_a_code_left_blank():
    blank = [None, None]
    assert join_names(blank, blank, codes=["7", "5"], unit_codes=["5", "7"]).tolist() == [1, 0]
    assert join_names("aa", "a", codes=["1", None], unit_codes=["1"]).tolist() == [0, 0]


def test_empty_lists():
    assert join_names([], ["a"]).tolist() == []
    assert join_names(["a"], []).tolist() == [-1]
