"""Place names reduced to what their spellings share: 北京, 北京市 and Beijing are one place."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass
from enum import IntEnum


class Level(IntEnum):
    """The rank that a name's suffix gives it. Units change their suffix within a rank."""

    UNSTATED = 0
    TOWNSHIP = 1
    COUNTY = 2  # and cities, whose suffix serves three ranks
    PROVINCE = 3


_PROVINCES = {
    "北京": "beijing peking", "天津": "tianjin", "河北": "hebei", "山西": "shanxi",
    "内蒙古": "innermongolia neimongol neimenggu neimongolia 内蒙", "辽宁": "liaoning",
    "吉林": "jilin", "黑龙江": "heilongjiang", "上海": "shanghai", "江苏": "jiangsu",
    "浙江": "zhejiang", "安徽": "anhui", "福建": "fujian", "江西": "jiangxi", "山东": "shandong",
    "河南": "henan", "湖北": "hubei", "湖南": "hunan", "广东": "guangdong",
    "广西": "guangxi guangxizhuang", "海南": "hainan", "重庆": "chongqing", "四川": "sichuan",
    "贵州": "guizhou", "云南": "yunnan", "西藏": "tibet xizang", "陕西": "shaanxi",
    "甘肃": "gansu", "青海": "qinghai", "宁夏": "ningxia ningxiahui",
    "新疆": "xinjiang xinjianguygur xinjianguyghur xinjianguighur", "台湾": "taiwan",
    "香港": "hongkong", "澳门": "macao macau",
}  # fmt: skip
_PROVINCE_OF = {alias: name for name, aliases in _PROVINCES.items() for alias in aliases.split()}

# Longer names of peoples are spelt out, so that a pattern cannot eat into the place's own name.
_PEOPLES = (
    "(?:(?:蒙古|维吾尔|布依|朝鲜|土家|哈尼|哈萨克|傈僳|拉祜|东乡|纳西|景颇|柯尔克孜|达斡尔|仫佬"
    "|布朗|撒拉|毛南|仡佬|锡伯|阿昌|普米|塔吉克|俄罗斯|鄂温克|德昂|保安|裕固|独龙|鄂伦春|赫哲"
    "|门巴|珞巴|基诺|[回藏苗彝壮满侗瑶白傣黎佤畲水土羌怒京各民])族|维吾尔|哈萨克|蒙古)*"
)
_SUFFIXES = (
    (
        Level.TOWNSHIP,
        re.compile(f"(.{{2,}}?){_PEOPLES}(?:[镇乡]?街道|(?:地区)?办事处|镇|乡|苏木|社区)"),
    ),
    (Level.UNSTATED, re.compile("(.{2,})地区")),  # a prefecture, or in Beijing a township
    (Level.PROVINCE, re.compile(f"(.{{2,}}?){_PEOPLES}(?:省|自治区|特别行政区)")),
    (Level.COUNTY, re.compile(f"(.{{2,}}?){_PEOPLES}(?:自治[州县旗]|[市区县旗盟])")),
    (Level.TOWNSHIP, re.compile(r"(.+?) (?:sub ?district|township|town|jiedao|zhen|xiang)")),
    (Level.PROVINCE, re.compile(r"(.+?) (?:province|autonomous region|sheng|sar)")),
    (Level.COUNTY, re.compile(r"(.+?) (?:district|county|city|municipality|prefecture|shi|qu)")),
)
_OFFICE = re.compile(r"(?<=街道)办(?:事处)?$|(?<=..)(?:管理委员会|管委会|人民政府)$")
# Development zones and the like end in 区 at any rank.
_SPECIAL_AREA = re.compile(r"(?:[新园矿林景港]|开发|工业|保税|旅游|度假|试验|示范|管理|经济)区$")
_PREFIX = re.compile(r".{1,9}?(?:省|自治[区州县旗]|市|区|县|旗|盟)")
_BARE_SUFFIX = re.compile(r"街道|办事处|社区|地区|新区|.")


@dataclass(frozen=True)
class PlaceName:
    """`whole` ignores spaces, case, width and accents; `stem` also drops the suffix."""

    whole: str
    stem: str
    level: Level

    def agrees(self, other: PlaceName) -> bool:
        """侯寨乡 agrees with 侯寨街道 and 侯寨, but 金水区 not with 金水街道."""
        ranks = {self.level, other.level} - {Level.UNSTATED}
        return bool(self.stem) and self.stem == other.stem and len(ranks) < 2


def parse_name(name: str | None) -> PlaceName:
    """Split a name into its stem and rank. No name gives an empty stem."""
    words = _words(name or "")
    whole = _OFFICE.sub("", words.replace(" ", ""))
    stem, level = whole, Level.UNSTATED
    if whole.endswith("社区") or not _SPECIAL_AREA.search(whole):
        for rank, pattern in _SUFFIXES:
            found = pattern.fullmatch(words if words.isascii() else whole)
            if found:
                stem, level = found[1].replace(" ", ""), rank
                break
    return PlaceName(whole, _PROVINCE_OF.get(stem, stem), level)


def place_key(name: str | None) -> str:
    """One key for all spellings of a place, for lists whose places are all of one rank."""
    return parse_name(name).stem


def without_prefixes(name: PlaceName) -> list[tuple[PlaceName, PlaceName]]:
    """Each way to read a name as a parent and a place: 惠济区花园口镇 as 惠济区 and 花园口镇."""
    readings = []
    rest = name.whole
    while (prefix := _PREFIX.match(rest)) and (rest := rest[prefix.end() :]):
        if not _BARE_SUFFIX.fullmatch(rest):
            readings.append((parse_name(prefix[0]), parse_name(rest)))
    return readings


def code_key(code: str | None) -> str:
    """A code without the zeros that spreadsheets drop, or that pad China's codes to 12 digits."""
    key = _words(code or "").replace(" ", "").lstrip("0")
    return key.ljust(12, "0") if key.isdigit() and len(key) in (6, 9) else key


def _words(text: str) -> str:
    """Lower-case words without accents or punctuation."""
    text = re.sub("[①-⑳]", "", text)  # footnote marks
    text = re.sub("[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", text))
    text = unicodedata.normalize("NFC", text).casefold()
    text = " ".join(
        "".join(c if unicodedata.category(c)[0] in "LNM" else " " for c in text).split()
    )
    return re.sub(r"(?<=\d) (?=\d)", "-", text)  # 1-12 is not 11-2
