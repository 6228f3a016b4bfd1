import pytest

from inhabit.models.census.names import code_key, parse_name, place_key, without_prefixes


@pytest.mark.parametrize(
    "spellings",
    [
        ("北京", "北京市", "Beijing", " BEIJING Municipality"),
        ("内蒙古", "内蒙古自治区", "Inner Mongolia", "Nei Mongol"),
        ("新疆", "新疆维吾尔自治区", "Xinjiang Uygur", "Xinjiang Uygur Autonomous Region"),
        ("广西", "广西壮族自治区", "Guangxi Zhuang"),
        ("宁夏", "宁夏回族自治区", "Ningxia Hui"),
        ("大学路", "\u3000大学路街道办事处", "大 学 路 街道", "大学路街道①"),
        ("真如", "真如镇", "真如镇街道"),
        ("金寨", "金寨回族乡", "金寨街道"),
        ("十八里店", "十八里店地区", "十八里店地区办事处", "十八里店乡"),
        ("崇明", "崇明县", "崇明区"),
        ("菊园新区", "菊园新区管委会"),
        ("reze", "Rezé", "ＲＥＺＥ"),
    ],
)
def test_spellings_of_one_place(spellings):
    assert {place_key(name) for name in spellings} == {spellings[0]}
    assert parse_name(spellings[1]).agrees(parse_name(spellings[-1]))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Shanxi", "Shaanxi"),
        ("龙湖街道", "龙子湖街道"),
        ("新烟街道", "新烟街街道"),
        ("金水区", "金水街道"),
        ("吉林省", "吉林市"),
        ("新镇", "新乡"),
        ("Ward 1-12", "Ward 11-2"),
        (None, None),
    ],
)
def test_different_places(one, other):
    assert not parse_name(one).agrees(parse_name(other))


def test_prefixes():
    parent, place = without_prefixes(parse_name("郑州市惠济区花园口镇"))[-1]
    assert (parent.whole, place.whole) == ("惠济区", "花园口镇")
    assert without_prefixes(parse_name("矿区街道")) == []


def test_codes():
    assert code_key("010100") == code_key("10100")
    assert code_key("410102001") == code_key("410102001000")
    assert code_key("10") != code_key("100")
